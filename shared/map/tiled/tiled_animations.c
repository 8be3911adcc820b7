#include "shared/map/tiled/tiled_animations.h"

static bool read_frame(TiledReader *reader, const Tileset *set, const cJSON *json, TileFrame *frame,
                       Error *error) {
    int32_t id = 0;
    if (!json_int(json, "tileid", 0, TILED_MAX_GID, &id, error) ||
        !json_int(json, "duration", 0, DESIGN_MAX_FRAME_MS, &frame->duration_ms, error)) {
        return false;
    }
    const uint32_t gid = (uint32_t)(set->first_gid + id);
    const TiledTile *tile = tilesets_find(&reader->tilesets, gid);
    if (tile->tileset != set) {
        return FAIL(error, "there is no tile %d", id);
    }
    if (!tilesets_prepare_cell(&reader->tilesets, gid, &reader->files, reader->map, error)) {
        return false;
    }
    frame->tile = tile->cell;
    return cell_is_filled(tile->cell) || FAIL(error, "tile %d has no image", id);
}

static bool read_animation(TiledReader *reader, const TiledTile *tile, Error *error) {
    const cJSON *frames = json_get(tile->json, "animation");
    TileAnimation animation = {tile->cell, NEW_ARRAY(TileFrame, cJSON_GetArraySize(frames)), 0};
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, frames) {
        if (!read_frame(reader, tile->tileset, json, &animation.frames[animation.frame_count++],
                        error)) {
            free(animation.frames);
            return false;
        }
    }
    return design_add_animation(&reader->map->design, animation, error);
}

void tiled_read_animations(TiledReader *reader) {
    // Listed first, since reading one prepares the tiles of its frames too.
    LIST(uint32_t) drawn = {0};
    for (uint32_t gid = 0; gid < (uint32_t)reader->tilesets.tiles.count; gid++) {
        const TiledTile *tile = tilesets_find(&reader->tilesets, gid);
        if (cell_is_filled(tile->cell) && tiled_tile_is_animated(tile)) {
            *LIST_ADD(drawn) = gid;
        }
    }
    for (int32_t i = 0; i < drawn.count; i++) {
        Error error;
        if (!read_animation(reader, tilesets_find(&reader->tilesets, drawn.items[i]), &error)) {
            Error why;
            error_set(&why, "is drawn still: %s", error_without_folders(&error));
            tilesets_note(&reader->tilesets, drawn.items[i], why.text, reader->map);
        }
    }
    free(drawn.items);
}
