#include "server/tournament/tournament.h"

#include "server/game/bot_fill.h"
#include "server/game/results.h"
#include "server/net/notify.h"
#include "server/tournament/entrants.h"
#include "server/tournament/live_matches.h"
#include "server/tournament/tournament_sender.h"
#include "server/tournament/watchers.h"
#include "shared/base/log.h"
#include "shared/sim/mode.h"
#include "shared/tournament/ranking.h"

#include <string.h>

void tournament_init(Tournament *tournament, const TournamentContext *context, bool threaded) {
    tournament->context = *context;
    TournamentView *view = &tournament->view;
    tournament->sent = NEW(TournamentView);
    tournament->file =
        tournament_file_create(tournament->context.config->start.data_folder, threaded);
    if (tournament_file_load(tournament->file, server_clock_date(tournament->context.clock), view,
                             &tournament->record, &tournament->held_since)) {
        view->status = TOURNAMENT_NEEDS_PEOPLE;
        log_info("an unfinished tournament goes on when more than half of its people are back");
    } else {
        memset(view, 0, sizeof *view);
    }
}

void tournament_release(Tournament *tournament) {
    tournament_file_destroy(tournament->file);
    free(tournament->sent);
}

// Takes the server over, or gives it back.
static void set_running(Tournament *tournament, bool running) {
    Game *game = tournament->context.game;
    game->has_tournament = running;
    if (running) {
        while (bot_fill_remove_one(tournament->context.roster, game)) {
        }
        watchers_begin(tournament);
    }
    results_set_managed(game, running);
    server_event_emit(tournament->context.events,
                      (ServerEvent){.kind = SERVER_EVENT_TUNINGS_CHANGED});
    tournament->view.live.count = 0;
    memset(tournament->no_show, 0, sizeof tournament->no_show);
    if (!running) {
        watchers_end(tournament);
    }
    game_apply(game, COMMAND_RESTART, NOBODY, MAIN_STAGE);
}

static void set_status(Tournament *tournament, TournamentStatus status) {
    const bool was_running = tournament->view.status == TOURNAMENT_RUNNING;
    tournament->view.status = status;
    if (was_running != (status == TOURNAMENT_RUNNING)) {
        set_running(tournament, !was_running);
        tournament->held_since = server_clock_date(tournament->context.clock);
    }
    entrants_update_honours(tournament);
}

// TOURNAMENT_RUNNING if the mode will do.
static TournamentStatus status_for_mode(const Game *game, bool has_teams) {
    return game->ruleset.mode->race                  ? TOURNAMENT_NEEDS_ARENA
           : has_teams && !game->ruleset.mode->teams ? TOURNAMENT_NEEDS_TEAM_MODE
                                                     : TOURNAMENT_RUNNING;
}

static const char *describe_need(TournamentStatus status) {
    return status == TOURNAMENT_NEEDS_ARENA
               ? "a race never ends, so it has no winner: choose a map and a mode for fighting"
           : status == TOURNAMENT_NEEDS_TEAM_MODE
               ? "teams need a team mode, such as team deathmatch or capture the flag"
               : "its people have left";
}

static bool check_mode(const Game *game, bool has_teams, Error *error) {
    const TournamentStatus status = status_for_mode(game, has_teams);
    return status == TOURNAMENT_RUNNING || FAIL(error, "%s", describe_need(status));
}

// One person who leaves forfeits. When several are gone and none is left, the fault is likely the
// network's, and forfeits would decide the whole bracket.
static TournamentStatus status_due(const Tournament *tournament) {
    const TournamentView *view = &tournament->view;
    if (bracket_is_finished(&view->bracket)) {
        return view->live.count == 0 ? TOURNAMENT_FINISHED : view->status;
    }
    const PeopleCount people = entrants_count_people(tournament);
    const bool lacks_people = view->status == TOURNAMENT_NEEDS_PEOPLE
                                  ? people.all > 0 && 2 * people.present <= people.all
                                  : people.all > 1 && tournament->context.clients->list.count == 0;
    return lacks_people ? TOURNAMENT_NEEDS_PEOPLE
                        : status_for_mode(tournament->context.game, entrants_are_teams(tournament));
}

static void announce_podium(const Tournament *tournament) {
    EntrantName names[TOURNAMENT_PLACES];
    for (int32_t place = 0; place < TOURNAMENT_PLACES; place++) {
        names[place] = tournament_entrant_name(&tournament->view,
                                               ranking_podium(&tournament->view.bracket, place));
    }
    log_info("tournament third place: %s", names[2].text);
    log_info("tournament second place: %s", names[1].text);
    log_info("tournament champion: %s", names[0].text);
    notify_all(tournament->context.clients, "The champion is %s!", names[0].text);
}

// Lengthens the next match's countdown, so that nobody is shot while the podium covers their
// screen.
static void wait_for_podium(const Tournament *tournament) {
    Stage *stage = &world_edit(tournament->context.game->world)->stages[MAIN_STAGE];
    if (stage->phase == PHASE_COUNTDOWN && tournament->context.clients->list.count > 0) {
        stage->timer += PODIUM_SECONDS * STEPS_PER_SECOND;
    }
}

static void update_status(Tournament *tournament) {
    const TournamentStatus status = status_due(tournament);
    if (status == tournament->view.status) {
        return;
    }
    set_status(tournament, status);
    if (status == TOURNAMENT_FINISHED) {
        announce_podium(tournament);
        wait_for_podium(tournament);
    } else if (status == TOURNAMENT_RUNNING) {
        log_info("the tournament goes on");
    } else {
        log_info("the tournament is on hold: %s", describe_need(status));
    }
}

