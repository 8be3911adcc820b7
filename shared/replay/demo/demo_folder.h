// A folder of demos: naming a new one, and pruning. All of it waits for the disk.
#pragma once

#include "shared/base/clock.h"
#include "shared/replay/demo/demo_file.h"

enum { DEMO_MAX_FILES = 5000 }; // automatic ones in a folder

// Writes the beginning of a demo atomically, as a new file named after its label, and opens it for
// the rest. Unless `max_bytes` is 0 it is an automatic demo: the oldest of those are first deleted
// until the rest fit in that many bytes.
File *demo_folder_add(const char *folder, const DemoLabel *label, Bytes beginning,
                      int64_t max_bytes, Error *error);

// False unless the name is of the form that demo_folder_add gives. It does not touch the disk.
bool demo_name_date(const char *name, DateText *date);

// Deletes what killed recordings have left: temporary files, and demos without a frame.
void demo_folder_clear_empty(const char *folder);
