// A way to play. Each one is a file in modes/, which the build finds by itself.
#pragma once

#include "shared/sim/commit_context.h"

typedef struct {
    PlayerId victim;
    PlayerId killer;          // the victim for a death by the map; NOBODY if the shooter has gone
    Team team;                // the killer's, when the shot left
    bool is_self_or_teammate; // the victim was the killer, or a mate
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
    void (*score_kill)(const CommitContext *commit,
                       const Kill *kill); // NULL if kills score nothing
    // Runs after every real step of a fight. May be NULL.
    void (*after_step)(const CommitContext *commit, StageId stage);
} Mode;

enum { MODE_ID_LIMIT = 32 };

// In order of name; NULL past the last.
const Mode *mode_at(int32_t index);

// Both are NULL if there is none.
const Mode *mode_with_id(int32_t id);
const Mode *mode_named(const char *name);

// What the mode needs and the map has not got, such as "a red and a blue flag"; NULL for nothing.
const char *mode_missing_requirement(const Mode *mode, const Map *map);

static inline bool mode_fits(const Mode *mode, const Map *map) {
    return mode_missing_requirement(mode, map) == NULL;
}

// A bit for the id of each mode that fits.
uint32_t modes_for_map(const Map *map);

static inline bool modes_contain(uint32_t modes, const Mode *mode) {
    return (modes >> mode->id & 1) != 0;
}

// What to play where those fit: a race on a course, else `wanted`, else the nearest to it.
const Mode *mode_choose(uint32_t modes, const Mode *wanted);

static inline const Mode *mode_for_map(const Mode *wanted, const Map *map) {
    return mode_choose(modes_for_map(map), wanted);
}

const Mode *stage_mode(const Stage *stage);
bool stage_is_instagib(const Stage *stage, const Rules *rules);

// The host's limit is for the host's mode, so a stage in another has that mode's own.
int32_t stage_score_limit(const State *state, const Stage *stage, const Rules *rules);

// How many a match on this stage waits for.
int32_t stage_min_players(const State *state, StageId stage);

// --- For modes to build on

// What a kill is worth to the killer: negative for oneself or a mate.
int32_t kill_score(const Rules *rules, const Kill *kill);

// Gives the killer that worth.
void score_kill_for_player(const CommitContext *commit, const Kill *kill);

// The winner may be NOBODY.
void match_end_round(const CommitContext *commit, StageId id, PlayerId winner);
