#include "shared/map/tiled/tiled_tilesets.h"

#include "shared/base/text.h"
#include "shared/map/tiled/tiled_json.h"
#include "shared/map/tiled/tiled_properties.h"
#include "shared/map/tiled/tiled_types.h"
#include "shared/map/tiled/tiled_warnings.h"

#include <string.h>

static DesignPoint anchor_named(const char *alignment) {
    if (text_equal(alignment, "unspecified")) {
        return (DesignPoint){0, 1};
    }
    const bool left = strstr(alignment, "left") != NULL;
    const bool right = strstr(alignment, "right") != NULL;
    const bool top = strstr(alignment, "top") != NULL;
    const bool bottom = strstr(alignment, "bottom") != NULL;
    return (DesignPoint){left ? 0 : right ? 1 : 0.5F, top ? 0 : bottom ? 1 : 0.5F};
}

// Whatever is out of range stays so, for the design to refuse if the image is used.
static int32_t pixels_of(const cJSON *item, const char *key) {
    return (int32_t)tiled_float(json_number_or(item, key, 0));
}

static void read_layout(Tileset *set) {
    const cJSON *json = set->json;
    set->anchor = anchor_named(json_text_or(json, "objectalignment", "unspecified"));
    set->fills_cells = text_equal(json_text_or(json, "tilerendersize", ""), "grid");
    set->is_collection = json_get(json, "image") == NULL;
    set->tiles.tile_offset_x = pixels_of(json_get(json, "tileoffset"), "x");
    set->tiles.tile_offset_y = pixels_of(json_get(json, "tileoffset"), "y");
    if (!set->is_collection) {
        set->tiles.tile_width = pixels_of(json, "tilewidth");
        set->tiles.tile_height = pixels_of(json, "tileheight");
        set->tiles.margin = pixels_of(json, "margin");
        set->tiles.spacing = pixels_of(json, "spacing");
    }
}

static bool open_tileset(Tileset *set, const cJSON *entry, TiledFiles *files, Error *error) {
    const char *source = json_text_or(entry, "source", NULL);
    *set = (Tileset){.json = entry, .file = ""};
    set->name = source != NULL ? source : json_text_or(entry, "name", "");
    if (source != NULL) {
        TiledFile file;
        if (!tiled_load_file(files, "", source, &file, error)) {
            return false;
        }
        if (json_get(file.root, "source") != NULL || json_get(file.root, "layers") != NULL ||
            !cJSON_IsObject(file.root)) {
            return FAIL(error, "that file is not a tileset");
        }
        set->json = file.root;
        set->file = file.location;
        set->name = reference_file_name(source);
    }
    read_layout(set);
    return json_int(entry, "firstgid", 1, TILED_MAX_GID, &set->first_gid, error);
}

// A number belongs to the tileset that starts nearest below it.
static int32_t gid_count_of(const Tilesets *tilesets, const Tileset *set) {
    int32_t end = TILED_MAX_GID + 1;
    for (const Tileset *other = tilesets->sets; other < tilesets->sets + tilesets->count; other++) {
        if (other->first_gid > set->first_gid ||
            (other->first_gid == set->first_gid && other > set)) {
            end = MIN(end, other->first_gid);
        }
    }
    return end - set->first_gid;
}

static TiledTile *add_tile(Tilesets *tilesets, Tileset *set, int32_t id) {
    while (tilesets->tiles.count <= set->first_gid + id) {
        *LIST_ADD(tilesets->tiles) = (TiledTile){0};
    }
    TiledTile *tile = &tilesets->tiles.items[set->first_gid + id];
    tile->tileset = set;
    return tile;
}

static void check_spelling(const cJSON *types, const Tileset *set, const cJSON *tile, int32_t id,
                           Map *map) {
    if (json_get(tile, "properties") != NULL) {
        char place[MAP_NOTE_SIZE] = "";
        text_append(place, sizeof place, "tile %d of tileset \"%.60s\"", id, set->name);
        tiled_check_spelling(map, tiled_find_class(types, tiled_type(tile)), tile, place);
    }
}

bool tilesets_type_is_too_new(const Tilesets *tilesets, const char *type) {
    return tilesets->is_format_1 && (text_equal_ignoring_case(type, mark_name(MARK_SPRING)) ||
                                     text_equal_ignoring_case(type, mark_name(MARK_PORTAL)) ||
                                     text_equal_ignoring_case(type, "landmark"));
}

static bool read_tiles(Tilesets *tilesets, Tileset *set, const cJSON *types, Map *map,
                       Error *error) {
    const int32_t room = gid_count_of(tilesets, set);
    const double count = set->is_collection ? 0 : json_number_or(set->json, "tilecount", 0);
    for (int32_t id = 0; id < room && id < count; id++) {
        add_tile(tilesets, set, id);
    }
    const cJSON *json = NULL;
    cJSON_ArrayForEach (json, json_get(set->json, "tiles")) {
        int32_t id = 0;
        const bool is_own = !text_equal(set->name, "hookline") &&
                            tilesets_type_is_too_new(tilesets, tiled_type(json));
        Placeable placeable = placeable_named(is_own ? "" : tiled_type(json));
        if (!json_int(json, "id", 0, TILED_MAX_GID, &id, error) ||
            (placeable.kind != PLACEABLE_UNKNOWN &&
             !tiled_apply_properties(json, &placeable, map, error))) {
            return false;
        }
        check_spelling(types, set, json, id, map);
        if (id < room) {
            TiledTile *tile = add_tile(tilesets, set, id);
            tile->json = json;
            tile->placeable = placeable;
        }
    }
    return true;
}

