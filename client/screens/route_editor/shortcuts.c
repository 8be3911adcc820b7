// The keyboard and the pad, and the line that tells of them.
#include "client/screens/route_editor/editor_state.h"

#include "client/platform/input/keys.h"
#include "client/platform/input/window_focus.h"
#include "shared/units/units.h"

#define DEAD_ZONE 0.25F
#define TRIGGER_SPEED 4.0F // times the run's own

enum { LONG_STRIDE = 10, AIM_NOTCH = TURN / 512 };

static const Seconds LONG_LEAN = 1.5;

// --- Shortcuts, which work wherever the focus is

static void jump_to(RouteEditor *editor, int32_t step) {
    grip_let_go(editor);
    editor->playing = false;
    go_to_step(editor, step);
    select_at_playhead(editor, editor->selected.track);
}

static void obey_control_key(RouteEditor *editor, const SDL_KeyboardEvent *key) {
    const char letter = key_shortcut(key->keysym);
    if (letter == 'y' || (letter == 'z' && (key->keysym.mod & KMOD_SHIFT) != 0)) {
        redo_edit(editor);
    } else if (letter == 'z') {
        undo_edit(editor);
    } else if (letter == 's' && key->repeat == 0) {
        editor->wish.save = true;
    }
}

static void obey_key(RouteEditor *editor, const SDL_KeyboardEvent *key) {
    switch (key->keysym.scancode) {
    case SDL_SCANCODE_SPACE:
        if (ui_take_nav(editor->ui, NAV_ACCEPT)) {
            toggle_playing(editor);
        }
        break;
    case SDL_SCANCODE_DELETE:
    case SDL_SCANCODE_BACKSPACE:
        delete_press(editor);
        break;
    case SDL_SCANCODE_HOME:
        jump_to(editor, 0);
        break;
    case SDL_SCANCODE_END:
        jump_to(editor, route_edited(editor->route)->run->steps);
        break;
    case SDL_SCANCODE_Q:
    case SDL_SCANCODE_E:
        chart_zoom(editor, key->keysym.scancode == SDL_SCANCODE_E ? ZOOM_NOTCH : 1 / ZOOM_NOTCH);
        break;
    case SDL_SCANCODE_F:
        chart_fit(editor);
        break;
    case SDL_SCANCODE_MINUS:
    case SDL_SCANCODE_KP_MINUS:
        roll_zoom(editor, 1 / ZOOM_NOTCH, (float)editor->step);
        break;
    case SDL_SCANCODE_EQUALS:
    case SDL_SCANCODE_KP_PLUS:
        roll_zoom(editor, ZOOM_NOTCH, (float)editor->step);
        break;
    default:
        break;
    }
}

static void follow_pan_key(Vec2 *pan, SDL_Scancode code, bool down) {
    const bool across = code == SDL_SCANCODE_A || code == SDL_SCANCODE_D;
    const float way = code == SDL_SCANCODE_D || code == SDL_SCANCODE_S ? 1 : -1;
    float *axis = across ? &pan->x : &pan->y;
    if ((across || code == SDL_SCANCODE_W || code == SDL_SCANCODE_S) && (down || *axis == way)) {
        *axis = down ? way : 0;
    }
}

static void obey_button(RouteEditor *editor, uint8_t button) {
    if (button == SDL_CONTROLLER_BUTTON_X) {
        delete_press(editor);
    } else if (button == SDL_CONTROLLER_BUTTON_Y) {
        toggle_playing(editor);
    } else if (button == SDL_CONTROLLER_BUTTON_BACK) {
        undo_edit(editor);
    }
}

