// Statements with bound parameters.
#pragma once

#include "server/sql/schema.h"
#include "shared/base/error.h"
#include "shared/base/path.h"

#include <sqlite3.h>

struct Database {
    const Schema *schema;
    char path[PATH_SIZE];
    sqlite3 *handle; // NULL until it could be opened
    bool prepared;
    bool keeps_statements; // so that each is compiled only once
    int failure;           // SQLite's result code for the last call that failed
};

// A parameter: text or a blob if there is any, and otherwise a number.
typedef struct {
    const char *text;
    const uint8_t *blob; // of `number` bytes
    int64_t number;
    bool null;
} SqlValue;

#define TEXT(value)                                                                                \
    { .text = (value) }
#define NUMBER(value)                                                                              \
    { .number = (value) }
#define VALUES(...) (const SqlValue[]){__VA_ARGS__}, COUNT_OF(((const SqlValue[]){__VA_ARGS__}))

typedef void RowReader(sqlite3_stmt *row, void *context);

// Records SQLite's last error, and returns false.
bool sql_fail(Database *database, Error *error);

// `read` may be NULL.
bool sql_query(Database *database, const char *sql, const SqlValue *values, int32_t count,
               RowReader *read, void *context, Error *error);
bool sql_change(Database *database, const char *sql, const SqlValue *values, int32_t count,
                Error *error);
bool sql_script(Database *database, const char *sql, Error *error);

// Commits if `done`, and otherwise rolls back. Returns whether it has committed.
bool sql_end_transaction(Database *database, bool done, Error *error);

void sql_read_text(sqlite3_stmt *row, int column, char *text, size_t size);

// Reads the first column into an int64_t.
RowReader sql_read_number;
