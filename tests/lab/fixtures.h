// Maps and ready-made set-ups for tests. The maps are not shipped ones, so editing a shipped map
// changes no pinned value.
#pragma once

#include "tests/lab/test_network.h"

// 64 x 24 tiles with every kind of tile, spawn, pickup and flag.
Map *fixture_arena_map(void);

// A race to the right, past every kind of mark. Running that way and jumping gets there in the end.
Map *fixture_race_map(void);

// Adds the mark to a box of cells, both corners included, and reindexes the map's marks.
void fixture_add_mark(Map *map, int32_t left, int32_t top, int32_t right, int32_t bottom,
                      Mark mark);

// Random tiles, with valid marks of any kind on any cell, and tunings at their limits.
Map *fixture_random_map(Random *random);

// A closed hall with a flat floor, `width` tiles wide and 20 high, and a spawn at either end.
enum { HALL_STAND = 19 * TILE_SIZE - 15 };
Map *fixture_hall_map(int32_t width);

// Takes NULL or "NAME=VALUE NAME=VALUE...".
Tunings fixture_tunings(const char *tuning);

// A test network with a server on that map. Takes ownership of the map.
TestNetwork *fixture_network(Map *map, const char *mode, int32_t bots, const char *tuning);

// Adds a client, and runs until it is playing.
TestClient *fixture_client(TestNetwork *network, const char *name, LinkQuality quality);

// Puts the client's tee at rest at a position, as a teleporter would.
void fixture_place_tee(TestClient *client, double x, double y);

#define CLEAN_LINK ((LinkQuality){0.002, 0.001, 0})
#define POOR_LINK ((LinkQuality){0.1, 0.02, 0.05})
