#include "server/tournament/stage_game.h"

#include "shared/sim/mode.h"

#include <string.h>

static const Entrant *entrant_on(const StageGame *game, int32_t side) {
    return &game->tournament->view.entrants[game->control->sides[side]];
}

// NULL unless the member is in the world.
static const Player *player_of(const StageGame *game, int32_t side, int32_t at) {
    const PlayerId id = entrant_on(game, side)->members[at].player;
    const State *state = game_state(game->tournament->context.game);
    return id != NOBODY && state->players[id].present ? &state->players[id] : NULL;
}

static const Stage *stage_of(const StageGame *game) {
    return &game_state(game->tournament->context.game)->stages[game->live->stage];
}

// A mod that locks the teams moves players between them, so they say nothing about the sides.
static bool sides_are_teams(const Game *game) {
    return game->ruleset.mode->teams && !game->mod.locks_teams;
}

static Team team_of_side(const Game *game, int32_t side) {
    return !game->ruleset.mode->teams ? TEAM_NONE : side == 0 ? TEAM_RED : TEAM_BLUE;
}

static bool is_missing(const StageGame *game, int32_t side, int32_t at) {
    const Roster *roster = game->tournament->context.roster;
    const PlayerId id = entrant_on(game, side)->members[at].player;
    if (id == NOBODY || roster->slots[id].sits_out) {
        return true;
    }
    const Client *client = roster->slots[id].client;
    return client != NULL &&
           permissions_find_sanction(roster->permissions, client, SANCTION_BENCH) != NULL;
}

Attendance stage_game_attendance(const StageGame *game, int32_t side) {
    Attendance attendance = {0};
    for (int32_t at = 0; at < entrant_on(game, side)->member_count; at++) {
        if (is_missing(game, side, at)) {
            attendance.missing++;
        } else if (player_of(game, side, at) != NULL) {
            attendance.ready++;
        } else {
            attendance.loading++;
        }
    }
    game->tournament->no_show[game->control->sides[side]] &= attendance.ready == 0;
    return attendance;
}

void stage_game_notice_spectators(const StageGame *game) {
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t at = 0; at < entrant_on(game, side)->member_count; at++) {
            const Player *player = player_of(game, side, at);
            bool *placed = &game->control->placed[side][at];
            if (*placed && player != NULL && player->team == TEAM_SPECTATORS) {
                const PlayerId id = entrant_on(game, side)->members[at].player;
                game->tournament->context.roster->slots[id].sits_out = true;
            }
            *placed &= player != NULL && player->team != TEAM_SPECTATORS;
        }
    }
}

static void place_member(const StageGame *game, int32_t side, int32_t at) {
    Game *played = game->tournament->context.game;
    const Player *player = player_of(game, side, at);
    if (player == NULL || is_missing(game, side, at)) {
        return;
    }
    const PlayerId id = entrant_on(game, side)->members[at].player;
    const Team team = team_of_side(played, side);
    bool *placed = &game->control->placed[side][at];
    if (!*placed || player->stage != game->live->stage ||
        (sides_are_teams(played) && player->team != team)) {
        game_apply(played, COMMAND_PLACE, id, command_place_value(game->live->stage, team));
        game_apply(played, COMMAND_SET_SCORE, id, game->control->progress.member_scores[side][at]);
        *placed = true;
    }
}

void stage_game_place_members(const StageGame *game) {
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t at = 0; at < entrant_on(game, side)->member_count; at++) {
            place_member(game, side, at);
        }
    }
}

// The one that it had, so that those who watch stay, or else one that is closed.
static StageId choose_stage(const StageGame *game) {
    const Tournament *tournament = game->tournament;
    if (game_has_mod_rules(tournament->context.game)) {
        return MAIN_STAGE;
    }
    uint64_t taken = (uint64_t)1 << MAIN_STAGE;
    const LiveMatches *live = &tournament->view.live;
    for (const LiveMatch *other = live->items; other < live->items + live->count; other++) {
        taken |= (uint64_t)live_match_has_stage(other) << other->stage;
    }
    if ((taken >> game->live->stage & 1) == 0) {
        return game->live->stage;
    }
    const State *state = game_state(tournament->context.game);
    StageId stage = MAIN_STAGE;
    while (stage < MAX_STAGES - 1 && ((taken >> stage & 1) != 0 || state->stages[stage].open)) {
        stage++;
    }
    return stage;
}

