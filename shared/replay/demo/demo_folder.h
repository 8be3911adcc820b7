// A folder of demos: naming a new one, and pruning. All of it waits for the disk.
#pragma once

#include "shared/replay/demo/demo_file.h"

enum { DEMO_MAX_FILES = 5000 }; // automatic ones in a folder

// Writes the beginning of a demo as a new file, named after its label, and opens it for the rest.
// It is there whole or not at all. Unless `most_bytes` is 0 it is an automatic one: the oldest of
// those are first deleted until the others are within that, and it will be in its turn.
File *demo_folder_add(const char *folder, const DemoLabel *label, Bytes beginning,
                      int64_t max_bytes, Error *error);

// Deletes what recordings that were killed have left: drafts, and demos without a frame.
void demo_folder_clear_empty(const char *folder);
