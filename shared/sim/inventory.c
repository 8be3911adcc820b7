#include "shared/sim/inventory.h"

bool inventory_give(Inventory *arms, const Rules *rules, Weapon weapon) {
    const int8_t full = (int8_t)(weapon_uses_ammo(weapon) ? rules->max_ammo : AMMO_UNLIMITED);
    if (weapon == WEAPON_NINJA) {
        arms->before_ninja = arms->ninja_left > 0 ? arms->before_ninja : arms->in_hand;
        arms->ninja_left = rules->ninja_time;
        arms->in_hand = weapon;
    } else if (inventory_has(arms, weapon) &&
               (arms->ammo[weapon] == AMMO_UNLIMITED || arms->ammo[weapon] >= full)) {
        return false;
    } else {
        arms->owned |= 1 << weapon;
        arms->in_hand = arms->in_hand == WEAPON_NONE ? weapon : arms->in_hand;
    }
    arms->ammo[weapon] = full;
    return true;
}

Weapon inventory_selected(const Inventory *arms) {
    return arms->wanted != WEAPON_NONE ? arms->wanted : arms->in_hand;
}

Weapon inventory_next_weapon(const Inventory *arms, Weapon from, int32_t direction) {
    for (int32_t i = 1; i < WEAPON_COUNT; i++) {
        const Weapon weapon =
            (Weapon)(((int32_t)from + WEAPON_COUNT + i * direction) % WEAPON_COUNT);
        if (inventory_has(arms, weapon)) {
            return weapon;
        }
    }
    return from;
}
