// What describes a database, for code that does not use SQLite itself.
#pragma once

#include "shared/base/common.h"

typedef struct Database Database;

// The file's user_version is how many migrations have been applied. Never edit one: add another.
typedef struct {
    const char *const *migrations;
    int32_t count;
} Schema;
