#include "server/tournament/live_matches.h"

#include "server/game/results.h"
#include "server/net/notify.h"
#include "server/tournament/stage_game.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

enum {
    BREAK_TICKS = 6 * TICKS_PER_SECOND, // from the call to a match's first game
    NO_SHOW_WAIT_SECONDS = 10,
    MAX_DRAWS = 3, // in a row, before a game is decided by lot
};

static int32_t seconds_in(int32_t ticks) {
    return (ticks + TICKS_PER_SECOND - 1) / TICKS_PER_SECOND;
}

// Breaks and results are for people to read.
static bool has_audience(const Tournament *tournament) {
    return tournament->context.clients->list.count > 0;
}

static void remove_at(Tournament *tournament, int32_t at) {
    LiveMatches *live = &tournament->view.live;
    for (live->count--; at < live->count; at++) {
        live->items[at] = live->items[at + 1];
        tournament->controls[at] = tournament->controls[at + 1];
    }
}

void live_matches_cancel(Tournament *tournament, int32_t match) {
    const LiveMatch *live = tournament_live_match(&tournament->view, match);
    if (live != NULL) {
        remove_at(tournament, (int32_t)(live - tournament->view.live.items));
    }
}

void live_matches_announce_result(const Tournament *tournament, int32_t index) {
    const BracketMatch *match = &tournament->view.bracket.matches[index];
    const int32_t won = match->winner;
    char how[32] = "";
    if (match->outcome != OUTCOME_PLAYED) {
        text_append(how, sizeof how, "(%s)", OUTCOME_NAMES[match->outcome]);
    } else if (match->game_count > 1) {
        text_append(how, sizeof how, "%d:%d in games", match_games_won(match, won),
                    match_games_won(match, 1 - won));
    } else {
        text_append(how, sizeof how, "%d:%d", match->games[0].scores[won],
                    match->games[0].scores[1 - won]);
    }
    const EntrantName winner = tournament_entrant_name(&tournament->view, match_winner(match));
    const EntrantName loser = tournament_entrant_name(&tournament->view, match_loser(match));
    log_info("tournament match %d: %s beat %s %s", index + 1, winner.text, loser.text, how);
    notify_all(tournament->context.clients, "%s beat %s %s", winner.text, loser.text, how);
}

static void call_match(Tournament *tournament, int32_t index) {
    LiveMatches *live = &tournament->view.live;
    MatchControl *control = &tournament->controls[live->count];
    live->items[live->count++] = (LiveMatch){index, .phase = LIVE_CALLED};
    *control = (MatchControl){.timer = has_audience(tournament) ? BREAK_TICKS : 0};
    for (int32_t side = 0; side < 2; side++) {
        control->sides[side] = tournament->view.bracket.matches[index].sides[side];
        control->wait_left[side] = tournament->record.wait_seconds * TICKS_PER_SECOND;
    }
}

// In order, as soon as both sides are free. A mod's rules hold on the main stage alone.
static void call_matches(Tournament *tournament) {
    const TournamentView *view = &tournament->view;
    const int32_t limit = game_has_mod_rules(tournament->context.game) ? 1 : MAX_LIVE_MATCHES;
    while (view->live.count > limit) {
        remove_at(tournament, view->live.count - 1);
    }
    bool busy[MAX_ENTRANTS] = {false};
    for (int32_t at = 0; at < view->live.count; at++) {
        busy[tournament->controls[at].sides[0]] = busy[tournament->controls[at].sides[1]] = true;
    }
    for (int32_t index = 0; index < view->bracket.match_count && view->live.count < limit;
         index++) {
        const BracketMatch *match = &view->bracket.matches[index];
        if (match_is_playable(match) && !busy[match->sides[0]] && !busy[match->sides[1]]) {
            busy[match->sides[0]] = busy[match->sides[1]] = true;
            call_match(tournament, index);
        }
    }
}

// A side that is waited for no longer plays with those who are there, if there are any.
static bool is_awaited(const MatchControl *control, int32_t side, Attendance attendance) {
    return attendance.missing > 0 && control->wait_left[side] > 0;
}

static void forfeit(const StageGame *game, int32_t winner) {
    Tournament *tournament = game->tournament;
    Error error;
    bracket_award(&tournament->view.bracket, game->live->match, winner, OUTCOME_FORFEIT, &error);
    tournament->no_show[game->control->sides[1 - winner]] = true;
    tournament->needs_saving = true;
    live_matches_announce_result(tournament, game->live->match);
}

// If neither side has come, the one with more games won goes on, or else the better seed.
static int32_t leading_side(const StageGame *game) {
    const BracketMatch *match = &game->tournament->view.bracket.matches[game->live->match];
    const int32_t lead = match_games_won(match, 1) - match_games_won(match, 0);
    return lead != 0 ? lead > 0 : match->sides[1] < match->sides[0];
}

