#include "client/view/hud/ability_list.h"

#include "shared/sim/abilities.h"

static void add_if(AbilityList *list, bool applies, Mark mark) {
    if (applies) {
        list->items[list->count++] = mark;
    }
}

static void add_jumps(AbilityList *list, const VisibleTee *tee) {
    const Tee *core = &tee->core;
    if (tee_has_ability(core, ABILITY_ENDLESS_JUMPS)) {
        add_if(list, true, (Mark){.kind = MARK_ENDLESS_JUMPS});
        return;
    }
    const bool has_ground_jump =
        !tee_has_ability(core, ABILITY_SINGLE_JUMP | ABILITY_NO_GROUND_JUMP);
    const int32_t in_air = MAX(core->abilities.extra_air_jumps + 1 - tee_air_jumps_used(core), 0);
    const int32_t left = MIN(in_air + (has_ground_jump && tee->grounded), MAX_JUMPS);
    add_if(list, core->abilities.extra_air_jumps != 0 || !has_ground_jump,
           (Mark){.kind = MARK_JUMP_COUNT, .jumps = (uint8_t)left});
}

// One mark for each weapon in the set, or one for all.
static void add_weapons(AbilityList *list, MarkKind kind, int32_t weapons) {
    const Mark all = {.kind = (uint8_t)kind, .weapon = WEAPON_NONE};
    const bool has_all = (weapons & mark_weapons(&all)) == mark_weapons(&all);
    add_if(list, has_all, all);
    for (Weapon weapon = WEAPON_HAMMER; !has_all && weapon < WEAPON_COUNT; weapon++) {
        // A race has no shotgun.
        add_if(list, (weapons >> weapon & 1) != 0 && weapon != WEAPON_SHOTGUN,
               (Mark){.kind = (uint8_t)kind, .weapon = (uint8_t)weapon});
    }
}

AbilityList ability_list_of(const VisibleTee *tee) {
    static const struct {
        MarkKind kind;
        int32_t flags;
    } FLAGS[] = {{MARK_LIVE_FREEZE, ABILITY_LIVE_FREEZE},
                 {MARK_ENDLESS_HOOK, ABILITY_ENDLESS_HOOK},
                 {MARK_JETPACK, ABILITY_JETPACK},
                 {MARK_NO_COLLISION, ABILITY_NO_COLLISION | ABILITY_TUNED_NO_COLLISION},
                 {MARK_NO_HOOKING, ABILITY_NO_HOOKING}};
    const Tee *core = &tee->core;
    AbilityList list = {0};
    add_jumps(&list, tee);
    add_if(&list, core->solo, (Mark){.kind = MARK_SOLO});
    add_if(&list, core->deep_frozen, (Mark){.kind = MARK_DEEP_FREEZE});
    for (int32_t i = 0; i < COUNT_OF(FLAGS); i++) {
        add_if(&list, tee_has_ability(core, FLAGS[i].flags),
               (Mark){.kind = (uint8_t)FLAGS[i].kind});
    }
    add_weapons(&list, MARK_NO_HIT, core->abilities.no_hit);
    add_weapons(&list, MARK_TELEPORT_GUN, core->abilities.teleport_guns);
    return list;
}

const char *ability_label(MarkKind kind) {
    static const char *const LABELS[MARK_KIND_COUNT] = {
        [MARK_ENDLESS_JUMPS] = "Endless jumps",
        [MARK_JUMP_COUNT] = "Jumps left",
        [MARK_SOLO] = "Solo",
        [MARK_DEEP_FREEZE] = "Deep freeze",
        [MARK_LIVE_FREEZE] = "Live freeze: no walking or jumping",
        [MARK_ENDLESS_HOOK] = "Endless hook",
        [MARK_JETPACK] = "Jetpack: fire the pistol",
        [MARK_NO_COLLISION] = "No collision with others",
        [MARK_NO_HOOKING] = "No hooking others",
        [MARK_NO_HIT] = "No hitting others",
        [MARK_TELEPORT_GUN] = "Teleport gun"};
    return LABELS[kind] != NULL ? LABELS[kind] : mark_name(kind);
}