static void save(Tournament *tournament) {
    if (tournament->view.status == TOURNAMENT_NONE ||
        bracket_is_finished(&tournament->view.bracket)) {
        tournament_file_remove(tournament->file);
    } else {
        tournament_file_save(tournament->file, server_clock_date(tournament->context.clock),
                             &tournament->view, &tournament->record);
    }
    tournament->needs_saving = false;
}

static void advance(Tournament *tournament) {
    entrants_find_players(tournament);
    update_status(tournament);
    const TournamentStatus status = tournament->view.status;
    if (status == TOURNAMENT_RUNNING) {
        entrants_add_bots(tournament);
        live_matches_update(tournament);
        watchers_update(tournament);
    } else if (status == TOURNAMENT_FINISHED) {
        entrants_update_honours(tournament);
    } else if (server_clock_date(tournament->context.clock) - tournament->held_since >
               STALE_TOURNAMENT_SECONDS) {
        log_info("the tournament has been on hold for too long, and is given up");
        set_status(tournament, TOURNAMENT_NONE);
        tournament->needs_saving = true;
    }
}

void tournament_update(Tournament *tournament) {
    if (tournament->view.status != TOURNAMENT_NONE) {
        advance(tournament);
    }
    if (tournament->needs_saving) {
        save(tournament);
    }
    tournament_send(tournament);
}

static bool setup_has_teams(const TournamentSetup *setup) {
    bool seen[UINT8_MAX + 1] = {false};
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (setup->teams[id] != 0 && seen[setup->teams[id]]) {
            return true;
        }
        seen[setup->teams[id]] = true;
    }
    return false;
}

bool tournament_start(Tournament *tournament, const TournamentSetup *setup, Error *error) {
    if (tournament->view.status == TOURNAMENT_RUNNING) {
        return FAIL(error, "a tournament is running already: stop it first");
    }
    if (!check_mode(tournament->context.game, setup_has_teams(setup), error) ||
        !entrants_enter(tournament, setup, error)) {
        return FAIL_IN(error, "the tournament cannot start");
    }
    tournament->record.wait_seconds = setup->wait_seconds;
    tournament->sent->status = TOURNAMENT_NONE;
    tournament->needs_saving = true;
    set_status(tournament, TOURNAMENT_RUNNING);
    return true;
}

static bool check_exists(const Tournament *tournament, Error *error) {
    return tournament->view.status != TOURNAMENT_NONE || FAIL(error, "there is no tournament");
}

bool tournament_stop(Tournament *tournament, Error *error) {
    if (!check_exists(tournament, error)) {
        return false;
    }
    if (tournament->view.status != TOURNAMENT_FINISHED) {
        notify_all(tournament->context.clients, "The tournament was stopped.");
    }
    set_status(tournament, TOURNAMENT_NONE);
    tournament->needs_saving = true;
    return true;
}

bool tournament_resume(Tournament *tournament, Error *error) {
    const TournamentStatus status = tournament->view.status;
    if (!check_exists(tournament, error)) {
        return false;
    }
    if (status == TOURNAMENT_RUNNING || status == TOURNAMENT_FINISHED) {
        return FAIL(error, "the tournament is not on hold");
    }
    if (tournament->context.clients->list.count == 0 && entrants_count_people(tournament).all > 1) {
        return FAIL(error, "nobody is connected: withdraw those who will not come back");
    }
    if (!check_mode(tournament->context.game, entrants_are_teams(tournament), error)) {
        return false;
    }
    set_status(tournament, TOURNAMENT_RUNNING);
    return true;
}

static bool set_winner(Bracket *bracket, int32_t match, int32_t entrant, Error *error) {
    const bool is_known = match >= 0 && match < bracket->match_count &&
                          match_has_both_sides(&bracket->matches[match]);
    // For any other match, bracket_award says what is wrong.
    const int32_t side = is_known ? match_side_of(&bracket->matches[match], entrant) : 0;
    return side == NO_SIDE ? FAIL(error, "that entrant does not play in match %d", match + 1)
                           : bracket_award(bracket, match, side, OUTCOME_AWARDED, error);
}

static bool correct_bracket(Bracket *bracket, Correction correction, Error *error) {
    switch (correction.kind) {
    case CORRECTION_WINNER:
        return set_winner(bracket, correction.match, correction.entrant, error);
    case CORRECTION_UNDO:
        return bracket_undo(bracket, correction.match, error);
    case CORRECTION_REPLAY:
        return bracket_replay(bracket, correction.match, error);
    case CORRECTION_WITHDRAW:
        return bracket_withdraw(bracket, correction.entrant, error);
    case CORRECTION_REINSTATE:
        break;
    }
    return bracket_reinstate(bracket, correction.entrant, error);
}

bool tournament_correct(Tournament *tournament, Correction correction, Error *error) {
    TournamentView *view = &tournament->view;
    if (!check_exists(tournament, error) || !correct_bracket(&view->bracket, correction, error)) {
        return false;
    }
    tournament->needs_saving = true;
    if (correction.kind <= CORRECTION_REPLAY) {
        live_matches_cancel(tournament, correction.match);
    }
    if (correction.kind == CORRECTION_WINNER) {
        live_matches_announce_result(tournament, correction.match);
    }
    if (view->status == TOURNAMENT_FINISHED && bracket_is_finished(&view->bracket)) {
        announce_podium(tournament);
    }
    update_status(tournament);
    return true;
}
