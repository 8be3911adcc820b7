#include "shared/sim/inventory.h"

bool inventory_give(Inventory *inventory, const Rules *rules, Weapon weapon) {
    const int8_t full = (int8_t)(weapon_uses_ammo(weapon) ? rules->max_ammo : AMMO_UNLIMITED);
    if (weapon == WEAPON_NINJA) {
        inventory->before_ninja =
            inventory->ninja_left > 0 ? inventory->before_ninja : inventory->in_hand;
        inventory->ninja_left = rules->ninja_time;
        inventory->in_hand = weapon;
    } else if (inventory_has(inventory, weapon) &&
               (inventory->ammo[weapon] == AMMO_UNLIMITED || inventory->ammo[weapon] >= full)) {
        return false;
    } else {
        inventory->owned |= 1 << weapon;
        inventory->in_hand = inventory->in_hand == WEAPON_NONE ? weapon : inventory->in_hand;
    }
    inventory->ammo[weapon] = full;
    return true;
}

void inventory_keep_only(Inventory *inventory, int32_t kept) {
    inventory->owned &= kept;
    if ((kept >> WEAPON_NINJA & 1) == 0) {
        inventory->ninja_left = 0; // the next step puts it away, once a dash is over
    }
    if (inventory->ninja_left == 0 || !inventory_has(inventory, inventory->before_ninja)) {
        inventory->before_ninja = WEAPON_NONE;
    }
    if (!inventory_has(inventory, inventory->wanted)) {
        inventory->wanted = WEAPON_NONE;
    }
    if (inventory->in_hand != WEAPON_NINJA && !inventory_has(inventory, inventory->in_hand)) {
        inventory->in_hand = inventory_next_weapon(inventory, WEAPON_NONE, 1);
    }
}

Weapon inventory_selected(const Inventory *inventory) {
    return inventory->wanted != WEAPON_NONE ? inventory->wanted : inventory->in_hand;
}

Weapon inventory_next_weapon(const Inventory *inventory, Weapon from, int32_t direction) {
    for (int32_t i = 1; i < WEAPON_COUNT; i++) {
        const Weapon weapon =
            (Weapon)(((int32_t)from + WEAPON_COUNT + i * direction) % WEAPON_COUNT);
        if (inventory_has(inventory, weapon)) {
            return weapon;
        }
    }
    return from;
}
