// The maps that can be hosted: the shipped ones, the player's own, and an installed Teeworlds'.
// They are read and pictured on a thread, so the list is there at once and fills in.
#pragma once

#include "base/file.h"
#include "graphics/canvas.h"
#include "sim/mode.h"

#define TUTORIAL_MAP "tutorial"

typedef struct Shelf Shelf;

typedef enum { MAP_UNREAD, MAP_PLAYABLE, MAP_BROKEN } MapCondition;

typedef struct {
    char name[MAP_NAME_SIZE];
    char source[PATH_SIZE]; // for map_load
    bool shipped;
    MapCondition condition;
    uint32_t modes;       // a bit for the id of each that it fits, once playable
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

// Both are NULL if there is none. No two maps have the same name.
const ShelvedMap *shelf_at(const Shelf *shelf, int32_t index);
const ShelvedMap *shelf_find(const Shelf *shelf, const char *name);
