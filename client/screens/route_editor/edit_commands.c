#include "client/screens/route_editor/editor_state.h"

#include "shared/sim/inventory.h"

const Presses *lane_presses(const RouteEditor *editor, KeyTrack lane) {
    return &route_key_tracks(editor->route)->presses[lane];
}

const Press *selected_press(const RouteEditor *editor) {
    const PressId id = editor->selected;
    return id.index != NO_PRESS ? &lane_presses(editor, id.track)->items[id.index] : NULL;
}

bool can_edit(const RouteEditor *editor) {
    return route_why_read_only(editor->route) == NULL;
}

// --- The playhead

void go_to_step(RouteEditor *editor, int32_t step) {
    const int32_t span = route_span(editor->route);
    editor->step = CLAMP(step, 0, span);
    chart_keep_in_sight(editor);
    if (editor->drag == DRAG_NONE) {
        roll_keep_in_sight(editor);
    }
}

void toggle_playing(RouteEditor *editor) {
    editor->playing = !editor->playing;
    if (editor->playing && editor->step >= route_edited(editor->route)->run->steps) {
        go_to_step(editor, 0);
    }
}

void play_on(RouteEditor *editor, float steps) {
    editor->owed += steps;
    const int32_t whole = (int32_t)editor->owed;
    editor->owed -= (float)whole;
    go_to_step(editor, editor->step + whole);
}

// --- The selection

void select_at_playhead(RouteEditor *editor, KeyTrack lane) {
    editor->selected = (PressId){lane, presses_at(lane_presses(editor, lane), editor->step)};
}

void select_press(RouteEditor *editor, PressId id) {
    editor->selected = id;
    editor->playing = false;
    go_to_step(editor, lane_presses(editor, id.track)->items[id.index].start);
}

void select_neighbour(RouteEditor *editor, int32_t way) {
    const Presses *presses = lane_presses(editor, editor->selected.track);
    const int32_t last_before = way > 0 ? editor->step : editor->step - 1;
    int32_t index = presses_from(presses, last_before);
    index += index < presses->count && presses->items[index].start <= last_before;
    index -= way < 0;
    if (index >= 0 && index < presses->count) {
        select_press(editor, (PressId){editor->selected.track, index});
    }
}

// --- Edits

static bool allows_edit(RouteEditor *editor, bool possible) {
    if (!possible || !can_edit(editor)) {
        editor->ui->sound = UI_SOUND_ERROR;
        return false;
    }
    editor->playing = false;
    return true;
}

// It starts as the tee is then: with the same aim, and asking for the weapon in hand.
void add_press(RouteEditor *editor, int32_t steps) {
    grip_let_go(editor);
    if (!allows_edit(editor, true)) {
        return;
    }
    const KeyTrack lane = editor->selected.track;
    const int32_t step = editor->step;
    KeyTracks tracks = key_tracks_copy(route_key_tracks(editor->route));
    const Tee *tee = &world_state(&route_seek(editor->route, step + 1)->world)->tees[tracks.player];
    const int32_t down = presses_at(&tracks.presses[lane], step);
    if (down != NO_PRESS) {
        key_tracks_cut(&tracks, (PressId){lane, down}, step);
    } else {
        const Weapon weapon = weapon_in_slot(MAX(weapon_slot(tee->arms.in_hand), 0));
        key_tracks_add(&tracks, lane,
                       (Press){step, step + steps, tee->input.aim, .weapon = weapon});
    }
    allows_edit(editor, route_change(editor->route, tracks));
    select_at_playhead(editor, lane);
}

void delete_press(RouteEditor *editor) {
    grip_let_go(editor);
    if (allows_edit(editor, selected_press(editor) != NULL)) {
        KeyTracks tracks = key_tracks_copy(route_key_tracks(editor->route));
        key_tracks_delete(&tracks, editor->selected);
        editor->selected.index = NO_PRESS;
        route_change(editor->route, tracks);
        route_end_undo_step(editor->route);
    }
}

void grip_take(RouteEditor *editor, EditHandle grip) {
    if (allows_edit(editor, selected_press(editor) != NULL)) {
        key_tracks_release(&editor->gripped);
        editor->gripped = key_tracks_copy(route_key_tracks(editor->route));
        editor->grip = grip;
    }
}

int32_t grip_value(const RouteEditor *editor) {
    const Press *press = selected_press(editor);
    switch (editor->grip) {
    case HANDLE_END:
        return press->end == PRESS_ENDLESS ? route_span(editor->route) : press->end;
    case HANDLE_AIM:
        return press->aim;
    case HANDLE_WEAPON:
        return weapon_slot(press->weapon);
    default:
        return press->start;
    }
}

static Weapon weapon_in_turn(int32_t slot) {
    return weapon_in_slot((slot % WEAPON_SLOTS + WEAPON_SLOTS) % WEAPON_SLOTS);
}

// Always from the keys as they were gripped, so that going back restores all of them.
void grip_set(RouteEditor *editor, int32_t value) {
    const EditHandle grip = editor->grip;
    if (grip == HANDLE_NONE || value == grip_value(editor)) {
        return;
    }
    KeyTracks tracks = key_tracks_copy(&editor->gripped);
    const PressId id = editor->selected;
    if (grip == HANDLE_WHOLE) {
        (editor->carries ? key_tracks_move_with_later : key_tracks_move)(&tracks, id, value);
    } else if (grip == HANDLE_START) {
        key_tracks_set_start(&tracks, id, value);
    } else if (grip == HANDLE_END) {
        key_tracks_set_end(&tracks, id, value);
    } else if (grip == HANDLE_AIM) {
        key_tracks_aim(&tracks, id, value);
    } else {
        key_tracks_set_weapon(&tracks, id, weapon_in_turn(value));
    }
    if (route_change(editor->route, tracks) && grip <= HANDLE_END) {
        go_to_step(editor, grip_value(editor) - (grip == HANDLE_END));
    }
}

void grip_let_go(RouteEditor *editor) {
    editor->grip = HANDLE_NONE;
    route_end_undo_step(editor->route);
}

static void change_keying(RouteEditor *editor, void (*change)(Route *route)) {
    grip_let_go(editor);
    editor->drag = DRAG_NONE;
    change(editor->route);
    editor->step = MIN(editor->step, route_span(editor->route));
    select_at_playhead(editor, editor->selected.track);
}

void undo_edit(RouteEditor *editor) {
    change_keying(editor, route_undo);
}

void redo_edit(RouteEditor *editor) {
    change_keying(editor, route_redo);
}

static void pass_to_next_mate(Route *route) {
    const IdList *team = route_team(route);
    int32_t at = 0;
    while (team->ids[at] != route_key_tracks(route)->player) {
        at++;
    }
    route_select_player(route, team->ids[(at + 1) % team->count]);
}

void choose_next_mate(RouteEditor *editor) {
    change_keying(editor, pass_to_next_mate);
    chart_keep_in_sight(editor);
}

void try_to_leave(RouteEditor *editor) {
    if (route_is_unsaved(editor->route)) {
        route_editor_ask(editor);
    } else {
        editor->wish.leave = true;
    }
}
