#include "client/screens/demo/demo_viewer.h"

#include "client/model/race/recorded_lap.h"
#include "client/platform/input/window_focus.h"
#include "client/view/player_view.h"
#include "client/view/sound/sound_view.h"
#include "client/view/world/camera_controller.h"

#define LONGEST_FRAME 0.1 // seconds

typedef enum {
    PLAYBACK_PAUSE,
    PLAYBACK_BACK,
    PLAYBACK_FORWARD,
    PLAYBACK_TICK_BACK,
    PLAYBACK_TICK_FORWARD,
    PLAYBACK_START,
    PLAYBACK_END,
    PLAYBACK_SLOWER,
    PLAYBACK_FASTER,
    PLAYBACK_PREVIOUS_PLAYER,
    PLAYBACK_NEXT_PLAYER,
    PLAYBACK_CAMERA,
    PLAYBACK_BAR,
    PLAYBACK_PREVIOUS_MARK,
    PLAYBACK_NEXT_MARK,
    PLAYBACK_TRIM_FROM,
    PLAYBACK_TRIM_TO,
    PLAYBACK_EXPORT,
    PLAYBACK_LEAVE,
    PLAYBACK_COUNT,
} PlaybackCommand;

static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton button;
    bool repeats;
} BINDINGS[PLAYBACK_COUNT] = {
    [PLAYBACK_PAUSE] = {SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A, false},
    [PLAYBACK_BACK] = {SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true},
    [PLAYBACK_FORWARD] = {SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true},
    [PLAYBACK_TICK_BACK] = {SDL_SCANCODE_COMMA, SDL_CONTROLLER_BUTTON_LEFTSTICK, true},
    [PLAYBACK_TICK_FORWARD] = {SDL_SCANCODE_PERIOD, SDL_CONTROLLER_BUTTON_RIGHTSTICK, true},
    [PLAYBACK_START] = {SDL_SCANCODE_HOME, SDL_CONTROLLER_BUTTON_INVALID, false},
    [PLAYBACK_END] = {SDL_SCANCODE_END, SDL_CONTROLLER_BUTTON_INVALID, false},
    [PLAYBACK_SLOWER] = {SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN, false},
    [PLAYBACK_FASTER] = {SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP, false},
    [PLAYBACK_PREVIOUS_PLAYER] = {SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, false},
    [PLAYBACK_NEXT_PLAYER] = {SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, false},
    [PLAYBACK_CAMERA] = {SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_X, false},
    [PLAYBACK_BAR] = {SDL_SCANCODE_H, SDL_CONTROLLER_BUTTON_Y, false},
    // On a pad, the triggers jump between marks, and the export page trims.
    [PLAYBACK_PREVIOUS_MARK] = {SDL_SCANCODE_PAGEUP, SDL_CONTROLLER_BUTTON_INVALID, true},
    [PLAYBACK_NEXT_MARK] = {SDL_SCANCODE_PAGEDOWN, SDL_CONTROLLER_BUTTON_INVALID, true},
    [PLAYBACK_TRIM_FROM] = {SDL_SCANCODE_I, SDL_CONTROLLER_BUTTON_INVALID, false},
    [PLAYBACK_TRIM_TO] = {SDL_SCANCODE_O, SDL_CONTROLLER_BUTTON_INVALID, false},
    [PLAYBACK_EXPORT] = {SDL_SCANCODE_RETURN, SDL_CONTROLLER_BUTTON_START, false},
    [PLAYBACK_LEAVE] = {SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B, false},
};

struct DemoViewer {
    DemoPlayer *demo_player;
    RenderAssets art;
    Prefs *prefs;
    Prefs shown_prefs; // a copy, with key hints and network statistics off
    DemoTimeline timeline;
    Racer racer; // the followed player; only its timer is filled
    PlayerView *view;
    ModRunner *mods;
    SoundView *sound_view; // NULL if it is silent
    InputState input;      // for the camera, the scoreboard and the minimap
    ChatInput no_chat;
    bool bar_hidden, shows_export, dragging;
    bool triggers_held[2]; // the left, the right
    Vec2 dragged;          // since the last update, in window points
    Rect viewport;         // likewise in points
    Seconds now;
};

