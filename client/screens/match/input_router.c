#include "client/screens/match/input_router.h"

#include "client/platform/input/window_focus.h"
#include "client/screens/match/chat_commands.h"
#include "client/screens/match/medal_ghost_key.h"
#include "client/view/world/seat_context.h"

static bool is_typing(const InputRouter *router) {
    return router->chat.open || router->console.input.open;
}

static bool accepts_input(const InputRouter *router) {
    return router->model->state == CONNECTION_PLAYING && router->focused && !router->covered;
}

// A player who loses control has every key released, so that none stays stuck down.
static void update_control(InputRouter *router) {
    for (int32_t i = 0; i < router->setup.players->count; i++) {
        LocalPlayer *player = &router->setup.players->items[i];
        const bool busy = player->in_menu || player->is_choosing || (i == 0 && is_typing(router));
        const bool has_control = accepts_input(router) && !busy;
        if (player->has_control && !has_control) {
            local_player_release_keys(player);
        }
        player->has_control = has_control;
    }
}

static ChatCommandContext chat_context_of(InputRouter *router) {
    const LocalPlayer *first = &router->setup.players->items[0];
    return (ChatCommandContext){.session = router->setup.session,
                                .seat = first->seat,
                                .input = &router->chat,
                                .messages = player_view_message_log(first->view),
                                .muted = &router->setup.prefs->muted,
                                .hook_line = &router->setup.prefs->hook_line,
                                .friends = {&router->setup.prefs->friends, router->setup.online},
                                .race_session = router->setup.race_session,
                                .art = player_view_message_log(first->view)->art};
}

// Handles the actions that affect the whole screen, and not one player.
static void handle_press(InputRouter *router, Action action, MatchRequests *requests) {
    const ChatCommandContext chat = chat_context_of(router);
    Prefs *prefs = router->setup.prefs;
    SeatContext seat_context;
    switch (action) {
    case ACTION_CHAT:
    case ACTION_TEAM_CHAT:
        chat_input_open(&router->chat, action == ACTION_CHAT ? CHANNEL_ALL : CHANNEL_TEAM);
        break;
    case ACTION_WHISPER:
        chat_commands_reply(&chat);
        break;
    case ACTION_CONSOLE:
        chat_input_open(&router->console.input, CHANNEL_CONSOLE);
        break;
    case ACTION_MINIMAP:
        prefs->minimap = !prefs->minimap;
        break;
    case ACTION_HOOK_LINE:
        prefs->hook_line ^=
            seat_context_get(session_model(chat.session), chat.seat, &seat_context) &&
            seat_context.mode->race;
        break;
    case ACTION_RECORD:
        session_toggle_recording(router->setup.session);
        break;
    case ACTION_NETWORK:
        prefs->network_overlay = !prefs->network_overlay;
        break;
    default:
        requests->fullscreen |= action == ACTION_FULLSCREEN;
        requests->clip |= action == ACTION_CLIP;
        requests->screenshot |= action == ACTION_SCREENSHOT;
    }
}

static void read_player_input(InputRouter *router, LocalPlayer *player, const SDL_Event *event,
                              MatchRequests *requests) {
    const ActionEvents actions = input_state_read(&player->input, event);
    for (int32_t i = 0; i < actions.count; i++) {
        local_player_handle_action(player, actions.items[i], router->pixels_per_point);
        if (actions.items[i].down && actions.items[i].action == ACTION_MENU) {
            const bool is_first = player == router->setup.players->items;
            *(is_first ? &requests->menu : &requests->guest_menus[player->seat]) = true;
        } else if (actions.items[i].down) {
            medal_ghost_key_press(router->setup.race_session, router->setup.session, player->seat,
                                  actions.items[i].action);
            handle_press(router, actions.items[i].action, requests);
        }
    }
}

static void read_console(InputRouter *router, const LocalPlayer *player, const SDL_Event *event) {
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        if (key_is_down_after(player->input.keys[DEVICE_KEYBOARD_MOUSE][ACTION_CONSOLE][slot],
                              event, false)) {
            router->console.input.open = false;
            return;
        }
    }
    const char *line = console_overlay_read(&router->console, event, router->model);
    if (line != NULL) {
        session_say(router->setup.session, player->seat, CHANNEL_CONSOLE, line);
    }
}

static void read_overlay_input(InputRouter *router, const LocalPlayer *player,
                               const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        // A pad cannot type, so any of its buttons closes the line.
        router->chat.open = router->console.input.open = false;
    } else if (router->chat.open) {
        const char *line = chat_input_read(&router->chat, event, router->model);
        if (line != NULL) {
            const ChatCommandContext chat = chat_context_of(router);
            chat_commands_submit(&chat, line);
        }
    } else {
        read_console(router, player, event);
    }
}

