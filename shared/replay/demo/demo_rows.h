// The records of one type in one frame, and their delta coding against the frame before. Demos have
// their own coding so that the network's can change freely.
#pragma once

#include "shared/base/byte_stream.h"
#include "shared/replay/demo/demo_layout.h"

// What a reader will take of one block. A writer ends a block long before.
enum { DEMO_MAX_BLOCK_BYTES = 8 << 20, DEMO_MAX_BLOCK_VALUES = 8 << 20 };

// A row is an id and then the fields' values, and ids rise. A zeroed one is empty.
typedef LIST(int32_t) DemoRows;

static inline int32_t demo_rows_width(const DemoKind *kind) {
    return 1 + kind->fields.count;
}

// Returns room for the values, which lasts until the next call.
int32_t *demo_rows_add(DemoRows *rows, const DemoKind *kind, int32_t id);

// `before` is from that many steps earlier, and is empty for a key frame.
void demo_rows_write(ByteWriter *out, const DemoKind *kind, const DemoRows *before, uint32_t steps,
                     const DemoRows *rows);

// Fails the reader rather than read more than `max` numbers.
void demo_rows_read(ByteReader *reader, const DemoKind *kind, const DemoRows *before,
                    uint32_t steps, DemoRows *rows, int32_t max);

// Copy between a row's values and a struct. Setting clamps each value to its field's range.
void demo_row_get(const DemoKind *kind, const void *entity, int32_t *values);
void demo_row_set(const DemoKind *kind, const int32_t *values, void *entity);
