// How the route editor's panes change things. A pane reads an EditorView and returns EditCommands,
// and route_editor.c applies them.
#pragma once

#include "client/screens/route_editor/playhead.h"
#include "client/screens/route_editor/selection.h"

#define ZOOM_STEP 1.25F // for a wheel notch or a key press

typedef struct {
    const Route *route;
    const Playhead *playhead;
    const Selection *selection;
} EditorView;

typedef enum {
    EDIT_PAUSE,
    EDIT_TOGGLE_PLAY,
    EDIT_CYCLE_SPEED,
    EDIT_SEEK,    // to step `value`
    EDIT_ADVANCE, // by `amount` steps

    EDIT_SELECT,             // `press`
    EDIT_SELECT_AT_PLAYHEAD, // on `track`
    EDIT_NEXT_PLAYER,

    EDIT_ADD, // a press of `value` steps
    EDIT_DELETE,
    EDIT_GRAB,      // `handle`
    EDIT_SET_VALUE, // of the grabbed handle, to `value`
    EDIT_DROP,      // the handle
    EDIT_TOGGLE_MOVE_LATER,
    EDIT_UNDO,
    EDIT_REDO,

    EDIT_ZOOM_MAP,      // by the factor `amount`
    EDIT_ZOOM_TIMELINE, // likewise
    EDIT_FIT_MAP,
    EDIT_SHOW_TEE,

    EDIT_SAVE,
    EDIT_LEAVE,
} EditKind;

typedef struct {
    EditKind kind;
    union {
        int32_t value;
        float amount;
        PressId press;
        KeyTrack track;
        EditHandle handle;
    };
} EditCommand;

// What one key press or one frame of the mouse asks for, in order.
typedef struct {
    int32_t count;
    EditCommand items[8];
} EditCommands;

void commands_add(EditCommands *commands, EditCommand command);
void commands_add_kind(EditCommands *commands, EditKind kind); // for one with no argument

// Selects a press, and pauses at its start.
void commands_add_go_to_press(EditCommands *commands, const EditorView *view, PressId id);

// Pauses at a step, and selects what is there on the current track.
void commands_add_go_to_step(EditCommands *commands, const EditorView *view, int32_t step);