// Whether it is the text, or a repeat, of the key that opened the line.
static bool comes_from_opening_key(InputRouter *router, const SDL_Event *event) {
    if (router->opening_key == SDL_SCANCODE_UNKNOWN) {
        return false;
    }
    if (event->type == SDL_TEXTINPUT ||
        (event->type == SDL_KEYDOWN && event->key.keysym.scancode == router->opening_key)) {
        return true;
    }
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP || event->type == SDL_TEXTEDITING) {
        router->opening_key = SDL_SCANCODE_UNKNOWN;
    }
    return false;
}

static void read_event(InputRouter *router, const SDL_Event *event, MatchRequests *requests) {
    router->focused = window_focus_after(router->focused, event);
    local_players_handle_hotplug(router->setup.players, event);
    if (comes_from_opening_key(router, event)) {
        return;
    }
    LocalPlayer *player =
        accepts_input(router) ? local_players_route(router->setup.players, event) : NULL;
    update_control(router);
    if (player != NULL && player->has_control) {
        read_player_input(router, player, event, requests);
        if (event->type == SDL_KEYDOWN && is_typing(router)) {
            router->opening_key = event->key.keysym.scancode;
        }
    } else if (player == router->setup.players->items && !player->in_menu) {
        read_overlay_input(router, player, event);
    }
}

// SDL drops typed text while text input is off. So this event watch starts it as soon as SDL sees
// the key that opens a line, before SDL reads the keys after it.
static int watch_event(void *context, SDL_Event *event) {
    static const Action OPENERS[] = {ACTION_CHAT, ACTION_TEAM_CHAT, ACTION_WHISPER, ACTION_CONSOLE};
    const InputRouter *router = context;
    // Events of other kinds may come from other threads.
    const bool is_press = event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                          event->type == SDL_MOUSEWHEEL;
    if (!is_press || router->covered || router->setup.players->items[0].in_menu ||
        SDL_IsTextInputActive()) {
        return 0;
    }
    for (int32_t i = 0; i < COUNT_OF(OPENERS); i++) {
        const Key *keys =
            router->setup.players->items[0].input.keys[DEVICE_KEYBOARD_MOUSE][OPENERS[i]];
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            if (key_is_down_after(keys[slot], event, false)) {
                SDL_StartTextInput();
            }
        }
    }
    return 0;
}

void input_router_init(InputRouter *router, const InputRouterSetup *setup) {
    *router = (InputRouter){.setup = *setup,
                            .model = session_model(setup->session),
                            .capture = mouse_capture_start(setup->window),
                            .focused = true, // without a window manager, no event says so
                            .pixels_per_point = 1};
    console_overlay_init(&router->console, session_bus(setup->session));
    SDL_AddEventWatch(watch_event, router);
}

void input_router_release(InputRouter *router) {
    SDL_DelEventWatch(watch_event, router);
    mouse_capture_update(&router->capture, &(CaptureRequest){0});
    event_bus_detach(session_bus(router->setup.session), &router->console.listener);
}

MatchRequests input_router_read(InputRouter *router, const SDL_Event *events, int32_t count,
                                bool covered) {
    // Bindings are edited in a menu, so they are read again when one closes.
    LocalPlayers *players = router->setup.players;
    const bool is_in_settings = covered || router->guest_is_in_settings;
    const bool has_closed = router->was_in_settings && !is_in_settings;
    for (int32_t i = 0; i < players->count && has_closed; i++) {
        local_player_release_keys(&players->items[i]);
        input_state_rebind(&players->items[i].input, router->setup.prefs);
    }
    router->was_in_settings = is_in_settings;
    router->covered = covered;
    MatchRequests requests = {0};
    for (int32_t i = 0; i < count; i++) {
        read_event(router, &events[i], &requests);
    }
    update_control(router);
    return requests;
}

void input_router_update_capture(InputRouter *router, Rect viewport, Rect text_line) {
    LocalPlayer *first = &router->setup.players->items[0];
    first->input.pointer_bounds = rect_in_points(viewport, router->pixels_per_point);
    SeatContext seat_context;
    const bool has_ending = seat_context_get(router->model, first->seat, &seat_context) &&
                            seat_context_has_ending(&seat_context);
    const bool is_playing = accepts_input(router) && !first->in_menu;
    const CaptureRequest request = {.reads_keys = is_playing,
                                    .captures_mouse = is_playing && !has_ending,
                                    .is_aiming = first->has_control && !has_ending,
                                    .is_typing = is_playing && is_typing(router),
                                    .is_relative = input_state_scales_mouse(&first->input),
                                    .mouse_bounds = first->input.pointer_bounds,
                                    .field = rect_in_points(text_line, router->pixels_per_point),
                                    .pointer = first->input.pointer};
    mouse_capture_update(&router->capture, &request);
}

void input_router_whisper_to(InputRouter *router, PlayerId to) {
    router->console.input.open = false;
    chat_input_open_whisper(&router->chat, router->model, to);
}
