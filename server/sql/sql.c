#include "server/sql/sql.h"

#include "shared/base/text.h"

bool sql_fail(Database *database, Error *error) {
    database->failure = sqlite3_errcode(database->handle);
    return FAIL(error, "%s", sqlite3_errmsg(database->handle));
}

// NULL if there is none.
static sqlite3_stmt *find_kept_statement(const Database *database, const char *sql) {
    sqlite3_stmt *statement = NULL;
    do {
        statement = sqlite3_next_stmt(database->handle, statement);
    } while (statement != NULL &&
             (sqlite3_stmt_busy(statement) || !text_equal(sqlite3_sql(statement), sql)));
    return statement;
}

bool sql_query(Database *database, const char *sql, const SqlValue *values, int32_t count,
               RowReader *read, void *context, Error *error) {
    sqlite3_stmt *statement =
        database->keeps_statements ? find_kept_statement(database, sql) : NULL;
    int status = statement != NULL
                     ? SQLITE_OK
                     : sqlite3_prepare_v2(database->handle, sql, -1, &statement, NULL);
    for (int32_t i = 0; i < count && status == SQLITE_OK; i++) {
        status =
            values[i].null ? sqlite3_bind_null(statement, i + 1)
            : values[i].blob != NULL
                ? sqlite3_bind_blob(statement, i + 1, values[i].blob, (int)values[i].number, NULL)
            : values[i].text != NULL ? sqlite3_bind_text(statement, i + 1, values[i].text, -1, NULL)
                                     : sqlite3_bind_int64(statement, i + 1, values[i].number);
    }
    while (status == SQLITE_OK || status == SQLITE_ROW) {
        status = sqlite3_step(statement);
        if (status == SQLITE_ROW && read != NULL) {
            read(statement, context);
        }
    }
    if (status != SQLITE_DONE) {
        sql_fail(database, error);
    }
    if (database->keeps_statements && statement != NULL) {
        sqlite3_reset(statement);
        sqlite3_clear_bindings(statement);
    } else {
        sqlite3_finalize(statement);
    }
    return status == SQLITE_DONE;
}

bool sql_change(Database *database, const char *sql, const SqlValue *values, int32_t count,
                Error *error) {
    return sql_query(database, sql, values, count, NULL, NULL, error);
}

bool sql_script(Database *database, const char *sql, Error *error) {
    return sqlite3_exec(database->handle, sql, NULL, NULL, NULL) == SQLITE_OK ||
           sql_fail(database, error);
}

bool sql_end_transaction(Database *database, bool done, Error *error) {
    if (done && sql_script(database, "COMMIT", error)) {
        return true;
    }
    sqlite3_exec(database->handle, "ROLLBACK", NULL, NULL, NULL);
    return false;
}

void sql_read_text(sqlite3_stmt *row, int column, char *text, size_t size) {
    const unsigned char *stored = sqlite3_column_text(row, column);
    text_copy(text, size, stored != NULL ? (const char *)stored : "");
}

void sql_read_number(sqlite3_stmt *row, void *number) {
    *(int64_t *)number = sqlite3_column_int64(row, 0);
}
