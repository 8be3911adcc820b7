// The state of race_session.h, shared by the files behind it.
#pragma once

#include "client/model/race/race_session.h"
#include "client/storage/run_io.h"

enum { MAX_TRACKED_ATTEMPTS = 64 };

typedef struct {
    Racer racer;
    bool racing;
    PredictionLog prediction_log;
    int64_t ghost_ns; // runs on past the seat's own finish; negative between laps

    LeaderboardKey asked; // whose record the server was last asked for; zeroed to ask again
    Run *record;          // may be NULL
    bool recast;          // the troupe must be chosen anew
    uint64_t revision;    // of the logbook, and the
    GhostPrefs prefs;     // preferences, when it last was
} SeatRace;

struct RaceSession {
    RaceSessionSetup setup;
    const Model *model;
    RunLibrary *library;
    RunIo *run_io;
    Listener listener;
    Seconds now;

    const Map *map; // NULL until someone races on the model's
    uint64_t map_hash;
    SeatRace lanes[MAX_SEATS];
    AttemptStatus accounts[MAX_TRACKED_ATTEMPTS];
    int32_t account_count;
    LIST(uint8_t) parcel;
    bool parcel_refused; // the rest of it is passed over

    Run *author; // may be NULL
    LIST(Run *) downloads;
    LIST(RunId) invited;
};

// attempt_tracker.c
void attempt_tracker_hear(RaceSession *race_session, const LapMessage *message);
void attempt_tracker_take_run(RaceSession *race_session, const RunJob *run_job);
void attempt_tracker_close(RaceSession *race_session);
bool attempt_tracker_await_any(const RaceSession *race_session);
// The first step that a run which is yet to come may reach back to.
uint32_t attempt_tracker_oldest_step(const RaceSession *race_session, int32_t seat,
                                     uint32_t newest);

// ghost_loader.c
void ghost_loader_enter_map(RaceSession *race_session);
void ghost_loader_leave_map(RaceSession *race_session);
void ghost_loader_take_run(RaceSession *race_session, const RunJob *run_job);
void ghost_loader_forget_record(RaceSession *race_session, int32_t runners);

// race_session.c
LeaderboardKey race_session_board(const RaceSession *race_session, int32_t runners);
void race_session_announce(const RaceSession *race_session, int32_t seat,
                           SplitComparison comparison);
void race_session_announce_split(const RaceSession *race_session, int32_t seat);
