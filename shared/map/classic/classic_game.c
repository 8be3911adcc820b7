#include "shared/map/classic/classic_game.h"

#include "shared/map/classic/classic_marks.h"
#include "shared/map/placeable.h"

#include <string.h>

enum { FIRST_SPOT = 192, SWITCH_NUMBER_AT = 0 };
enum { OLD_LASER = 71, NO_COLLISION, ENDLESS_HOOK, NO_HIT, NO_HOOKING };

static const char *const PLACEABLES[CLASSIC_TILE_NUMBERS] = {
    [1] = "solid",       [2] = "death",       [3] = "unhookable",   [9] = "freeze",
    [192] = "spawn",     [193] = "spawn_red", [194] = "spawn_blue", [195] = "flag_red",
    [196] = "flag_blue", [197] = "armor",     [198] = "health",     [199] = "shotgun",
    [200] = "grenade",   [201] = "ninja",     [202] = "laser",
};

typedef struct {
    Map *map;
    Placeable placeables[CLASSIC_TILE_NUMBERS];
    uint8_t *tiles; // the numbers in the layer that is being read
    ClassicMarks marks;
} Reader;

const ClassicLayer *classic_game_layer(const ClassicLayers *layers, LayerRole role) {
    for (int32_t i = layers->count - 1; i >= 0; i--) {
        if (layers->items[i].role == role) {
            return &layers->items[i];
        }
    }
    return NULL;
}

static void store_numbers(TileRun run, void *context) {
    memset((uint8_t *)context + run.first, run.tile, (size_t)run.count);
}

// The front layer is never solid, and nothing under a wall or a death tile can act.
static void place_tiles(const Reader *reader, LayerRole role) {
    Map *map = reader->map;
    for (int32_t cell = 0; cell < map->width * map->height; cell++) {
        const Placeable *placeable = &reader->placeables[reader->tiles[cell]];
        if (placeable->kind == PLACEABLE_TILE &&
            (role == ROLE_GAME ||
             (!tile_is_wall(placeable->tile) && tile_is_open((Tile)map->tiles[cell])))) {
            map->tiles[cell] = (uint8_t)placeable->tile;
        }
    }
}

static void place_spot(Map *map, Placeable placeable, uint8_t number, int32_t cell) {
    placeable.spot.number = placeable.kind == PLACEABLE_PICKUP ? number : 0;
    Error limit;
    if (!placeable_add_to_map(map, &placeable, cell % map->width * TILE_SIZE + TILE_SIZE / 2,
                              cell / map->width * TILE_SIZE + TILE_SIZE / 2, &limit)) {
        map_note_unsupported(map, "%s", limit.text);
    }
}

// One of these anywhere sets the whole map.
static void apply_setting_tile(MapSettings *settings, uint8_t tile) {
    settings->old_laser |= tile == OLD_LASER;
    settings->endless_hook |= tile == ENDLESS_HOOK;
    settings->no_hit |= tile == NO_HIT;
    if (tile == NO_COLLISION || tile == NO_HOOKING) {
        tune_zone_set(map_settings_edit_zone(settings, 0),
                      tile == NO_COLLISION ? MAP_TUNING_tee_collision : MAP_TUNING_tee_hooking, 0,
                      &(Error){""});
    }
}

static void read_run(TileRun run, void *context) {
    Reader *reader = context;
    const LayerRole role = reader->marks.role;
    const bool is_main = role == ROLE_GAME || role == ROLE_FRONT;
    const Placeable *placeable = &reader->placeables[run.tile];
    const bool is_spot = run.tile >= FIRST_SPOT && placeable->kind != PLACEABLE_UNKNOWN &&
                         (is_main || (role == ROLE_SWITCH && placeable->kind != PLACEABLE_FLAG));
    if (is_main && placeable->kind == PLACEABLE_TILE) {
        return;
    }
    if (is_main) {
        apply_setting_tile(&reader->map->settings, run.tile);
    }
    for (int32_t cell = run.first; cell < run.first + run.count; cell++) {
        if (is_spot) {
            place_spot(reader->map, *placeable, is_main ? 0 : run.bytes[SWITCH_NUMBER_AT], cell);
        }
        classic_marks_add_cell(&reader->marks, run, cell);
    }
}

