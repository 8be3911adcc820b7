#include "client/view/world/effect_zones.h"

Aura effect_zones_apply(const Design *design, Vec2 position, Auras *auras) {
    Aura brief = AURA_NONE;
    for (int32_t i = 0; i < design->zones.count; i++) {
        const Zone *zone = &design->zones.items[i];
        const Rect area = {zone->box.x, zone->box.y, zone->box.width, zone->box.height};
        if (rect_contains(area, position)) {
            auras_add(auras, zone->aura);
            brief = aura_group(zone->aura) == AURAS_BRIEF ? zone->aura : brief;
        }
    }
    return brief;
}