DemoViewer *demo_viewer_create(DemoPlayer *demo_player, const RenderAssets *art, Prefs *prefs,
                               CueSink sounds) {
    DemoViewer *viewer = NEW(DemoViewer);
    viewer->demo_player = demo_player;
    viewer->timeline = demo_timeline_make(demo_player);
    viewer->art = *art;
    viewer->prefs = prefs;
    viewer->shown_prefs = *prefs;
    viewer->input = input_state_make(DEVICE_KEYBOARD_MOUSE, prefs);
    viewer->view = player_view_create(
        &(PlayerViewSetup){*art, demo_player_model(demo_player), demo_player_bus(demo_player),
                           .prefs = &viewer->shown_prefs, .recorded_racer = &viewer->racer});
    viewer->mods = mod_runner_create(&(ModRunnerSetup){
        *art, demo_player_model(demo_player), demo_player_bus(demo_player), .sounds = sounds});
    if (sounds.play != NULL) {
        viewer->sound_view =
            sound_view_create(demo_player_model(demo_player), demo_player_bus(demo_player), sounds);
    }
    return viewer;
}

void demo_viewer_destroy(DemoViewer *viewer) {
    sound_view_destroy(viewer->sound_view);
    mod_runner_destroy(viewer->mods);
    player_view_destroy(viewer->view);
    demo_timeline_release(&viewer->timeline);
    free(viewer);
}

bool demo_viewer_load(DemoViewer *viewer, const ModChoices *mods, Error *error) {
    mod_runner_load(viewer->mods, mods);
    return player_view_load(viewer->view, error);
}

void demo_viewer_wait_for_map(DemoViewer *viewer) {
    mod_runner_wait(viewer->mods);
    player_view_wait_for_map(viewer->view);
    const DemoPosition *playback = demo_player_position(viewer->demo_player);
    if (demo_viewer_shows_bar(viewer)) {
        demo_scan_wait(viewer->timeline.scan, playback->length);
    } else if (map_has_course(demo_player_model(viewer->demo_player)->map)) {
        demo_scan_wait(viewer->timeline.scan, playback->position + 1);
    }
}

static PlaybackCommand command_of(const SDL_Event *event) {
    PlaybackCommand command = 0;
    while (command < PLAYBACK_COUNT &&
           !(event->type == SDL_KEYDOWN && event->key.keysym.scancode == BINDINGS[command].key) &&
           !(event->type == SDL_CONTROLLERBUTTONDOWN &&
             event->cbutton.button == BINDINGS[command].button)) {
        command++;
    }
    return command;
}

static void run_command(DemoViewer *viewer, PlaybackCommand command) {
    DemoPlayer *demo_player = viewer->demo_player;
    const DemoPosition *playback = demo_player_position(demo_player);
    switch (command) {
    case PLAYBACK_PAUSE:
        demo_player_pause(demo_player, !playback->paused);
        break;
    case PLAYBACK_BACK:
    case PLAYBACK_FORWARD:
        demo_player_seek(demo_player, playback->position +
                                          (command == PLAYBACK_BACK ? -1 : 1) * DEMO_SKIP_SECONDS);
        break;
    case PLAYBACK_TICK_BACK:
    case PLAYBACK_TICK_FORWARD:
        demo_player_pause(demo_player, true);
        demo_player_seek(demo_player, playback->position +
                                          (command == PLAYBACK_TICK_BACK ? -1 : 1) * TICK_SECONDS);
        break;
    case PLAYBACK_START:
    case PLAYBACK_END:
        demo_player_seek(demo_player, command == PLAYBACK_START ? 0 : playback->length);
        break;
    case PLAYBACK_SLOWER:
    case PLAYBACK_FASTER:
        demo_player_change_speed(demo_player, command == PLAYBACK_SLOWER ? -1 : 1);
        break;
    case PLAYBACK_PREVIOUS_PLAYER:
    case PLAYBACK_NEXT_PLAYER:
        demo_player_cycle_target(demo_player, command == PLAYBACK_NEXT_PLAYER ? 1 : -1);
        break;
    case PLAYBACK_CAMERA:
        demo_player_free_camera(demo_player, !playback->free_camera);
        break;
    case PLAYBACK_PREVIOUS_MARK:
    case PLAYBACK_NEXT_MARK:
        demo_timeline_jump(&viewer->timeline, command == PLAYBACK_NEXT_MARK ? 1 : -1);
        break;
    case PLAYBACK_TRIM_FROM:
        demo_timeline_set_from(&viewer->timeline, playback->position);
        break;
    case PLAYBACK_TRIM_TO:
        demo_timeline_set_to(&viewer->timeline, playback->position);
        break;
    case PLAYBACK_EXPORT:
        demo_viewer_show_export(viewer, true);
        break;
    default:
        viewer->bar_hidden ^= command == PLAYBACK_BAR;
    }
}

