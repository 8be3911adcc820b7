#include "shared/map/classic/classic_game.h"

#include "shared/base/text.h"
#include "shared/map/classic/classic_marks.h"
#include "shared/map/placeable.h"

#include <stdio.h>

enum { TILE_NUMBERS = 256 };

static const struct {
    uint8_t tile;
    const char *placeable;
} PLACEABLES[] = {
    {1, "solid"},       {2, "death"},        {3, "unhookable"}, {9, "freeze"},      {192, "spawn"},
    {193, "spawn_red"}, {194, "spawn_blue"}, {195, "flag_red"}, {196, "flag_blue"}, {197, "armor"},
    {198, "health"},    {199, "shotgun"},    {200, "grenade"},  {201, "ninja"},     {202, "laser"},
};

enum { MAIN = 1 << ROLE_GAME | 1 << ROLE_FRONT, TELE = 1 << ROLE_TELE, SWITCH = 1 << ROLE_SWITCH };

// What the unsupported tile numbers mean in DDNet.
static const struct {
    int32_t roles;
    uint8_t first, last;
    const char *meaning;
} UNSUPPORTED_TILES[] = {
    {MAIN, 4, 4, "laser blocker"},
    {MAIN, 5, 5, "stray hook-through"},
    {MAIN, 16, 16, "wall jump"},
    {MAIN, 17, 18, "endless hook"},
    {MAIN | SWITCH, 19, 20, "hitting others"},
    {MAIN, 32, 32, "jump refill"},
    {MAIN, 66, 66, "hook blocker"},
    {MAIN, 67, 67, "one-way hook"},
    {MAIN, 88, 88, "player collision"},
    {MAIN, 89, 89, "unlimited jumps"},
    {MAIN, 90, 90, "jetpack"},
    {MAIN, 91, 91, "hooking others"},
    {MAIN, 104, 104, "player collision"},
    {MAIN, 105, 105, "unlimited jumps"},
    {MAIN, 106, 106, "jetpack"},
    {MAIN, 107, 107, "hooking others"},
    {MAIN | SWITCH, 144, 145, "live freeze"},
    {MAIN, 190, 191, "editor sign"},
    {MAIN | SWITCH, 203, 218, "freeze laser"},
    {MAIN | SWITCH, 220, 223, "turret"},
    {MAIN | SWITCH, 224, 225, "freeze bullet"},
    {MAIN | SWITCH, 226, 229, "weapon remover"},
    {MAIN | SWITCH, 233, 238, "dragger"},
    {TELE, 14, 14, "weapon teleporter"},
    {TELE, 15, 15, "hook teleporter"},
    {SWITCH, 7, 7, "jump count"},
    {SWITCH, 22, 23, "held switch"},
    {SWITCH, 79, 79, "time penalty"},
    {SWITCH, 95, 95, "time bonus"},
    {SWITCH, 197, 202, "switched pickup"},
    {1 << ROLE_TUNE, 1, UINT8_MAX, "tune zone"},
};

typedef struct {
    Map *map;
    LayerRole role;
    ClassicMarks marks;
    Placeable placeables[TILE_NUMBERS];
    int32_t left_out[TILE_NUMBERS];
} Reader;

// The front layer is never solid, and gives way to what the game layer holds.
static bool fits_in_front(const Placeable *placeable, Tile under) {
    if (placeable->kind != PLACEABLE_TILE) {
        return tile_is_open(under);
    }
    return !tile_is_wall(placeable->tile) && (tile_is_open(under) || under == placeable->tile);
}

