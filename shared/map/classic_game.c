#include "map/classic_game.h"

#include "base/text.h"
#include "map/piece.h"

#include <stdio.h>

enum { TILE_NUMBERS = 256 };

static const struct {
    uint8_t tile;
    const char *piece;
} PIECES[] = {
    {1, "solid"},       {2, "death"},        {3, "unhookable"}, {9, "freeze"},      {192, "spawn"},
    {193, "spawn_red"}, {194, "spawn_blue"}, {195, "flag_red"}, {196, "flag_blue"}, {197, "armor"},
    {198, "health"},    {199, "shotgun"},    {200, "grenade"},  {201, "ninja"},     {202, "laser"},
};

// What DDNet makes of the other numbers in the game and front layers.
static const struct {
    uint8_t first, last;
    const char *meaning;
} MEANINGS[] = {
    {4, 4, "laser blocker"},
    {5, 6, "hook-through"},
    {11, 11, "unfreeze"},
    {12, 13, "deep freeze"},
    {16, 16, "wall jump"},
    {17, 18, "endless hook"},
    {19, 20, "hitting others"},
    {21, 22, "solo"},
    {32, 32, "jump refill"},
    {33, 33, "race start"},
    {34, 34, "race finish"},
    {35, 59, "time checkpoint"},
    {60, 62, "stopper"},
    {66, 67, "hook-through"},
    {88, 91, "player ability off"},
    {104, 107, "player ability on"},
    {144, 145, "live freeze"},
    {203, 218, "freeze laser"},
    {220, 223, "turret"},
    {224, 225, "freeze bullet"},
    {226, 229, "weapon remover"},
    {233, 238, "dragger"},
    {240, 240, "door"},
};

typedef struct {
    Map *map;
    bool is_front;
    Piece pieces[TILE_NUMBERS];
    int32_t left_out[TILE_NUMBERS];
} Reader;

// The front layer is never solid, and gives way to what the game layer holds.
static bool fits_in_front(const Piece *piece, Tile under) {
    if (piece->kind != PIECE_TILE) {
        return tile_is_open(under);
    }
    return !tile_is_wall(piece->tile) && (tile_is_open(under) || under == piece->tile);
}

static bool place(Reader *reader, Piece *piece, int32_t cell) {
    Map *map = reader->map;
    if (piece->kind == PIECE_UNKNOWN ||
        (reader->is_front && !fits_in_front(piece, map->tiles[cell]))) {
        return false;
    }
    if (piece->kind == PIECE_TILE) {
        map->tiles[cell] = (uint8_t)piece->tile;
        return true;
    }
    Error limit;
    if (!piece_place(map, piece, cell % map->width * TILE_SIZE + TILE_SIZE / 2,
                     cell / map->width * TILE_SIZE + TILE_SIZE / 2, &limit)) {
        piece->kind = PIECE_UNKNOWN; // the map is full of these, so the rest are only counted
    }
    return piece->kind != PIECE_UNKNOWN;
}

static void read_run(TileRun run, void *context) {
    Reader *reader = context;
    for (int32_t cell = run.first; cell < run.first + run.count; cell++) {
        reader->left_out[run.tile] += !place(reader, &reader->pieces[run.tile], cell);
    }
}

static void describe(int32_t tile, char *text, size_t size) {
    snprintf(text, size, "unknown (number %d)", tile);
    for (int32_t i = 0; i < COUNT_OF(PIECES); i++) {
        if (PIECES[i].tile == tile) {
            snprintf(text, size, "covered or surplus %s", PIECES[i].piece);
        }
    }
    for (int32_t i = 0; i < COUNT_OF(MEANINGS); i++) {
        if (tile >= MEANINGS[i].first && tile <= MEANINGS[i].last) {
            snprintf(text, size, "%s", MEANINGS[i].meaning);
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
        describe(tile, meanings[tile], sizeof meanings[tile]);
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

static void count_run(TileRun run, void *count) {
    *(int32_t *)count += run.count;
}

bool classic_game_read(ClassicFile *file, const ClassicLayer *layer, Map *map, Error *error) {
    if (layer->width != map->width || layer->height != map->height) {
        return FAIL(error, "it is %d x %d tiles, but the game layer is %d x %d", layer->width,
                    layer->height, map->width, map->height);
    }
    if (layer->role != ROLE_GAME && layer->role != ROLE_FRONT) {
        int32_t count = 0;
        const bool done = classic_layer_visit(file, layer, count_run, &count, error);
        note(map, layer->role, count, classic_role_name(layer->role));
        return done;
    }
    Reader reader = {.map = map, .is_front = layer->role == ROLE_FRONT};
    for (int32_t i = 0; i < COUNT_OF(PIECES); i++) {
        reader.pieces[PIECES[i].tile] = piece_named(PIECES[i].piece);
    }
    const bool done = classic_layer_visit(file, layer, read_run, &reader, error);
    note_by_meaning(&reader, layer->role);
    return done;
}