static void track_drag(DemoViewer *viewer, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        viewer->dragging =
            rect_contains(viewer->viewport, (Vec2){(float)event->button.x, (float)event->button.y});
        // A right click shows the bar again, for those who have only a mouse.
        viewer->bar_hidden &= event->button.button != SDL_BUTTON_RIGHT;
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        viewer->dragging = false;
    } else if (event->type == SDL_MOUSEMOTION && viewer->dragging) {
        const Vec2 to = {(float)event->motion.x, (float)event->motion.y};
        viewer->dragged = vec2_add(viewer->dragged, vec2_sub(to, viewer->input.pointer));
    }
}

static void read_triggers(DemoViewer *viewer, const SDL_Event *event) {
    static const char *const NAMES[] = {"Pad +lefttrigger", "Pad +righttrigger"};
    for (int32_t side = 0; side < COUNT_OF(NAMES) && event->type == SDL_CONTROLLERAXISMOTION;
         side++) {
        const bool was_held = viewer->triggers_held[side];
        viewer->triggers_held[side] =
            key_is_down_after(key_from_name(NAMES[side]), event, was_held);
        if (viewer->triggers_held[side] && !was_held) {
            run_command(viewer, side == 0 ? PLAYBACK_PREVIOUS_MARK : PLAYBACK_NEXT_MARK);
        }
    }
}

static void read_view_input(DemoViewer *viewer, const SDL_Event *event) {
    track_drag(viewer, event);
    read_triggers(viewer, event);
    const ActionEvents actions = input_state_read(&viewer->input, event);
    for (int32_t i = 0; i < actions.count; i++) {
        viewer->prefs->minimap ^=
            actions.items[i].down && actions.items[i].action == ACTION_MINIMAP;
    }
    if (event_loses_focus(event)) {
        input_state_release_all(&viewer->input);
    }
}

bool demo_viewer_input(DemoViewer *viewer, const SDL_Event *events, int32_t count) {
    bool leaves = false;
    for (const SDL_Event *event = events; event < events + count; event++) {
        if (event->type == SDL_KEYDOWN && key_shortcut(event->key.keysym) != 0) {
            continue;
        }
        const PlaybackCommand command = command_of(event);
        if (command == PLAYBACK_COUNT) {
            read_view_input(viewer, event);
        } else if (event->type != SDL_KEYDOWN || event->key.repeat == 0 ||
                   BINDINGS[command].repeats) {
            viewer->input.device = event->type == SDL_KEYDOWN ? DEVICE_KEYBOARD_MOUSE : DEVICE_PAD;
            leaves |= command == PLAYBACK_LEAVE;
            run_command(viewer, command);
        }
    }
    return leaves;
}

// Panning switches to the free camera.
static void move_camera(DemoViewer *viewer, float pixels_per_point, float passed) {
    const InputState *input = &viewer->input;
    const Vec2 by_keys = {
        (float)(input_state_is_held(input, ACTION_RIGHT) - input_state_is_held(input, ACTION_LEFT)),
        (float)(input_state_is_held(input, ACTION_DOWN) - input_state_is_held(input, ACTION_UP))};
    const Vec2 pan = input->device == DEVICE_PAD ? input_state_left_stick(input) : by_keys;
    const float scaling = camera_scaling_factor(demo_viewer_camera(viewer));
    const Vec2 offset = vec2_add_scaled(vec2_scale(pan, CAMERA_PAN_SPEED * passed), viewer->dragged,
                                        -pixels_per_point / scaling);
    viewer->dragged = (Vec2){0, 0};
    if (vec2_length(offset) > 0) {
        demo_player_free_camera(viewer->demo_player, true);
        player_view_move_camera(viewer->view, offset);
    }
}

