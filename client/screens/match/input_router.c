// Hands each event to whom it belongs: a player, the chat, the console or the HUD editor.
#include "client/screens/match/local_match_state.h"

#include "client/platform/input/window_focus.h"
#include "client/screens/match/chat_commands.h"

static bool is_typing(const LocalMatch *match) {
    return match->chat.open || match->console.input.open;
}

static bool is_in_front(const LocalMatch *match) {
    return match->model->state == CONNECTION_PLAYING && match->focused && !match->covered;
}

// Whoever stops being live lets go of every key, so that none sticks.
static void update_liveness(LocalMatch *match) {
    for (int32_t i = 0; i < match->players.count; i++) {
        LocalPlayer *player = &match->players.items[i];
        const bool busy = i == 0 && (is_typing(match) || match->editor.open);
        const bool live = is_in_front(match) && !busy;
        if (player->has_control && !live) {
            local_player_release_keys(player);
        }
        player->has_control = live;
    }
}

static ChatContext talk_of(LocalMatch *match) {
    const LocalPlayer *first = &match->players.items[0];
    return (ChatContext){.session = match->setup.session,
                         .seat = first->seat,
                         .input = &match->chat,
                         .messages = player_view_message_log(first->view),
                         .muted = &match->setup.prefs->muted,
                         .friends = &match->setup.prefs->friends,
                         .race_session = match->race_session};
}

// The actions that concern the whole screen.
static void press(LocalMatch *match, Action action, MatchRequests *requests) {
    const ChatContext chat = talk_of(match);
    Prefs *prefs = match->setup.prefs;
    switch (action) {
    case ACTION_CHAT:
    case ACTION_TEAM_CHAT:
        chat_input_open(&match->chat, action == ACTION_CHAT ? CHANNEL_ALL : CHANNEL_TEAM);
        break;
    case ACTION_WHISPER:
        chat_commands_reply(&chat);
        break;
    case ACTION_CONSOLE:
        chat_input_open(&match->console.input, CHANNEL_CONSOLE);
        break;
    case ACTION_MINIMAP:
        prefs->minimap = !prefs->minimap;
        break;
    case ACTION_RECORD:
        session_toggle_recording(match->setup.session);
        break;
    case ACTION_NETWORK:
        prefs->network_overlay = !prefs->network_overlay;
        break;
    default:
        requests->fullscreen |= action == ACTION_FULLSCREEN;
        requests->menu |= action == ACTION_MENU;
    }
}

static void read_play(LocalMatch *match, LocalPlayer *player, const SDL_Event *event,
                      MatchRequests *requests) {
    const ActionEvents gestures = input_state_read(&player->input, event);
    for (int32_t i = 0; i < gestures.count; i++) {
        local_player_handle_action(player, gestures.items[i], match->pixels_per_point);
        if (gestures.items[i].down) {
            press(match, gestures.items[i].action, requests);
        }
    }
}

static void read_terminal(LocalMatch *match, const LocalPlayer *player, const SDL_Event *event) {
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        if (key_is_down_after(player->input.keys[DEVICE_KEYBOARD_MOUSE][ACTION_CONSOLE][slot],
                              event, false)) {
            match->console.input.open = false;
            return;
        }
    }
    const char *line = console_overlay_read(&match->console, event, match->model);
    if (line != NULL) {
        session_say(match->setup.session, player->seat, CHANNEL_CONSOLE, line);
    }
}

static void read_busy(LocalMatch *match, const LocalPlayer *player, const SDL_Event *event) {
    if (match->editor.open) {
        const UiPainter painter = player_view_painter(player->view);
        hud_editor_read(&match->editor, event, &painter, match->pixels_per_point,
                        &match->setup.prefs->hud);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        // A pad cannot type, and must not be stuck in a field.
        match->chat.open = match->console.input.open = false;
    } else if (match->chat.open) {
        const char *line = chat_input_read(&match->chat, event, match->model);
        if (line != NULL) {
            const ChatContext chat = talk_of(match);
            chat_commands_submit(&chat, line);
        }
    } else {
        read_terminal(match, player, event);
    }
}

