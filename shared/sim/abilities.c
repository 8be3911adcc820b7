#include "shared/sim/abilities.h"

#include "shared/sim/race.h"

enum { ALL_BUT_NINJA = (1 << WEAPON_COUNT) - 1 - (1 << WEAPON_NONE) - (1 << WEAPON_NINJA) };

Abilities abilities_at_spawn(const Map *map) {
    return (Abilities){.flags = map->settings.endless_hook != 0 ? ABILITY_ENDLESS_HOOK : 0,
                       .no_hit = map->settings.no_hit != 0 ? ALL_BUT_NINJA : 0};
}

int32_t mark_weapons(const Mark *mark) {
    return mark->weapon == WEAPON_NONE ? ALL_BUT_NINJA : 1 << race_weapon((Weapon)mark->weapon);
}

static void put(int32_t *set, int32_t bits, bool is_member) {
    *set = is_member ? *set | bits : *set & ~bits;
}

// One jump is from the ground or in the air. More are one from the ground and the rest in the air.
static void set_jump_count(Abilities *abilities, const Mark *mark) {
    const bool is_single = mark->jumps == 1 && !mark->ground_only;
    const int32_t in_air = is_single ? 1 : mark->ground_only ? 0 : MAX(mark->jumps - 1, 0);
    abilities->extra_air_jumps = in_air - 1;
    put(&abilities->flags, ABILITY_SINGLE_JUMP, is_single);
    put(&abilities->flags, ABILITY_NO_GROUND_JUMP, mark->jumps == 0);
}

void abilities_apply_mark(Abilities *abilities, const Mark *mark) {
    static const struct {
        MarkKind on, off;
        int32_t flag;
    } PAIRS[] = {
        {MARK_LIVE_FREEZE, MARK_LIVE_UNFREEZE, ABILITY_LIVE_FREEZE},
        {MARK_ENDLESS_JUMPS, MARK_ENDLESS_JUMPS_END, ABILITY_ENDLESS_JUMPS},
        {MARK_ENDLESS_HOOK, MARK_ENDLESS_HOOK_END, ABILITY_ENDLESS_HOOK},
        {MARK_JETPACK, MARK_JETPACK_END, ABILITY_JETPACK},
        {MARK_NO_COLLISION, MARK_NO_COLLISION_END, ABILITY_NO_COLLISION},
        {MARK_NO_HOOKING, MARK_NO_HOOKING_END, ABILITY_NO_HOOKING},
    };
    const MarkKind kind = mark->kind;
    for (int32_t i = 0; i < COUNT_OF(PAIRS); i++) {
        if (kind == PAIRS[i].on || kind == PAIRS[i].off) {
            put(&abilities->flags, PAIRS[i].flag, kind == PAIRS[i].on);
        }
    }
    if (kind == MARK_NO_HIT || kind == MARK_NO_HIT_END) {
        put(&abilities->no_hit, mark_weapons(mark), kind == MARK_NO_HIT);
    } else if (kind == MARK_TELEPORT_GUN || kind == MARK_TELEPORT_GUN_END) {
        put(&abilities->teleport_guns, mark_weapons(mark), kind == MARK_TELEPORT_GUN);
    } else if (kind == MARK_JUMP_COUNT) {
        set_jump_count(abilities, mark);
    }
}
