// The selected key press, and the edits that can be made to it.
#pragma once

#include "client/model/route/route.h"

enum { NEW_PRESS_STEPS = 6 };

// The part of a press that is being changed. Its value is a step, an angle or a weapon slot.
typedef enum {
    HANDLE_NONE,
    HANDLE_WHOLE,
    HANDLE_START,
    HANDLE_END,
    HANDLE_AIM,
    HANDLE_WEAPON
} EditHandle;

typedef struct {
    PressId id;       // its track is the current one, even with no press selected
    bool moves_later; // later presses move with the selected one
    EditHandle handle;
    KeyTracks before; // as they were when the handle was grabbed
} Selection;

void selection_release(Selection *selection);

// NULL if none is selected.
const Press *selection_press(const Selection *selection, const Route *route);

// Selects the press that is down on that track in that step, or none.
void selection_pick(Selection *selection, const Route *route, KeyTrack track, int32_t step);

// Adds a press to the current track and selects it. If the key is down at `step` already, it cuts
// that press in two instead. False if nothing changed.
bool selection_add(Selection *selection, Route *route, int32_t step, int32_t length);

// These need a selected press, and a route that can be edited.
void selection_delete(Selection *selection, Route *route);
void selection_grab(Selection *selection, const Route *route, EditHandle handle);

// Sets the grabbed handle's value, and returns whether the route changed. All changes until
// selection_drop are one undo step.
bool selection_set_value(Selection *selection, Route *route, int32_t value);
void selection_drop(Selection *selection, Route *route);

int32_t handle_value(EditHandle handle, const Press *press, const Route *route);
