// What a game mode defines, and helpers for it. Each mode is a file in modes/, which the build
// finds.
#pragma once

#include "shared/sim/commit_context.h"

typedef struct {
    PlayerId victim;
    PlayerId killer;          // the victim for a death by the map; NOBODY if the shooter has gone
    Team team;                // the killer's, when the shot left
    bool is_self_or_teammate; // the victim was the killer, or a teammate
    bool had_flag;
} Kill;

typedef struct {
    int32_t id; // stored and sent, so it never changes
    const char *name, *title, *goal;
    const char *default_map; // for a host who names none
    int32_t score_limit, min_players;
    bool teams, flags, instagib;
    bool one_life;      // a round ends when one tee is left
    bool slow_respawn;  // every death waits `respawn_penalty`
    bool allows_ghosts; // /spec is allowed during the match
    bool race;          // the map's marks act, nothing hurts, and the match never ends
    bool tutorial;      // doors act, and tutorial.h has the rules
    // NULL if kills score nothing.
    void (*score_kill)(const CommitContext *commit, const Kill *kill);
    // Runs after every real step of play; NULL in a mode without rounds. Returns whether the round
    // is over, and then sets the winner, who may be NOBODY.
    bool (*decide_round)(const CommitContext *commit, StageId stage, PlayerId *winner);
} Mode;

// The points for a kill: negative for oneself or a teammate.
int32_t kill_score(const Rules *rules, const Kill *kill);

// Adds those points to the killer's score.
void score_kill_for_player(const CommitContext *commit, const Kill *kill);
