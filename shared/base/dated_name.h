// Names for files that the game makes, such as "2026-03-14_15-09-26_quarry.demo".
#pragma once

#include "shared/base/path.h"

enum { DATED_NAME_SIZE = 128 };

// What follows a dated name to tell it from another file's.
#define DATED_NUMBER_FORMAT "_%d"

// Without a suffix. The title may come from a server, so only its letters and
// digits get into the name.
void dated_name(char name[DATED_NAME_SIZE], int64_t date, const char *title);

// A path in the folder that no file has, by adding a number to that name if need be.
void dated_path(char path[PATH_SIZE], const char *folder, int64_t date, const char *title,
                const char *suffix);
