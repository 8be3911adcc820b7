#include "shared/map/tiled/tiled_write.h"

#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/classic/classic.h"
#include "shared/map/classic/classic_art.h"
#include "shared/map/tiled/tiled.h"
#include "shared/map/tiled/tiled_settings.h"
#include "shared/map/tiled/tiled_write_encode.h"
#include "shared/map/tiled/tiled_write_images.h"
#include "shared/map/tiled/tiled_write_marks.h"
#include "shared/map/tiled/tiled_write_quads.h"
#include "shared/map/tiled/tiled_writer.h"

#include <stdio.h>
#include <string.h>

#define GAME_LAYER "game"
#define SPOTS_LAYER "spawns, flags and pickups"
#define MARKS_LAYER "race marks"

static cJSON *write_gids(TiledWriter *writer, const DesignLayer *style, const uint32_t *gids,
                         int32_t width, int32_t height) {
    cJSON *layer = tiled_write_layer(writer, "tilelayer", style);
    char *data = encode_gids(gids, width * height);
    cJSON_AddNumberToObject(layer, "width", width);
    cJSON_AddNumberToObject(layer, "height", height);
    cJSON_AddStringToObject(layer, "encoding", "base64");
    cJSON_AddStringToObject(layer, "compression", "zlib");
    cJSON_AddStringToObject(layer, "data", data);
    free(data);
    return layer;
}

static uint32_t flips_of(DesignCell cell) {
    return ((cell.flags & CELL_FLIP_X) != 0 ? WRITTEN_FLIP_X : 0) |
           ((cell.flags & CELL_FLIP_Y) != 0 ? WRITTEN_FLIP_Y : 0) |
           ((cell.flags & CELL_SWAP_XY) != 0 ? WRITTEN_SWAP_XY : 0);
}

static bool write_tiles(TiledWriter *writer, const DesignLayer *layer, Error *error) {
    const DesignTiles *tiles = &layer->tiles;
    uint32_t *gids = NEW_ARRAY(uint32_t, tiles->width * tiles->height);
    bool done = true;
    for (int32_t i = 0, run = -1; done && i < tiles->width * tiles->height; i++) {
        const DesignCell cell = cell_runs_next(&tiles->cells, &run, i);
        uint32_t first = 0;
        done = (cell.flags & CELL_FILLED) == 0 ||
               tiled_write_image(writer, cell.image, TILESET_GRID, &first, error);
        gids[i] = first != 0 ? (first + cell.index) | flips_of(cell) : 0;
    }
    DesignLayer style = *layer;
    style.tint = tiled_write_tint(&writer->map->design, layer->tint, layer->tint_envelope);
    cJSON *json = write_gids(writer, &style, gids, tiles->width, tiles->height);
    tiled_write_property(json, "repeat_edges", "bool", cJSON_CreateBool(tiles->repeats_edges));
    free(gids);
    return done;
}

static bool write_design(TiledWriter *writer, bool in_front, Error *error) {
    const Design *design = &writer->map->design;
    for (int32_t i = 0; i < design->layers.count; i++) {
        DesignLayer layer = design->layers.items[i];
        // The name that Tiled shows must never be taken for the game layer's.
        text_copy(layer.name, sizeof layer.name, "");
        text_append(layer.name, sizeof layer.name, "%d %s", i + 1, design->layers.items[i].name);
        if (layer.in_front == in_front &&
            !(layer.kind == LAYER_TILES ? write_tiles : tiled_write_quads)(writer, &layer, error)) {
            return false;
        }
    }
    return true;
}

// `kind` is "spawn" or "flag", or NULL for pickups.
static void write_spots(TiledWriter *writer, cJSON *objects, const Spots *spots, const char *kind) {
    for (int32_t i = 0; i < spots->count; i++) {
        const Spot *spot = &spots->items[i];
        char type[DESIGN_NAME_SIZE];
        text_copy(type, sizeof type, kind != NULL ? kind : pickup_name(spot));
        if (spot->team != TEAM_NONE) {
            text_append(type, sizeof type, "_%s", team_name(spot->team));
        }
        const DesignBox box = {(float)spot->x - TILE_SIZE / 2.0F, (float)spot->y - TILE_SIZE / 2.0F,
                               TILE_SIZE, TILE_SIZE};
        cJSON *object = tiled_write_object(writer, objects, box, 0);
        cJSON_AddStringToObject(object, "type", type);
        cJSON_AddStringToObject(object, "name", type);
        if (spot->number != 0) {
            tiled_write_property(object, "number", "int", cJSON_CreateNumber(spot->number));
        }
    }
}

