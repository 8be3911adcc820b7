// Compresses demos and writes them on a thread of its own, so that no tick or frame waits.
// It writes one at a time. Call it from one thread.
#pragma once

#include "replay/demo_file.h"

// Each has a folder, so that making room among one kind never costs one of another.
typedef enum { DEMOS_KEPT, DEMOS_AUTOMATIC, DEMOS_OF_SERVER, DEMO_DRAWER_COUNT } DemoDrawer;

typedef struct {
    DemoDrawer drawer;
    int64_t most_bytes; // as for demo_folder_add
} DemoPlace;

typedef struct DemoDisk DemoDisk;

void demo_drawer_path(char out[PATH_SIZE], const char *data_folder, DemoDrawer drawer);

// Clears away what killed recordings have left, and creates nothing until a demo has a frame.
DemoDisk *demo_disk_create(const char *data_folder);

// Waits until all is written. Takes NULL.
void demo_disk_destroy(DemoDisk *disk);

// Starts a demo with this label and today's date. Its file appears with its first block.
void demo_disk_begin(DemoDisk *disk, DemoPlace place, const DemoLabel *label);

// Takes over the contents.
void demo_disk_add(DemoDisk *disk, Chunk chunk, Bytes contents);
void demo_disk_end(DemoDisk *disk);

// Whether the last demo to begin has been given up, and then why. That is in the log too.
bool demo_disk_has_failed(DemoDisk *disk, Error *error);

// Waits until all that has been added is written.
void demo_disk_settle(DemoDisk *disk);
