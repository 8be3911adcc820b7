// Compresses demos and writes them on a thread of its own, so that no tick or frame waits.
// It writes one at a time. Call it from one thread.
#pragma once

#include "shared/base/path.h"
#include "shared/replay/demo/demo_file.h"

// Each has its own folder, so that pruning one category never deletes from another.
typedef enum {
    DEMOS_MANUAL,
    DEMOS_AUTOMATIC,
    DEMOS_SERVER,
    DEMOS_CLIPS,
    DEMO_CATEGORY_COUNT
} DemoCategory;

typedef struct {
    DemoCategory category;
    int64_t max_bytes; // as for demo_folder_add
} DemoDestination;

typedef struct DemoIo DemoIo;

void demo_category_folder(char out[PATH_SIZE], const char *data_folder, DemoCategory category);

// Deletes what killed recordings have left, and creates nothing until a demo has a frame.
DemoIo *demo_io_create(const char *data_folder);

// Waits until all is written. Takes NULL.
void demo_io_destroy(DemoIo *demo_io);

const char *demo_io_data_folder(const DemoIo *demo_io);

// Starts a demo with this label and today's date. Its file appears with its first block.
void demo_io_begin(DemoIo *demo_io, DemoDestination destination, const DemoLabel *label);

// Takes over the contents.
void demo_io_add(DemoIo *demo_io, DemoChunk chunk, Bytes contents);

// Packs the map on the thread too, so it must stay unchanged until demo_io_end.
void demo_io_add_map(DemoIo *demo_io, const Map *map);

// Waits only if the thread has not finished with the map.
void demo_io_end(DemoIo *demo_io);

// Whether writing the latest demo has failed, and why. The reason is logged too.
bool demo_io_has_failed(DemoIo *demo_io, Error *error);

// Waits until all that has been added is written.
void demo_io_flush(DemoIo *demo_io);
