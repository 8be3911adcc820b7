// The second half of a step, and commands between steps: the only code that changes more than one
// entity at once. It works on the newest state, always in a canonical order. Private to the rules.
#pragma once

#include "shared/sim/event.h"
#include "shared/sim/requests.h"
#include "shared/sim/tee_grid.h"
#include "shared/sim/tuning.h"

typedef struct {
    const Map *map;
    const Rules *rules;
    State *state;
    Events *events;
} CommitContext;

static inline void commit_emit(const CommitContext *commit, StageId stage, Event event) {
    events_add(commit->events, commit->state->step, stage, event);
}

static inline Stage *commit_stage_of(const CommitContext *commit, PlayerId id) {
    return &commit->state->stages[commit->state->players[id].stage];
}

// commit.c; `predicted_for` is NULL in a real step
void commit_step(const CommitContext *commit, const Requests *requests, const TeeGrid *old,
                 const IdSet *predicted_for);

// damage.c
void damage_apply(const CommitContext *commit, const Hit *hit);
// Kills without a weapon: by the map, or by the player's own wish.
void damage_kill_self(const CommitContext *commit, PlayerId id, bool by_wish);
// Takes a tee out of the world at no cost to its score.
void tee_despawn(const CommitContext *commit, PlayerId id);

// spawn.c; does nothing while no spot is free
void spawn_tee(const CommitContext *commit, PlayerId id);

// pickup.c
void pickups_reset(const CommitContext *commit, StageId stage);
void pickups_commit(const CommitContext *commit, StageId stage, const Requests *requests,
                    const TeeGrid *old, const IdSet *only_to);

// flag.c
void flag_step(const Map *map, const Rules *rules, const Flag *old, Flag *next);
void flags_reset(const CommitContext *commit, StageId stage);
void flags_commit(const CommitContext *commit, StageId stage, const Requests *requests,
                  const TeeGrid *old);
// Returns whether the tee carried one.
bool flag_drop(const CommitContext *commit, PlayerId carrier);

// match.c
void match_open(const CommitContext *commit, StageId id, int32_t mode);
void match_start(const CommitContext *commit, StageId id);
void match_close(const CommitContext *commit, StageId id);
// Puts back flags, pickups and switches, and clears away shots.
void match_reset_entities(const CommitContext *commit, StageId stage);
void match_step(const Stage *old, Stage *next);
void match_commit(const CommitContext *commit, StageId id);

// lap.c
// Turns the lines that tees have crossed into starts, waypoints and finishes.
void laps_commit(const CommitContext *commit, const Requests *requests);
// Whether a team is under way there, which nobody may then join.
bool laps_stage_is_locked(const State *state, StageId stage);
// Sends a team back to the spawn if it has lost or gained a member.
void laps_reset_changed_team(const CommitContext *commit, StageId stage);
// For a tee that spawns: puts the course back as it was, unless that would spoil someone's lap.
void laps_reset_course(const CommitContext *commit, StageId stage);

// switches.c
void switch_step(const Switch *old, Switch *next);
void switches_commit(const CommitContext *commit, const Requests *requests);

// team.c
// The side that the player should join on their stage.
Team team_choose(const State *state, PlayerId id);
bool team_has_room(const CommitContext *commit, PlayerId id, Team team);
void team_assign(const CommitContext *commit, PlayerId id, Team team);
void teams_balance(const CommitContext *commit, StageId stage);

// player.c
void player_step(const State *old, PlayerId id, const Input *input, Player *next);
void player_commit(const CommitContext *commit, PlayerId id);
