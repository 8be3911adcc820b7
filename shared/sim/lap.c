// The clock of a race. On the main stage everyone has their own. On any other the players are a
// team: the first to leave the start starts it, and the last to reach the finish stops it.
#include "sim/race.h"
#include "sim/referee.h"

enum { NS_PER_MS = 1000000 };

static void find_stage_team(const State *state, StageId stage, IdList *team) {
    team->count = 0;
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage && state->players[id].team != TEAM_SPECTATORS) {
            ids_append(team, id);
        }
    }
}

static void find_team(const State *state, PlayerId id, IdList *team) {
    if (state->players[id].stage == MAIN_STAGE) {
        team->count = 0;
        ids_append(team, id);
    } else {
        find_stage_team(state, state->players[id].stage, team);
    }
}

// When in this step the first, or the last, of a team crossed such a line.
static int32_t team_crossing(const Requests *requests, const IdList *team, MarkKind kind,
                             bool last) {
    int32_t ns = last ? 0 : STEP_NS;
    FOR_EACH_ID (id, *team) {
        const TeeRequests *asked = &requests->tees[id];
        for (int32_t i = 0; i < asked->crossing_count; i++) {
            const int32_t at = asked->crossings[i].ns;
            if (asked->crossings[i].mark->kind == kind) {
                ns = last ? MAX(ns, at) : MIN(ns, at);
            }
        }
    }
    return ns;
}

// Alone, every pass of the start begins anew. A team has to go back to the spawn for that.
static void start(const Referee *referee, const Requests *requests, PlayerId id) {
    State *state = referee->state;
    IdList team;
    find_team(state, id, &team);
    if (team.count > 1 && state->tees[id].lap.state != LAP_NONE) {
        return;
    }
    const int32_t ns = team_crossing(requests, &team, MARK_START, false);
    FOR_EACH_ID (member, team) {
        if (state->tees[member].state != TEE_ALIVE) {
            continue; // so the team is not whole, and goes back
        }
        state->tees[member].lap =
            (Lap){LAP_RUNNING, .clock = 1, .start_ns = ns, .runners = team.count};
        referee_announce(referee, state->players[id].stage,
                         (Event){.kind = EVENT_LAP_START, .tee = member});
    }
}

static void pass_waypoint(const Referee *referee, PlayerId id, Crossing crossing) {
    Lap *lap = &referee->state->tees[id].lap;
    const int32_t bit = 1 << CLAMP(crossing.mark->number - 1, 0, MAX_WAYPOINTS - 1);
    const int64_t time_ns = lap_time_ns(lap, crossing.ns);
    if (lap->state == LAP_RUNNING && (lap->passed & bit) == 0 && time_ns >= 0) {
        lap->passed |= bit;
        referee_announce(referee, referee->state->players[id].stage,
                         (Event){.kind = EVENT_WAYPOINT,
                                 .tee = id,
                                 .amount = crossing.mark->number,
                                 .lap_ns = time_ns});
    }
}

static void arrive(const Referee *referee, const Requests *requests, PlayerId id) {
    State *state = referee->state;
    if (state->tees[id].lap.state != LAP_RUNNING) {
        return;
    }
    state->tees[id].lap.state = LAP_ARRIVED;
    IdList team;
    find_team(state, id, &team);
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
        player->best_ms = player->best_ms > 0 ? MIN(player->best_ms, ms) : ms;
        state->tees[member].lap.state = LAP_DONE;
        state->tees[member].lap.clock = 0;
        referee_announce(referee, player->stage,
                         (Event){.kind = EVENT_FINISH, .tee = member, .lap_ns = time_ns});
    }
}

void laps_grant(const Referee *referee, const Requests *requests) {
    FOR_EACH_ID (id, referee->state->player_ids) {
        const TeeRequests *asked = &requests->tees[id];
        for (int32_t i = 0; i < asked->crossing_count; i++) {
            const uint8_t kind = asked->crossings[i].mark->kind;
            if (kind == MARK_START) {
                start(referee, requests, id);
            } else if (kind == MARK_WAYPOINT) {
                pass_waypoint(referee, id, asked->crossings[i]);
            } else if (kind == MARK_FINISH) {
                arrive(referee, requests, id);
            }
        }
    }
}

static bool has_timed_lap(const State *state, StageId stage) {
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage && lap_is_timed(&state->tees[id].lap)) {
            return true;
        }
    }
    return false;
}

bool laps_lock_stage(const State *state, StageId stage) {
    return stage != MAIN_STAGE && has_timed_lap(state, stage);
}

void laps_prepare_course(const Referee *referee, StageId stage) {
    if (!has_timed_lap(referee->state, stage)) {
        match_tidy(referee, stage);
    }
}

void laps_keep_team(const Referee *referee, StageId stage) {
    if (stage == MAIN_STAGE) {
        return;
    }
    IdList team;
    find_stage_team(referee->state, stage, &team);
    int32_t started = 0;
    bool whole = true;
    FOR_EACH_ID (id, team) {
        const Lap *lap = &referee->state->tees[id].lap;
        started += lap->state != LAP_NONE;
        whole = whole && lap->runners == team.count;
    }
    if (started > 0 && !whole) {
        FOR_EACH_ID (id, team) {
            tee_withdraw(referee, id);
        }
    }
}
