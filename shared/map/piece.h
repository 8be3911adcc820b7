// The things that a map maker can place, by the names that every map format is translated into.
#pragma once

#include "map/map.h"

typedef enum { PIECE_UNKNOWN, PIECE_TILE, PIECE_SPAWN, PIECE_PICKUP, PIECE_FLAG } PieceKind;

typedef struct {
    PieceKind kind;
    Tile tile;
    Spot spot; // all but its position
} Piece;

// "solid", "spawn_red", "grenade" and so on, in any letter case.
Piece piece_named(const char *name);

// Puts a known piece at a point in world units. Fails outside the map and past its limits.
bool piece_place(Map *map, const Piece *piece, int32_t x, int32_t y, Error *error);
