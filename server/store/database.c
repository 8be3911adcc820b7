#include "server/store/database.h"

#include "server/sql/sql.h"

#include <stdio.h>

static const char *const MIGRATIONS[] = {
    "CREATE TABLE players (key TEXT PRIMARY KEY, name TEXT NOT NULL, first_seen INTEGER NOT NULL,"
    "  last_seen INTEGER NOT NULL, matches INTEGER NOT NULL, wins INTEGER NOT NULL,"
    "  kills INTEGER NOT NULL, deaths INTEGER NOT NULL, captures INTEGER NOT NULL,"
    "  shots INTEGER NOT NULL, hits INTEGER NOT NULL, seconds INTEGER NOT NULL);"
    "CREATE INDEX players_by_kills ON players (kills DESC);"
    "CREATE TABLE matches (id INTEGER PRIMARY KEY, ended INTEGER NOT NULL, map TEXT NOT NULL,"
    "  mode TEXT NOT NULL, seconds INTEGER NOT NULL, red_score INTEGER NOT NULL,"
    "  blue_score INTEGER NOT NULL);"
    "CREATE TABLE results (match INTEGER NOT NULL REFERENCES matches, key TEXT, name TEXT NOT NULL,"
    "  team TEXT NOT NULL, score INTEGER NOT NULL, won INTEGER NOT NULL, kills INTEGER NOT NULL,"
    "  deaths INTEGER NOT NULL, captures INTEGER NOT NULL);"
    "CREATE TABLE grants (key TEXT PRIMARY KEY, name TEXT NOT NULL, role INTEGER NOT NULL,"
    "  honours INTEGER NOT NULL);"
    "CREATE TABLE sanctions (kind INTEGER NOT NULL, key TEXT NOT NULL, host INTEGER NOT NULL,"
    "  since INTEGER NOT NULL, until INTEGER NOT NULL, name TEXT NOT NULL, reason TEXT NOT NULL,"
    "  PRIMARY KEY (kind, key));",

    "CREATE TABLE runs (id TEXT PRIMARY KEY, key TEXT NOT NULL, name TEXT NOT NULL,"
    "  mates TEXT NOT NULL, map TEXT NOT NULL, map_hash INTEGER NOT NULL,"
    "  tunings_hash INTEGER NOT NULL, runners INTEGER NOT NULL, time_ns INTEGER NOT NULL,"
    "  date INTEGER NOT NULL, simulation INTEGER NOT NULL, file BLOB NOT NULL);"
    "CREATE INDEX runs_by_board ON runs (map_hash, tunings_hash, runners, key, time_ns);"
    "CREATE TABLE splits (run TEXT NOT NULL REFERENCES runs, waypoint INTEGER NOT NULL,"
    "  time_ns INTEGER NOT NULL, keys TEXT NOT NULL, PRIMARY KEY (run, waypoint));",

    ("CREATE TABLE mod_values (mod TEXT NOT NULL COLLATE NOCASE, key BLOB NOT NULL,"
     "  value BLOB NOT NULL, PRIMARY KEY (mod, key));"),

    "CREATE INDEX runs_by_map ON runs (map COLLATE NOCASE, tunings_hash, map_hash, date);",
};

Database *database_create(const char *path) {
    static const Schema SCHEMA = {MIGRATIONS, COUNT_OF(MIGRATIONS)};
    return database_create_with(path, &SCHEMA);
}

DatabaseFault database_fault(const Database *database) {
    switch (database->failure) {
    case SQLITE_ERROR: // such as a missing table, or a trigger that fails
    case SQLITE_CONSTRAINT:
    case SQLITE_TOOBIG:
    case SQLITE_MISMATCH:
    case SQLITE_CORRUPT:
    case SQLITE_NOTADB:
        return FAULT_PERMANENT;
    default:
        return FAULT_TEMPORARY;
    }
}

static bool read_key(sqlite3_stmt *row, int column, PublicKey *key) {
    KeyText text;
    sql_read_text(row, column, text.text, sizeof text.text);
    return key_parse(text.text, key);
}

static void read_permissions(sqlite3_stmt *row, void *permissions_list) {
    KeyPermissions permissions = {.role = (Role)sqlite3_column_int(row, 2),
                                  .honours = sqlite3_column_int(row, 3) & ALL_HONOURS};
    sql_read_text(row, 1, permissions.name, sizeof permissions.name);
    if (read_key(row, 0, &permissions.key) && permissions.role <= ROLE_ADMIN) {
        *LIST_ADD(*(KeyPermissionsList *)permissions_list) = permissions;
    }
}

static void read_sanction(sqlite3_stmt *row, void *sanctions) {
    Sanction sanction = {.kind = (SanctionKind)sqlite3_column_int(row, 0),
                         .host = (uint32_t)sqlite3_column_int64(row, 2),
                         .since = sqlite3_column_int64(row, 3),
                         .until = sqlite3_column_int64(row, 4)};
    sql_read_text(row, 5, sanction.name, sizeof sanction.name);
    sql_read_text(row, 6, sanction.reason, sizeof sanction.reason);
    if (read_key(row, 1, &sanction.key) && sanction.kind <= SANCTION_VOTE_WAIT) {
        *LIST_ADD(*(Sanctions *)sanctions) = sanction;
    }
}

static bool read_access_lists(Database *database, int64_t date,
                              KeyPermissionsList *permissions_list, Sanctions *sanctions,
                              Error *error) {
    return sql_query(database, "SELECT key, name, role, honours FROM grants", NULL, 0,
                     read_permissions, permissions_list, error) &&
           sql_query(
               database,
               "SELECT kind, key, host, since, until, name, reason FROM sanctions WHERE until > ?",
               VALUES(NUMBER(date)), read_sanction, sanctions, error);
}

