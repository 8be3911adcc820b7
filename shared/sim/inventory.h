// What a tee carries.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"
#include "shared/sim/weapon_traits.h"

// Adds a weapon with full ammo. It is taken in hand if the hand is empty; the ninja always is.
// False if that would change nothing.
bool inventory_give(Inventory *inventory, const Rules *rules, Weapon weapon);

// The weapon that waits to be taken in hand, or else the one that is.
Weapon inventory_selected(const Inventory *inventory);

// The owned weapon after `from` (direction 1) or before it (-1), going round; `from` if no other.
Weapon inventory_next_weapon(const Inventory *inventory, Weapon from, int32_t direction);
