// Runs a tournament on the server, from its start to its champion. See docs/tournaments.md.
#pragma once

#include "server/tournament/tournament_state.h"

// `tournament` must be zeroed. It takes up a stored tournament, if there is one.
void tournament_init(Tournament *tournament, const TournamentContext *context, bool threaded);
void tournament_release(Tournament *tournament);

// Call once a tick, before its steps.
void tournament_update(Tournament *tournament);

// Each of the rest fails without a change.

// Takes the place of one that is finished or on hold.
bool tournament_start(Tournament *tournament, const TournamentSetup *setup, Error *error);

// Also clears a finished one, and with it the effects of its first three.
bool tournament_stop(Tournament *tournament, Error *error);

// Goes on without waiting for more of its people.
bool tournament_resume(Tournament *tournament, Error *error);

typedef enum {
    CORRECTION_WINNER,    // `match` and `entrant`
    CORRECTION_UNDO,      // `match`
    CORRECTION_REPLAY,    // `match`
    CORRECTION_WITHDRAW,  // `entrant`
    CORRECTION_REINSTATE, // `entrant`
} CorrectionKind;

typedef struct {
    CorrectionKind kind;
    int32_t match, entrant;
} Correction;

// As bracket.h describes. Games that it makes pointless end, and a finished tournament may go on.
bool tournament_correct(Tournament *tournament, Correction correction, Error *error);
