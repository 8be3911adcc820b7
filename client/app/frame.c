#include "client/app/frame.h"

#include "client/controls/bindings.h"
#include "client/platform/input/window_focus.h"
#include "client/screens/demo/demo_screen.h"
#include "client/screens/match/match_screen.h"
#include "client/view/sound/game_audio.h"

void frame_release(Frame *frame) {
    file_drop_release(&frame->drop);
    screenshots_release(&frame->screenshots);
    free(frame->events.items);
}

// --- Events

static void pass_to_session(void *session, const ReceivedMessage *received) {
    session_receive(session, received);
}

bool frame_events(Frame *frame, Seconds now, Error *error) {
    const ActiveSession *active = &frame->navigation->active;
    if (active->link != NULL) {
        message_link_receive(active->link, pass_to_session, active->session);
    }
    file_drop_update(&frame->drop, frame->navigation);
    ScreenStack *stack = frame->navigation->stack;
    screenshots_update(&frame->screenshots, &stack->toasts);
    frame->takes_screenshot = stack->hides_toasts =
        app_actions_have(&stack->actions, APP_SCREENSHOT);
    navigation_update(frame->navigation, now);
    frame->events.count = 0;
    for (SDL_Event event; SDL_PollEvent(&event);) {
        if (file_drop_take_event(&frame->drop, &event)) {
            continue;
        }
        // The player may have put a skin in the folder meanwhile.
        if (frame->unfocused && window_focus_after(false, &event)) {
            entity_art_add_skins(frame->navigation->stack->art.entity_art,
                                 frame->navigation->user_data->skins);
        }
        display_handle_event(frame->display, &event);
        gamepads_handle_event(frame->gamepads, &event);
        frame->unfocused = !window_focus_after(!frame->unfocused, &event);
        if (!frame->unfocused || !event_needs_focus(&event)) {
            *LIST_ADD(frame->events) = event;
        }
    }
    return screen_stack_events(stack, &frame->events, now, error);
}

// --- Input

// On a page a letter may be typing, so only F1 to F12, Print Screen, Scroll Lock and Pause count.
static bool has_function_key(const Frame *frame, Action action) {
    const Prefs *prefs = frame->navigation->stack->prefs;
    bool is_pressed = false;
    for (int32_t i = 0; i < frame->events.count; i++) {
        const SDL_Event *event = &frame->events.items[i];
        const bool counts = event->type == SDL_KEYDOWN &&
                            event->key.keysym.scancode >= SDL_SCANCODE_F1 &&
                            event->key.keysym.scancode <= SDL_SCANCODE_PAUSE;
        for (int32_t slot = 0; counts && slot < KEYS_PER_ACTION; slot++) {
            const Key key = key_from_name(bindings_key_name(&prefs->keys, action, slot));
            is_pressed |= key_is_down_after(key, event, false);
        }
    }
    return is_pressed;
}

// These work on any screen and while typing. The match may have read the same key.
static void add_action_of_key(Frame *frame, Action action, AppActionKind kind) {
    AppActions *actions = &frame->navigation->stack->actions;
    if (has_function_key(frame, action) && !app_actions_have(actions, kind)) {
        app_actions_add(actions, kind);
    }
}

bool frame_input(Frame *frame, Seconds now) {
    ScreenStack *stack = frame->navigation->stack;
    // With no page open, the match reads that key itself.
    const MatchScreen *match = screen_stack_find(stack, &MATCH_SCREEN);
    const bool match_has_keys =
        screen_stack_top_is(stack, &MATCH_SCREEN) && !match_screen_has_page(match);
    stack->prefs->video.fullscreen ^= !match_has_keys && has_function_key(frame, ACTION_FULLSCREEN);
    const bool is_binding_key = stack->ui.wants_raw_keys;
    screen_stack_input(stack, &frame->events, display_area(frame->display),
                       display_pixels_per_point(frame->display), now);
    if (!is_binding_key) {
        add_action_of_key(frame, ACTION_CLIP, APP_SAVE_CLIP);
        add_action_of_key(frame, ACTION_SCREENSHOT, APP_SCREENSHOT);
    }
    screen_stack_apply_actions(stack);
    return app_actions_have(&stack->actions, APP_QUIT);
}

// --- Simulation

static Volumes volumes_of(const AudioPrefs *prefs) {
    return (Volumes){(float)prefs->master / 100,
                     {[VOLUME_GROUP_EFFECTS] = (float)prefs->effects / 100,
                      [VOLUME_GROUP_INTERFACE] = (float)prefs->effects / 100,
                      [VOLUME_GROUP_MENU_MUSIC] = (float)prefs->music / 100,
                      [VOLUME_GROUP_MATCH_MUSIC] = (float)prefs->match_music / 100}};
}

static void update_audio(Frame *frame, Seconds now) {
    static const Sound SOUNDS[] = {[UI_SOUND_HOVER] = SOUND_HOVER,
                                   [UI_SOUND_CLICK] = SOUND_CLICK,
                                   [UI_SOUND_BACK] = SOUND_BACK,
                                   [UI_SOUND_ERROR] = SOUND_ERROR};
    Audio *audio = frame->navigation->audio;
    const ScreenStack *stack = frame->navigation->stack;
    audio_set_volumes(audio, volumes_of(&stack->prefs->audio));
    MusicCue music;
    const bool has_music = music_choose(&frame->music, frame->navigation, now, &music);
    audio_set_music(audio, has_music ? &music : NULL);
    if (stack->ui.sound != UI_SOUND_NONE) {
        game_audio_play_interface(audio, SOUNDS[stack->ui.sound]);
    }
}

void frame_simulation(Frame *frame, bool is_for_screenshot, Seconds now) {
    Navigation *navigation = frame->navigation;
    ActiveSession *active = &navigation->active;
    if (active->session != NULL) {
        session_update(active->session, now);
        message_link_flush(active->link);
        session_log_update(&active->log);
    }
    if (navigation->audio != NULL) {
        update_audio(frame, now);
    }
    screen_stack_update(navigation->stack, display_area(frame->display),
                        display_pixels_per_point(frame->display), is_for_screenshot, now);
}

// --- Rendering

bool frame_rendering(Frame *frame, const char *screenshot, Error *error) {
    Display *display = frame->display;
    screen_stack_draw(frame->navigation->stack, display_canvas(display));
    if (frame->takes_screenshot) {
        screenshots_take(&frame->screenshots, display, frame->navigation->user_data->folder);
    }
    if (screenshot != NULL && !display_screenshot(display, screenshot, error)) {
        return false;
    }
    display_present(display);
    return true;
}

bool frame_write_trace(const Frame *frame, FrameTrace *trace, Seconds now, Error *error) {
    const ScreenStack *stack = frame->navigation->stack;
    const MatchScreen *match = screen_stack_find(stack, &MATCH_SCREEN);
    if (match != NULL && match_screen_camera(match) != NULL) {
        return frame_trace_write(trace, session_model(frame->navigation->active.session),
                                 match_screen_camera(match), now, error);
    }
    if (screen_stack_top_is(stack, &DEMO_SCREEN)) {
        DemoViewer *viewer = demo_screen_viewer(screen_stack_find(stack, &DEMO_SCREEN));
        return frame_trace_write(trace, demo_player_model(demo_viewer_player(viewer)),
                                 demo_viewer_camera(viewer), now, error);
    }
    return true;
}