// Fills `reader->tiles`, and returns whether the layer can be read. DDNet takes it to have the game
// layer's size, and goes on without one that has too few cells.
static bool read_numbers(ClassicFile *file, ClassicLayer *layer, Reader *reader, Error *error) {
    Map *map = reader->map;
    layer->width = map->width;
    layer->height = map->height;
    memset(reader->tiles, 0, (size_t)map->width * (size_t)map->height);
    if (classic_layer_visit(file, layer, store_numbers, reader->tiles, error)) {
        return true;
    }
    if (!classic_layer_has_too_few_cells(file, layer)) {
        map_note_unsupported(map, "the damaged %s layer", classic_role_name(layer->role));
    }
    return false;
}

static bool read_tiles(ClassicFile *file, ClassicLayer layer, Reader *reader, Error *error) {
    if (!read_numbers(file, &layer, reader, error)) {
        return layer.role != ROLE_GAME || classic_layer_fail(&layer, error);
    }
    place_tiles(reader, layer.role);
    return true;
}

static bool read_marks(ClassicFile *file, ClassicLayer layer, Reader *reader, Error *error) {
    reader->marks.role = layer.role;
    return !read_numbers(file, &layer, reader, error) ||
           classic_layer_visit(file, &layer, read_run, reader, error) ||
           classic_layer_fail(&layer, error);
}

// Marks depend on the tiles of both main layers, so those come first.
static bool read_layers(ClassicFile *file, const ClassicLayers *layers, Reader *reader,
                        Error *error) {
    bool done = true;
    for (LayerRole role = ROLE_GAME; done && role <= ROLE_FRONT; role++) {
        const ClassicLayer *layer = classic_game_layer(layers, role);
        done = layer == NULL || read_tiles(file, *layer, reader, error);
    }
    for (LayerRole role = ROLE_GAME; done && role <= ROLE_TUNE; role++) {
        const ClassicLayer *layer = classic_game_layer(layers, role);
        done = layer == NULL || read_marks(file, *layer, reader, error);
    }
    return done;
}

// A spawn under a wall or a death tile moves to a cell beside it. If none is open it is left out,
// unless it is the last: then its cell is cleared.
static void uncover_spawns(Map *map) {
    static const int32_t BESIDE[][2] = {{0, 0}, {-1, 0}, {0, -1}, {1, 0}, {0, 1}};
    Spots *spawns = &map->spawns;
    int32_t kept = 0;
    for (int32_t i = 0; i < spawns->count; i++) {
        Spot spawn = spawns->items[i];
        for (int32_t side = 0; side < COUNT_OF(BESIDE); side++) {
            const int32_t column = spawn.x / TILE_SIZE + BESIDE[side][0];
            const int32_t row = spawn.y / TILE_SIZE + BESIDE[side][1];
            if (map_contains(map, column, row) && tile_is_open(map_tile(map, column, row))) {
                spawn.x += BESIDE[side][0] * TILE_SIZE;
                spawn.y += BESIDE[side][1] * TILE_SIZE;
                spawns->items[kept++] = spawn;
                break;
            }
        }
    }
    if (kept < spawns->count) {
        map_note_unsupported(map, "spawns inside walls or death tiles: %d", spawns->count - kept);
        const Spot *first = &spawns->items[0];
        if (kept == 0) {
            map->tiles[map_cell(map, first->x / TILE_SIZE, first->y / TILE_SIZE)] = TILE_AIR;
        }
        spawns->count = MAX(kept, 1);
    }
}

bool classic_game_read(ClassicFile *file, const ClassicLayers *layers, Map *map, Error *error) {
    uint8_t *tiles = NEW_ARRAY(uint8_t, map->width * map->height);
    Reader reader = {.map = map, .tiles = tiles, .marks = {.map = map, .tiles = tiles}};
    for (int32_t tile = 0; tile < CLASSIC_TILE_NUMBERS; tile++) {
        if (PLACEABLES[tile] != NULL) {
            reader.placeables[tile] = placeable_named(PLACEABLES[tile]);
        }
    }
    const bool done = read_layers(file, layers, &reader, error);
    classic_marks_finish(&reader.marks);
    uncover_spawns(map);
    free(tiles);
    return done;
}
