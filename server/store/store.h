// The database on a thread of its own, so that no tick waits for the disk. A write that fails for
// now, to a full disk or a lock, is logged, kept in order and tried again. One that the database
// rejects is set aside, as in unsaved.h.
#pragma once

#include "server/store/rows.h"

typedef struct Store Store;

typedef enum { QUERY_LIFETIME_STATS, QUERY_LAPS, QUERY_GHOST } QueryKind;

// It comes back as it was asked, with the rest filled in.
typedef struct {
    PeerId peer;     // for the asker's own use
    int32_t purpose; // likewise
    QueryKind kind;
    PublicKey key;        // of a career; zero for the leaders
    LeaderboardKey board; // of laps or a ghost
    int32_t place;        // of a ghost; 0 to go by `run_id`
    RunId run_id;
    bool answered; // false if the database could not be read
    int32_t count;
    union {
        PlayerResult rows[TOP_ROWS];
        LapRow laps[LAP_ROWS];
    };
    Bytes file; // a ghost, if there is one; whoever takes the answer frees it
} StoreQuery;

// Fills the lists, which start empty, if it can: see store_load_access_lists. Fails for a file that
// is damaged or too new. With any other trouble it logs an error, and keeps trying to open the
// file.
Store *store_open(const char *path, int64_t date, KeyPermissionsList *grants, Sanctions *sanctions,
                  Error *error);

// Tries once more to write what is waiting, and sets aside the rest. Like all that follow, it does
// nothing for a NULL store.
void store_close(Store *store);

// Whether the lists hold the stored roles and sanctions. Until they do, nobody is known not to be
// banned, so call it on every tick. It appends them once they have been read, except for those that
// a store_put has replaced since. True for a NULL store.
bool store_load_access_lists(Store *store, KeyPermissionsList *grants, Sanctions *sanctions);

typedef int64_t WriteId;

typedef enum {
    WRITE_PENDING,
    WRITE_DELAYED,  // the database cannot be written at present; it will be tried again
    WRITE_SAVED,    // on disk; final
    WRITE_REJECTED, // set aside; final
} WriteState;

// These are written ahead of other records, and are never dropped for a full queue.
WriteId store_put_permissions(Store *store, const KeyPermissions *grant);
WriteId store_put_sanction(Store *store, const Sanction *sanction);

// Does not wait. WRITE_SAVED for a NULL store.
WriteState store_write_state(Store *store, WriteId id);

void store_add_lifetime_stats(Store *store, int64_t date, const PlayerResult *player);
void store_add_lap(Store *store, const LapRecord *record);

// Logs "saved match N" once it is safely on disk.
void store_add_match(Store *store, int64_t date, const MatchResult *match);

// The answer reflects all earlier writes that could be made. False if it will never come.
bool store_post_query(Store *store, const StoreQuery *query);
bool store_take_answer(Store *store, StoreQuery *answer);