static void follow_axis(RouteEditor *editor, const SDL_ControllerAxisEvent *axis) {
    const float raw = (float)axis->value / SDL_JOYSTICK_AXIS_MAX;
    const float value = fabsf(raw) > DEAD_ZONE ? raw : 0;
    if (axis->axis == SDL_CONTROLLER_AXIS_RIGHTX) {
        editor->stick.x = value;
    } else if (axis->axis == SDL_CONTROLLER_AXIS_RIGHTY) {
        editor->stick.y = value;
    } else if (axis->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ||
               axis->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        editor->triggers[axis->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = value;
    }
}

static void obey_event(RouteEditor *editor, const SDL_Event *event) {
    const bool listens = !editor->ui->disabled;
    if (event->type == SDL_KEYDOWN && listens) {
        const SDL_Keysym key = event->key.keysym;
        editor->stride = (key.mod & KMOD_SHIFT) != 0 ? LONG_STRIDE : 1;
        if ((key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
            obey_control_key(editor, &event->key);
        } else {
            obey_key(editor, &event->key);
            // A repeat may be of a shortcut's letter, held for longer than its Ctrl.
            if (event->key.repeat == 0) {
                follow_pan_key(&editor->pan_keys, key.scancode, true);
            }
        }
    } else if (event->type == SDL_KEYUP) {
        follow_pan_key(&editor->pan_keys, event->key.keysym.scancode, false);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN && listens) {
        editor->leaning_since = editor->now;
        obey_button(editor, event->cbutton.button);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        follow_axis(editor, &event->caxis);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED || event_loses_focus(event)) {
        editor->stick = (Vec2){0};
        editor->triggers[0] = editor->triggers[1] = 0;
    }
}

void shortcuts_run(RouteEditor *editor) {
    const UiInput *gestures = &editor->ui->input;
    editor->stride = 1;
    for (int32_t i = 0; i < gestures->taken; i++) {
        obey_event(editor, &gestures->queue.items[i]);
    }
    if (gestures->held_direction == NAV_NONE) {
        editor->leaning_since = editor->now;
    } else if (editor->now - editor->leaning_since > LONG_LEAN) {
        editor->stride = LONG_STRIDE / 2;
    }
    const float pull = editor->triggers[1] - editor->triggers[0];
    if (pull != 0 && editor->grip == HANDLE_NONE && !editor->ui->disabled) {
        editor->playing = false;
        play_on(editor, pull * fabsf(pull) * TRIGGER_SPEED * STEPS_PER_SECOND * editor->dt);
        select_at_playhead(editor, editor->selected.track);
    }
}

// --- The timeline's cursor

static int32_t take_way(Ui *ui, Nav back, Nav on) {
    return (int32_t)ui_take_nav(ui, on) - (int32_t)ui_take_nav(ui, back);
}

static bool lane_has_grip(KeyTrack lane, EditHandle grip) {
    return grip == HANDLE_WHOLE || (grip == HANDLE_AIM      ? key_track_is_aimed(lane)
                                    : grip == HANDLE_WEAPON ? lane == TRACK_WEAPON
                                                            : lane != TRACK_WEAPON);
}

static EditHandle next_grip(KeyTrack lane, EditHandle grip, int32_t way) {
    do {
        grip = (EditHandle)(((int32_t)grip - 1 + way + HANDLE_WEAPON) % HANDLE_WEAPON + 1);
    } while (!lane_has_grip(lane, grip));
    return grip;
}

static void run_grip(RouteEditor *editor) {
    Ui *ui = editor->ui;
    const EditHandle grip = editor->grip;
    const int32_t across = take_way(ui, NAV_LEFT, NAV_RIGHT);
    const int32_t down = take_way(ui, NAV_UP, NAV_DOWN) + take_way(ui, NAV_PREVIOUS, NAV_NEXT);
    const int32_t notch =
        grip == HANDLE_WEAPON ? 1 : editor->stride * (grip == HANDLE_AIM ? AIM_NOTCH : 1);
    if (across != 0) {
        grip_set(editor, grip_value(editor) + across * notch);
    } else if (down != 0) {
        grip_take(editor, next_grip(editor->selected.track, grip, down));
    } else if (ui_take_nav(ui, NAV_ACCEPT) || ui_take_nav(ui, NAV_BACK)) {
        grip_let_go(editor);
        ui->sound = UI_SOUND_CLICK;
    } else if (grip == HANDLE_AIM && vec2_length(editor->stick) > 0.8F) {
        grip_set(editor, angle_from_direction((double)editor->stick.x, (double)editor->stick.y));
    }
}

// Up from the first lane is left to the menu, which moves the focus to the buttons.
void cursor_run(RouteEditor *editor) {
    Ui *ui = editor->ui;
    if (editor->grip != HANDLE_NONE) {
        run_grip(editor);
        return;
    }
    const KeyTrack lane = editor->selected.track;
    const int32_t across = take_way(ui, NAV_LEFT, NAV_RIGHT);
    const int32_t skip = take_way(ui, NAV_PREVIOUS, NAV_NEXT);
    if (across != 0) {
        jump_to(editor, editor->step + across * editor->stride);
    } else if (skip != 0) {
        select_neighbour(editor, skip);
    } else if (lane > 0 && ui_take_nav(ui, NAV_UP)) {
        select_at_playhead(editor, lane - 1);
    } else if (ui_take_nav(ui, NAV_DOWN)) {
        select_at_playhead(editor, MIN(lane + 1, TRACK_COUNT - 1));
    } else if (ui_take_nav(ui, NAV_ACCEPT)) {
        ui->sound = UI_SOUND_CLICK;
        select_at_playhead(editor, lane);
        if (selected_press(editor) == NULL) {
            add_press(editor, NEW_PRESS_STEPS);
        }
        grip_take(editor, HANDLE_WHOLE);
    }
}

// --- Hints

typedef struct {
    const char *key, *pad, *meaning; // with no label for a device, it is not shown there
} Hint;

static void draw_hints(const RouteEditor *editor, const Hint *hints, int32_t count) {
    const UiPainter *painter = &editor->ui->painter;
    const Rect area = editor->panes.hints;
    const TextStyle style = {.size = 13};
    Vec2 at = {area.x + 4, rect_centre(area).y};
    for (const Hint *hint = hints; hint < hints + count; hint++) {
        const char *label = editor->ui->input.device == DEVICE_GAMEPAD ? hint->pad : hint->key;
        if (label != NULL && at.x + painter_measure(painter, label, style) + 18 +
                                     painter_measure(painter, hint->meaning, style) <
                                 rect_right(area)) {
            at.x += painter_key_hint(painter, label, hint->meaning, at);
        }
    }
}

void hints_draw(const RouteEditor *editor) {
    static const char *const GRIPS[] = {[HANDLE_WHOLE] = "move the press",
                                        [HANDLE_START] = "move its start",
                                        [HANDLE_END] = "move its end",
                                        [HANDLE_AIM] = "turn its aim",
                                        [HANDLE_WEAPON] = "change the weapon"};
    static const Hint MOUSE[] = {{"Drag a bar", NULL, "move or resize"},
                                 {"Drag in a gap", NULL, "add"},
                                 {"Drag the ring", NULL, "aim"},
                                 {"Wheel", NULL, "zoom"},
                                 {"Del", NULL, "delete"},
                                 {"Space", NULL, "play"},
                                 {"Ctrl+Z", NULL, "undo"},
                                 {"Drag the ruler", NULL, "scrub"},
                                 {"Drag the map", NULL, "pan"}};
    static const Hint BUTTONS[] = {{"Arrows", "D-pad", "choose a button"},
                                   {"Enter", "A", "press it"},
                                   {"Down", "Down", "to the timeline"},
                                   {"Space", "Y", "play"},
                                   {"Esc", "B", "leave"}};
    const KeyName pan = key_labels("W A S D", "");
    const KeyName zoom = key_labels("Q E", " ");
    const Hint cursor[] = {{"Arrows", "D-pad", "step, lane"},
                           {"Enter", "A", selected_press(editor) != NULL ? "change" : "add"},
                           {"Tab", "LB RB", "next press"},
                           {"Del", "X", "delete"},
                           {"Space", "Y", "play"},
                           {"Ctrl+Z", "Back", "undo"},
                           {"Ctrl+S", "Start", "save"},
                           {"Shift", NULL, "10 steps"},
                           {NULL, "LT RT", "scrub"},
                           {pan.text, "Right stick", "pan"},
                           {zoom.text, NULL, "zoom"},
                           {"Esc", "B", "leave"}};
    const Hint gripping[] = {{"Left Right", "Left Right", GRIPS[editor->grip]},
                             {"Up Down", "Up Down", "change something else"},
                             {"Shift", NULL, "ten times as far"},
                             {NULL, editor->grip == HANDLE_AIM ? "Right stick" : NULL, "point"},
                             {"Enter", "A", "done"}};
    const Hint looking[] = {{"Arrows", "D-pad", "step"},
                            {"Space", "Y", "play"},
                            {pan.text, "Right stick", "pan"},
                            {zoom.text, NULL, "zoom"},
                            {"Esc", "B", "leave"}};
    if (!can_edit(editor)) {
        draw_hints(editor, looking, COUNT_OF(looking));
    } else if (editor->grip != HANDLE_NONE && editor->drag == DRAG_NONE) {
        draw_hints(editor, gripping, COUNT_OF(gripping));
    } else if (editor->ui->input.device == DEVICE_MOUSE) {
        draw_hints(editor, MOUSE, COUNT_OF(MOUSE));
    } else if (editor->has_focus) {
        draw_hints(editor, cursor, COUNT_OF(cursor));
    } else {
        draw_hints(editor, BUTTONS, COUNT_OF(BUTTONS));
    }
}
