#include "client/screens/route_editor/shortcuts.h"

#include "client/platform/input/keys.h"
#include "client/platform/input/window_focus.h"

#define DEAD_ZONE 0.25F
#define TRIGGER_SPEED 4.0F // times real time

enum { LONG_STRIDE = 10 };

static const Seconds LONG_HOLD = 1.5;

static void read_control_key(const SDL_KeyboardEvent *key, EditCommands *commands) {
    const char letter = key_shortcut(key->keysym);
    if (letter == 'y' || (letter == 'z' && (key->keysym.mod & KMOD_SHIFT) != 0)) {
        commands_add_kind(commands, EDIT_REDO);
    } else if (letter == 'z') {
        commands_add_kind(commands, EDIT_UNDO);
    } else if (letter == 's' && key->repeat == 0) {
        commands_add_kind(commands, EDIT_SAVE);
    }
}

static void read_key(const EditorView *view, Ui *ui, SDL_Scancode code, EditCommands *commands) {
    switch (code) {
    case SDL_SCANCODE_SPACE:
        if (ui_take_nav(ui, NAV_ACCEPT)) {
            commands_add_kind(commands, EDIT_TOGGLE_PLAY);
        }
        break;
    case SDL_SCANCODE_DELETE:
    case SDL_SCANCODE_BACKSPACE:
        commands_add_kind(commands, EDIT_DELETE);
        break;
    case SDL_SCANCODE_HOME:
        commands_add_go_to_step(commands, view, 0);
        break;
    case SDL_SCANCODE_END:
        commands_add_go_to_step(commands, view, route_steps(view->route));
        break;
    case SDL_SCANCODE_Q:
        commands_add(commands, (EditCommand){EDIT_ZOOM_MAP, .amount = 1 / ZOOM_STEP});
        break;
    case SDL_SCANCODE_E:
        commands_add(commands, (EditCommand){EDIT_ZOOM_MAP, .amount = ZOOM_STEP});
        break;
    case SDL_SCANCODE_F:
        commands_add_kind(commands, EDIT_FIT_MAP);
        break;
    case SDL_SCANCODE_MINUS:
    case SDL_SCANCODE_KP_MINUS:
        commands_add(commands, (EditCommand){EDIT_ZOOM_TIMELINE, .amount = 1 / ZOOM_STEP});
        break;
    case SDL_SCANCODE_EQUALS:
    case SDL_SCANCODE_KP_PLUS:
        commands_add(commands, (EditCommand){EDIT_ZOOM_TIMELINE, .amount = ZOOM_STEP});
        break;
    default:
        break;
    }
}

static void read_pan_key(Vec2 *pan, SDL_Scancode code, bool down) {
    const bool horizontal = code == SDL_SCANCODE_A || code == SDL_SCANCODE_D;
    const float direction = code == SDL_SCANCODE_D || code == SDL_SCANCODE_S ? 1 : -1;
    float *axis = horizontal ? &pan->x : &pan->y;
    if ((horizontal || code == SDL_SCANCODE_W || code == SDL_SCANCODE_S) &&
        (down || *axis == direction)) {
        *axis = down ? direction : 0;
    }
}

static void read_button(uint8_t button, EditCommands *commands) {
    if (button == SDL_CONTROLLER_BUTTON_X) {
        commands_add_kind(commands, EDIT_DELETE);
    } else if (button == SDL_CONTROLLER_BUTTON_Y) {
        commands_add_kind(commands, EDIT_TOGGLE_PLAY);
    } else if (button == SDL_CONTROLLER_BUTTON_BACK) {
        commands_add_kind(commands, EDIT_UNDO);
    }
}

static void read_axis(Shortcuts *shortcuts, const SDL_ControllerAxisEvent *axis) {
    const float raw = (float)axis->value / SDL_JOYSTICK_AXIS_MAX;
    const float value = fabsf(raw) > DEAD_ZONE ? raw : 0;
    if (axis->axis == SDL_CONTROLLER_AXIS_RIGHTX) {
        shortcuts->stick.x = value;
    } else if (axis->axis == SDL_CONTROLLER_AXIS_RIGHTY) {
        shortcuts->stick.y = value;
    } else if (axis->axis == SDL_CONTROLLER_AXIS_TRIGGERLEFT ||
               axis->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT) {
        shortcuts->triggers[axis->axis == SDL_CONTROLLER_AXIS_TRIGGERRIGHT] = value;
    }
}

void shortcuts_begin_frame(Shortcuts *shortcuts, const Ui *ui) {
    if (ui->input.held_direction == NAV_NONE) {
        shortcuts->held_since = ui->now;
    }
    shortcuts->stride = ui->now - shortcuts->held_since > LONG_HOLD ? LONG_STRIDE / 2 : 1;
}

EditCommands shortcuts_read_event(Shortcuts *shortcuts, const EditorView *view, Ui *ui,
                                  const SDL_Event *event) {
    EditCommands commands = {0};
    if (event->type == SDL_KEYDOWN && !ui->disabled) {
        const SDL_Keysym key = event->key.keysym;
        shortcuts->stride = (key.mod & KMOD_SHIFT) != 0 ? LONG_STRIDE : 1;
        if ((key.mod & (KMOD_CTRL | KMOD_GUI)) != 0) {
            read_control_key(&event->key, &commands);
        } else {
            read_key(view, ui, key.scancode, &commands);
            // Ignore repeats: after Ctrl+S, the S may be held longer than the Ctrl.
            if (event->key.repeat == 0) {
                read_pan_key(&shortcuts->pan_keys, key.scancode, true);
            }
        }
    } else if (event->type == SDL_KEYUP) {
        read_pan_key(&shortcuts->pan_keys, event->key.keysym.scancode, false);
    } else if (event->type == SDL_CONTROLLERBUTTONDOWN && !ui->disabled) {
        shortcuts->held_since = ui->now;
        shortcuts->stride = 1;
        read_button(event->cbutton.button, &commands);
    } else if (event->type == SDL_CONTROLLERAXISMOTION) {
        read_axis(shortcuts, &event->caxis);
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED || event_loses_focus(event)) {
        shortcuts->stick = (Vec2){0};
        shortcuts->triggers[0] = shortcuts->triggers[1] = 0;
    }
    return commands;
}

EditCommands shortcuts_read_triggers(const Shortcuts *shortcuts, const EditorView *view, float dt) {
    EditCommands commands = {0};
    const float pull = shortcuts->triggers[1] - shortcuts->triggers[0];
    if (pull != 0 && view->selection->handle == HANDLE_NONE) {
        const float steps = pull * fabsf(pull) * TRIGGER_SPEED * STEPS_PER_SECOND * dt;
        commands_add_kind(&commands, EDIT_PAUSE);
        commands_add(&commands, (EditCommand){EDIT_ADVANCE, .amount = steps});
        commands_add(&commands,
                     (EditCommand){EDIT_SELECT_AT_PLAYHEAD, .track = view->selection->id.track});
    }
    return commands;
}

Vec2 shortcuts_pan(const Shortcuts *shortcuts, const Selection *selection) {
    return vec2_add_scaled(shortcuts->pan_keys, shortcuts->stick,
                           selection->handle != HANDLE_AIM ? 1 : 0);
}
