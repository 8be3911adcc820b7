// The second half of a step, and commands between steps: the only code that changes more than one
// entity at once. It works on the newest state, always in a canonical order. Private to the rules.
#pragma once

#include "sim/event.h"
#include "sim/neighbours.h"
#include "sim/requests.h"
#include "sim/tuning.h"

typedef struct {
    const Map *map;
    const Rules *rules;
    State *state;
    Events *events;
} Referee;

static inline void referee_announce(const Referee *referee, StageId stage, Event event) {
    events_add(referee->events, referee->state->step, stage, event);
}

static inline Stage *referee_stage_of(const Referee *referee, PlayerId id) {
    return &referee->state->stages[referee->state->players[id].stage];
}

// commit.c; `predicted_for` is NULL in a real step
void commit_step(const Referee *referee, const Requests *requests, const Neighbours *old,
                 const IdSet *predicted_for);

// damage.c
void damage_apply(const Referee *referee, const Hit *hit);
// Kills without a weapon: by the map, or by the player's own wish.
void damage_perish(const Referee *referee, PlayerId id, bool by_wish);
// Takes a tee out of the world at no cost to its score.
void tee_withdraw(const Referee *referee, PlayerId id);

// spawn.c; does nothing while no spot is free
void spawn_tee(const Referee *referee, PlayerId id);

// pickup.c
void pickups_reset(const Referee *referee, StageId stage);
void pickups_hand_out(const Referee *referee, StageId stage, const Requests *requests,
                      const Neighbours *old, const IdSet *only_to);

// flag.c
void flag_step(const Map *map, const Rules *rules, const Flag *old, Flag *next);
void flags_reset(const Referee *referee, StageId stage);
void flags_settle(const Referee *referee, StageId stage, const Requests *requests,
                  const Neighbours *old);
// Returns whether the tee carried one.
bool flag_drop(const Referee *referee, PlayerId carrier);

// match.c
void match_open(const Referee *referee, StageId id, int32_t mode);
void match_start(const Referee *referee, StageId id);
void match_close(const Referee *referee, StageId id);
// Puts back flags, pickups and switches, and clears away shots.
void match_tidy(const Referee *referee, StageId stage);
void match_step(const Stage *old, Stage *next);
void match_settle(const Referee *referee, StageId id);

// lap.c
// Turns the lines that tees have crossed into starts, waypoints and finishes.
void laps_grant(const Referee *referee, const Requests *requests);
// Whether a team is under way there, which nobody may then join.
bool laps_lock_stage(const State *state, StageId stage);
// Sends a team back to the spawn if it has lost or gained a member.
void laps_keep_team(const Referee *referee, StageId stage);
// For a tee that spawns: puts the course back as it was, unless that would spoil someone's lap.
void laps_prepare_course(const Referee *referee, StageId stage);

// switches.c
void switch_step(const Switch *old, Switch *next);
void switches_grant(const Referee *referee, const Requests *requests);

// team.c
// The side that the player should join on their stage.
Team team_for_newcomer(const State *state, PlayerId id);
bool team_has_room(const Referee *referee, PlayerId id, Team team);
void team_assign(const Referee *referee, PlayerId id, Team team);
void teams_balance(const Referee *referee, StageId stage);

// player.c
void player_step(const State *old, PlayerId id, const Input *input, Player *next);
void player_settle(const Referee *referee, PlayerId id);
