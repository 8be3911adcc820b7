// The weapons that a tee carries.
#pragma once

#include "shared/sim/state.h"
#include "shared/sim/tuning.h"
#include "shared/sim/weapon_traits.h"

// Adds a weapon with full ammo. It is equipped if no other is; the ninja always is. False if that
// would change nothing.
bool inventory_give(Inventory *inventory, const Rules *rules, Weapon weapon);

// Takes away every weapon whose bit is not in `kept`, the ninja included.
void inventory_keep_only(Inventory *inventory, int32_t kept);

// The weapon that the tee is switching to, or else the one in hand.
Weapon inventory_selected(const Inventory *inventory);

// The owned weapon after `from` (direction 1) or before it (-1), wrapping; `from` if there is no
// other.
Weapon inventory_next_weapon(const Inventory *inventory, Weapon from, int32_t direction);
