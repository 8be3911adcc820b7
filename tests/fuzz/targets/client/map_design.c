// A map's design, as a server may send it, drawn.
#include "tests/fuzz/target.h"

#include "client/view/map/thumbnail.h"
#include "shared/map/map_pack.h"
#include "tests/lab/fixtures.h"
#include "tests/support/full_map.h"

static bool run(const Sample *sample) {
    const Bytes bytes = sample->items[0].bytes;
    Error error;
    Map *map = map_unpack(bytes.data, bytes.size, &error);
    Image image;
    const bool drawn = map != NULL && thumbnail_render(map, 64, 36, &image, &error);
    if (drawn) {
        image_release(&image);
    }
    map_destroy(map);
    return drawn;
}

// An installed image may be missing, and then a theme would draw in the design's place.
static Map *designed_map(void) {
    Map *map = full_map();
    DesignImage *installed = &map->design.images.items[map->design.images.count - 1];
    *installed = (DesignImage){DESIGN_IMAGE_RGBA, .bytes = {NEW_ARRAY(uint8_t, 17), 16}, 2, 2};
    map->design.uses_theme = false;
    DesignLayer *leaves = &map->design.layers.items[map->design.layers.count - 1];
    leaves->clip = (DesignBox){0, 0, 300, 300};
    for (int32_t i = 0; i < 4; i++) {
        const DesignPoint corner = {i % 2 == 0 ? 0.0F : 1.0F, i < 2 ? 0.0F : 1.0F};
        leaves->quads.items[0].corners[i] = (DesignPoint){200 * corner.x, 150 * corner.y};
        leaves->quads.items[0].texture[i] = (DesignPoint){2 * corner.x, corner.y};
        leaves->quads.items[0].colours[i] = DESIGN_WHITE;
    }
    return map;
}

static void prepare(Samples *seeds) {
    Map *maps[] = {designed_map(), fixture_race_map()};
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        sample_take(samples_add(seeds), 0, map_pack(maps[i]));
        map_destroy(maps[i]);
    }
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 20};
