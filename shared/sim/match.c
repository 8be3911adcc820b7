#include "shared/sim/match.h"

#include "shared/sim/despawn.h"
#include "shared/sim/flag.h"
#include "shared/sim/lap.h"
#include "shared/sim/mode.h"
#include "shared/sim/pickup.h"

// Who is ahead, and by what.
typedef struct {
    int32_t players, best_score;
    bool tied;
    PlayerId leader;
    Team leading_team;
} Standings;

static Standings standings_of(const State *state, StageId id) {
    const Stage *stage = &state->stages[id];
    Standings standings = {.best_score = INT32_MIN, .leader = NOBODY};
    FOR_EACH_ID (member, state->player_ids) {
        const Player *player = &state->players[member];
        if (player->stage != id || player->team == TEAM_SPECTATORS) {
            continue;
        }
        standings.players++;
        if (player->score >= standings.best_score) {
            standings.tied = player->score == standings.best_score;
            standings.best_score = player->score;
            standings.leader = member;
        }
    }
    const Mode *mode = stage_mode(stage);
    if (mode->teams) {
        const int32_t *scores = stage->team_scores;
        const bool by_captures = mode->flags && stage->phase == PHASE_SUDDEN_DEATH;
        const int32_t lead =
            by_captures ? stage->capture_lead : scores[TEAM_RED] - scores[TEAM_BLUE];
        standings.best_score = MAX(scores[TEAM_RED], scores[TEAM_BLUE]);
        standings.tied = lead == 0;
        standings.leader = NOBODY;
        standings.leading_team = lead > 0 ? TEAM_RED : TEAM_BLUE;
    }
    return standings;
}

static void enter_phase(Stage *stage, Phase phase, int32_t timer) {
    stage->phase = phase;
    stage->timer = timer;
}

void match_reset_entities(const CommitContext *commit, StageId stage) {
    State *state = commit->state;
    flags_reset(commit, stage);
    pickups_reset(commit, stage);
    for (int32_t i = 0; i < commit->map->marks.switch_count; i++) {
        state->switches[stage][i] = (Switch){.off = commit->map->settings.open_switches[i]};
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < state->projectile_count; i++) {
        if (state->projectiles[i].stage != stage) {
            state->projectiles[kept++] = state->projectiles[i];
        }
    }
    state->projectile_count = kept;
    kept = 0;
    for (int32_t i = 0; i < state->turret_shot_count; i++) {
        if (state->turret_shots[i].stage != stage) {
            state->turret_shots[kept++] = state->turret_shots[i];
        }
    }
    state->turret_shot_count = kept;
}

void match_reset_stage(const CommitContext *commit, StageId stage) {
    State *state = commit->state;
    match_reset_entities(commit, stage);
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage) {
            tee_despawn(commit, id);
            state->players[id].eliminated = false;
        }
    }
}

static void start_round(const CommitContext *commit, StageId id) {
    Stage *stage = &commit->state->stages[id];
    match_reset_stage(commit, id);
    stage->round++;
    enter_phase(stage, PHASE_COUNTDOWN, commit->rules->countdown_time);
}

static void reset_scores(const CommitContext *commit, StageId id) {
    State *state = commit->state;
    Stage *stage = &state->stages[id];
    const bool was_lobby = stage->phase == PHASE_LOBBY; // waiting there is not being idle
    *stage = (Stage){.open = true,
                     .lock = stage->lock,
                     .generation = stage->generation,
                     .practice = stage->practice,
                     .mode = stage->mode,
                     .matches = stage->matches,
                     .winner = NOBODY};
    FOR_EACH_ID (member, state->player_ids) {
        if (state->players[member].stage == id) {
            Player *player = &state->players[member];
            player->score = 0;
            player->eliminated = player->ready = false;
            player->idle = was_lobby ? 0 : player->idle;
        }
    }
}

void match_start(const CommitContext *commit, StageId id) {
    reset_scores(commit, id);
    start_round(commit, id);
}

void match_open_lobby(const CommitContext *commit) {
    reset_scores(commit, MAIN_STAGE);
    match_reset_stage(commit, MAIN_STAGE);
    enter_phase(&commit->state->stages[MAIN_STAGE], PHASE_LOBBY, 0);
}

void match_open(const CommitContext *commit, StageId id, int32_t mode) {
    Stage *stage = &commit->state->stages[id];
    *stage = (Stage){.mode = mode, .generation = (uint8_t)(stage->generation + 1)};
    id_list_insert(&commit->state->stage_ids, id);
    reset_scores(commit, id);
    match_reset_stage(commit, id);
}

void match_close(const CommitContext *commit, StageId id) {
    match_reset_stage(commit, id);
    commit->state->stages[id].open = false;
    id_list_remove(&commit->state->stage_ids, id);
}

