// A session's side of racing: each seat's stopwatch and ghosts, and the attempts that the server
// sends back.
#pragma once

#include "client/model/net/session.h"
#include "client/model/race/ghost_set.h"
#include "client/model/race/lap_timer.h"
#include "client/model/race/prediction_audit.h"
#include "client/storage/prefs.h"
#include "client/storage/run_library.h"

typedef struct RaceSession RaceSession;

// Everything is borrowed, and must outlive the result.
typedef struct {
    Session *session;
    RunLibrary *library;     // with NULL, nothing outlasts the result
    const GhostPrefs *prefs; // read every frame
    bool threaded;           // runs are read away from the frame
} RaceSessionSetup;

typedef struct {
    LapTimer timer;
    GhostSet ghosts;
    PredictionAudit audit; // of the last attempt that came back
} Racer;

// Create it before the session's first update.
RaceSession *race_session_create(const RaceSessionSetup *setup);
void race_session_destroy(RaceSession *race_session);

// Each frame, after session_update; and then the second for each seat that is shown.
void race_session_update(RaceSession *race_session, Seconds now);
void race_session_move_ghosts(RaceSession *race_session, int32_t seat);

// NULL unless the seat takes part in a race. `racing` may be NULL.
const Racer *race_session_racer(const RaceSession *race_session, int32_t seat);

// What follows /ghost in the chat. False if that is for the server to answer.
bool race_session_command_ghost(RaceSession *race_session, const char *argument);

// Those that /ghost has added.
int32_t race_session_invited_count(const RaceSession *race_session);
void race_session_dismiss_invited(RaceSession *race_session);
