// Opens a SQLite file, and brings its schema up to date.
#pragma once

#include "server/sql/schema.h"
#include "shared/base/error.h"

// The file is opened when it is first needed. The schema must outlive the database.
Database *database_create_with(const char *path, const Schema *schema);
void database_destroy(Database *database);

// Opens or creates the file, and writes nothing to it.
bool database_open(Database *database, Error *error);

// Of an open file. Fails if it is newer than the schema.
bool database_read_version(Database *database, int64_t *version, Error *error);

// Also creates or migrates the schema. A newer schema is refused and left untouched.
bool database_prepare(Database *database, Error *error);
