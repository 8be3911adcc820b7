#include "server/admin/lobby_control.h"

#include "shared/base/log.h"
#include "shared/sim/lobby.h"
#include "shared/sim/mode.h"
#include "shared/sim/pause.h"

// Someone who takes longer to load joins the match as it stands.
enum { MAX_LOADING_STEPS = 10 * STEPS_PER_SECOND };

static void open_lobby(Game *game, ServerEventSink events) {
    game_apply(game, COMMAND_OPEN_LOBBY, NOBODY, 0);
    server_event_emit(events, (ServerEvent){.kind = SERVER_EVENT_MAIN_MATCH_RESTARTED});
    log_info("the lobby is open");
}

static void start_match(Game *game) {
    game_apply(game, COMMAND_RESTART, NOBODY, MAIN_STAGE);
    log_info("the match starts");
}

void lobby_control_update(LobbyControl *control, Game *game, const ClientTable *clients,
                          const ServerConfig *config) {
    bool is_empty = true;
    bool is_loading = false;
    for (int32_t i = 0; i < clients->list.count; i++) {
        is_empty &= !client_has_joined(clients->list.items[i]);
        is_loading |= clients->list.items[i]->state == CLIENT_LOADING;
    }
    const State *state = game_state(game);
    if (game->results_are_managed && lobby_is_open(state)) {
        start_match(game); // a tournament takes the lobby's place
    }
    const Stage *stage = &state->stages[MAIN_STAGE];
    const bool starts_afresh = control->awaits_loading && config->lobby &&
                               stage->phase == PHASE_PLAYING && !stage_mode(stage)->race &&
                               stage->clock < MAX_LOADING_STEPS;
    control->awaits_loading &= is_loading;
    // A paused match, or a tournament, is kept for people who come back.
    if (pause_is_on(&state->pause) || game->results_are_managed) {
        return;
    }
    if (is_empty && !control->has_seen_empty && config->lobby && !lobby_is_open(state)) {
        open_lobby(game, clients->events);
    } else if (!is_loading && (lobby_is_ready(state) || starts_afresh)) {
        start_match(game);
    }
    control->has_seen_empty = is_empty;
}

bool console_lobby(ConsoleContext *context) {
    if (context->rest[0] != '\0') {
        return FAIL(&context->error, "lobby takes no argument; the setting is: set lobby on|off");
    }
    if (lobby_is_open(game_state(context->game))) {
        return FAIL(&context->error, "the lobby is open already");
    }
    if (context->game->results_are_managed) {
        return FAIL(&context->error, "stop the tournament first");
    }
    pause_end(&world_edit(context->game->world)->pause);
    open_lobby(context->game, context->events);
    return true;
}

bool console_start_match(ConsoleContext *context) {
    if (!lobby_is_open(game_state(context->game))) {
        return FAIL(&context->error, "the lobby is not open");
    }
    start_match(context->game);
    return true;
}
