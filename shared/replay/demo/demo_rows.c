#include "shared/replay/demo/demo_rows.h"

int32_t *demo_rows_add(DemoRows *rows, const DemoKind *kind, int32_t id) {
    const int32_t start = rows->count;
    rows->count += demo_rows_width(kind);
    LIST_RESERVE(*rows, rows->count)[start] = id;
    return &rows->items[start + 1];
}

// Predicts a row from the frame before. `at` is the position in `before`.
static void predict_row(const DemoKind *kind, const DemoRows *before, int32_t *at, int32_t id,
                        uint32_t steps, int32_t *values) {
    while (*at < before->count && before->items[*at] < id) {
        *at += demo_rows_width(kind);
    }
    const bool had = *at < before->count && before->items[*at] == id;
    for (int32_t i = 0; i < kind->fields.count; i++) {
        const int32_t rate = kind->fields.items[i].rate;
        const int32_t old = had ? before->items[*at + 1 + i] : 0;
        const int64_t advanced = old + (int64_t)rate * steps;
        values[i] = rate != 0 && old != 0 ? (int32_t)CLAMP(advanced, 0, INT32_MAX) : old;
    }
}

void demo_rows_write(ByteWriter *out, const DemoKind *kind, const DemoRows *before, uint32_t steps,
                     const DemoRows *rows) {
    int32_t at = 0;
    int32_t last_id = -1;
    for (int32_t start = 0; start < rows->count; start += demo_rows_width(kind)) {
        const int32_t id = rows->items[start];
        const int32_t *values = &rows->items[start + 1];
        int32_t predicted[DEMO_MAX_FIELDS];
        predict_row(kind, before, &at, id, steps, predicted);
        byte_writer_varint(out, (uint64_t)(id - last_id));
        last_id = id;
        for (int32_t i = 0, last = -1; i < kind->fields.count; i++) {
            if (values[i] != predicted[i]) {
                byte_writer_varint(out, (uint64_t)(i - last));
                byte_writer_signed(out, (int32_t)((uint32_t)values[i] - (uint32_t)predicted[i]));
                last = i;
            }
        }
        byte_writer_varint(out, 0);
    }
    byte_writer_varint(out, 0);
}

// Moves `index` on to the next one of a list, up to `last`. False at the list's end.
static bool read_next_index(ByteReader *reader, int32_t *index, int32_t last) {
    const int32_t gap = byte_reader_count(reader, last - *index);
    *index += gap;
    return gap > 0;
}

void demo_rows_read(ByteReader *reader, const DemoKind *kind, const DemoRows *before,
                    uint32_t steps, DemoRows *rows, int32_t max) {
    rows->count = 0;
    int32_t at = 0;
    for (int32_t id = -1;
         read_next_index(reader, &id, UINT16_MAX) &&
         byte_reader_require(reader, rows->count + demo_rows_width(kind) <= max);) {
        int32_t *values = demo_rows_add(rows, kind, id);
        predict_row(kind, before, &at, id, steps, values);
        for (int32_t i = -1; read_next_index(reader, &i, kind->fields.count - 1);) {
            values[i] = (int32_t)((uint32_t)values[i] + (uint32_t)byte_reader_signed(reader));
        }
    }
}

void demo_row_get(const DemoKind *kind, const void *entity, int32_t *values) {
    for (int32_t i = 0; i < kind->fields.count; i++) {
        const DemoField *field = &kind->fields.items[i];
        values[i] = field_get(field->field, entity) >> field->shift;
    }
}

void demo_row_set(const DemoKind *kind, const int32_t *values, void *entity) {
    for (int32_t i = 0; i < kind->fields.count; i++) {
        const Field *field = kind->fields.items[i].field;
        if (field != NULL) {
            const int64_t value = values[i] * ((int64_t)1 << kind->fields.items[i].shift);
            field_set(field, entity, (int32_t)CLAMP(value, field->low, field->high));
        }
    }
}
