// The course of a match: waiting, warm-up, countdown, play, sudden death, results.
#include "sim/mode.h"

// Who is ahead, and by what.
typedef struct {
    int32_t players, best_score;
    bool tied;
    PlayerId leader;
    Team leading_team;
} Standing;

static Standing standing_of(const State *state, StageId id) {
    const Stage *stage = &state->stages[id];
    Standing standing = {.best_score = INT32_MIN, .leader = NOBODY};
    FOR_EACH_ID (member, state->player_ids) {
        const Player *player = &state->players[member];
        if (player->stage != id || player->team == TEAM_SPECTATORS) {
            continue;
        }
        standing.players++;
        if (player->score >= standing.best_score) {
            standing.tied = player->score == standing.best_score;
            standing.best_score = player->score;
            standing.leader = member;
        }
    }
    const Mode *mode = stage_mode(stage);
    if (mode->teams) {
        const int32_t *scores = stage->team_scores;
        const bool by_captures = mode->flags && stage->phase == PHASE_SUDDEN_DEATH;
        const int32_t lead =
            by_captures ? stage->capture_lead : scores[TEAM_RED] - scores[TEAM_BLUE];
        standing.best_score = MAX(scores[TEAM_RED], scores[TEAM_BLUE]);
        standing.tied = lead == 0;
        standing.leader = NOBODY;
        standing.leading_team = lead > 0 ? TEAM_RED : TEAM_BLUE;
    }
    return standing;
}

static void enter(Stage *stage, Phase phase, int32_t timer) {
    stage->phase = phase;
    stage->timer = timer;
}

void match_tidy(const Referee *referee, StageId stage) {
    State *state = referee->state;
    flags_reset(referee, stage);
    pickups_reset(referee, stage);
    for (int32_t i = 0; i < referee->map->marks.switch_count; i++) {
        state->switches[stage][i] = (Switch){0};
    }
    int32_t kept = 0;
    for (int32_t i = 0; i < state->projectile_count; i++) {
        if (state->projectiles[i].stage != stage) {
            state->projectiles[kept++] = state->projectiles[i];
        }
    }
    state->projectile_count = kept;
}

static void clear_field(const Referee *referee, StageId stage) {
    State *state = referee->state;
    match_tidy(referee, stage);
    FOR_EACH_ID (id, state->player_ids) {
        if (state->players[id].stage == stage) {
            tee_withdraw(referee, id);
            state->players[id].eliminated = false;
        }
    }
}

static void start_round(const Referee *referee, StageId id) {
    Stage *stage = &referee->state->stages[id];
    clear_field(referee, id);
    stage->round++;
    enter(stage, PHASE_COUNTDOWN, referee->rules->countdown_time);
}

static void wipe_slate(const Referee *referee, StageId id) {
    State *state = referee->state;
    Stage *stage = &state->stages[id];
    *stage =
        (Stage){.open = true, .mode = stage->mode, .matches = stage->matches, .winner = NOBODY};
    FOR_EACH_ID (member, state->player_ids) {
        if (state->players[member].stage == id) {
            state->players[member].score = 0;
            state->players[member].eliminated = false;
        }
    }
}

void match_start(const Referee *referee, StageId id) {
    wipe_slate(referee, id);
    start_round(referee, id);
}

void match_open(const Referee *referee, StageId id, int32_t mode) {
    referee->state->stages[id] = (Stage){.mode = mode};
    ids_insert(&referee->state->stage_ids, id);
    wipe_slate(referee, id);
    clear_field(referee, id);
}

void match_close(const Referee *referee, StageId id) {
    clear_field(referee, id);
    referee->state->stages[id].open = false;
    ids_remove(&referee->state->stage_ids, id);
}

// The end of a countdown needs no verdict, so clients predict it and all start together.
void match_step(const Stage *old, Stage *next) {
    *next = *old;
    next->timer = count_down(old->timer);
    if (old->phase == PHASE_COUNTDOWN && next->timer == 0) {
        next->phase = PHASE_PLAYING;
    }
    if ((old->clock > 0 && !stage_is_suspended(old)) || phase_is_fight(old->phase)) {
        next->clock = count_up(old->clock);
    }
}

void match_end_round(const Referee *referee, StageId id, PlayerId winner) {
    referee->state->stages[id].winner = winner;
    enter(&referee->state->stages[id], PHASE_ROUND_OVER, referee->rules->round_pause);
}

static void check_limits(const Referee *referee, StageId id) {
    const Rules *rules = referee->rules;
    Stage *stage = &referee->state->stages[id];
    const Standing standing = standing_of(referee->state, id);
    const bool out_of_time = rules->time_limit > 0 && stage->clock >= rules->time_limit;
    if (standing.best_score < stage_score_limit(referee->state, stage, rules) && !out_of_time &&
        stage->phase != PHASE_SUDDEN_DEATH) {
        return;
    }
    if (!standing.tied) {
        stage->winner = standing.leader;
        stage->winning_team = standing.leading_team;
        enter(stage, PHASE_RESULTS, rules->results_time);
    } else if (stage->phase == PHASE_PLAYING) {
        stage->capture_lead = 0;
        enter(stage, PHASE_SUDDEN_DEATH, 0);
    }
}

static void stop_waiting(const Referee *referee, StageId id) {
    Stage *stage = &referee->state->stages[id];
    if (stage_is_suspended(stage)) {
        start_round(referee, id);
    } else if (referee->rules->warmup_time > 0 && !stage_mode(stage)->race) {
        enter(stage, PHASE_WARMUP, referee->rules->warmup_time);
    } else if (stage_least_players(referee->state, id) > 1) {
        match_start(referee, id);
    } else {
        // Nobody was here to gain a head start, so the first to arrive plays at once.
        enter(stage, PHASE_PLAYING, 0);
        stage->round = 1;
    }
}

// Whoever is left plays freely, and keeps their score for when the match goes on.
static void suspend(const Referee *referee, StageId id) {
    State *state = referee->state;
    Stage *stage = &state->stages[id];
    stage->round -= stage->phase == PHASE_COUNTDOWN;
    enter(stage, PHASE_WAITING, 0);
    flags_reset(referee, id);
    FOR_EACH_ID (member, state->player_ids) {
        state->players[member].eliminated &= state->players[member].stage != id;
    }
}

void match_settle(const Referee *referee, StageId id) {
    Stage *stage = &referee->state->stages[id];
    const int32_t players = standing_of(referee->state, id).players;
    const bool enough = players >= stage_least_players(referee->state, id);
    // A round is decided first, so that walking out of one does not save it.
    const bool decides_round = stage_mode(stage)->one_life && phase_is_fight(stage->phase);
    if (stage->phase == PHASE_WAITING && enough) {
        stop_waiting(referee, id);
    } else if (stage->phase == PHASE_WAITING && (players > 0 || !stage_is_suspended(stage))) {
        return;
    } else if (!enough && stage->phase != PHASE_RESULTS && (players == 0 || stage->clock == 0)) {
        wipe_slate(referee, id);
    } else if (!enough && stage->phase != PHASE_RESULTS && !decides_round) {
        suspend(referee, id);
    } else if (phase_is_fight(stage->phase)) {
        if (stage_mode(stage)->settle != NULL) {
            stage_mode(stage)->settle(referee, id);
        }
        if (!stage_mode(stage)->race) {
            check_limits(referee, id);
        }
    } else if (stage->timer == 0 && stage->phase == PHASE_ROUND_OVER) {
        start_round(referee, id);
    } else if (stage->timer == 0) {
        stage->matches += stage->phase == PHASE_RESULTS;
        match_start(referee, id);
    }
}