static void write_game_layers(TiledWriter *writer, uint32_t first_gid) {
    const Map *map = writer->map;
    uint32_t *gids = NEW_ARRAY(uint32_t, map->width * map->height);
    for (int32_t i = 0; i < map->width * map->height; i++) {
        gids[i] = map->tiles[i] != TILE_AIR ? first_gid + map->tiles[i] : 0;
    }
    DesignLayer style = design_layer(LAYER_TILES, GAME_LAYER);
    style.tint.alpha /= 2;
    write_gids(writer, &style, gids, map->width, map->height);
    free(gids);

    style = design_layer(LAYER_QUADS, SPOTS_LAYER);
    cJSON *objects =
        cJSON_AddArrayToObject(tiled_write_layer(writer, "objectgroup", &style), "objects");
    write_spots(writer, objects, &map->spawns, "spawn");
    write_spots(writer, objects, &map->flags, "flag");
    write_spots(writer, objects, &map->pickups, NULL);
}

static void hide_design(cJSON *layers) {
    cJSON *layer = NULL;
    cJSON_ArrayForEach (layer, layers) {
        const char *name = json_text_or(layer, "name", "");
        if (!text_equal(name, GAME_LAYER) && !text_equal(name, SPOTS_LAYER) &&
            !text_equal(name, MARKS_LAYER)) {
            cJSON_ReplaceItemInObjectCaseSensitive(layer, "visible", cJSON_CreateFalse());
        }
    }
}

static void write_header(const TiledWriter *writer, cJSON *root) {
    cJSON_AddStringToObject(root, "type", "map");
    cJSON_AddStringToObject(root, "version", "1.8");
    cJSON_AddStringToObject(root, "orientation", "orthogonal");
    cJSON_AddStringToObject(root, "renderorder", "right-down");
    cJSON_AddBoolToObject(root, "infinite", false);
    cJSON_AddNumberToObject(root, "width", writer->map->width);
    cJSON_AddNumberToObject(root, "height", writer->map->height);
    cJSON_AddNumberToObject(root, "tilewidth", WRITTEN_TILE_PIXELS);
    cJSON_AddNumberToObject(root, "tileheight", WRITTEN_TILE_PIXELS);
    cJSON_AddNumberToObject(root, "nextlayerid", writer->layer_count + 1);
    cJSON_AddNumberToObject(root, "nextobjectid", writer->object_count + 1);
    tiled_write_property(root, "hookline", "int", cJSON_CreateNumber(TILED_FORMAT_VERSION));
    tiled_write_settings(root, &writer->map->settings);
    if (writer->is_any_missing) {
        hide_design(writer->layers);
    } else if (!writer->map->design.uses_theme) {
        tiled_write_property(root, "theme", "string", cJSON_CreateString("none"));
    }
}

static void log_left_out(const TiledWriter *writer) {
    const Map *map = writer->map;
    for (int32_t i = 0; i < map->unsupported.count; i++) {
        log_warning("left out: %s", map->unsupported.items[i].text);
    }
    int32_t clips = 0;
    for (int32_t i = 0; i < map->design.layers.count; i++) {
        clips += map->design.layers.items[i].is_clipped;
    }
    if (clips > 0) {
        log_warning("left out: the clips of %d layers", clips);
    }
    if (map->design.envelopes.count > 0) {
        log_warning("left out: %d envelopes; what they animate stands still",
                    map->design.envelopes.count);
    }
    if (writer->quads_left_out > 0) {
        log_warning("left out: %d quads that Tiled's objects cannot show", writer->quads_left_out);
    }
    if (writer->files.items[writer->files.count - 1].bytes.size > MAP_MAX_FILE_BYTES) {
        log_warning("the map is over %d MB, so Hookline opens it only once you have removed layers "
                    "in Tiled",
                    MAP_MAX_FILE_BYTES >> 20);
    }
    if (writer->is_any_missing) {
        log_warning("images are missing, so the design layers are hidden and a theme is used");
    }
}

