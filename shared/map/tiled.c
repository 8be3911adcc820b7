#include "map/tiled.h"

#include "base/memory.h"
#include "base/text.h"
#include "map/piece.h"

#include <math.h>
#include <string.h>

enum { GID_MASK = 0x0FFFFFFF }; // the bits above say how the tile is flipped

typedef struct {
    uint32_t gid;
    Piece piece;
} NamedTile;

typedef struct {
    Map *map;
    LIST(NamedTile) tiles; // sorted by gid
    int32_t tile_width, tile_height;
} Reader;

// Tiled 1.9 alone calls it "class".
static const char *type_of(const cJSON *item) {
    const char *type = json_text_or(item, "type", "");
    return type[0] != '\0' ? type : json_text_or(item, "class", "");
}

static const cJSON *property_of(const cJSON *item, const char *name) {
    const cJSON *property = NULL;
    cJSON_ArrayForEach (property, json_get(item, "properties")) {
        if (text_equal_ignoring_case(json_text_or(property, "name", ""), name)) {
            return property;
        }
    }
    return NULL;
}

// Applies a "color" property, #RRGGBB or #AARRGGBB.
static bool read_colour(const cJSON *item, Piece *piece, Error *error) {
    const char *text = json_text_or(property_of(item, "color"), "value", "");
    const size_t length = strlen(text);
    if (length == 0) {
        return true;
    }
    if (text[0] != '#' || (length != 7 && length != 9) ||
        strspn(text + 1, "0123456789abcdefABCDEF") != length - 1) {
        return FAIL(error, "the color \"%s\" is not like #RRGGBB", text);
    }
    piece->spot.colour = (uint32_t)strtoul(text + length - 6, NULL, 16);
    return true;
}

static int by_gid(const void *a, const void *b) {
    const uint32_t first = ((const NamedTile *)a)->gid;
    const uint32_t second = ((const NamedTile *)b)->gid;
    return (first > second) - (first < second);
}

static bool read_tileset(Reader *reader, const cJSON *tileset, Error *error) {
    if (json_get(tileset, "source") != NULL) {
        return FAIL(error, "it is a separate file: use Embed Tileset in Tiled");
    }
    int32_t first_gid = 0;
    if (!json_int(tileset, "firstgid", 1, GID_MASK, &first_gid, error)) {
        return false;
    }
    const cJSON *tile = NULL;
    cJSON_ArrayForEach (tile, json_get(tileset, "tiles")) {
        int32_t id = 0;
        Piece piece = piece_named(type_of(tile));
        if (!json_int(tile, "id", 0, GID_MASK, &id, error) || !read_colour(tile, &piece, error)) {
            return false;
        }
        if (piece.kind != PIECE_UNKNOWN) {
            *LIST_ADD(reader->tiles) = (NamedTile){(uint32_t)(first_gid + id), piece};
        }
    }
    return true;
}

static bool read_tilesets(Reader *reader, const cJSON *root, Error *error) {
    LIST_RESERVE(reader->tiles, 1);
    const cJSON *tileset = NULL;
    cJSON_ArrayForEach (tileset, json_get(root, "tilesets")) {
        if (!read_tileset(reader, tileset, error)) {
            return FAIL_IN(error, "tileset \"%s\"",
                           json_text_or(tileset, "name", json_text_or(tileset, "source", "")));
        }
    }
    qsort(reader->tiles.items, (size_t)reader->tiles.count, sizeof(NamedTile), by_gid);
    return true;
}

static bool find_piece(const Reader *reader, const cJSON *gid, Piece *piece, Error *error) {
    const double number = cJSON_GetNumberValue(gid);
    if (!(number >= 0 && number <= UINT32_MAX) || number != floor(number)) {
        return FAIL(error, "not a tile number");
    }
    const NamedTile key = {.gid = (uint32_t)number & GID_MASK};
    if (key.gid == 0) {
        *piece = (Piece){.kind = PIECE_TILE, .tile = TILE_AIR};
        return true;
    }
    const NamedTile *found =
        bsearch(&key, reader->tiles.items, (size_t)reader->tiles.count, sizeof key, by_gid);
    if (found == NULL) {
        return FAIL(error, "tile %u has no type that the game knows", key.gid);
    }
    *piece = found->piece;
    return true;
}

