#include "route_editor/core.h"

#include "sim/arms.h"

const Presses *lane_presses(const RouteEditor *editor, Lane lane) {
    return &route_keying(editor->route)->lanes[lane];
}

const Press *selected_press(const RouteEditor *editor) {
    const PressId id = editor->selected;
    return id.index != NO_PRESS ? &lane_presses(editor, id.lane)->items[id.index] : NULL;
}

bool can_edit(const RouteEditor *editor) {
    return route_obstacle(editor->route) == NULL;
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
    if (editor->playing && editor->step >= route_outcome(editor->route)->run->steps) {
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

void select_at_playhead(RouteEditor *editor, Lane lane) {
    editor->selected = (PressId){lane, presses_at(lane_presses(editor, lane), editor->step)};
}

void select_press(RouteEditor *editor, PressId id) {
    editor->selected = id;
    editor->playing = false;
    go_to_step(editor, lane_presses(editor, id.lane)->items[id.index].start);
}

void select_neighbour(RouteEditor *editor, int32_t way) {
    const Presses *presses = lane_presses(editor, editor->selected.lane);
    const int32_t last_before = way > 0 ? editor->step : editor->step - 1;
    int32_t index = presses_from(presses, last_before);
    index += index < presses->count && presses->items[index].start <= last_before;
    index -= way < 0;
    if (index >= 0 && index < presses->count) {
        select_press(editor, (PressId){editor->selected.lane, index});
    }
}

// --- Edits

static bool allows_edit(RouteEditor *editor, bool possible) {
    if (!possible || !can_edit(editor)) {
        editor->ui->feel = FEEL_ERROR;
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
    const Lane lane = editor->selected.lane;
    const int32_t step = editor->step;
    Keying keying = keying_copy(route_keying(editor->route));
    const Tee *tee = &world_state(&route_seek(editor->route, step + 1)->world)->tees[keying.player];
    const int32_t down = presses_at(&keying.lanes[lane], step);
    if (down != NO_PRESS) {
        keying_cut(&keying, (PressId){lane, down}, step);
    } else {
        const Weapon weapon = weapon_in_slot(MAX(weapon_slot(tee->arms.in_hand), 0));
        keying_add(&keying, lane, (Press){step, step + steps, tee->input.aim, .weapon = weapon});
    }
    allows_edit(editor, route_change(editor->route, keying));
    select_at_playhead(editor, lane);
}

void delete_press(RouteEditor *editor) {
    grip_let_go(editor);
    if (allows_edit(editor, selected_press(editor) != NULL)) {
        Keying keying = keying_copy(route_keying(editor->route));
        keying_delete(&keying, editor->selected);
        editor->selected.index = NO_PRESS;
        route_change(editor->route, keying);
        route_settle(editor->route);
    }
}

void grip_take(RouteEditor *editor, Grip grip) {
    if (allows_edit(editor, selected_press(editor) != NULL)) {
        keying_release(&editor->gripped);
        editor->gripped = keying_copy(route_keying(editor->route));
        editor->grip = grip;
    }
}

int32_t grip_value(const RouteEditor *editor) {
    const Press *press = selected_press(editor);
    switch (editor->grip) {
    case GRIP_END:
        return press->end == PRESS_ENDLESS ? route_span(editor->route) : press->end;
    case GRIP_AIM:
        return press->aim;
    case GRIP_WEAPON:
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
    const Grip grip = editor->grip;
    if (grip == GRIP_NONE || value == grip_value(editor)) {
        return;
    }
    Keying keying = keying_copy(&editor->gripped);
    const PressId id = editor->selected;
    if (grip == GRIP_WHOLE) {
        (editor->carries ? keying_move_with_later : keying_move)(&keying, id, value);
    } else if (grip == GRIP_START) {
        keying_set_start(&keying, id, value);
    } else if (grip == GRIP_END) {
        keying_set_end(&keying, id, value);
    } else if (grip == GRIP_AIM) {
        keying_aim(&keying, id, value);
    } else {
        keying_set_weapon(&keying, id, weapon_in_turn(value));
    }
    if (route_change(editor->route, keying) && grip <= GRIP_END) {
        go_to_step(editor, grip_value(editor) - (grip == GRIP_END));
    }
}

void grip_let_go(RouteEditor *editor) {
    editor->grip = GRIP_NONE;
    route_settle(editor->route);
}

static void change_keying(RouteEditor *editor, void (*change)(Route *route)) {
    grip_let_go(editor);
    editor->drag = DRAG_NONE;
    change(editor->route);
    editor->step = MIN(editor->step, route_span(editor->route));
    select_at_playhead(editor, editor->selected.lane);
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
    while (team->ids[at] != route_keying(route)->player) {
        at++;
    }
    route_choose(route, team->ids[(at + 1) % team->count]);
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
