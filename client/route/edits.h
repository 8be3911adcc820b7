// The changes that can be made to a keying. Each goes as far as the press's neighbours allow.
#pragma once

#include "route/keying.h"

typedef struct {
    Lane lane;
    int32_t index; // or NO_PRESS
} PressId;

// Returns its index, or NO_PRESS if the key is down at its start already.
int32_t keying_add(Keying *keying, Lane lane, Press press);

void keying_delete(Keying *keying, PressId id);

// Cutting lets go of a press in the step before `step`, and presses again.
bool press_can_be_cut(const Press *press, int32_t step);
void keying_cut(Keying *keying, PressId id, int32_t step);

// To start at that step. It keeps its length and its aim.
void keying_move(Keying *keying, PressId id, int32_t start);

// The same, and whatever goes down or up from its start on, on any lane, goes along.
void keying_move_with_later(Keying *keying, PressId id, int32_t start);

void keying_set_start(Keying *keying, PressId id, int32_t start);
void keying_set_end(Keying *keying, PressId id, int32_t end);

// A step has one aim, so a hook and a shot that start together turn together.
void keying_aim(Keying *keying, PressId id, Angle aim);

void keying_set_weapon(Keying *keying, PressId id, Weapon weapon);
