#include "tests/support/full_map.h"

#include "shared/base/text.h"
#include "shared/map/map_finalise.h"
#include "shared/map/map_load.h"
#include "shared/map/mark_limits.h"
#include "tests/support/check.h"

Map *full_map(void) {
    Error error;
    Map *map = map_load(TEST_DATA "/maps/csv.tmj", &error);
    require(map != NULL);
    Design *design = &map->design;
    const DesignImage raw = {DESIGN_IMAGE_RGBA, .bytes = {NEW_ARRAY(uint8_t, 9), 8}, 2, 1};
    const DesignImage installed = {DESIGN_IMAGE_DDNET, "grass_main", .width = 64, .height = 64};
    const Envelope sway = {NEW_ARRAY(EnvelopePoint, 2), 2};
    sway.points[1] = (EnvelopePoint){900, CURVE_BEZIER, {1, 2, 3}, .out[2] = {5, -1}};
    DesignLayer layer = design_layer(LAYER_QUADS, "leaves");
    layer.is_clipped = true;
    layer.clip = (DesignBox){1, 2, 3, 4};
    layer.quads = (DesignQuads){NEW(DesignQuad), 1};
    layer.quads.items[0] = (DesignQuad){.image = 3, .position = {0, 250}, .colour = NO_ENVELOPE};
    const DesignCell tile = {0, 1, CELL_FILLED};
    layer.quads.items[0].tile = tile;
    const TileAnimation blink = {tile, NEW_ARRAY(TileFrame, 2), 2};
    blink.frames[0] = (TileFrame){tile, 30};
    blink.frames[1] = (TileFrame){{0, 0, CELL_FILLED}, 70};
    require(design_add_animation(design, blink, &error));
    design->background = (DesignColour){5, 6, 7, 255};
    require(design_add_image(design, raw, &error) && design_add_image(design, installed, &error) &&
            design_add_envelope(design, sway, &error) && design_add_layer(design, layer, &error));
    require(design_add_zone(design, (Zone){{1, 2, 3, 4}, AURA_WET}, &error));
    require(design_add_landmark(design, (Landmark){{5, 6, 70, 80}, "windmill", true}, &error));
    text_copy(design->title, sizeof design->title, "Große Halle");
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        Mark mark = mark_default(kind);
        mark.cell = map->width + 1;
        for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
            require(mark_set(&mark, field, mark_range(kind, field).max, &error));
        }
        require(mark_add(map, mark, &error));
        mark.cell += 2;
        require(kind != MARK_PORTAL || mark_add(map, mark, &error));
    }
    map_finalise(map);
    map_note_unsupported(map, "doors");
    return map;
}
