#include "client/screens/route_editor/selection.h"

#include "shared/sim/inventory.h"

void selection_release(Selection *selection) {
    key_tracks_release(&selection->before);
}

const Press *selection_press(const Selection *selection, const Route *route) {
    const PressId id = selection->id;
    return id.index != NO_PRESS ? &route_presses(route, id.track)->items[id.index] : NULL;
}

void selection_pick(Selection *selection, const Route *route, KeyTrack track, int32_t step) {
    selection->id = (PressId){track, presses_at(route_presses(route, track), step)};
}

// A new press takes the tee's aim and weapon at that step.
bool selection_add(Selection *selection, Route *route, int32_t step, int32_t length) {
    const KeyTrack track = selection->id.track;
    KeyTracks tracks = key_tracks_copy(route_key_tracks(route));
    const Tee *tee = &world_state(&route_seek(route, step + 1)->world)->tees[tracks.player];
    const int32_t down = presses_at(&tracks.presses[track], step);
    if (down != NO_PRESS) {
        key_tracks_cut(&tracks, (PressId){track, down}, step);
    } else {
        const Weapon weapon = weapon_in_slot(MAX(weapon_slot(tee->arms.in_hand), 0));
        key_tracks_add(&tracks, track,
                       (Press){step, step + length, tee->input.aim, .weapon = weapon});
    }
    const bool changed = route_change(route, tracks);
    selection_pick(selection, route, track, step);
    return changed;
}

void selection_delete(Selection *selection, Route *route) {
    KeyTracks tracks = key_tracks_copy(route_key_tracks(route));
    key_tracks_delete(&tracks, selection->id);
    selection->id.index = NO_PRESS;
    route_change(route, tracks);
    route_end_undo_step(route);
}

void selection_grab(Selection *selection, const Route *route, EditHandle handle) {
    key_tracks_release(&selection->before);
    selection->before = key_tracks_copy(route_key_tracks(route));
    selection->handle = handle;
}

int32_t handle_value(EditHandle handle, const Press *press, const Route *route) {
    switch (handle) {
    case HANDLE_END:
        return press->end == PRESS_ENDLESS ? route_span(route) : press->end;
    case HANDLE_AIM:
        return press->aim;
    case HANDLE_WEAPON:
        return weapon_slot(press->weapon);
    default:
        return press->start;
    }
}

static Weapon weapon_in_wrapped_slot(int32_t slot) {
    return weapon_in_slot((slot % WEAPON_SLOTS + WEAPON_SLOTS) % WEAPON_SLOTS);
}

// Each change starts from `before`, so dragging back restores every press that was moved.
bool selection_set_value(Selection *selection, Route *route, int32_t value) {
    const EditHandle handle = selection->handle;
    if (handle == HANDLE_NONE ||
        value == handle_value(handle, selection_press(selection, route), route)) {
        return false;
    }
    KeyTracks tracks = key_tracks_copy(&selection->before);
    const PressId id = selection->id;
    if (handle == HANDLE_WHOLE) {
        (selection->moves_later ? key_tracks_move_with_later : key_tracks_move)(&tracks, id, value);
    } else if (handle == HANDLE_START) {
        key_tracks_set_start(&tracks, id, value);
    } else if (handle == HANDLE_END) {
        key_tracks_set_end(&tracks, id, value);
    } else if (handle == HANDLE_AIM) {
        key_tracks_aim(&tracks, id, value);
    } else {
        key_tracks_set_weapon(&tracks, id, weapon_in_wrapped_slot(value));
    }
    return route_change(route, tracks);
}

void selection_drop(Selection *selection, Route *route) {
    selection->handle = HANDLE_NONE;
    route_end_undo_step(route);
}
