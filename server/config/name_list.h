// A few names or paths, as one plain value.
#pragma once

#include "shared/base/error.h"
#include "shared/base/path.h"

// A zeroed one is empty.
typedef struct {
    char text[PATH_SIZE]; // each name ends in NUL, and an empty one follows the last
} NameList;

// Declares `name`, and runs the statement for each.
#define FOR_EACH_NAME(name, list)                                                                  \
    for (const char *(name) = (list).text; *(name) != '\0'; (name) = name_list_next(name))

const char *name_list_next(const char *name);

// An empty name, or one that is there already, is not added. Fails if there is no room.
bool name_list_add(NameList *list, const char *name, Error *error);

// Adds each part of the text, without the spaces around it.
bool name_list_split(NameList *list, const char *text, char separator, Error *error);
