// A session's side of racing: each seat's stopwatch and ghosts, and the attempts that the server
// sends back.
#pragma once

#include "prefs/prefs.h"
#include "race/audit.h"
#include "race/logbook.h"
#include "race/stopwatch.h"
#include "race/troupe.h"
#include "session/session.h"

typedef struct Racing Racing;

// Everything is borrowed, and must outlive the result.
typedef struct {
    Session *session;
    Logbook *logbook;        // with NULL, nothing outlasts the result
    const GhostPrefs *prefs; // read every frame
    bool threaded;           // runs are read away from the frame
} RacingSetup;

typedef struct {
    Stopwatch watch;
    Troupe troupe;
    Audit audit; // of the last attempt that came back
} Racer;

// Create it before the session's first update.
Racing *racing_create(const RacingSetup *setup);
void racing_destroy(Racing *racing);

// Each frame, after session_update; and then the second for each seat that is shown.
void racing_update(Racing *racing, Seconds now);
void racing_move_ghosts(Racing *racing, int32_t seat);

// NULL unless the seat takes part in a race. `racing` may be NULL.
const Racer *racing_racer(const Racing *racing, int32_t seat);

// What follows /ghost in the chat. False if that is for the server to answer.
bool racing_command_ghost(Racing *racing, const char *argument);

// Those that /ghost has added.
int32_t racing_invited_count(const Racing *racing);
void racing_dismiss_invited(Racing *racing);
