#include "shared/map/map_finalise.h"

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
    machines_build(map);
}
