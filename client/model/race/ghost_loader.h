// Chooses which runs each seat races against, and loads them: from the run library, beside
// the map or from the server.
#pragma once

#include "client/model/race/seat_race.h"
#include "client/storage/prefs.h"

typedef struct {
    LeaderboardKey asked; // whose record was last requested; zeroed to request it again
    Run *record;          // may be NULL

    // The ghosts are chosen again when `stale` is set, or one of the rest has changed.
    bool stale;
    LeaderboardKey board;
    uint64_t revision; // of the run library
    GhostPrefs prefs;
} SeatGhostChoice;

// A zeroed one is empty.
typedef struct {
    SeatGhostChoice seats[MAX_SEATS];
    Run *author;    // may be NULL
    Medal medal;    // whose ghost has been chosen
    Run *medal_run; // a copy of `author` with an id of its own, so that both can run; may be NULL
    LIST(RunId) invited;   // by /ghost
    LIST(Run *) downloads; // the invited runs that came from the server
} GhostLoader;

// Frees what it holds, and leaves it empty.
void ghost_loader_reset(GhostLoader *loader);

// Starts to load the map author's run, if there is one. The texts are as in AuthorRunQuery.
void ghost_loader_request_author(const RaceContext *context, const char *hosted_map,
                                 const char *data_folder);

void ghost_loader_choose_medal(GhostLoader *loader, Medal medal);

// Call when the server has a new record for that size of team.
void ghost_loader_forget_record(GhostLoader *loader, int32_t runners);

// For a finished job of any kind but RUN_JOB_ATTEMPT. It frees the run.
void ghost_loader_take_run(GhostLoader *loader, const RaceContext *context,
                           SeatRace seats[MAX_SEATS], const RunJob *job);

// Call each frame for a seat that is racing. It loads at most one ghost.
void ghost_loader_update(GhostLoader *loader, const RaceContext *context, const GhostPrefs *prefs,
                         SeatRace *race);

// As race_session_command_ghost.
bool ghost_loader_command(GhostLoader *loader, const RaceContext *context, const char *argument);
void ghost_loader_dismiss_invited(GhostLoader *loader);
