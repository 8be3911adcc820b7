#include "shared/replay/run/run.h"

#include "shared/sim/race.h"

#include <string.h>

Run *run_copy_with_players(const Run *run, const IdSet *players) {
    Run *copy = NEW(Run);
    *copy = *run;
    copy->input_log = (InputLog){0};
    copy->start.players = (RecordedPlayers){0};
    memset(&copy->start.projectiles, 0, sizeof copy->start.projectiles);
    memset(&copy->start.turret_shots, 0, sizeof copy->start.turret_shots);
    memset(&copy->track, 0, sizeof copy->track);
    input_log_append(&copy->input_log, &run->input_log, 0, 0, INT32_MAX, players);
    for (int32_t i = 0; i < run->start.players.count; i++) {
        if (id_set_has(players, run->start.players.items[i].id)) {
            *LIST_ADD(copy->start.players) = run->start.players.items[i];
        }
    }
    for (int32_t i = 0; i < run->start.projectiles.count; i++) {
        const Projectile *shot = &run->start.projectiles.items[i];
        if (shot->orphan || id_set_has(players, shot->shooter)) {
            *LIST_ADD(copy->start.projectiles) = *shot;
        }
    }
    for (int32_t i = 0; i < run->start.turret_shots.count; i++) {
        if (id_set_has(players, run->start.turret_shots.items[i].target)) {
            *LIST_ADD(copy->start.turret_shots) = run->start.turret_shots.items[i];
        }
    }
    for (int32_t i = 0; i < run->track.count; i++) {
        *LIST_ADD(copy->track) = run->track.items[i];
    }
    return copy;
}

Run *run_copy(const Run *run) {
    IdSet everyone;
    memset(&everyone, 0xFF, sizeof everyone);
    return run_copy_with_players(run, &everyone);
}

void run_start_release(RunStart *start) {
    free(start->players.items);
    free(start->projectiles.items);
    free(start->turret_shots.items);
}

void run_destroy(Run *run) {
    if (run != NULL) {
        run_start_release(&run->start);
        input_log_release(&run->input_log);
        free(run->track.items);
        free(run);
    }
}

double run_split_moment(const Run *run, int32_t index) {
    return (double)(run->splits[index].time_ns + run->start_ns) * STEPS_PER_SECOND / 1e9 -
           run->split_added[index];
}

LeaderboardKey run_leaderboard_key(const Run *run) {
    return (LeaderboardKey){run->map_hash, race_tunings_hash(&run->tunings), run->runners};
}

const RecordedPlayer *run_find_player(const Run *run, PlayerId id) {
    for (int32_t i = 0; i < run->start.players.count; i++) {
        if (run->start.players.items[i].id == id) {
            return &run->start.players.items[i];
        }
    }
    return NULL;
}

void run_start_from(RunStart *start, const State *state, StageId stage,
                    const PositionHistory *history) {
    *start = (RunStart){state_game_step(state), state->seed, stage, state->stages[stage],
                        .history = *history};
    memcpy(start->switches, state->switches[stage], sizeof start->switches);
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage) {
            *LIST_ADD(start->players) = (RecordedPlayer){id, state->players[id], state->tees[id]};
        }
    }
    for (int32_t i = 0; i < state->projectile_count; i++) {
        if (state->projectiles[i].stage == stage) {
            *LIST_ADD(start->projectiles) = state->projectiles[i];
        }
    }
    for (int32_t i = 0; i < state->turret_shot_count; i++) {
        if (state->turret_shots[i].stage == stage) {
            *LIST_ADD(start->turret_shots) = state->turret_shots[i];
        }
    }
}

bool run_same_splits(const Run *a, const Run *b) {
    return a->split_count == b->split_count && a->runners == b->runners &&
           a->start_ns == b->start_ns &&
           memcmp(a->splits, b->splits, (size_t)a->split_count * sizeof(Split)) == 0 &&
           memcmp(a->split_added, b->split_added, (size_t)a->split_count * sizeof(int32_t)) == 0;
}

bool run_same_outcome(const Run *a, const Run *b) {
    bool same = run_same_splits(a, b) && a->steps == b->steps && a->track.count == b->track.count;
    for (int32_t i = 0; same && i < a->track.count; i++) {
        same = a->track.items[i].x == b->track.items[i].x &&
               a->track.items[i].y == b->track.items[i].y;
    }
    return same;
}

void run_clear_outcome(Run *run) {
    run->steps = run->split_count = run->track.count = 0;
}

static TrackPoint point_of(const Tee *tee) {
    return (TrackPoint){tee->position.x / UNIT, tee->position.y / UNIT, tee->input.aim, false};
}

// The last point moves with the runner until its stride is over.
static void extend_track(Run *run, const Tee *before, const Tee *tee) {
    if (run->steps == 0) {
        *LIST_ADD(run->track) = point_of(before);
    }
    if (run->steps % TRACK_STRIDE == 0) {
        *LIST_ADD(run->track) = (TrackPoint){0};
    }
    TrackPoint *last = &run->track.items[run->track.count - 1];
    const bool teleported = last->teleported || tee->life != before->life;
    *last = point_of(tee);
    last->teleported = teleported;
}

// From the time itself, since the lap may change again, or end, later in the step. The clock
// changes by whole steps, so only a line that is crossed at the very edge of a step leaves a doubt,
// and then the lap as it was before settles it.
static int32_t added_in(const Run *run, int64_t time_ns, const Lap *before) {
    const int32_t earlier = run->steps > 0 ? before->added : 0;
    const double ahead = (double)(time_ns + run->start_ns) * STEPS_PER_SECOND / 1e9 - run->steps;
    const bool unchanged = ahead > earlier - 0.001 && ahead < earlier + 1.001;
    return unchanged ? earlier : (int32_t)(ahead + run->steps) - run->steps;
}

// In the first step, the attempt is what follows the last start; later, what precedes any.
static bool read_splits(Run *run, const Tee *before, const Tee *tee, const Event *events,
                        int32_t count) {
    bool mine = run->steps > 0;
    for (const Event *event = events; event < events + count; event++) {
        const bool is_split = event->kind == EVENT_WAYPOINT || event->kind == EVENT_FINISH;
        if (event->tee != run->runner) {
            continue;
        }
        if (event->kind == EVENT_LAP_START && run->steps > 0) {
            return false;
        }
        if (event->kind == EVENT_LAP_START) {
            mine = true;
            run->split_count = 0;
            run->start_ns = tee->lap.start_ns;
            run->runners = MAX(tee->lap.runners, 1);
        } else if (mine && is_split && run->split_count < MAX_SPLITS) {
            run->split_added[run->split_count] = added_in(run, event->lap_ns, &before->lap);
            run->splits[run->split_count++] =
                (Split){event->kind == EVENT_FINISH ? FINISH_LINE : event->amount,
                        keys_held(&tee->input), event->lap_ns};
        }
    }
    return mine;
}

bool run_add_step(Run *run, const World *world, const Event *events, int32_t event_count) {
    const Tee *tee = &world_state(world)->tees[run->runner];
    const Tee *before = &world_previous(world)->tees[run->runner];
    if (state_is_practising(world_state(world), run->runner)) {
        return false;
    }
    const bool goes_on = read_splits(run, before, tee, events, event_count) &&
                         lap_is_timed(&tee->lap) && run->steps < MAX_RUN_STEPS;
    if (goes_on || run_is_finished(run)) {
        extend_track(run, before, tee);
        run->steps++;
    }
    return goes_on && !run_is_finished(run);
}
