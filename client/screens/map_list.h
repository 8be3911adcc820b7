// The maps that can be hosted: the shipped ones, the player's own, and an installed Teeworlds'.
// They are read, and their thumbnails drawn, on a worker, so the list is there at once and fills
// in.
#pragma once

#include "client/platform/graphics/canvas.h"
#include "client/storage/prefs.h"
#include "shared/base/file.h"
#include "shared/base/path.h"
#include "shared/map/map_search.h"
#include "shared/replay/run/medal.h"
#include "shared/sim/mode.h"

enum { MAP_LIST_MOST_PICTURES = 256 };

typedef struct MapList MapList;

typedef enum { MAP_UNREAD, MAP_PLAYABLE, MAP_BROKEN } MapCondition;

typedef struct {
    char name[MAP_NAME_SIZE];
    char title[MAP_NAME_SIZE]; // see listed_map_title
    char id[MAP_ID_SIZE];      // unique: "quarry" if shipped, "quarry.tmj", or "teeworlds/dm1.map"
    char origin[MAP_ORIGIN_SIZE]; // tells it from other maps of that name; empty if there are none
    char source[PATH_SIZE];       // for map_load
    bool shipped;
    MapCondition condition;
    MapModes modes;  // zero until it is playable
    uint64_t hash;   // likewise
    int32_t players; // how many it suits; 0 for any number
    bool players_estimated;
    Medals medals;                // of its course
    bool has_unusable_author_run; // there is a file, but it gives no medals
    SDL_Texture *picture;         // 16:9; may be NULL
} ListedMap;

// Its map_title, or its name until it has been read.
static inline const char *listed_map_title(const ListedMap *map) {
    return map->title[0] != '\0' ? map->title : map->name;
}

static inline bool listed_map_fits(const ListedMap *map, const Mode *mode) {
    return modes_contain(map->modes, mode);
}

// How many runners its course is made for, by its author's run if it has one; 1 if it has no
// course.
static inline int32_t listed_map_runners(const ListedMap *map) {
    return map->modes.has_course
               ? MAX(medals_exist(&map->medals) ? map->medals.runners : map->players, 1)
               : 1;
}

// A copy that is never MAP_UNREAD, though it may lack its title and picture. If the worker has not
// reached the map, this reads the file, so keep it for a press that cannot wait.
ListedMap listed_map_read_now(const ListedMap *map);

// The canvas must outlive it. The folder may be empty text.
MapList *map_list_create(Canvas *canvas, const char *data_folder);
void map_list_destroy(MapList *maps); // takes NULL

// Looks through the player's maps again, and appends those that are new.
void map_list_add_new(MapList *maps, const char *data_folder);

// Looks again for the author's run of each course that is not shipped. Call it in Events.
void map_list_reread_medals(MapList *maps);

// Call once a frame, in Events: it makes the textures of the pictures that are ready.
void map_list_update(MapList *maps);

// How many files there were beyond MAP_LIST_MOST_MAPS.
int32_t map_list_left_out(const MapList *maps);

// How many have been read so far, and so have their hashes.
int32_t map_list_read_count(const MapList *maps);

// These are NULL if there is none.
const ListedMap *map_list_at(const MapList *maps, int32_t index);
// By its id, or else the first of that name.
const ListedMap *map_list_find(const MapList *maps, const char *name);
const ListedMap *map_list_find_source(const MapList *maps, const char *source);
// The one of that name with that map_hash, or else as map_list_find.
const ListedMap *map_list_find_version(const MapList *maps, const char *name, uint64_t hash);

// The title of the map that map_list_find gives, or else `name`. `maps` may be NULL.
const char *map_list_title(const MapList *maps, const char *name);
