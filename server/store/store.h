// The database on its own thread, so that no tick waits for the disk. A write that fails
// temporarily, from a full disk or a lock, is logged and retried in order. One that the database
// rejects is saved to a file: see unsaved.h.
#pragma once

#include "server/store/rows.h"

typedef struct Store Store;

typedef enum { QUERY_LIFETIME_STATS, QUERY_LAPS, QUERY_GHOST, QUERY_MOD_VALUES } QueryKind;

// The answer is the same struct, with the members from `answered` on filled in.
typedef struct {
    PeerId peer;     // for the caller's own use
    int32_t purpose; // likewise
    QueryKind kind;
    PublicKey key;        // for lifetime statistics; zero for the top players
    LeaderboardKey board; // for laps or a ghost
    int32_t place;        // of a ghost; 0 to go by `run_id`
    RunId run_id;
    char map[MAP_NAME_SIZE]; // the board's map, for finding its old versions; may be empty
    int32_t old_version;     // as database_read_old_laps counts them; 0 for the board's own
    char mod[MOD_NAME_SIZE];
    bool answered; // false if the database could not be read
    int32_t count;
    union {
        PlayerResult rows[TOP_ROWS];
        LapRow laps[LAP_ROWS];
    };
    OldLaps old; // of `old_version`, or else of the first
    Bytes file;  // a ghost, or a mod's values; whoever takes the answer frees it
} StoreQuery;

// Fills the lists, which start empty, if it can: see store_load_access_lists. Fails for a file that
// is damaged or too new. On any other error it logs, and keeps trying to open the file.
Store *store_open(const char *path, int64_t date, KeyPermissionsList *permissions_list,
                  Sanctions *sanctions, Error *error);

// Tries the pending writes once more, and saves the rest as in unsaved.h. Like all that follow, it
// does nothing for a NULL store.
void store_close(Store *store);

// Whether the lists hold the stored roles and sanctions. Until they do, anyone may be banned, so
// call it on every tick. It appends them once they have been read, except for those that a
// store_put has replaced since. True for a NULL store.
bool store_load_access_lists(Store *store, KeyPermissionsList *permissions_list,
                             Sanctions *sanctions);

typedef int64_t WriteId;

typedef enum {
    WRITE_PENDING,
    WRITE_DELAYED,  // the database cannot be written at present; it will be tried again
    WRITE_SAVED,    // on disk; final
    WRITE_REJECTED, // saved as in unsaved.h; final
} WriteState;

// These are written ahead of other records, and are never dropped for a full queue.
WriteId store_put_permissions(Store *store, const KeyPermissions *permissions);
WriteId store_put_sanction(Store *store, const Sanction *sanction);

// Does not wait. WRITE_SAVED for a NULL store.
WriteState store_write_state(Store *store, WriteId id);

void store_add_lifetime_stats(Store *store, int64_t date, const PlayerResult *player);
void store_add_lap(Store *store, const LapRecord *record);
void store_put_mod_values(Store *store, const ModValues *values);

// Logs "saved match N" once it is safely on disk.
void store_add_match(Store *store, int64_t date, const MatchResult *match);

// The answer reflects all earlier writes that could be made. False if it will never come.
bool store_post_query(Store *store, const StoreQuery *query);
bool store_take_answer(Store *store, StoreQuery *answer);