static bool read_game_layer(Reader *reader, const cJSON *layer, Error *error) {
    Map *map = reader->map;
    const cJSON *data = json_get(layer, "data");
    if (!cJSON_IsArray(data)) {
        return FAIL(error, "its tiles are not a plain list: set Tile Layer Format to CSV in Tiled");
    }
    if (cJSON_GetArraySize(data) != map->width * map->height) {
        return FAIL(error, "it has %d tiles, but the map is %d x %d", cJSON_GetArraySize(data),
                    map->width, map->height);
    }
    int32_t index = 0;
    const cJSON *gid = NULL;
    cJSON_ArrayForEach (gid, data) {
        const int32_t column = index % map->width;
        const int32_t row = index++ / map->width;
        Piece piece;
        if (!find_piece(reader, gid, &piece, error) ||
            !piece_place(map, &piece, column * TILE_SIZE + TILE_SIZE / 2,
                         row * TILE_SIZE + TILE_SIZE / 2, error)) {
            return FAIL_IN(error, "column %d, row %d", column, row);
        }
    }
    return true;
}

static int32_t to_world(double pixels, int32_t tile_pixels) {
    const double units = pixels * TILE_SIZE / tile_pixels;
    return (int32_t)floor(CLAMP(units, -1, MAP_MAX_SIDE * TILE_SIZE));
}

// Objects that are neither spawn, pickup nor flag are the map maker's own notes.
static bool read_object(Reader *reader, const cJSON *object, Error *error) {
    const cJSON *gid = json_get(object, "gid");
    Piece piece = piece_named(type_of(object));
    if (piece.kind == PIECE_UNKNOWN && gid != NULL && !find_piece(reader, gid, &piece, error)) {
        return true;
    }
    if (piece.kind == PIECE_UNKNOWN || piece.kind == PIECE_TILE) {
        return true;
    }
    // A tile object's position is its bottom left corner; any other's is its top left.
    const double half_height = json_number_or(object, "height", 0) / 2;
    const double x = json_number_or(object, "x", 0) + json_number_or(object, "width", 0) / 2;
    const double y = json_number_or(object, "y", 0) + (gid != NULL ? -half_height : half_height);
    return read_colour(object, &piece, error) &&
           piece_place(reader->map, &piece, to_world(x, reader->tile_width),
                       to_world(y, reader->tile_height), error);
}

static bool read_objects(Reader *reader, const cJSON *layer, Error *error) {
    const cJSON *object = NULL;
    cJSON_ArrayForEach (object, json_get(layer, "objects")) {
        if (!read_object(reader, object, error)) {
            return FAIL_IN(error, "object %g", json_number_or(object, "id", 0));
        }
    }
    return true;
}

static bool read_layers(Reader *reader, const cJSON *root, Error *error) {
    const cJSON *layers = NULL;
    if (!json_array(root, "layers", &layers, error)) {
        return false;
    }
    int32_t game_layers = 0;
    const cJSON *layer = NULL;
    cJSON_ArrayForEach (layer, layers) {
        const char *name = json_text_or(layer, "name", "");
        const bool is_game = text_equal(json_text_or(layer, "type", ""), "tilelayer") &&
                             text_equal_ignoring_case(name, "game");
        game_layers += is_game;
        if (!(is_game ? read_game_layer : read_objects)(reader, layer, error)) {
            return FAIL_IN(error, "layer \"%s\"", name);
        }
    }
    return game_layers == 1 ||
           FAIL(error, "it needs one tile layer named \"game\", and has %d", game_layers);
}

static bool check_kind(const cJSON *root, Error *error) {
    if (json_get(root, "layers") == NULL) {
        return FAIL(error, "not a Tiled map: it has no \"layers\"");
    }
    const double version = json_number_or(property_of(root, "hookline"), "value", 1);
    if (version > TILED_FORMAT_VERSION) {
        return FAIL(error, "it is in map format %g, and this build reads up to %d: update Hookline",
                    version, TILED_FORMAT_VERSION);
    }
    if (!text_equal(json_text_or(root, "orientation", "orthogonal"), "orthogonal")) {
        return FAIL(error, "the map is %s: set Orientation to Orthogonal in Tiled",
                    json_text_or(root, "orientation", ""));
    }
    return !cJSON_IsTrue(json_get(root, "infinite")) ||
           FAIL(error, "the map is infinite: turn Infinite off in Tiled's map properties");
}

Map *tiled_read(const cJSON *root, const char *name, Error *error) {
    Reader reader = {0};
    int32_t width = 0;
    int32_t height = 0;
    if (!check_kind(root, error) || !json_int(root, "width", 1, MAP_MAX_SIDE, &width, error) ||
        !json_int(root, "height", 1, MAP_MAX_SIDE, &height, error) ||
        !json_int(root, "tilewidth", 1, 4096, &reader.tile_width, error) ||
        !json_int(root, "tileheight", 1, 4096, &reader.tile_height, error)) {
        return NULL;
    }
    reader.map = map_create(name, width, height);
    if (!read_tilesets(&reader, root, error) || !read_layers(&reader, root, error)) {
        map_destroy(reader.map);
        reader.map = NULL;
    }
    free(reader.tiles.items);
    return reader.map;
}