// A countdown ends here and not in the commit, so that clients predict it and all start together.
void match_step(const Stage *old, Stage *next) {
    *next = *old;
    next->timer = count_down(old->timer);
    if (old->phase == PHASE_COUNTDOWN && next->timer == 0) {
        next->phase = PHASE_PLAYING;
    }
    if ((old->clock > 0 && !stage_is_suspended(old)) || phase_is_in_play(old->phase)) {
        next->clock = count_up(old->clock);
    }
}

static void check_round(const CommitContext *commit, StageId id) {
    Stage *stage = &commit->state->stages[id];
    const Mode *mode = stage_mode(stage);
    if (mode->decide_round != NULL && mode->decide_round(commit, id, &stage->winner)) {
        enter_phase(stage, PHASE_ROUND_OVER, commit->rules->round_pause);
    }
}

static void announce_winner(Stage *stage, PlayerId winner, Team team, Phase phase, int32_t timer) {
    stage->winner = winner;
    stage->winning_team = team;
    enter_phase(stage, phase, timer);
}

static void check_limits(const CommitContext *commit, StageId id) {
    const Rules *rules = commit->rules;
    Stage *stage = &commit->state->stages[id];
    const Standings standings = standings_of(commit->state, id);
    const bool out_of_time = rules->time_limit > 0 && stage->clock >= rules->time_limit;
    if (standings.best_score < stage_score_limit(commit->state, stage, rules) && !out_of_time &&
        stage->phase != PHASE_SUDDEN_DEATH) {
        return;
    }
    if (!standings.tied) {
        announce_winner(stage, standings.leader, standings.leading_team, PHASE_RESULTS,
                        rules->results_time);
    } else if (stage->phase == PHASE_PLAYING) {
        stage->capture_lead = 0;
        enter_phase(stage, PHASE_SUDDEN_DEATH, 0);
    }
}

void match_end_round(const CommitContext *commit, StageId id, PlayerId winner, Team team) {
    Stage *stage = &commit->state->stages[id];
    if (phase_is_in_play(stage->phase)) {
        announce_winner(stage, winner, team, PHASE_ROUND_OVER, commit->rules->round_pause);
        if (!stage_mode(stage)->race) {
            check_limits(commit, id);
        }
    }
}

void match_end(const CommitContext *commit, StageId id, PlayerId winner, Team team) {
    Stage *stage = &commit->state->stages[id];
    if (phase_is_in_play(stage->phase)) {
        announce_winner(stage, winner, team, PHASE_RESULTS, commit->rules->results_time);
    }
}

static void stop_waiting(const CommitContext *commit, StageId id) {
    Stage *stage = &commit->state->stages[id];
    if (stage_is_suspended(stage)) {
        start_round(commit, id);
    } else if (commit->rules->warmup_time > 0 && !stage_mode(stage)->race &&
               !stage_mode(stage)->tutorial) {
        enter_phase(stage, PHASE_WARMUP, commit->rules->warmup_time);
    } else if (stage_min_players(commit->state, id) > 1) {
        match_start(commit, id);
    } else {
        // Nobody was here to gain a head start, so the first to arrive plays at once.
        enter_phase(stage, PHASE_PLAYING, 0);
        stage->round = 1;
    }
}

// Whoever is left plays freely, and keeps their score for when the match goes on.
static void suspend(const CommitContext *commit, StageId id) {
    State *state = commit->state;
    Stage *stage = &state->stages[id];
    stage->round -= stage->phase == PHASE_COUNTDOWN;
    enter_phase(stage, PHASE_WAITING, 0);
    flags_reset(commit, id);
    FOR_EACH_ID (member, state->player_ids) {
        state->players[member].eliminated &= state->players[member].stage != id;
    }
}

void match_commit(const CommitContext *commit, StageId id) {
    Stage *stage = &commit->state->stages[id];
    if (stage->phase == PHASE_LOBBY) {
        return; // COMMAND_RESTART ends it
    }
    const int32_t players = standings_of(commit->state, id).players;
    const bool enough = players >= stage_min_players(commit->state, id);
    // A round is decided first, so that a player who leaves one loses it.
    const bool decides_round = stage_mode(stage)->one_life && phase_is_in_play(stage->phase);
    if (stage->phase == PHASE_WAITING && enough) {
        stop_waiting(commit, id);
    } else if (stage->phase == PHASE_WAITING && (players > 0 || !stage_is_suspended(stage))) {
        return;
    } else if (!enough && stage->phase != PHASE_RESULTS && (players == 0 || stage->clock == 0)) {
        reset_scores(commit, id);
    } else if (!enough && stage->phase != PHASE_RESULTS && !decides_round) {
        suspend(commit, id);
    } else if (phase_is_in_play(stage->phase)) {
        if (stage_mode(stage)->race) {
            laps_reset_changed_team(commit, id);
        } else if (!stage_mode(stage)->tutorial) {
            check_round(commit, id);
            check_limits(commit, id);
        }
    } else if (stage->timer == 0 && stage->phase == PHASE_ROUND_OVER) {
        start_round(commit, id);
    } else if (stage->timer == 0) {
        stage->matches += stage->phase == PHASE_RESULTS;
        match_start(commit, id);
    }
}
