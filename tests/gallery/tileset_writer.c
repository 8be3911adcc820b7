#include "tests/gallery/tileset_writer.h"

#include "client/view/map/race_tile_style.h"
#include "client/view/map/race_tiles.h"
#include "client/view/map/terrain_painter.h"
#include "shared/base/file_write.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/map/map_files.h"
#include "shared/map/map_finalise.h"
#include "shared/map/mark_limits.h"
#include "shared/map/tiled/tiled_properties.h"
#include "shared/map/tiled/tiled_values.h"

#include <stdio.h>

// Maps that hold a copy of the tileset rely on its columns.
enum { COLUMNS = 9, SUPERSAMPLING = 3, MAX_TILESET_BYTES = 1 << 20 };

// Versions of the SVG library differ by less than this in a channel.
enum { CHANNEL_TOLERANCE = 48 };

static int32_t id_of(const cJSON *tile) {
    return (int32_t)json_number_or(tile, "id", 0);
}

static bool has_tile(const cJSON *tiles, MarkKind kind) {
    const cJSON *tile = NULL;
    cJSON_ArrayForEach (tile, tiles) {
        if (text_equal(json_text_or(tile, "type", ""), mark_name(kind))) {
            return true;
        }
    }
    return false;
}

static void add_tile(cJSON *tiles, int32_t id, MarkKind kind) {
    cJSON *tile = json_append_object(tiles);
    cJSON_AddNumberToObject(tile, "id", id);
    cJSON_AddStringToObject(tile, "type", mark_name(kind));
    for (MarkField field = 0; field < MARK_FIELD_COUNT; field++) {
        const MarkRange range = mark_range(kind, field);
        if (range.max > 0) {
            tiled_write_value(tile, mark_property(kind, field), range.default_value);
        }
    }
}

// Returns the number of rows.
static int32_t complete_tileset(cJSON *tileset, int32_t first_painted) {
    cJSON *tiles = cJSON_GetObjectItemCaseSensitive(tileset, "tiles");
    int32_t next_id = first_painted;
    const cJSON *tile = NULL;
    cJSON_ArrayForEach (tile, tiles) {
        next_id = MAX(next_id, id_of(tile) + 1);
    }
    for (MarkKind kind = 0; kind < MARK_KIND_COUNT; kind++) {
        if (!has_tile(tiles, kind)) {
            add_tile(tiles, next_id++, kind);
        }
    }
    const int32_t rows = (next_id + COLUMNS - 1) / COLUMNS;
    cJSON_ReplaceItemInObject(tileset, "tilecount", cJSON_CreateNumber(rows * COLUMNS));
    cJSON_ReplaceItemInObject(tileset, "imageheight", cJSON_CreateNumber(rows * TILE_SIZE));
    return rows;
}

// The mark stands alone in the middle of an empty map of 3 x 3 tiles.
static Image paint_mark(TerrainPainter *painter, Map *map, Mark mark) {
    enum { SIDE = SUPERSAMPLING * TILE_SIZE };
    mark.cell = map_cell(map, 1, 1);
    map->tiles[mark.cell] = race_tile_style(mark.kind)->is_on_walls ? TILE_SOLID : TILE_AIR;
    *LIST_ADD(map->marks.all) = mark;
    map_finalise(map);
    painter->map = map;
    const PixelRect area = {SIDE, SIDE, SIDE, SIDE};
    Image large = image_create(SIDE, SIDE);
    race_tiles_paint_fields(painter, 1, 1, area, &large);
    race_tiles_paint_walls(painter, 1, 1, area, &large);
    if (mark_is_machine(mark.kind)) {
        race_tiles_paint_machine(painter, &mark, 1, 1, area, &large);
    }
    const Image image = image_resize(&large, TILE_SIZE, TILE_SIZE);
    image_release(&large);
    return image;
}

