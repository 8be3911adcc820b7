// The rows that a server stores in its database.
#pragma once

#include "shared/base/file.h"
#include "shared/net/protocol/mod_types.h"
#include "shared/replay/run/run.h"

enum { TOP_ROWS = 10, LAP_ROWS = 4 * TOP_ROWS };

// A key's role and honours.
typedef struct {
    PublicKey key;
    char name[NAME_SIZE]; // when it was granted
    Role role;
    int32_t honours; // as in Auras
} KeyPermissions;

// Stored in the database: keep the order.
typedef enum { SANCTION_BAN, SANCTION_MUTE, SANCTION_VOTE_WAIT, SANCTION_BENCH } SanctionKind;

// The others last only a minute or two.
static inline bool sanction_is_stored(SanctionKind kind) {
    return kind == SANCTION_BAN || kind == SANCTION_MUTE;
}

// Applies to the key and, while it lasts, to any connection from the same address.
typedef struct {
    SanctionKind kind;
    PublicKey key;
    uint32_t host;        // 0 for none
    int64_t since, until; // seconds since 1970
    char name[NAME_SIZE], reason[TITLE_SIZE];
} Sanction;

typedef LIST(KeyPermissions) KeyPermissionsList;
typedef LIST(Sanction) Sanctions;

// Totals over all of a player's sessions.
typedef struct {
    int64_t matches, wins, kills, deaths, captures, shots, hits, seconds;
} LifetimeStats;

typedef struct {
    PublicKey key; // zero for a bot, whose statistics are not kept
    char name[NAME_SIZE];
    Team team;
    int32_t score;
    LifetimeStats stats; // when saving, the amounts to add
} PlayerResult;

typedef struct {
    char map[MAP_NAME_SIZE], mode[24];
    int32_t seconds, red_score, blue_score;
    int32_t count;
    PlayerResult players[MAX_PLAYERS]; // best first
    char mode_title[TITLE_SIZE];       // this and the rest are shown, but not stored
    bool counts_captures;
    int32_t captures[TEAM_SPECTATORS];
} MatchResult;

// A line of a race's leaderboard.
typedef struct {
    RunId id;
    int32_t place, runners;
    int64_t time_ns, date;
    char name[NAME_SIZE], teammates[TITLE_SIZE];
} LapRow;

// The leaderboard of a version of a map, other than the one being played.
typedef struct {
    int32_t version_count; // how many such versions have records
    int64_t date;          // of this one's latest record
    int32_t count;
    LapRow laps[LAP_ROWS];
} OldLaps;

// A verified run.
typedef struct {
    LapRow row; // without a place
    PublicKey key;
    LeaderboardKey board;
    char map[MAP_NAME_SIZE];
    int32_t simulation, split_count;
    Split splits[MAX_SPLITS];
    size_t file_size;
    uint8_t file[]; // as run_compress makes it
} LapRecord;

enum { MOD_STORE_KEY_SIZE = 128, MOD_STORE_VALUE_SIZE = 256 };

// An entry of a mod's key-value store.
typedef struct {
    char key[MOD_STORE_KEY_SIZE];
    int32_t size; // 0 deletes the key
    uint8_t data[MOD_STORE_VALUE_SIZE];
} ModValue;

typedef struct {
    char mod[MOD_NAME_SIZE];
    int32_t count;
    ModValue items[];
} ModValues;
