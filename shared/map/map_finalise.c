#include "shared/map/map_finalise.h"

#include "shared/base/text.h"
#include "shared/map/machine_builder.h"

#include <string.h>

void map_finalise(Map *map) {
    map->has_freeze =
        memchr(map->tiles, TILE_FREEZE, (size_t)map->width * (size_t)map->height) != NULL;
    marks_finalise(&map->marks);
    for (int32_t number = map->marks.switch_count; number < MARK_NUMBERS; number++) {
        if (map->settings.open_switches[number]) {
            map->marks.switch_count = number + 1;
        }
    }
    // The tutorial's rules open its doors, so no mark switches them.
    const bool opens_doors = text_equal_ignoring_case(map->name, TUTORIAL_MAP);
    for (int32_t i = 0; opens_doors && i < map->marks.all.count; i++) {
        const Mark *mark = &map->marks.all.items[i];
        if (mark->kind == MARK_DOOR) {
            map->marks.switch_count = MAX(map->marks.switch_count, mark->number + 1);
        }
    }
    machines_build(map);
    portals_build(&map->portals, &map->marks, map->width);
}
