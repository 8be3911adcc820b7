#include "shared/map/tiled/tiled_write_images.h"

#include "shared/base/log.h"
#include "shared/map/design_pixels.h"
#include "shared/map/image_size.h"
#include "shared/map/tiled/tiled_write_encode.h"

#include <stdio.h>
#include <string.h>

enum {
    SHEET_COLUMNS = 16,
    SHEET_PIXELS = SHEET_COLUMNS * WRITTEN_TILE_PIXELS,
    GRADIENT_PIXELS = 128
};

typedef struct {
    const char *name;
    Bytes png; // taken over
    int32_t columns, rows;
} Sheet;

// Named after the map and numbered, so that a name from the map is never more than a label.
static void name_file(const TiledWriter *writer, const char *label, char path[PATH_SIZE]) {
    const char *dot = strrchr(path_file_name(writer->path), '.');
    const int stem = dot != NULL ? (int)(dot - writer->path) : (int)strlen(writer->path);
    snprintf(path, PATH_SIZE, "%.*s.%d.%s.png", stem, writer->path, writer->files.count,
             design_name_is_plain(label) ? label : "image");
}

static cJSON *write_sheet(TiledWriter *writer, Sheet sheet, uint32_t *first_gid, Error *error) {
    int32_t width = 0;
    int32_t height = 0;
    if (!image_read_size(sheet.png, &width, &height)) {
        error_set(error, "the image \"%s\" is not a PNG file", sheet.name);
        free(sheet.png.data);
        return NULL;
    }
    OutputFile file = {.bytes = sheet.png};
    name_file(writer, sheet.name, file.path);
    *LIST_ADD(writer->files) = file;
    const int32_t tile_width = width / sheet.columns;
    const int32_t tile_height = height / sheet.rows;
    *first_gid = writer->gid_count + 1;
    writer->gid_count += (uint32_t)(sheet.columns * sheet.rows);
    cJSON *tileset = json_append_object(writer->tilesets);
    cJSON_AddNumberToObject(tileset, "firstgid", *first_gid);
    cJSON_AddStringToObject(tileset, "name", sheet.name);
    cJSON_AddStringToObject(tileset, "image", path_file_name(file.path));
    cJSON_AddNumberToObject(tileset, "imagewidth", width);
    cJSON_AddNumberToObject(tileset, "imageheight", height);
    cJSON_AddNumberToObject(tileset, "tilewidth", tile_width);
    cJSON_AddNumberToObject(tileset, "tileheight", tile_height);
    cJSON_AddNumberToObject(tileset, "columns", sheet.columns);
    cJSON_AddNumberToObject(tileset, "tilecount", sheet.columns * sheet.rows);
    if (sheet.columns > 1 && (tile_width != WRITTEN_TILE_PIXELS || tile_height != tile_width)) {
        cJSON_AddStringToObject(tileset, "tilerendersize", "grid");
    }
    return tileset;
}

bool tiled_write_game_tileset(TiledWriter *writer, uint32_t *first_gid, Error *error) {
    static const DesignColour COLOURS[TILE_COUNT] = {[TILE_SOLID] = {150, 105, 60, 255},
                                                     [TILE_UNHOOKABLE] = {130, 145, 165, 255},
                                                     [TILE_DEATH] = {225, 55, 50, 255},
                                                     [TILE_FREEZE] = {90, 205, 240, 255}};
    enum { WIDTH = TILE_COUNT * WRITTEN_TILE_PIXELS };
    DesignColour *pixels = NEW_ARRAY(DesignColour, WIDTH * WRITTEN_TILE_PIXELS);
    for (int32_t i = 0; i < WIDTH * WRITTEN_TILE_PIXELS; i++) {
        pixels[i] = COLOURS[i % WIDTH / WRITTEN_TILE_PIXELS];
    }
    const Sheet sheet = {"game", encode_png(pixels, WIDTH, WRITTEN_TILE_PIXELS), TILE_COUNT, 1};
    free(pixels);
    cJSON *tileset = write_sheet(writer, sheet, first_gid, error);
    if (tileset == NULL) {
        return false;
    }
    cJSON *tiles = cJSON_AddArrayToObject(tileset, "tiles");
    for (Tile tile = TILE_AIR; tile < TILE_COUNT; tile++) {
        cJSON *entry = json_append_object(tiles);
        cJSON_AddNumberToObject(entry, "id", tile);
        cJSON_AddStringToObject(entry, "type", tile_name(tile));
    }
    return true;
}

