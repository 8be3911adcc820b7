#include "server/sql/database_file.h"

#include "server/sql/sql.h"
#include "shared/base/file.h"
#include "shared/base/memory.h"

#include <stdio.h>

enum { BUSY_MS = 1000 };

bool database_read_version(Database *database, int64_t *version, Error *error) {
    if (!sql_query(database, "PRAGMA user_version", NULL, 0, sql_read_number, version, error)) {
        return false;
    }
    if (*version < 0 || *version > database->schema->count) {
        database->failure = SQLITE_ERROR;
        return FAIL(error,
                    "its schema is version %lld, and this build knows up to %d: update Hookline",
                    (long long)*version, database->schema->count);
    }
    return true;
}

// The version is read again under the lock, since another server may share the file.
static bool migrate(Database *database, Error *error) {
    int64_t version = 0;
    bool done = sql_script(database, "BEGIN IMMEDIATE", error) &&
                database_read_version(database, &version, error);
    for (; done && version < database->schema->count; version++) {
        char mark[48];
        snprintf(mark, sizeof mark, "PRAGMA user_version = %d", (int)version + 1);
        done = sql_script(database, database->schema->migrations[version], error) &&
               sql_script(database, mark, error);
    }
    return sql_end_transaction(database, done, error);
}

static void close_file(Database *database) {
    while (database->handle != NULL && sqlite3_next_stmt(database->handle, NULL) != NULL) {
        sqlite3_finalize(sqlite3_next_stmt(database->handle, NULL));
    }
    sqlite3_close(database->handle);
    database->handle = NULL;
    database->prepared = false;
}

// They hold players' keys and addresses. SQLite gives new files the mode of the main one.
static void make_files_private(const Database *database) {
    static const char *const SUFFIXES[] = {"", "-wal", "-shm", "-journal"};
    for (int32_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s%s", sqlite3_db_filename(database->handle, "main"),
                 SUFFIXES[i]);
        file_make_private(path);
    }
}

bool database_open(Database *database, Error *error) {
    // SQLite opens a write-protected file for reading only, and never looks again.
    if (database->failure == SQLITE_READONLY) {
        database->failure = SQLITE_OK;
        close_file(database);
    }
    if (database->handle != NULL) {
        return true;
    }
    if (sqlite3_open_v2(database->path, &database->handle,
                        SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE, NULL) != SQLITE_OK) {
        sql_fail(database, error);
        close_file(database);
        return false;
    }
    sqlite3_busy_timeout(database->handle, BUSY_MS);
    make_files_private(database);
    return true;
}

static bool prepare(Database *database, Error *error) {
    int64_t version = 0;
    database->prepared =
        database_read_version(database, &version, error) &&
        sql_script(database, "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL", error) &&
        (version == database->schema->count || migrate(database, error));
    return database->prepared;
}

bool database_prepare(Database *database, Error *error) {
    return (database_open(database, error) && (database->prepared || prepare(database, error))) ||
           FAIL_IN(error, "%s", database->path);
}

Database *database_create_with(const char *path, const Schema *schema) {
    Database *database = NEW(Database);
    database->schema = schema;
    snprintf(database->path, sizeof database->path, "%s", path);
    return database;
}

void database_destroy(Database *database) {
    close_file(database);
    free(database);
}
