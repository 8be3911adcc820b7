#include "server/store/database_laps.h"

#include "server/sql/sql.h"

#include <string.h>

// A hash is stored as the signed number with the same bits.
#define BOARD(board) NUMBER((int64_t)(board).map_hash), NUMBER((int64_t)(board).tunings_hash)

// Each key's best. Each member of a team has a run, and the first that was stored represents the
// team, which is known by its time and date. ?6 is the map's name, or NULL for any.
#define RANKED                                                                                     \
    "WITH best AS (SELECT rowid AS number, id, key, name, mates, runners, date,"                   \
    "    min(time_ns) AS time FROM runs WHERE map_hash = ?1 AND tunings_hash = ?2"                 \
    "    AND (?6 IS NULL OR map = ?6 COLLATE NOCASE) GROUP BY runners, key),"                      \
    "  teams AS (SELECT min(number) AS first, * FROM best"                                         \
    "    GROUP BY runners, CASE WHEN runners > 1 THEN time || ' ' || date ELSE key END),"          \
    "  ranked AS (SELECT row_number() OVER (PARTITION BY runners ORDER BY time, first) AS place,"  \
    "    * FROM teams) "

static bool add_splits(Database *database, const LapRecord *record, const char *id, Error *error) {
    bool done = true;
    for (const Split *split = record->splits; done && split < record->splits + record->split_count;
         split++) {
        const LapText keys = keys_text(split->keys);
        done = sql_change(
            database, "REPLACE INTO splits VALUES (?, ?, ?, ?)",
            VALUES(TEXT(id), NUMBER(split->waypoint), NUMBER(split->time_ns), TEXT(keys.text)),
            error);
    }
    return done;
}

bool database_add_lap(Database *database, const LapRecord *record, Error *error) {
    const LapRow *row = &record->row;
    const LapText id = run_id_text(row->id);
    const KeyText key = key_text(record->key);
    const bool done =
        sql_script(database, "BEGIN IMMEDIATE", error) &&
        sql_change(database,
                   "INSERT INTO runs SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12"
                   " WHERE NOT EXISTS (SELECT 1 FROM runs WHERE map_hash = ?6 AND tunings_hash = ?7"
                   " AND runners = ?8 AND key = ?2 AND time_ns <= ?9)",
                   VALUES(TEXT(id.text), TEXT(key.text), TEXT(row->name), TEXT(row->teammates),
                          TEXT(record->map), BOARD(record->board), NUMBER(row->runners),
                          NUMBER(row->time_ns), NUMBER(row->date), NUMBER(record->simulation),
                          {.blob = record->file, .number = (int64_t)record->file_size}),
                   error) &&
        (sqlite3_changes(database->handle) == 0 || add_splits(database, record, id.text, error));
    return sql_end_transaction(database, done, error);
}

typedef struct {
    LapRow *rows;
    int32_t count;
} Table;

static void read_lap(sqlite3_stmt *row, void *context) {
    Table *table = context;
    LapRow lap = {.place = sqlite3_column_int(row, 1),
                  .runners = sqlite3_column_int(row, 2),
                  .time_ns = sqlite3_column_int64(row, 3),
                  .date = sqlite3_column_int64(row, 4)};
    LapText id;
    sql_read_text(row, 0, id.text, sizeof id.text);
    sql_read_text(row, 5, lap.name, sizeof lap.name);
    sql_read_text(row, 6, lap.teammates, sizeof lap.teammates);
    if (run_id_parse(id.text, &lap.id) && lap.runners >= 1 && lap.runners <= MAX_PLAYERS &&
        lap.time_ns >= 0) {
        table->rows[table->count++] = lap;
    }
}

static bool read_laps(Database *database, LeaderboardKey board, const char *map,
                      LapRow rows[LAP_ROWS], int32_t *count, Error *error) {
    Table table = {rows, 0};
    // The leaderboard's own team size sorts first, so the limit never cuts it off.
    const bool done = sql_query(
        database,
        RANKED "SELECT * FROM (SELECT id, place, runners, time, date, name, mates FROM ranked"
               " WHERE place <= ?4 ORDER BY runners != ?3, runners, place LIMIT ?5) ORDER BY "
               "runners, place",
        VALUES(BOARD(board), NUMBER(board.runners), NUMBER(TOP_ROWS), NUMBER(LAP_ROWS),
               {.text = map, .null = map == NULL}),
        read_lap, &table, error);
    *count = table.count;
    return done;
}

bool database_read_laps(Database *database, LeaderboardKey board, LapRow rows[LAP_ROWS],
                        int32_t *count, Error *error) {
    return read_laps(database, board, NULL, rows, count, error);
}

typedef struct {
    OldLaps *old;
    int32_t wanted;
    uint64_t map_hash;
} VersionSearch;

static void read_version(sqlite3_stmt *row, void *context) {
    VersionSearch *search = context;
    if (++search->old->version_count == search->wanted) {
        search->map_hash = (uint64_t)sqlite3_column_int64(row, 0);
        search->old->date = sqlite3_column_int64(row, 1);
    }
}

bool database_read_old_laps(Database *database, LeaderboardKey board, const char *map,
                            int32_t version, OldLaps *old, Error *error) {
    *old = (OldLaps){0};
    VersionSearch search = {old, version, 0};
    if (!sql_query(database,
                   "SELECT map_hash, max(date) FROM runs WHERE map_hash != ?1 AND tunings_hash = ?2"
                   " AND map = ?3 COLLATE NOCASE GROUP BY map_hash"
                   " ORDER BY max(date) DESC, max(rowid) DESC",
                   VALUES(BOARD(board), TEXT(map)), read_version, &search, error)) {
        return false;
    }
    board.map_hash = search.map_hash;
    return version > old->version_count ||
           read_laps(database, board, map, old->laps, &old->count, error);
}

static void read_file(sqlite3_stmt *row, void *context) {
    Bytes *file = context;
    const void *blob = sqlite3_column_blob(row, 0);
    if (blob != NULL) {
        file->size = (size_t)sqlite3_column_bytes(row, 0);
        file->data = memcpy(memory_new(file->size + 1, 1), blob, file->size);
    }
}

bool database_read_ghost(Database *database, LeaderboardKey board, int32_t place, RunId id,
                         Bytes *file, Error *error) {
    const LapText text = run_id_text(id);
    return sql_query(
        database,
        RANKED "SELECT file FROM runs WHERE map_hash = ?1 AND id = CASE WHEN ?4 = 0 THEN ?5"
               " ELSE (SELECT id FROM ranked WHERE runners = ?3 AND place = ?4) END",
        VALUES(BOARD(board), NUMBER(board.runners), NUMBER(place), TEXT(text.text), {.null = true}),
        read_file, file, error);
}

bool database_read_old_ghost(Database *database, LeaderboardKey board, const char *map,
                             int32_t version, int32_t place, RunId id, Bytes *file, Error *error) {
    OldLaps old = {0};
    if (place > 0 && !database_read_old_laps(database, board, map, version, &old, error)) {
        return false;
    }
    for (const LapRow *lap = old.laps; lap < old.laps + old.count; lap++) {
        id = lap->runners == board.runners && lap->place == place ? lap->id : id;
    }
    const LapText text = run_id_text(id);
    return sql_query(database, "SELECT file FROM runs WHERE id = ? AND map = ? COLLATE NOCASE",
                     VALUES(TEXT(text.text), TEXT(map)), read_file, file, error);
}
