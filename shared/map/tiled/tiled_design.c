#include "shared/map/tiled/tiled_design.h"

#include "shared/map/tiled/tiled_json.h"

#include <math.h>

static uint8_t to_byte(double fraction) {
    return (uint8_t)lround(fraction * UINT8_MAX);
}

static bool has_flag(const TiledLayer *layer, const char *name) {
    return tiled_flag_or(tiled_property(layer->json, name), "value", false);
}

DesignLayer tiled_design_layer(const TiledReader *reader, const TiledLayer *layer,
                               DesignLayerKind kind) {
    DesignLayer made = design_layer(kind, layer->name);
    made.in_front = tiled_flag_or(layer->front, "value", reader->game.layer.json != NULL);
    made.is_detail = has_flag(layer, "detail");
    made.parallax = (DesignPoint){tiled_float(layer->parallax_x), tiled_float(layer->parallax_y)};
    made.offset.x =
        tiled_float(layer->offset_x - (1 - layer->parallax_x) * reader->parallax_origin_x);
    made.offset.y =
        tiled_float(layer->offset_y - (1 - layer->parallax_y) * reader->parallax_origin_y);
    made.tint = (DesignColour){to_byte(layer->red), to_byte(layer->green), to_byte(layer->blue),
                               to_byte(layer->alpha)};
    return made;
}

static bool fill_cells(TiledReader *reader, const TiledLayer *layer, const uint32_t *gids,
                       DesignTiles *tiles, Error *error) {
    bool has_placeables = false;
    bool fills_cells = false;
    for (int32_t i = 0; i < tiles->width * tiles->height; i++) {
        if ((gids[i] & GID_MASK) == 0) {
            continue;
        }
        const TiledTile *tile = tilesets_find(&reader->tilesets, gids[i]);
        if (!tile->is_prepared && !tilesets_prepare_cell(&reader->tilesets, gids[i], &reader->files,
                                                         reader->map, error)) {
            return false;
        }
        has_placeables = has_placeables || tile->placeable.kind != PLACEABLE_UNKNOWN;
        if (tile->cell.flags != 0) {
            cell_runs_append(
                &tiles->cells, i, 1,
                (DesignCell){tile->cell.index, tile->cell.image, tiled_cell_flags(gids[i])});
            fills_cells = fills_cells || tile->tileset->fills_cells;
        }
    }
    if (!fills_cells) {
        tiles->pixel_size = (DesignPoint){tiled_float(reader->units_x * layer->scale),
                                          tiled_float(reader->units_y * layer->scale)};
    }
    if (has_placeables) {
        map_note_unsupported(reader->map,
                             "layer \"%.60s\": game tiles play only in the layer named \"game\"",
                             layer->name);
    }
    return true;
}

bool tiled_read_tile_layer(TiledReader *reader, const TiledLayer *layer, Error *error) {
    TileBox box;
    if (!tiled_measure_layer(layer->json, &box, error)) {
        return false;
    }
    if (box.width == 0) {
        return true;
    }
    const double cell = TILE_SIZE * layer->scale;
    TiledLayer moved = *layer;
    moved.offset_x += box.left * cell;
    moved.offset_y += box.top * cell;
    DesignLayer made = tiled_design_layer(reader, &moved, LAYER_TILES);
    made.tiles.cell_size = (DesignPoint){tiled_float(cell), tiled_float(cell)};
    made.tiles.repeats_edges = has_flag(layer, "repeat_edges");
    if (!design_make_cells(&reader->map->design, &made.tiles, box.width, box.height, error)) {
        return false;
    }
    uint32_t *gids = tiled_read_gids(reader->text, layer->json, box, error);
    const bool done = gids != NULL && fill_cells(reader, layer, gids, &made.tiles, error);
    free(gids);
    if (!done) {
        free(made.tiles.cells.items);
        return false;
    }
    return design_add_layer(&reader->map->design, made, error);
}

bool tiled_read_image_layer(TiledReader *reader, const TiledLayer *layer, Error *error) {
    DesignLayer made = tiled_design_layer(reader, layer, LAYER_PICTURE);
    DesignPicture *picture = &made.picture;
    if (!tiled_load_image(&reader->files, "", layer->json, (DesignImage){0}, reader->map,
                          &picture->image, error)) {
        return false;
    }
    if (picture->image == DESIGN_NONE) {
        return true;
    }
    const DesignImage *image = &reader->map->design.images.items[picture->image];
    picture->size = (DesignPoint){tiled_float(image->width * reader->units_x * layer->scale),
                                  tiled_float(image->height * reader->units_y * layer->scale)};
    // Tiled 1.8.2 forgets its Repeat boxes on opening JSON, so properties serve too.
    picture->repeats_x = tiled_flag_or(layer->json, "repeatx", has_flag(layer, "repeatx"));
    picture->repeats_y = tiled_flag_or(layer->json, "repeaty", has_flag(layer, "repeaty"));
    return design_add_layer(&reader->map->design, made, error);
}
