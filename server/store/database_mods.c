#include "server/store/database_mods.h"

#include "server/sql/sql.h"

#include <string.h>

typedef LIST(ModValue) ModValueList;

static bool put_value(Database *database, const char *mod, const ModValue *value, Error *error) {
    const SqlValue key = {.blob = (const uint8_t *)value->key,
                          .number = (int64_t)strlen(value->key)};
    return value->size == 0
               ? sql_change(database, "DELETE FROM mod_values WHERE mod = ? AND key = ?",
                            VALUES(TEXT(mod), key), error)
               : sql_change(database, "REPLACE INTO mod_values VALUES (?, ?, ?)",
                            VALUES(TEXT(mod), key, {.blob = value->data, .number = value->size}),
                            error);
}

bool database_put_mod_values(Database *database, const ModValues *values, Error *error) {
    bool done = sql_script(database, "BEGIN IMMEDIATE", error);
    for (int32_t i = 0; done && i < values->count; i++) {
        done = put_value(database, values->mod, &values->items[i], error);
    }
    return sql_end_transaction(database, done, error);
}

// A row that no mod could have written is left out.
static void read_value(sqlite3_stmt *row, void *context) {
    ModValueList *list = context;
    const void *key = sqlite3_column_blob(row, 0);
    const size_t key_size = (size_t)sqlite3_column_bytes(row, 0);
    const void *data = sqlite3_column_blob(row, 1);
    const int32_t size = sqlite3_column_bytes(row, 1);
    if (key != NULL && key_size < MOD_STORE_KEY_SIZE && memchr(key, 0, key_size) == NULL &&
        data != NULL && size <= MOD_STORE_VALUE_SIZE) {
        ModValue *value = LIST_ADD(*list);
        *value = (ModValue){.size = size};
        memcpy(value->key, key, key_size);
        memcpy(value->data, data, (size_t)size);
    }
}

bool database_read_mod_values(Database *database, const char *mod, Bytes *values, Error *error) {
    ModValueList list = {0};
    const bool done = sql_query(
        database, "SELECT key, value FROM mod_values WHERE mod = ? ORDER BY CAST(key AS BLOB)",
        VALUES(TEXT(mod)), read_value, &list, error);
    *values = (Bytes){(uint8_t *)list.items, (size_t)list.count * sizeof(ModValue)};
    return done;
}
