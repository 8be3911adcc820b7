#include "match/theatre.h"

#include "input/focus.h"
#include "view/view.h"

#define PAN_SPEED 1300.0F // units a second
#define LONGEST_FRAME 0.1 // seconds

typedef enum {
    CUE_PAUSE,
    CUE_BACK,
    CUE_FORWARD,
    CUE_TICK_BACK,
    CUE_TICK_FORWARD,
    CUE_START,
    CUE_END,
    CUE_SLOWER,
    CUE_FASTER,
    CUE_PREVIOUS_PLAYER,
    CUE_NEXT_PLAYER,
    CUE_CAMERA,
    CUE_BAR,
    CUE_LEAVE,
    CUE_COUNT,
} Cue;

static const struct {
    SDL_Scancode key;
    SDL_GameControllerButton button;
    bool repeats;
} CUES[CUE_COUNT] = {
    [CUE_PAUSE] = {SDL_SCANCODE_SPACE, SDL_CONTROLLER_BUTTON_A, false},
    [CUE_BACK] = {SDL_SCANCODE_LEFT, SDL_CONTROLLER_BUTTON_DPAD_LEFT, true},
    [CUE_FORWARD] = {SDL_SCANCODE_RIGHT, SDL_CONTROLLER_BUTTON_DPAD_RIGHT, true},
    [CUE_TICK_BACK] = {SDL_SCANCODE_COMMA, SDL_CONTROLLER_BUTTON_LEFTSTICK, true},
    [CUE_TICK_FORWARD] = {SDL_SCANCODE_PERIOD, SDL_CONTROLLER_BUTTON_RIGHTSTICK, true},
    [CUE_START] = {SDL_SCANCODE_HOME, SDL_CONTROLLER_BUTTON_INVALID, false},
    [CUE_END] = {SDL_SCANCODE_END, SDL_CONTROLLER_BUTTON_INVALID, false},
    [CUE_SLOWER] = {SDL_SCANCODE_DOWN, SDL_CONTROLLER_BUTTON_DPAD_DOWN, false},
    [CUE_FASTER] = {SDL_SCANCODE_UP, SDL_CONTROLLER_BUTTON_DPAD_UP, false},
    [CUE_PREVIOUS_PLAYER] = {SDL_SCANCODE_Q, SDL_CONTROLLER_BUTTON_LEFTSHOULDER, false},
    [CUE_NEXT_PLAYER] = {SDL_SCANCODE_E, SDL_CONTROLLER_BUTTON_RIGHTSHOULDER, false},
    [CUE_CAMERA] = {SDL_SCANCODE_C, SDL_CONTROLLER_BUTTON_X, false},
    [CUE_BAR] = {SDL_SCANCODE_H, SDL_CONTROLLER_BUTTON_Y, false},
    [CUE_LEAVE] = {SDL_SCANCODE_ESCAPE, SDL_CONTROLLER_BUTTON_B, false},
};

struct Theatre {
    Screening *screening;
    Art art;
    Prefs *prefs;
    Prefs shown_prefs; // less what only concerns a player
    View *view;
    Hands hands; // for the camera, the scoreboard and the minimap
    Composer no_chat;
    bool bar_hidden, dragging;
    Vec2 dragged;  // since the last update, in window points
    Rect viewport; // likewise in points
    Seconds now;
};

Theatre *theatre_create(Screening *screening, const Art *art, Prefs *prefs) {
    Theatre *theatre = NEW(Theatre);
    theatre->screening = screening;
    theatre->art = *art;
    theatre->prefs = prefs;
    theatre->shown_prefs = *prefs;
    theatre->hands = hands_start(DEVICE_DESK, &prefs->keys);
    theatre->view =
        view_create(&(ViewSetup){*art, screening_model(screening), screening_bus(screening),
                                 .prefs = &theatre->shown_prefs});
    return theatre;
}

void theatre_destroy(Theatre *theatre) {
    view_destroy(theatre->view);
    free(theatre);
}

static Cue cue_of(const SDL_Event *event) {
    Cue cue = 0;
    while (
        cue < CUE_COUNT &&
        !(event->type == SDL_KEYDOWN && event->key.keysym.scancode == CUES[cue].key) &&
        !(event->type == SDL_CONTROLLERBUTTONDOWN && event->cbutton.button == CUES[cue].button)) {
        cue++;
    }
    return cue;
}

static void obey(Theatre *theatre, Cue cue) {
    Screening *screening = theatre->screening;
    const Progress *progress = screening_progress(screening);
    switch (cue) {
    case CUE_PAUSE:
        screening_pause(screening, !progress->paused);
        break;
    case CUE_BACK:
    case CUE_FORWARD:
        screening_seek(screening, progress->position + (cue == CUE_BACK ? -1 : 1) * THEATRE_SKIP);
        break;
    case CUE_TICK_BACK:
    case CUE_TICK_FORWARD:
        screening_pause(screening, true);
        screening_seek(screening,
                       progress->position + (cue == CUE_TICK_BACK ? -1 : 1) * TICK_SECONDS);
        break;
    case CUE_START:
    case CUE_END:
        screening_seek(screening, cue == CUE_START ? 0 : progress->length);
        break;
    case CUE_SLOWER:
    case CUE_FASTER:
        screening_change_speed(screening, cue == CUE_SLOWER ? -1 : 1);
        break;
    case CUE_PREVIOUS_PLAYER:
    case CUE_NEXT_PLAYER:
        screening_cycle(screening, cue == CUE_NEXT_PLAYER ? 1 : -1);
        break;
    case CUE_CAMERA:
        screening_free_camera(screening, !progress->free_camera);
        break;
    default:
        theatre->bar_hidden ^= cue == CUE_BAR;
    }
}

