// What each weapon is like, apart from its tunings.
#pragma once

#include "shared/map/map.h"

typedef enum { ATTACK_HAMMER, ATTACK_PROJECTILE, ATTACK_BEAM, ATTACK_DASH } AttackKind;

AttackKind weapon_attack(Weapon weapon);
// Whether holding fire keeps firing it.
bool weapon_is_automatic(Weapon weapon);
bool weapon_uses_ammo(Weapon weapon);
bool weapon_is_beam(Weapon weapon);
bool weapon_explodes(Weapon weapon);

// Every weapon but the ninja can be selected, and has a slot from 0 up.
enum { WEAPON_SLOTS = WEAPON_COUNT - WEAPON_HAMMER - 1, NO_WEAPON_SLOT = -1 };
Weapon weapon_in_slot(int32_t slot);
int32_t weapon_slot(Weapon weapon);