static void update_lap_timer(DemoViewer *viewer) {
    const Model *model = demo_player_model(viewer->demo_player);
    const PlayerId id = model->seats[0].player;
    if (id == NOBODY || !map_has_course(model->map)) {
        return;
    }
    const Demo *demo = demo_player_demo(viewer->demo_player);
    const DemoFrame *frame = demo_frame(demo);
    const IdSet owned = demo_owned_tees(demo);
    recorded_lap_fill_timer(&viewer->racer.timer, model,
                            frame->has_lap[id]
                                ? &frame->laps[id]
                                : demo_scan_lap(viewer->timeline.scan, id, frame->tick),
                            id_set_has(&owned, id));
}

static void update_sounds(DemoViewer *viewer) {
    const Vec2 centre = demo_viewer_camera(viewer)->centre;
    const ListenerPositions listeners = {.items = {{(double)centre.x, (double)centre.y}},
                                         .count = 1};
    if (viewer->sound_view != NULL) {
        sound_view_update(viewer->sound_view, &listeners, demo_viewer_clock(viewer));
    }
}

void demo_viewer_update(DemoViewer *viewer, Rect area, float pixels_per_point, Seconds now) {
    move_camera(viewer, pixels_per_point, (float)fmin(now - viewer->now, LONGEST_FRAME));
    viewer->now = now;
    demo_player_update(viewer->demo_player, now);
    demo_timeline_update(&viewer->timeline);
    update_lap_timer(viewer);

    Prefs *prefs = &viewer->shown_prefs;
    *prefs = *viewer->prefs;
    prefs->key_hints = prefs->network_overlay = false;
    if (demo_viewer_shows_bar(viewer)) {
        area.height -=
            floorf(DEMO_BAR_HEIGHT * painter_make(NULL, NULL, area, prefs->video.ui_scale).unit);
    }
    viewer->viewport = rect_in_points(area, pixels_per_point);
    player_view_update(viewer->view,
                       &(FrameContext){area, pixels_per_point, prefs, &viewer->input,
                                       .pad_prompt = "", .chat = &viewer->no_chat},
                       demo_viewer_clock(viewer));
    ModView view;
    const int32_t view_count = player_view_for_mods(viewer->view, &view);
    mod_runner_update(viewer->mods, &view, view_count, demo_viewer_clock(viewer));
    player_view_lay_out_map(viewer->view);
    entity_art_update(viewer->art.entity_art, camera_scaling_factor(demo_viewer_camera(viewer)));
    update_sounds(viewer);
}

void demo_viewer_draw(const DemoViewer *viewer, Canvas *canvas) {
    player_view_draw(viewer->view, canvas);
}

const Camera *demo_viewer_camera(const DemoViewer *viewer) {
    return player_view_camera(viewer->view);
}

Seconds demo_viewer_clock(const DemoViewer *viewer) {
    return demo_player_position(viewer->demo_player)->clock;
}

const LapTimer *demo_viewer_lap_timer(const DemoViewer *viewer) {
    return &viewer->racer.timer;
}

void demo_viewer_hide_bar(DemoViewer *viewer) {
    viewer->bar_hidden = true;
}

void demo_viewer_place_camera(DemoViewer *viewer, Vec2 centre) {
    player_view_place_camera(viewer->view, centre);
}

DemoPlayer *demo_viewer_player(DemoViewer *viewer) {
    return viewer->demo_player;
}

bool demo_viewer_shows_bar(const DemoViewer *viewer) {
    return !viewer->bar_hidden;
}

bool demo_viewer_uses_pad(const DemoViewer *viewer) {
    return viewer->input.device == DEVICE_PAD;
}

DemoTimeline *demo_viewer_timeline(DemoViewer *viewer) {
    return &viewer->timeline;
}

void demo_viewer_show_export(DemoViewer *viewer, bool shown) {
    viewer->shows_export = shown;
    viewer->dragging = false;
    input_state_release_all(&viewer->input);
    demo_player_pause(viewer->demo_player, true);
}

bool demo_viewer_shows_export(const DemoViewer *viewer) {
    return viewer->shows_export;
}
