#include "shared/sim/weapon_traits.h"

static const struct {
    AttackKind attack;
    bool is_automatic, uses_ammo, explodes;
} TRAITS[] = {
    [WEAPON_HAMMER] = {.attack = ATTACK_HAMMER},
    [WEAPON_PISTOL] = {ATTACK_PROJECTILE, .uses_ammo = true},
    [WEAPON_SHOTGUN] = {ATTACK_PROJECTILE, .is_automatic = true, .uses_ammo = true},
    [WEAPON_GRENADE] = {ATTACK_PROJECTILE, .is_automatic = true, .uses_ammo = true,
                        .explodes = true},
    [WEAPON_LASER] = {ATTACK_BEAM, .is_automatic = true, .uses_ammo = true},
    [WEAPON_PULLER] = {ATTACK_BEAM, .is_automatic = true, .uses_ammo = true},
    [WEAPON_NINJA] = {.attack = ATTACK_DASH},
};
ASSERT_ROWS(TRAITS, WEAPON_COUNT);

AttackKind weapon_attack(Weapon weapon) {
    return TRAITS[weapon].attack;
}

bool weapon_is_automatic(Weapon weapon) {
    return TRAITS[weapon].is_automatic;
}

bool weapon_uses_ammo(Weapon weapon) {
    return TRAITS[weapon].uses_ammo;
}

bool weapon_is_beam(Weapon weapon) {
    return TRAITS[weapon].attack == ATTACK_BEAM;
}

bool weapon_explodes(Weapon weapon) {
    return TRAITS[weapon].explodes;
}

Weapon weapon_in_slot(int32_t slot) {
    const int32_t weapon = WEAPON_HAMMER + slot;
    return (Weapon)(weapon + (weapon >= WEAPON_NINJA));
}

int32_t weapon_slot(Weapon weapon) {
    if (weapon == WEAPON_NONE || weapon == WEAPON_NINJA) {
        return NO_WEAPON_SLOT;
    }
    return (int32_t)weapon - WEAPON_HAMMER - (weapon > WEAPON_NINJA);
}