static bool check_unique(const Tilesets *tilesets, const Tileset *set, Error *error) {
    for (const Tileset *other = tilesets->sets; other < set; other++) {
        if (other->json == set->json) {
            return FAIL(error, "the map lists it twice");
        }
    }
    return true;
}

bool tilesets_read(Tilesets *tilesets, const cJSON *root, TiledFiles *files, Map *map,
                   Error *error) {
    *LIST_ADD(tilesets->tiles) = (TiledTile){0};
    const cJSON *entry = NULL;
    cJSON_ArrayForEach (entry, json_get(root, "tilesets")) {
        if (tilesets->count == TILED_MAX_TILESETS) {
            return FAIL(error, "more than %d tilesets", TILED_MAX_TILESETS);
        }
        Tileset *set = &tilesets->sets[tilesets->count++];
        if (!open_tileset(set, entry, files, error) || !check_unique(tilesets, set, error)) {
            return FAIL_IN(error, "tileset \"%s\"", set->name);
        }
    }
    for (int32_t i = 0; i < tilesets->count; i++) {
        if (!read_tiles(tilesets, &tilesets->sets[i], files->types, map, error)) {
            return FAIL_IN(error, "tileset \"%s\"", tilesets->sets[i].name);
        }
    }
    return true;
}

void tilesets_release(Tilesets *tilesets) {
    free(tilesets->tiles.items);
}

void tilesets_note(const Tilesets *tilesets, uint32_t gid, const char *why, Map *map) {
    TiledTile *tile = tilesets_find(tilesets, gid);
    if (tile->is_noted) {
        return;
    }
    tile->is_noted = true;
    const int32_t number = (int32_t)(gid & GID_MASK);
    if (tile->tileset == NULL) {
        map_note_unsupported(map, "tile number %d is in no tileset", number);
        return;
    }
    const char *type = tiled_type(tile->json);
    map_note_unsupported(map, "tile %d%s%.40s%s of tileset \"%.60s\" %s",
                         number - tile->tileset->first_gid, type[0] != '\0' ? " (" : "", type,
                         type[0] != '\0' ? ")" : "", tile->tileset->name, why);
}

void tilesets_note_type(const Tilesets *tilesets, uint32_t gid, const char *why,
                        const TiledFiles *files, Map *map) {
    const TiledTile *tile = tilesets_find(tilesets, gid);
    if (!tile->is_noted) {
        char text[MAP_NOTE_SIZE] = "";
        text_append(text, sizeof text, "%s%s", why,
                    tiled_type_hint(files->types, tiled_type(tile->json)).text);
        tilesets_note(tilesets, gid, text, map);
    }
}

static bool find_image(const TiledTile *tile, TiledFiles *files, Map *map, int32_t *image,
                       Error *error) {
    Tileset *set = tile->tileset;
    if (set->is_collection) {
        return tiled_load_image(files, set->file, tile->json, set->tiles, map, image, error);
    }
    const bool done =
        set->has_looked_for_image ||
        tiled_load_image(files, set->file, set->json, set->tiles, map, &set->image, error);
    set->has_looked_for_image = true;
    *image = set->image;
    return done;
}

bool tilesets_prepare_cell(const Tilesets *tilesets, uint32_t gid, TiledFiles *files, Map *map,
                           Error *error) {
    TiledTile *tile = tilesets_find(tilesets, gid);
    const Tileset *set = tile->tileset;
    int32_t image = DESIGN_NONE;
    if (tile->is_prepared) {
        return true;
    }
    tile->is_prepared = true;
    if (set != NULL && !find_image(tile, files, map, &image, error)) {
        return FAIL_IN(error, "tileset \"%s\"", set->name);
    }
    if (image == DESIGN_NONE) {
        if (set == NULL || set->is_collection) {
            tilesets_note(tilesets, gid, "has no image", map);
        }
        return true;
    }
    const int32_t index = set->is_collection ? 0 : (int32_t)(gid & GID_MASK) - set->first_gid;
    if (index >= MIN(design_tile_count(&map->design.images.items[image]), UINT16_MAX)) {
        tilesets_note(tilesets, gid, "lies outside its image", map);
        return true;
    }
    if (json_get(tile->json, "width") != NULL) {
        tilesets_note(tilesets, gid, "is part of an image, but is drawn whole", map);
    }
    tile->cell = (DesignCell){(uint16_t)index, (uint8_t)image, CELL_FILLED};
    return true;
}