static void follow_drag(Theatre *theatre, const SDL_Event *event) {
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        theatre->dragging = rect_contains(theatre->viewport,
                                          (Vec2){(float)event->button.x, (float)event->button.y});
        // Whoever has only a mouse must be able to get the bar back.
        theatre->bar_hidden &= event->button.button != SDL_BUTTON_RIGHT;
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        theatre->dragging = false;
    } else if (event->type == SDL_MOUSEMOTION && theatre->dragging) {
        const Vec2 to = {(float)event->motion.x, (float)event->motion.y};
        theatre->dragged = vec2_add(theatre->dragged, vec2_sub(to, theatre->hands.pointer));
    }
}

static void read_hands(Theatre *theatre, const SDL_Event *event) {
    follow_drag(theatre, event);
    const Gestures gestures = hands_read(&theatre->hands, event);
    for (int32_t i = 0; i < gestures.count; i++) {
        theatre->prefs->minimap ^=
            gestures.items[i].down && gestures.items[i].action == ACTION_MINIMAP;
    }
    if (event_loses_focus(event)) {
        hands_release(&theatre->hands);
    }
}

bool theatre_input(Theatre *theatre, const SDL_Event *events, int32_t count) {
    bool leaves = false;
    for (const SDL_Event *event = events; event < events + count; event++) {
        if (event->type == SDL_KEYDOWN && key_shortcut(event->key.keysym) != 0) {
            continue;
        }
        const Cue cue = cue_of(event);
        if (cue == CUE_COUNT) {
            read_hands(theatre, event);
        } else if (event->type != SDL_KEYDOWN || event->key.repeat == 0 || CUES[cue].repeats) {
            theatre->hands.device = event->type == SDL_KEYDOWN ? DEVICE_DESK : DEVICE_PAD;
            leaves |= cue == CUE_LEAVE;
            obey(theatre, cue);
        }
    }
    return leaves;
}

// Moving the camera frees it.
static void move_camera(Theatre *theatre, float pixels_per_point, float passed) {
    const Hands *hands = &theatre->hands;
    const Vec2 by_keys = {(float)(hands_hold(hands, ACTION_RIGHT) - hands_hold(hands, ACTION_LEFT)),
                          (float)(hands_hold(hands, ACTION_DOWN) - hands_hold(hands, ACTION_UP))};
    const Vec2 pan = hands->device == DEVICE_PAD ? stick_tilt(hands->left_stick) : by_keys;
    const float scaling = camera_scaling_factor(theatre_camera(theatre));
    const Vec2 way = vec2_add_scaled(vec2_scale(pan, PAN_SPEED * passed), theatre->dragged,
                                     -pixels_per_point / scaling);
    theatre->dragged = (Vec2){0, 0};
    if (vec2_length(way) > 0) {
        screening_free_camera(theatre->screening, true);
        view_move_camera(theatre->view, way);
    }
}

void theatre_update(Theatre *theatre, Rect area, float pixels_per_point, Seconds now) {
    move_camera(theatre, pixels_per_point, (float)fmin(now - theatre->now, LONGEST_FRAME));
    theatre->now = now;
    screening_update(theatre->screening, now);

    Prefs *prefs = &theatre->shown_prefs;
    *prefs = *theatre->prefs;
    prefs->key_hints = prefs->network_overlay = false;
    if (theatre_shows_bar(theatre)) {
        area.height -=
            floorf(THEATRE_BAR * pen_for(&theatre->art, area, prefs->video.ui_scale).unit);
    }
    theatre->viewport = rect_in_points(area, pixels_per_point);
    view_update(theatre->view,
                &(Surroundings){area, pixels_per_point, prefs, &theatre->hands, .plea = "",
                                .chat = &theatre->no_chat},
                theatre_clock(theatre));
}

bool theatre_prepare(Theatre *theatre, Error *error) {
    figures_prepare(theatre->art.figures, camera_scaling_factor(theatre_camera(theatre)));
    return view_prepare(theatre->view, error);
}

void theatre_draw(const Theatre *theatre) {
    view_draw(theatre->view);
}

const Camera *theatre_camera(const Theatre *theatre) {
    return view_camera(theatre->view);
}

Seconds theatre_clock(const Theatre *theatre) {
    return screening_progress(theatre->screening)->clock;
}

Screening *theatre_screening(Theatre *theatre) {
    return theatre->screening;
}

bool theatre_shows_bar(const Theatre *theatre) {
    return !theatre->bar_hidden;
}

bool theatre_uses_pad(const Theatre *theatre) {
    return theatre->hands.device == DEVICE_PAD;
}