// Whether it is the text, or a repeat, of the key that opened the line.
static bool comes_from_opening_key(LocalMatch *match, const SDL_Event *event) {
    if (match->opening_key == SDL_SCANCODE_UNKNOWN) {
        return false;
    }
    if (event->type == SDL_TEXTINPUT ||
        (event->type == SDL_KEYDOWN && event->key.keysym.scancode == match->opening_key)) {
        return true;
    }
    if (event->type == SDL_KEYDOWN || event->type == SDL_KEYUP || event->type == SDL_TEXTEDITING) {
        match->opening_key = SDL_SCANCODE_UNKNOWN;
    }
    return false;
}

static void read_event(LocalMatch *match, const SDL_Event *event, MatchRequests *requests) {
    match->focused = window_focus_after(match->focused, event);
    local_players_handle_hotplug(&match->players, event);
    if (comes_from_opening_key(match, event)) {
        return;
    }
    LocalPlayer *player = is_in_front(match) ? local_players_route(&match->players, event) : NULL;
    update_liveness(match);
    if (player != NULL && player->has_control) {
        read_play(match, player, event, requests);
        if (event->type == SDL_KEYDOWN && is_typing(match)) {
            match->opening_key = event->key.keysym.scancode;
        }
    } else if (player != NULL) {
        read_busy(match, player, event);
    }
}

int local_match_watch_event(void *context, SDL_Event *event) {
    static const Action OPENERS[] = {ACTION_CHAT, ACTION_TEAM_CHAT, ACTION_WHISPER, ACTION_CONSOLE};
    const LocalMatch *match = context;
    // Events of other kinds may come from other threads.
    const bool is_press = event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                          event->type == SDL_MOUSEWHEEL;
    if (!is_press || match->covered || match->editor.open || SDL_IsTextInputActive()) {
        return 0;
    }
    for (int32_t i = 0; i < COUNT_OF(OPENERS); i++) {
        const Key *keys = match->players.items[0].input.keys[DEVICE_KEYBOARD_MOUSE][OPENERS[i]];
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            if (key_is_down_after(keys[slot], event, false)) {
                SDL_StartTextInput();
            }
        }
    }
    return 0;
}

static CaptureRequest grip_of(LocalMatch *match) {
    const LocalPlayer *first = &match->players.items[0];
    const UiPainter painter = local_match_painter(match, match->area);
    const Rect field = match->chat.open
                           ? player_view_chat_field(first->view)
                           : painter_to_pixels(&painter, console_overlay_field(&painter));
    return (CaptureRequest){.reads_keys = is_in_front(match),
                            .captures_mouse = is_in_front(match) && !match->editor.open,
                            .is_aiming = first->has_control,
                            .is_typing = is_in_front(match) && is_typing(match),
                            .mouse_bounds =
                                rect_in_points(match->split.viewports[0], match->pixels_per_point),
                            .field = rect_in_points(field, match->pixels_per_point),
                            .pointer = first->input.pointer};
}

MatchRequests local_match_input(LocalMatch *match, const SDL_Event *events, int32_t count,
                                bool covered) {
    LocalPlayers *players = &match->players;
    // Keys are chosen in a menu, so they are looked up anew as one closes.
    if (match->covered && !covered) {
        input_state_rebind(&players->items[0].input, &match->setup.prefs->keys);
    }
    match->covered = covered;
    MatchRequests requests = {0};
    for (int32_t i = 0; i < count; i++) {
        read_event(match, &events[i], &requests);
    }
    update_liveness(match);
    for (LocalPlayer *player = players->items; player < players->items + players->count; player++) {
        if (player->has_control) {
            local_player_aim(player, match->pixels_per_point);
        }
        dummy_hammer(&player->dummy, match->setup.session, player->seat, match->now);
    }
    local_players_send_seats(players);
    const CaptureRequest grip = grip_of(match);
    mouse_capture_update(&match->capture, &grip);
    return requests;
}
