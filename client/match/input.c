// Hands each event to whom it belongs: a player, the chat, the console or the HUD editor.
#include "match/core.h"

#include "input/focus.h"
#include "match/talk.h"

static bool is_typing(const Match *match) {
    return match->chat.open || match->terminal.composer.open;
}

static bool is_in_front(const Match *match) {
    return match->model->state == CONNECTION_PLAYING && match->focused && !match->covered;
}

// Whoever stops being live lets go of every key, so that none sticks.
static void update_liveness(Match *match) {
    for (int32_t i = 0; i < match->crew.count; i++) {
        LocalPlayer *player = &match->crew.players[i];
        const bool busy = i == 0 && (is_typing(match) || match->editor.open);
        const bool live = is_in_front(match) && !busy;
        if (player->live && !live) {
            local_release(player);
        }
        player->live = live;
    }
}

static Talk talk_of(Match *match) {
    const LocalPlayer *first = &match->crew.players[0];
    return (Talk){.session = match->setup.session,
                  .seat = first->seat,
                  .composer = &match->chat,
                  .journal = view_journal(first->view),
                  .muted = &match->setup.prefs->muted,
                  .friends = &match->setup.prefs->friends,
                  .racing = match->racing};
}

// The actions that concern the whole screen.
static void press(Match *match, Action action, MatchRequests *requests) {
    const Talk talk = talk_of(match);
    Prefs *prefs = match->setup.prefs;
    switch (action) {
    case ACTION_CHAT:
    case ACTION_TEAM_CHAT:
        composer_open(&match->chat, action == ACTION_CHAT ? CHANNEL_ALL : CHANNEL_TEAM);
        break;
    case ACTION_WHISPER:
        talk_reply(&talk);
        break;
    case ACTION_CONSOLE:
        composer_open(&match->terminal.composer, CHANNEL_CONSOLE);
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

static void read_play(Match *match, LocalPlayer *player, const SDL_Event *event,
                      MatchRequests *requests) {
    const Gestures gestures = hands_read(&player->hands, event);
    for (int32_t i = 0; i < gestures.count; i++) {
        local_obey(player, gestures.items[i], match->pixels_per_point);
        if (gestures.items[i].down) {
            press(match, gestures.items[i].action, requests);
        }
    }
}

static void read_terminal(Match *match, const LocalPlayer *player, const SDL_Event *event) {
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        if (key_follow(player->hands.keys[DEVICE_DESK][ACTION_CONSOLE][slot], event, false)) {
            match->terminal.composer.open = false;
            return;
        }
    }
    const char *line = terminal_read(&match->terminal, event, match->model);
    if (line != NULL) {
        session_say(match->setup.session, player->seat, CHANNEL_CONSOLE, line);
    }
}

static void read_busy(Match *match, const LocalPlayer *player, const SDL_Event *event) {
    if (match->editor.open) {
        const Pen pen = view_pen(player->view);
        hud_editor_read(&match->editor, event, &pen, match->pixels_per_point,
                        &match->setup.prefs->hud);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        // A pad cannot type, and must not be stuck in a field.
        match->chat.open = match->terminal.composer.open = false;
    } else if (match->chat.open) {
        const char *line = composer_read(&match->chat, event, match->model);
        if (line != NULL) {
            const Talk talk = talk_of(match);
            talk_send(&talk, line);
        }
    } else {
        read_terminal(match, player, event);
    }
}

// Whether it is the text, or a repeat, of the key that opened the line.
static bool comes_from_opening_key(Match *match, const SDL_Event *event) {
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

static void read_event(Match *match, const SDL_Event *event, MatchRequests *requests) {
    match->focused = focus_after(match->focused, event);
    crew_follow_plugs(&match->crew, event);
    if (comes_from_opening_key(match, event)) {
        return;
    }
    LocalPlayer *player = is_in_front(match) ? crew_route(&match->crew, event) : NULL;
    update_liveness(match);
    if (player != NULL && player->live) {
        read_play(match, player, event, requests);
        if (event->type == SDL_KEYDOWN && is_typing(match)) {
            match->opening_key = event->key.keysym.scancode;
        }
    } else if (player != NULL) {
        read_busy(match, player, event);
    }
}

int match_watch_event(void *context, SDL_Event *event) {
    static const Action OPENERS[] = {ACTION_CHAT, ACTION_TEAM_CHAT, ACTION_WHISPER, ACTION_CONSOLE};
    const Match *match = context;
    // Events of other kinds may come from other threads.
    const bool is_press = event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN ||
                          event->type == SDL_MOUSEWHEEL;
    if (!is_press || match->covered || match->editor.open || SDL_IsTextInputActive()) {
        return 0;
    }
    for (int32_t i = 0; i < COUNT_OF(OPENERS); i++) {
        const Key *keys = match->crew.players[0].hands.keys[DEVICE_DESK][OPENERS[i]];
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            if (key_follow(keys[slot], event, false)) {
                SDL_StartTextInput();
            }
        }
    }
    return 0;
}

static Grip grip_of(const Match *match) {
    const LocalPlayer *first = &match->crew.players[0];
    const Pen pen = match_pen(match);
    const Rect field =
        match->chat.open ? view_chat_field(first->view) : pen_to_pixels(&pen, terminal_field(&pen));
    return (Grip){.reads_keys = is_in_front(match),
                  .holds_mouse = is_in_front(match) && !match->editor.open,
                  .aims = first->live,
                  .types = is_in_front(match) && is_typing(match),
                  .pen = rect_in_points(match->split.viewports[0], match->pixels_per_point),
                  .field = rect_in_points(field, match->pixels_per_point),
                  .pointer = first->hands.pointer};
}

MatchRequests match_input(Match *match, const SDL_Event *events, int32_t count, bool covered) {
    Crew *crew = &match->crew;
    // Keys are chosen in a menu, so they are looked up anew as one closes.
    if (match->covered && !covered) {
        hands_rebind(&crew->players[0].hands, &match->setup.prefs->keys);
    }
    match->covered = covered;
    MatchRequests requests = {0};
    for (int32_t i = 0; i < count; i++) {
        read_event(match, &events[i], &requests);
    }
    update_liveness(match);
    for (LocalPlayer *player = crew->players; player < crew->players + crew->count; player++) {
        if (player->live) {
            local_aim(player, match->pixels_per_point);
        }
        dummy_hammer(&player->dummy, match->setup.session, player->seat, match->now);
    }
    crew_announce(crew);
    const Grip grip = grip_of(match);
    capture_update(&match->capture, &grip);
    return requests;
}