static void restore_progress(const StageGame *game) {
    Game *played = game->tournament->context.game;
    const GameProgress *progress = &game->control->progress;
    for (int32_t side = 0; side < 2; side++) {
        for (int32_t at = 0; at < entrant_on(game, side)->member_count; at++) {
            const PlayerId id = entrant_on(game, side)->members[at].player;
            if (game->control->placed[side][at]) {
                game_apply(played, COMMAND_SET_SCORE, id, progress->member_scores[side][at]);
                game_apply(played, COMMAND_SET_CLOCK, id, progress->clock);
                if (sides_are_teams(played)) {
                    game_apply(played, COMMAND_SET_TEAM_SCORE, id, progress->side_scores[side]);
                    game_apply(played, COMMAND_SET_CAPTURES, id, progress->captures[side]);
                }
            }
        }
    }
}

void stage_game_start(const StageGame *game) {
    Game *played = game->tournament->context.game;
    MatchControl *control = game->control;
    game->live->stage = choose_stage(game);
    game->live->phase = LIVE_PLAYING;
    control->map_first_tick = played->first_tick;
    memset(control->placed, 0, sizeof control->placed);
    if (game_has_mod_rules(played)) {
        control->progress = (GameProgress){0};
    }
    stage_game_place_members(game);
    game_apply(played, COMMAND_RESTART, NOBODY, game->live->stage);
    restore_progress(game);
}

void stage_game_read_scores(const StageGame *game) {
    const Game *played = game->tournament->context.game;
    GameProgress *progress = &game->control->progress;
    if (!stage_of(game)->open || stage_of(game)->phase == PHASE_WAITING) {
        return; // players have left, and the stage may have dropped its scores
    }
    progress->clock = stage_of(game)->clock;
    for (int32_t side = 0; side < 2; side++) {
        int32_t sum = 0;
        for (int32_t at = 0; at < entrant_on(game, side)->member_count; at++) {
            const Player *player = player_of(game, side, at);
            if (player != NULL && player->stage == game->live->stage &&
                game->control->placed[side][at]) {
                progress->member_scores[side][at] = player->score;
            }
            sum += progress->member_scores[side][at];
        }
        progress->side_scores[side] =
            sides_are_teams(played) ? stage_of(game)->team_scores[team_of_side(played, side)] : sum;
        progress->captures[side] = stage_of(game)->captures[team_of_side(played, side)];
        const bool counts_captures =
            !game_has_mod_rules(played) &&
            mode_counts_captures(played->ruleset.mode, &played->world->rules);
        const int32_t shown =
            counts_captures ? progress->captures[side] : progress->side_scores[side];
        game->live->scores[side] = CLAMP(shown, INT16_MIN, INT16_MAX);
    }
}

bool stage_game_is_over(const StageGame *game) {
    return stage_of(game)->open && stage_of(game)->phase == PHASE_RESULTS;
}

int32_t stage_game_winner(const StageGame *game) {
    const Tournament *tournament = game->tournament;
    const Stage *stage = stage_of(game);
    const int32_t entrant = tournament_entrant_of(&tournament->view, stage->winner);
    for (int32_t side = 0; side < 2; side++) {
        if (entrant == game->control->sides[side] ||
            (sides_are_teams(tournament->context.game) &&
             stage->winning_team == team_of_side(tournament->context.game, side))) {
            return side;
        }
    }
    const int32_t *scores = game->live->scores;
    return scores[0] == scores[1] ? NO_SIDE : scores[1] > scores[0];
}
