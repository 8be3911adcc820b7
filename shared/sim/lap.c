#include "shared/sim/lap.h"

#include "shared/sim/despawn.h"
#include "shared/sim/lobby.h"
#include "shared/sim/race.h"
#include "shared/sim/team.h"

enum { NS_PER_MS = 1000000 };

// When in this step the first, or the last, of a team crossed such a line.
static int32_t team_crossing(const Requests *requests, const IdList *team, MarkKind kind,
                             bool last) {
    int32_t ns = last ? 0 : STEP_NS;
    FOR_EACH_ID (id, *team) {
        const TeeRequests *requested = &requests->tees[id];
        for (int32_t i = 0; i < requested->crossing_count; i++) {
            const int32_t at = requested->crossings[i].ns;
            if (requested->crossings[i].mark->kind == kind) {
                ns = last ? MAX(ns, at) : MIN(ns, at);
            }
        }
    }
    return ns;
}

// A lone runner restarts with every pass of the start. A team has to go back to the spawn for that.
static void start_lap(const CommitContext *commit, const Requests *requests, PlayerId id) {
    State *state = commit->state;
    const IdList team = race_team(state, id);
    if (!marks_have(&commit->map->marks, MARK_FINISH) || lobby_has_player(state, id) ||
        (team.count > 1 && state->tees[id].lap.state != LAP_NONE)) {
        return;
    }
    const int32_t ns = team_crossing(requests, &team, MARK_START, false);
    FOR_EACH_ID (member, team) {
        if (state->tees[member].state != TEE_ALIVE) {
            continue; // laps_reset_changed_team then sends the team back
        }
        state->tees[member].lap =
            (Lap){LAP_RUNNING, .clock = 1, .start_ns = ns, .runners = team.count};
        commit_emit(commit, state->players[id].stage,
                    (Event){.kind = EVENT_LAP_START, .tee = member});
    }
}

static void pass_waypoint(const CommitContext *commit, PlayerId id, Crossing crossing) {
    Lap *lap = &commit->state->tees[id].lap;
    const int32_t bit = waypoint_bit(crossing.mark->number);
    const int64_t time_ns = lap_time_ns(lap, crossing.ns);
    if (lap->state == LAP_RUNNING && (lap->passed & bit) == 0 && time_ns >= 0) {
        lap->passed |= bit;
        commit_emit(commit, commit->state->players[id].stage,
                    (Event){.kind = EVENT_WAYPOINT,
                            .tee = id,
                            .amount = crossing.mark->number,
                            .lap_ns = time_ns});
    }
}

static void reach_finish(const CommitContext *commit, const Requests *requests, PlayerId id) {
    State *state = commit->state;
    if (state->tees[id].lap.state != LAP_RUNNING) {
        return;
    }
    state->tees[id].lap.state = LAP_ARRIVED;
    const IdList team = race_team(state, id);
    FOR_EACH_ID (member, team) {
        if (state->tees[member].lap.state != LAP_ARRIVED) {
            return;
        }
    }
    const int32_t ns = team_crossing(requests, &team, MARK_FINISH, true);
    const int64_t time_ns = MAX(lap_time_ns(&state->tees[id].lap, ns), 1);
    const int32_t ms = (int32_t)MAX(time_ns / NS_PER_MS, 1);
    FOR_EACH_ID (member, team) {
        Player *player = &state->players[member];
        if (!state_is_practising(state, member)) {
            player->best_ms = player->best_ms > 0 ? MIN(player->best_ms, ms) : ms;
        }
        state->tees[member].lap.state = LAP_DONE;
        state->tees[member].lap.clock = 0;
        state->tees[member].lap.added = 0;
        state->tees[member].lap.unlocked = false;
        commit_emit(commit, player->stage,
                    (Event){.kind = EVENT_FINISH, .tee = member, .lap_ns = time_ns});
    }
}

// Penalties and bonuses are the whole team's, and its clock stays above zero.
static void change_time(const CommitContext *commit, PlayerId id, Crossing crossing) {
    const Mark *mark = crossing.mark;
    const int32_t steps = (mark->minutes * 60 + mark->seconds) * STEPS_PER_SECOND;
    const IdList team = race_team(commit->state, id);
    FOR_EACH_ID (member, team) {
        Lap *lap = &commit->state->tees[member].lap;
        if (lap_is_timed(lap)) {
            const int32_t least = 1 - lap->clock + (crossing.ns < lap->start_ns);
            const int32_t added = lap->added + (mark->kind == MARK_TIME_BONUS ? -steps : steps);
            lap->added = CLAMP(added, least, MAX_TIMER);
        }
    }
}

static void unlock_team(const CommitContext *commit, PlayerId id) {
    const IdList team = race_team(commit->state, id);
    FOR_EACH_ID (member, team) {
        Lap *lap = &commit->state->tees[member].lap;
        lap->unlocked = lap_is_timed(lap);
    }
    Stage *stage = &commit->state->stages[commit->state->players[id].stage];
    if (stage->lock == STAGE_LOCKED) {
        stage->lock = STAGE_UNLOCKED;
    }
}

void laps_commit(const CommitContext *commit, const Requests *requests) {
    FOR_EACH_ID (id, commit->state->player_ids) {
        const TeeRequests *requested = &requests->tees[id];
        for (int32_t i = 0; i < requested->crossing_count; i++) {
            const uint8_t kind = requested->crossings[i].mark->kind;
            if (kind == MARK_START) {
                start_lap(commit, requests, id);
            } else if (kind == MARK_WAYPOINT) {
                pass_waypoint(commit, id, requested->crossings[i]);
            } else if (kind == MARK_FINISH) {
                reach_finish(commit, requests, id);
            } else if (kind == MARK_TIME_PENALTY || kind == MARK_TIME_BONUS) {
                change_time(commit, id, requested->crossings[i]);
            } else if (kind == MARK_TEAM_UNLOCK) {
                unlock_team(commit, id);
            }
        }
    }
}

bool laps_are_running(const State *state, StageId stage) {
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage && lap_is_timed(&state->tees[id].lap)) {
            return true;
        }
    }
    return false;
}

bool laps_team_is_under_way(const State *state, StageId stage) {
    return race_stage_is_team(state, stage) && laps_are_running(state, stage);
}

void laps_reset_changed_team(const CommitContext *commit, StageId stage) {
    if (!race_stage_is_team(commit->state, stage)) {
        return;
    }
    const IdList team = race_stage_team(commit->state, stage);
    int32_t started = 0;
    bool unchanged = true;
    bool goes_on = false;
    FOR_EACH_ID (id, team) {
        const Lap *lap = &commit->state->tees[id].lap;
        started += lap->state != LAP_NONE;
        unchanged = unchanged && lap->runners == team.count;
        goes_on = goes_on || (lap->unlocked && lap->state == LAP_RUNNING);
    }
    if (started == 0 || unchanged) {
        return;
    }
    FOR_EACH_ID (id, team) {
        if (!goes_on) {
            tee_despawn(commit, id);
        } else if (commit->state->tees[id].lap.state == LAP_NONE) {
            team_assign(commit, id, TEAM_SPECTATORS);
        }
    }
}