static bool place(Reader *reader, Placeable *placeable, int32_t cell) {
    Map *map = reader->map;
    if (placeable->kind == PLACEABLE_UNKNOWN ||
        (reader->role != ROLE_GAME && !fits_in_front(placeable, map->tiles[cell]))) {
        return false;
    }
    if (placeable->kind == PLACEABLE_TILE) {
        map->tiles[cell] = (uint8_t)placeable->tile;
        return true;
    }
    Error limit;
    if (!placeable_add_to_map(map, placeable, cell % map->width * TILE_SIZE + TILE_SIZE / 2,
                              cell / map->width * TILE_SIZE + TILE_SIZE / 2, &limit)) {
        placeable->kind =
            PLACEABLE_UNKNOWN; // the map is full of these, so the rest are only counted
    }
    return placeable->kind != PLACEABLE_UNKNOWN;
}

static void read_run(TileRun run, void *context) {
    Reader *reader = context;
    for (int32_t cell = run.first; cell < run.first + run.count; cell++) {
        // A pickup in the switch layer is there whatever its switch says.
        const bool is_supported = place(reader, &reader->placeables[run.tile], cell)
                                      ? reader->role != ROLE_SWITCH || run.bytes[0] == 0
                                      : classic_marks_add_cell(&reader->marks, run, cell);
        reader->left_out[run.tile] += !is_supported;
    }
}

static void describe(LayerRole role, int32_t tile, char *text, size_t size) {
    snprintf(text, size, "unknown (number %d)", tile);
    for (int32_t i = 0; i < COUNT_OF(PLACEABLES); i++) {
        if (PLACEABLES[i].tile == tile && (MAIN >> role & 1) != 0) {
            snprintf(text, size, "covered or surplus %s", PLACEABLES[i].placeable);
        }
    }
    for (int32_t i = 0; i < COUNT_OF(UNSUPPORTED_TILES); i++) {
        if ((UNSUPPORTED_TILES[i].roles >> role & 1) != 0 && tile >= UNSUPPORTED_TILES[i].first &&
            tile <= UNSUPPORTED_TILES[i].last) {
            snprintf(text, size, "%s", UNSUPPORTED_TILES[i].meaning);
        }
    }
}

static void note(Map *map, LayerRole role, int32_t count, const char *what) {
    if (count > 0) {
        map_note_unsupported(map, "%s layer: %d %s %s", classic_role_name(role), count, what,
                             count == 1 ? "tile" : "tiles");
    }
}

// One line for all the numbers that mean the same.
static void note_by_meaning(const Reader *reader, LayerRole role) {
    char meanings[TILE_NUMBERS][DESIGN_NAME_SIZE];
    int32_t counts[TILE_NUMBERS] = {0};
    for (int32_t tile = 0; tile < TILE_NUMBERS; tile++) {
        describe(role, tile, meanings[tile], sizeof meanings[tile]);
        int32_t first = 0;
        while (!text_equal(meanings[first], meanings[tile])) {
            first++;
        }
        counts[first] += reader->left_out[tile];
    }
    for (int32_t tile = 0; tile < TILE_NUMBERS; tile++) {
        note(reader->map, role, counts[tile], meanings[tile]);
    }
}

bool classic_game_read(ClassicFile *file, const ClassicLayer *layer, Map *map, Error *error) {
    if (layer->width != map->width || layer->height != map->height) {
        return FAIL(error, "it is %d x %d tiles, but the game layer is %d x %d", layer->width,
                    layer->height, map->width, map->height);
    }
    const LayerRole role = layer->role;
    Reader reader = {.map = map, .role = role, .marks = {.map = map, .role = role, .error = error}};
    for (int32_t i = 0; i < COUNT_OF(PLACEABLES); i++) {
        const Placeable placeable = placeable_named(PLACEABLES[i].placeable);
        if ((MAIN >> role & 1) != 0 ||
            (role == ROLE_SWITCH && placeable.kind == PLACEABLE_PICKUP)) {
            reader.placeables[PLACEABLES[i].tile] = placeable;
        }
    }
    const bool done = classic_layer_visit(file, layer, read_run, &reader, error);
    note_by_meaning(&reader, role);
    return classic_marks_finish(&reader.marks) && done;
}