// Both tables are the same in every version of the schema but 0, which is an empty file.
bool database_read_access_lists(Database *database, int64_t date,
                                KeyPermissionsList *permissions_list, Sanctions *sanctions,
                                Error *error) {
    int64_t version = 0;
    return !file_exists(database->path) ||
           (database_open(database, error) && database_read_version(database, &version, error) &&
            (version == 0 ||
             read_access_lists(database, date, permissions_list, sanctions, error))) ||
           FAIL_IN(error, "%s", database->path);
}

bool database_put_permissions(Database *database, const KeyPermissions *permissions, Error *error) {
    const KeyText key = key_text(permissions->key);
    return sql_change(database, "REPLACE INTO grants VALUES (?, ?, ?, ?)",
                      VALUES(TEXT(key.text), TEXT(permissions->name), NUMBER(permissions->role),
                             NUMBER(permissions->honours)),
                      error);
}

bool database_put_sanction(Database *database, const Sanction *sanction, Error *error) {
    const KeyText key = key_text(sanction->key);
    return sql_change(database, "REPLACE INTO sanctions VALUES (?, ?, ?, ?, ?, ?, ?)",
                      VALUES(NUMBER(sanction->kind), TEXT(key.text), NUMBER(sanction->host),
                             NUMBER(sanction->since), NUMBER(sanction->until), TEXT(sanction->name),
                             TEXT(sanction->reason)),
                      error);
}

bool database_add_lifetime_stats(Database *database, int64_t date, const PlayerResult *player,
                                 Error *error) {
    const KeyText key = key_text(player->key);
    const LifetimeStats *stats = &player->stats;
    return key_is_zero(player->key) ||
           sql_change(
               database,
               "INSERT INTO players VALUES (?1, ?2, ?3, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11)"
               " ON CONFLICT (key) DO UPDATE SET name = ?2, last_seen = ?3, matches = matches + ?4,"
               " wins = wins + ?5, kills = kills + ?6, deaths = deaths + ?7, captures = captures + "
               "?8,"
               " shots = shots + ?9, hits = hits + ?10, seconds = seconds + ?11",
               VALUES(TEXT(key.text), TEXT(player->name), NUMBER(date), NUMBER(stats->matches),
                      NUMBER(stats->wins), NUMBER(stats->kills), NUMBER(stats->deaths),
                      NUMBER(stats->captures), NUMBER(stats->shots), NUMBER(stats->hits),
                      NUMBER(stats->seconds)),
               error);
}

static bool add_result(Database *database, int64_t match, const PlayerResult *player,
                       Error *error) {
    const KeyText key = key_text(player->key);
    const LifetimeStats *stats = &player->stats;
    return sql_change(database, "INSERT INTO results VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                      VALUES(NUMBER(match), {.text = key.text, .null = key_is_zero(player->key)},
                             TEXT(player->name), TEXT(team_name(player->team)),
                             NUMBER(player->score), NUMBER(stats->wins), NUMBER(stats->kills),
                             NUMBER(stats->deaths), NUMBER(stats->captures)),
                      error);
}

bool database_add_match(Database *database, int64_t date, const MatchResult *match, int64_t *number,
                        Error *error) {
    bool done =
        sql_script(database, "BEGIN IMMEDIATE", error) &&
        sql_change(database, "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?)",
                   VALUES(NUMBER(date), TEXT(match->map), TEXT(match->mode), NUMBER(match->seconds),
                          NUMBER(match->red_score), NUMBER(match->blue_score)),
                   error);
    *number = sqlite3_last_insert_rowid(database->handle);
    for (int32_t i = 0; done && i < match->count; i++) {
        done = add_result(database, *number, &match->players[i], error) &&
               database_add_lifetime_stats(database, date, &match->players[i], error);
    }
    return sql_end_transaction(database, done, error);
}

typedef struct {
    PlayerResult *rows;
    int32_t count;
} Table;

static void read_lifetime_stats(sqlite3_stmt *row, void *context) {
    Table *table = context;
    PlayerResult *player = &table->rows[table->count++];
    *player = (PlayerResult){.stats = {sqlite3_column_int64(row, 2), sqlite3_column_int64(row, 3),
                                       sqlite3_column_int64(row, 4), sqlite3_column_int64(row, 5),
                                       sqlite3_column_int64(row, 6), sqlite3_column_int64(row, 7),
                                       sqlite3_column_int64(row, 8), sqlite3_column_int64(row, 9)}};
    read_key(row, 0, &player->key);
    sql_read_text(row, 1, player->name, sizeof player->name);
}

#define SELECT_LIFETIME_STATS                                                                      \
    "SELECT key, name, matches, wins, kills, deaths, captures, shots, hits, seconds FROM players"

bool database_read_lifetime_stats(Database *database, const PublicKey *key,
                                  PlayerResult rows[TOP_ROWS], int32_t *count, Error *error) {
    Table table = {rows, 0};
    const KeyText text = key_text(key != NULL ? *key : (PublicKey){0});
    const bool done =
        key != NULL ? sql_query(database, SELECT_LIFETIME_STATS " WHERE key = ? LIMIT 1",
                                VALUES(TEXT(text.text)), read_lifetime_stats, &table, error)
                    : sql_query(database, SELECT_LIFETIME_STATS " ORDER BY kills DESC LIMIT ?",
                                VALUES(NUMBER(TOP_ROWS)), read_lifetime_stats, &table, error);
    *count = table.count;
    return done;
}