// Returns whether either side is still waited for.
static bool wait_for_sides(const StageGame *game, const Attendance attendance[2]) {
    MatchControl *control = game->control;
    bool waits = false;
    for (int32_t side = 0; side < 2; side++) {
        if (game->tournament->no_show[control->sides[side]]) {
            control->wait_left[side] =
                MIN(control->wait_left[side], NO_SHOW_WAIT_SECONDS * TICKS_PER_SECOND);
        }
        if (is_awaited(control, side, attendance[side])) {
            waits = true;
            game->live->phase = LIVE_WAITING;
            game->live->missing_side = side;
            game->live->seconds_left = seconds_in(control->wait_left[side]--);
        }
    }
    return waits;
}

static void start_when_ready(const StageGame *game) {
    const Attendance attendance[2] = {stage_game_attendance(game, 0),
                                      stage_game_attendance(game, 1)};
    if (wait_for_sides(game, attendance)) {
        return;
    }
    game->live->phase = LIVE_CALLED;
    game->live->seconds_left = 0;
    if (attendance[0].loading + attendance[1].loading > 0) {
        return;
    }
    if (attendance[0].ready > 0 && attendance[1].ready > 0) {
        stage_game_start(game);
    } else {
        forfeit(game, attendance[0].ready > 0   ? 0
                      : attendance[1].ready > 0 ? 1
                                                : leading_side(game));
    }
}

static void enter_result(const StageGame *game) {
    Tournament *tournament = game->tournament;
    LiveMatch *live = game->live;
    int32_t winner = stage_game_winner(game);
    if (winner == NO_SIDE && ++game->control->draws >= MAX_DRAWS) {
        winner = random_int(&tournament->context.game->random, 0, 1);
    }
    live->phase = LIVE_GAME_OVER;
    game->control->timer =
        has_audience(tournament)
            ? game_state(tournament->context.game)->stages[live->stage].timer / STEPS_PER_TICK
            : 0;
    if (winner == NO_SIDE) {
        return;
    }
    game->control->draws = 0;
    Error error;
    bracket_add_game(
        &tournament->view.bracket, live->match,
        (GameResult){(int16_t)winner, {(int16_t)live->scores[0], (int16_t)live->scores[1]}},
        &error);
    tournament->needs_saving = true;
    if (tournament->view.bracket.matches[live->match].outcome != OUTCOME_OPEN) {
        live_matches_announce_result(tournament, live->match);
    }
}

static void follow_game(const StageGame *game) {
    stage_game_read_scores(game);
    if (stage_game_is_over(game)) {
        enter_result(game);
        return;
    }
    stage_game_notice_spectators(game);
    for (int32_t side = 0; side < 2; side++) {
        const Attendance attendance = stage_game_attendance(game, side);
        if (is_awaited(game->control, side, attendance) || attendance.ready == 0) {
            start_when_ready(game);
            return;
        }
    }
    stage_game_place_members(game);
}

static void prepare_next_game(const StageGame *game) {
    game->live->phase = LIVE_CALLED;
    game->live->scores[0] = game->live->scores[1] = 0;
    game->control->progress = (GameProgress){0};
    game->control->map_first_tick = game->tournament->context.game->first_tick;
    game->control->timer = 0;
}

static void update_match(const StageGame *game) {
    LiveMatch *live = game->live;
    MatchControl *control = game->control;
    if (live->phase != LIVE_PLAYING &&
        pause_halts_play(&game_state(game->tournament->context.game)->pause)) {
        return;
    }
    if (live->phase != LIVE_PLAYING && control->timer > 0) {
        live->seconds_left = seconds_in(control->timer--);
        if (live->phase == LIVE_GAME_OVER) {
            // Or the stage would begin a match of its own.
            results_set_time_left(game->tournament->context.game, live->stage,
                                  (control->timer + 2) * STEPS_PER_TICK);
        }
    } else if (live->phase == LIVE_PLAYING) {
        follow_game(game);
    } else {
        start_when_ready(game);
    }
}

// A game does not outlast its map. The games that have been won do.
static bool has_game_ended(const StageGame *game) {
    const bool has_begun = live_match_has_stage(game->live) || game->control->progress.clock > 0;
    return (has_begun &&
            game->control->map_first_tick != game->tournament->context.game->first_tick) ||
           (game->live->phase == LIVE_GAME_OVER && game->control->timer == 0);
}

static bool is_still_live(const StageGame *game) {
    const BracketMatch *match = &game->tournament->view.bracket.matches[game->live->match];
    return match->sides[0] == game->control->sides[0] &&
           match->sides[1] == game->control->sides[1] &&
           (match->outcome == OUTCOME_OPEN || game->live->phase == LIVE_GAME_OVER);
}

void live_matches_update(Tournament *tournament) {
    LiveMatches *live = &tournament->view.live;
    for (int32_t at = live->count - 1; at >= 0; at--) {
        const StageGame game = {tournament, &live->items[at], &tournament->controls[at]};
        if (has_game_ended(&game)) {
            prepare_next_game(&game);
        }
        if (!is_still_live(&game)) {
            remove_at(tournament, at);
        }
    }
    call_matches(tournament);
    for (int32_t at = 0; at < live->count; at++) {
        update_match(&(StageGame){tournament, &live->items[at], &tournament->controls[at]});
    }
}
