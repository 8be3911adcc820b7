#include "client/screens/route_editor/timeline_keys.h"

#include "shared/units/units.h"

enum { AIM_STEP = TURN / 512 };

static int32_t take_direction(Ui *ui, Nav back, Nav forward) {
    return (int32_t)ui_take_nav(ui, forward) - (int32_t)ui_take_nav(ui, back);
}

// --- With a handle grabbed

static bool track_has_handle(KeyTrack track, EditHandle handle) {
    switch (handle) {
    case HANDLE_WHOLE:
        return true;
    case HANDLE_AIM:
        return key_track_is_aimed(track);
    case HANDLE_WEAPON:
        return track == TRACK_WEAPON;
    default:
        return track != TRACK_WEAPON;
    }
}

static EditHandle next_handle(KeyTrack track, EditHandle handle, int32_t direction) {
    do {
        handle =
            (EditHandle)(((int32_t)handle - 1 + direction + HANDLE_WEAPON) % HANDLE_WEAPON + 1);
    } while (!track_has_handle(track, handle));
    return handle;
}

static void change_press(const Shortcuts *shortcuts, const EditorView *view, Ui *ui,
                         EditCommands *commands) {
    const Selection *selection = view->selection;
    const EditHandle handle = selection->handle;
    const Vec2 stick = shortcuts->stick;
    const int32_t right = take_direction(ui, NAV_LEFT, NAV_RIGHT);
    const int32_t down =
        take_direction(ui, NAV_UP, NAV_DOWN) + take_direction(ui, NAV_PREVIOUS, NAV_NEXT);
    if (right != 0) {
        const int32_t value =
            handle_value(handle, selection_press(selection, view->route), view->route);
        const int32_t by =
            handle == HANDLE_WEAPON ? 1 : shortcuts->stride * (handle == HANDLE_AIM ? AIM_STEP : 1);
        commands_add(commands, (EditCommand){EDIT_SET_VALUE, .value = value + right * by});
    } else if (down != 0) {
        commands_add(commands, (EditCommand){EDIT_GRAB, .handle = next_handle(selection->id.track,
                                                                              handle, down)});
    } else if (ui_take_nav(ui, NAV_ACCEPT) || ui_take_nav(ui, NAV_BACK)) {
        commands_add_kind(commands, EDIT_DROP);
        ui->sound = UI_SOUND_CLICK;
    } else if (handle == HANDLE_AIM && vec2_length(stick) > 0.8F) {
        commands_add(commands,
                     (EditCommand){EDIT_SET_VALUE, .value = angle_from_direction((double)stick.x,
                                                                                 (double)stick.y)});
    }
}

// --- Without one

static void go_to_adjacent_press(const EditorView *view, int32_t direction,
                                 EditCommands *commands) {
    const KeyTrack track = view->selection->id.track;
    const Presses *presses = route_presses(view->route, track);
    const int32_t last_before = view->playhead->step - (direction < 0);
    int32_t index = presses_from(presses, last_before);
    index += index < presses->count && presses->items[index].start <= last_before;
    index -= direction < 0;
    if (index >= 0 && index < presses->count) {
        commands_add_go_to_press(commands, view, (PressId){track, index});
    }
}

// Up from the first track is left to the UI, which moves the focus to the buttons.
static void move_cursor(const Shortcuts *shortcuts, const EditorView *view, Ui *ui,
                        EditCommands *commands) {
    const KeyTrack track = view->selection->id.track;
    const int32_t step = view->playhead->step;
    const int32_t right = take_direction(ui, NAV_LEFT, NAV_RIGHT);
    const int32_t skip = take_direction(ui, NAV_PREVIOUS, NAV_NEXT);
    if (right != 0) {
        commands_add_go_to_step(commands, view, step + right * shortcuts->stride);
    } else if (skip != 0) {
        go_to_adjacent_press(view, skip, commands);
    } else if (track > 0 && ui_take_nav(ui, NAV_UP)) {
        commands_add(commands, (EditCommand){EDIT_SELECT_AT_PLAYHEAD, .track = track - 1});
    } else if (ui_take_nav(ui, NAV_DOWN)) {
        commands_add(commands, (EditCommand){EDIT_SELECT_AT_PLAYHEAD,
                                             .track = MIN(track + 1, TRACK_COUNT - 1)});
    } else if (ui_take_nav(ui, NAV_ACCEPT)) {
        ui->sound = UI_SOUND_CLICK;
        commands_add(commands, (EditCommand){EDIT_SELECT_AT_PLAYHEAD, .track = track});
        if (presses_at(route_presses(view->route, track), step) == NO_PRESS) {
            commands_add(commands, (EditCommand){EDIT_ADD, .value = NEW_PRESS_STEPS});
        }
        commands_add(commands, (EditCommand){EDIT_GRAB, .handle = HANDLE_WHOLE});
    }
}

EditCommands timeline_keys_input(const Shortcuts *shortcuts, const EditorView *view, Ui *ui) {
    EditCommands commands = {0};
    if (view->selection->handle != HANDLE_NONE) {
        change_press(shortcuts, view, ui, &commands);
    } else {
        move_cursor(shortcuts, view, ui, &commands);
    }
    return commands;
}
