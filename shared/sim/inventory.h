// What a tee carries.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"

bool weapon_uses_ammo(Weapon weapon);
bool weapon_is_beam(Weapon weapon);
bool weapon_explodes(Weapon weapon);

// Each weapon that can be asked for has a slot, from 0 up. That is all but the ninja.
enum { WEAPON_SLOTS = WEAPON_COUNT - WEAPON_HAMMER - 1, NO_WEAPON_SLOT = -1 };
Weapon weapon_in_slot(int32_t slot);
int32_t weapon_slot(Weapon weapon);

// Adds a weapon with full ammo. It is taken in hand if the hand is empty; the ninja always is.
// False if that would change nothing.
bool inventory_give(Inventory *arms, const Rules *rules, Weapon weapon);

// The weapon that waits to be taken in hand, or else the one that is.
Weapon inventory_selected(const Inventory *arms);

// The owned weapon after `from` (direction 1) or before it (-1), going round; `from` if no other.
Weapon inventory_next_weapon(const Inventory *arms, Weapon from, int32_t direction);
