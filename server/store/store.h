// The database on a thread of its own, so that no tick waits for the disk. A write that fails, to a
// full disk or a lock, is logged, kept in order and tried again.
#pragma once

#include "store/records.h"

typedef struct Store Store;

typedef enum { TOPIC_CAREERS, TOPIC_LAPS, TOPIC_GHOST } Topic;

// It comes back as it was asked, with the rest filled in.
typedef struct {
    PeerId peer;     // for the asker's own use
    int32_t purpose; // likewise
    Topic topic;
    PublicKey key; // of a career; zero for the leaders
    Board board;   // of laps or a ghost
    int32_t place; // of a ghost; 0 to go by `run_id`
    RunId run_id;
    bool answered; // false if the database could not be read
    int32_t count;
    union {
        Participant rows[TOP_ROWS];
        LapRow laps[LAP_ROWS];
    };
    Bytes file; // a ghost, if there is one; whoever takes the answer frees it
} Inquiry;

// Fills the lists, which start empty. Fails only for a schema that is too new: with any other
// trouble it warns, and keeps trying to open the file.
Store *store_open(const char *path, int64_t date, Grants *grants, Sanctions *sanctions,
                  Error *error);

// Tries once more to write what is waiting. Like all that follow, it does nothing for a NULL store.
void store_close(Store *store);

void store_put_grant(Store *store, const Grant *grant);
void store_put_sanction(Store *store, const Sanction *sanction);
void store_add_career(Store *store, int64_t date, const Participant *player);
void store_add_lap(Store *store, const LapRecord *record);

// Logs "saved match N" once it is safely on disk.
void store_add_match(Store *store, int64_t date, const MatchResult *match);

// The answer reflects all earlier writes that could be made. False if it will never come.
bool store_ask(Store *store, const Inquiry *inquiry);
bool store_take_answer(Store *store, Inquiry *answer);