static bool paint_tile(TerrainPainter *painter, const cJSON *tile, Image *sheet, Error *error) {
    const int32_t id = id_of(tile);
    Placeable placeable = placeable_named(json_text_or(tile, "type", ""));
    if (placeable.kind != PLACEABLE_MARK) {
        return FAIL(error, "tile %d is no mark, so its picture belongs in assets/tileset.svg", id);
    }
    Map *map = map_create("tile", 3, 3);
    const bool is_valid = tiled_apply_properties(tile, &placeable, map, error);
    if (is_valid) {
        Image image = paint_mark(painter, map, placeable.mark);
        image_blit(sheet, &image, id % COLUMNS * TILE_SIZE, id / COLUMNS * TILE_SIZE, false);
        image_release(&image);
    }
    map_destroy(map);
    return is_valid || FAIL_IN(error, "tile %d", id);
}

static bool paint_tiles(const char *root, const cJSON *tileset, int32_t first_painted, Image *sheet,
                        Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/assets/terrain/glyphs.svg", root);
    ImageSource icons;
    if (!image_source_load(&icons, path, (Vec2){0}, error)) {
        return false;
    }
    TerrainPainter painter = {.scale = SUPERSAMPLING, .marks.is_plain = true};
    painter.materials[MATERIAL_TILE_ICONS] = tile_icons_rasterise(&icons, SUPERSAMPLING);
    image_source_release(&icons);
    bool done = true;
    const cJSON *tile = NULL;
    cJSON_ArrayForEach (tile, json_get(tileset, "tiles")) {
        done = done && (id_of(tile) < first_painted || paint_tile(&painter, tile, sheet, error));
    }
    terrain_painter_release(&painter);
    return done;
}

// Adds the missing tiles to `tileset`, and paints all.
static bool make_sheet(const char *root, cJSON *tileset, Image *sheet, Error *error) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/assets/tileset.svg", root);
    ImageSource source;
    if (!image_source_load(&source, path, (Vec2){0}, error)) {
        return false;
    }
    Image top = image_source_rasterise(&source, 1);
    image_source_release(&source);
    const int32_t first_painted = top.height / TILE_SIZE * COLUMNS;
    const int32_t rows = complete_tileset(tileset, first_painted);
    *sheet = image_crop(&top, (PixelRect){0, 0, COLUMNS * TILE_SIZE, rows * TILE_SIZE});
    image_release(&top);
    return paint_tiles(root, tileset, first_painted, sheet, error);
}

static bool pixels_match(Colour a, Colour b) {
    const Colour grey = colour_rgb(0x808080);
    const Colour left = colour_over(a, grey);
    const Colour right = colour_over(b, grey);
    return abs(left.red - right.red) < CHANNEL_TOLERANCE &&
           abs(left.green - right.green) < CHANNEL_TOLERANCE &&
           abs(left.blue - right.blue) < CHANNEL_TOLERANCE;
}

static bool file_shows(const char *path, const Image *image) {
    ImageSource file;
    Error error;
    bool same = image_source_load(&file, path, (Vec2){0}, &error) &&
                file.bitmap.width == image->width && file.bitmap.height == image->height;
    for (int32_t i = 0; same && i < image->width * image->height; i++) {
        same = pixels_match(file.bitmap.pixels[i], image->pixels[i]);
    }
    image_source_release(&file);
    return same;
}

static bool save_json(const cJSON *json, const char *path, Error *error) {
    char *text = cJSON_Print(json);
    const bool done = file_write(path, text, strlen(text), error);
    free(text);
    return done;
}

bool tileset_update_files(const char *root, TilesetAction action, Error *error) {
    char json_path[PATH_SIZE];
    char image_path[PATH_SIZE];
    snprintf(json_path, sizeof json_path, "%s/maps/" GAME_TILESET_FILE, root);
    snprintf(image_path, sizeof image_path, "%s/maps/" GAME_TILESET_IMAGE, root);
    cJSON *old = json_load(json_path, MAX_TILESET_BYTES, error);
    cJSON *tileset = cJSON_Duplicate(old, true);
    Image sheet = {0};
    bool done = old != NULL && make_sheet(root, tileset, &sheet, error);
    if (done && action == TILESET_REWRITE) {
        done = save_json(tileset, json_path, error) && image_save(&sheet, image_path, error);
    } else if (done && !(cJSON_Compare(old, tileset, true) && file_shows(image_path, &sheet))) {
        done = FAIL(error,
                    "the tileset is out of date: run hookline-gallery --tileset . in the checkout");
    }
    image_release(&sheet);
    cJSON_Delete(tileset);
    cJSON_Delete(old);
    return done;
}