static bool add_map_file(TiledWriter *writer, const cJSON *root, Error *error) {
    char *text = cJSON_PrintUnformatted(root);
    if (text == NULL) {
        return FAIL(error, "out of memory");
    }
    OutputFile *file = LIST_ADD(writer->files);
    snprintf(file->path, sizeof file->path, "%s", writer->path);
    file->bytes.size = strlen(text) + 1;
    file->bytes.data = NEW_ARRAY(uint8_t, file->bytes.size + 1);
    snprintf((char *)file->bytes.data, file->bytes.size + 1, "%s\n", text);
    cJSON_free(text);
    return true;
}

static bool check_output(const char *path, ExistingFiles existing, Error *error) {
    if (existing == EXISTING_REFUSED && file_exists(path)) {
        return FAIL(error, "%s exists: choose another name, or add --force to replace it", path);
    }
    return file_check_writable(path, error);
}

// After a failure it removes those that it made, so that another try is not refused for them.
static bool create_files(const OutputFiles *files, Error *error) {
    for (int32_t i = 0; i < files->count; i++) {
        const OutputFile *file = &files->items[i];
        if (!file_write_new(file->path, file->bytes.data, file->bytes.size, FILE_SHARED, error)) {
            for (int32_t made = 0; made < i; made++) {
                file_remove(files->items[made].path, &(Error){""});
            }
            return false;
        }
    }
    return true;
}

static bool save_files(const OutputFiles *files, ExistingFiles existing, Error *error) {
    bool done = true;
    for (int32_t i = 0; done && i < files->count; i++) {
        done = check_output(files->items[i].path, existing, error);
    }
    if (existing == EXISTING_REFUSED) {
        return done && create_files(files, error);
    }
    for (int32_t i = 0; done && i < files->count; i++) {
        const OutputFile *file = &files->items[i];
        done = file_write(file->path, file->bytes.data, file->bytes.size, error);
    }
    return done;
}

bool tiled_write(const Map *map, const char *path, ExistingFiles existing, Error *error) {
    cJSON *root = cJSON_CreateObject();
    TiledWriter writer = {.map = map,
                          .path = path,
                          .tilesets = cJSON_AddArrayToObject(root, "tilesets"),
                          .layers = cJSON_AddArrayToObject(root, "layers")};
    uint32_t game_gid = 0;
    bool done =
        tiled_write_game_tileset(&writer, &game_gid, error) && write_design(&writer, false, error);
    if (done) {
        write_game_layers(&writer, game_gid);
        done = tiled_write_marks(&writer, MARKS_LAYER, error) && write_design(&writer, true, error);
    }
    if (done) {
        write_header(&writer, root);
        done = add_map_file(&writer, root, error) && save_files(&writer.files, existing, error);
    }
    if (done) {
        log_left_out(&writer);
    }
    for (int32_t i = 0; i < writer.files.count; i++) {
        free(writer.files.items[i].bytes.data);
    }
    free(writer.files.items);
    cJSON_Delete(root);
    return done;
}

static bool is_classic_file(const char *path) {
    Bytes bytes = {0};
    Error ignored;
    const bool is_classic = file_read(path, CLASSIC_MAX_FILE_BYTES, &bytes, &ignored) &&
                            classic_has_signature(bytes.data, bytes.size);
    free(bytes.data);
    return is_classic;
}

bool tiled_write_from_classic(const char *classic_path, const char *tiled_path,
                              ExistingFiles existing, Error *error) {
    if (is_classic_file(tiled_path)) {
        return FAIL(error, "%s is a classic map, and is not overwritten", tiled_path);
    }
    Bytes bytes;
    char source[PATH_SIZE];
    if (!check_output(tiled_path, existing, error) ||
        !path_match_case(classic_path, source, error) ||
        !file_read(source, CLASSIC_MAX_FILE_BYTES, &bytes, error)) {
        return false;
    }
    Map *map = classic_read(bytes.data, bytes.size, path_file_name(source), error);
    free(bytes.data);
    if (map != NULL) {
        classic_art_embed(&map->design, source, (FileVisitor){0});
    }
    const bool done =
        map != NULL ? tiled_write(map, tiled_path, existing, error) : FAIL_IN(error, "%s", source);
    map_destroy(map);
    return done;
}
