// The maps that can be hosted: the shipped ones, the player's own, and an installed Teeworlds'.
// They are read and pictured on a thread, so the list is there at once and fills in.
#pragma once

#include "base/file.h"
#include "graphics/canvas.h"
#include "prefs/prefs.h"
#include "sim/mode.h"

#define TUTORIAL_MAP "tutorial"

enum { SHELF_MOST_MAPS = 1024, SHELF_MOST_PICTURES = 256 };

typedef struct Shelf Shelf;

typedef enum { MAP_UNREAD, MAP_PLAYABLE, MAP_BROKEN } MapCondition;

typedef struct {
    char name[MAP_NAME_SIZE];
    char id[MAP_ID_SIZE];   // unique: "quarry" if shipped, "quarry.tmj", or "teeworlds/dm1.map"
    char origin[16];        // tells it from other maps of that name; empty if there are none
    char source[PATH_SIZE]; // for map_load
    bool shipped;
    MapCondition condition;
    uint32_t modes;       // a bit for the id of each that it fits, once playable
    uint64_t hash;        // likewise
    SDL_Texture *picture; // 16:9; may be NULL
} ShelvedMap;

static inline bool shelved_map_fits(const ShelvedMap *map, const Mode *mode) {
    return modes_have(map->modes, mode);
}

// The canvas must outlive it. The folder may be empty text.
Shelf *shelf_create(Canvas *canvas, const char *data_folder);
void shelf_destroy(Shelf *shelf); // takes NULL

// Call once a frame, before drawing.
void shelf_prepare(Shelf *shelf);

// How many files there were beyond SHELF_MOST_MAPS.
int32_t shelf_left_out(const Shelf *shelf);

// These are NULL if there is none.
const ShelvedMap *shelf_at(const Shelf *shelf, int32_t index);
// By its id, or else the first of that name.
const ShelvedMap *shelf_find(const Shelf *shelf, const char *name);
// The one of that name with that map_hash, or else as shelf_find.
const ShelvedMap *shelf_find_version(const Shelf *shelf, const char *name, uint64_t hash);
