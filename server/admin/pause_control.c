#include "server/admin/pause_control.h"

#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/sim/lobby.h"
#include "shared/sim/pause.h"
#include "shared/units/units.h"

#include <math.h>

enum {
    SPARE_TICKS = 3,
    LONGEST_DELAY = TICKS_PER_SECOND / 2,
};

// How many ticks ahead the furthest client will have predicted by the time that it hears of a
// pause.
static int32_t ticks_to_tell_clients(const Game *game, const ClientTable *clients) {
    double ticks = 0;
    for (int32_t i = 0; i < clients->list.count; i++) {
        const Client *client = clients->list.items[i];
        if (client->state == CLIENT_PLAYING) {
            const double ahead = fmax((double)client->input_tick - game_last_tick(game), 0);
            ticks = fmax(ticks, ahead + ceil(client->round_trip / TICK_SECONDS) + SPARE_TICKS);
        }
    }
    return (int32_t)fmin(ticks, LONGEST_DELAY);
}

static void pause_game(Game *game, const ClientTable *clients, PauseCause cause, PlayerId by) {
    pause_begin(&world_edit(game->world)->pause, cause, by, ticks_to_tell_clients(game, clients));
    log_info("the match is paused");
}

static void resume_game(Game *game) {
    pause_end(&world_edit(game->world)->pause);
    log_info("the match resumes");
}

// NULL unless exactly one has joined.
static const Client *only_client(const ClientTable *clients) {
    const Client *only = NULL;
    for (int32_t i = 0; i < clients->list.count; i++) {
        if (client_has_joined(clients->list.items[i])) {
            if (only != NULL) {
                return NULL;
            }
            only = clients->list.items[i];
        }
    }
    return only;
}

// NOBODY on a shared screen, where the menu may be anyone's.
static PlayerId only_player(const Client *client) {
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        if (client->seats[seat].player != NOBODY) {
            return NOBODY;
        }
    }
    return client->seats[0].player;
}

// The lobby has nothing to lose, and its teams and players should show as they change.
static void follow_menu(PauseControl *control, Game *game, const ClientTable *clients) {
    const State *state = game_state(game);
    const Client *only = only_client(clients);
    const bool is_open = only != NULL && only->state == CLIENT_PLAYING && only->menu_is_open &&
                         !lobby_has_player(state, only->seats[0].player);
    const bool is_paused = pause_is_on(&state->pause);
    if (is_open && !control->menu_was_open && !is_paused) {
        pause_game(game, clients, PAUSE_BY_MENU, only_player(only));
    } else if (!is_open && is_paused && state->pause.cause == PAUSE_BY_MENU) {
        resume_game(game);
    }
    control->menu_was_open = is_open;
}

static bool can_anyone_resume(const Roster *roster, const ServerConfig *config) {
    for (int32_t i = 0; i < roster->clients->list.count; i++) {
        const Client *client = roster->clients->list.items[i];
        if (client_has_joined(client) &&
            (config->votes || permissions_role(roster->permissions, client->key) != ROLE_PLAYER)) {
            return true;
        }
    }
    return false;
}

void pause_control_update(PauseControl *control, Game *game, const Roster *roster,
                          const ServerConfig *config) {
    follow_menu(control, game, roster->clients);
    const Pause *pause = &game_state(game)->pause;
    const bool is_unattended = pause_is_held(pause) && !can_anyone_resume(roster, config);
    control->unattended_ticks = is_unattended ? control->unattended_ticks + 1 : 0;
    if (control->unattended_ticks >= UNATTENDED_PAUSE_SECONDS * TICKS_PER_SECOND) {
        resume_game(game);
    }
}

// A pause by the menu becomes one that outlasts the menu.
bool console_pause_match(ConsoleContext *context) {
    const Pause *pause = &game_state(context->game)->pause;
    const bool by_vote = context->sender.is_host && text_equal(context->rest, PAUSE_VOTE_ARGUMENT);
    if (context->rest[0] != '\0' && !by_vote) {
        return FAIL(&context->error, "pause-match takes no argument");
    }
    if (pause_is_held(pause)) {
        return FAIL(&context->error, "the match is paused already");
    }
    const Client *sender =
        context->sender.is_host ? NULL : client_table_find(context->clients, context->sender.peer);
    const bool is_in_world = sender != NULL && sender->state == CLIENT_PLAYING;
    pause_game(context->game, context->clients, by_vote ? PAUSE_BY_VOTE : PAUSE_BY_STAFF,
               is_in_world ? sender->seats[0].player : NOBODY);
    return true;
}

bool console_resume_match(ConsoleContext *context) {
    if (!pause_is_on(&game_state(context->game)->pause)) {
        return FAIL(&context->error, "the match is not paused");
    }
    resume_game(context->game);
    return true;
}