// Before 1.9, Tiled cannot stretch tiles to the grid, so their sheet is resized instead.
static Bytes encode_sheet(const DesignImage *image, const DesignColour *source) {
    DesignColour *pixels = NEW_ARRAY(DesignColour, SHEET_PIXELS * SHEET_PIXELS);
    for (int32_t i = 0; i < SHEET_PIXELS * SHEET_PIXELS; i++) {
        const int32_t x = i % SHEET_PIXELS * image->width / SHEET_PIXELS;
        const int32_t y = i / SHEET_PIXELS * image->height / SHEET_PIXELS;
        pixels[i] = source[y * image->width + x];
    }
    const Bytes png = encode_png(pixels, SHEET_PIXELS, SHEET_PIXELS);
    free(pixels);
    return png;
}

static bool encode_image(const DesignImage *image, TilesetKind kind, Bytes *png, Error *error) {
    if (!design_image_is_pixels(image)) {
        const size_t size = image->bytes.size;
        if (size == 0) {
            return FAIL(error, "no installed Teeworlds or DDNet has the image \"%s\"", image->name);
        }
        *png = (Bytes){memcpy(NEW_ARRAY(uint8_t, size + 1), image->bytes.data, size), size};
        return true;
    }
    DesignColour *pixels = design_image_pixels(image, error);
    if (pixels == NULL) {
        return false;
    }
    *png = kind == TILESET_WHOLE_IMAGE ? encode_png(pixels, image->width, image->height)
                                       : encode_sheet(image, pixels);
    free(pixels);
    return true;
}

bool tiled_write_image(TiledWriter *writer, int32_t image, TilesetKind kind, uint32_t *first_gid,
                       Error *error) {
    *first_gid = writer->first_gids[image][kind];
    if (*first_gid != 0 || writer->is_missing[image]) {
        return true;
    }
    const DesignImage *source = &writer->map->design.images.items[image];
    const int32_t side = kind == TILESET_WHOLE_IMAGE ? 1 : SHEET_COLUMNS;
    Sheet sheet = {.name = source->name, .columns = side, .rows = side};
    Error reason;
    if (!encode_image(source, kind, &sheet.png, &reason)) {
        log_warning("left out: %s", reason.text);
        writer->is_missing[image] = writer->is_any_missing = true;
        return true;
    }
    const bool done = write_sheet(writer, sheet, first_gid, error) != NULL;
    writer->first_gids[image][kind] = *first_gid;
    return done;
}

static uint8_t mix_channel(uint8_t from, uint8_t to, int32_t step) {
    return (uint8_t)(from + (to - from) * step / (GRADIENT_PIXELS - 1));
}

static DesignColour mix(DesignColour from, DesignColour to, int32_t step) {
    return (DesignColour){
        mix_channel(from.red, to.red, step), mix_channel(from.green, to.green, step),
        mix_channel(from.blue, to.blue, step), mix_channel(from.alpha, to.alpha, step)};
}

bool tiled_write_gradient(TiledWriter *writer, const DesignColour colours[4], uint32_t *gid,
                          Error *error) {
    DesignColour *pixels = NEW_ARRAY(DesignColour, GRADIENT_PIXELS * GRADIENT_PIXELS);
    for (int32_t i = 0; i < GRADIENT_PIXELS * GRADIENT_PIXELS; i++) {
        const int32_t x = i % GRADIENT_PIXELS;
        pixels[i] = mix(mix(colours[0], colours[1], x), mix(colours[2], colours[3], x),
                        i / GRADIENT_PIXELS);
    }
    const Sheet sheet = {"gradient", encode_png(pixels, GRADIENT_PIXELS, GRADIENT_PIXELS), 1, 1};
    free(pixels);
    return write_sheet(writer, sheet, gid, error) != NULL;
}
