// The things that a map maker can place, by the names that every map format is translated into.
#pragma once

#include "map/map.h"

typedef enum {
    PIECE_UNKNOWN,
    PIECE_TILE,
    PIECE_SPAWN,
    PIECE_PICKUP,
    PIECE_FLAG,
    PIECE_MARK
} PieceKind;

typedef struct {
    PieceKind kind;
    Tile tile;
    Spot spot; // all but its position
    Mark mark; // all but its cell
} Piece;

// "solid", "spawn_red", "grenade" and so on, in any letter case.
Piece piece_named(const char *name);

// A speed-up or stopper as it points once its tile has these CELL_ flips.
Mark mark_flipped(Mark mark, uint8_t flips);

// Puts a tile or a spot at a point in world units. Fails outside the map and past its limits.
bool piece_place(Map *map, const Piece *piece, int32_t x, int32_t y, Error *error);
