// Finds the maps that can be hosted: the shipped ones, those in the data folder, and an installed
// Teeworlds'. It reads only folders, and no map.
#pragma once

#include "shared/base/error.h"
#include "shared/base/path.h"
#include "shared/map/map.h"

enum { MAP_ID_SIZE = 272, MAP_ORIGIN_SIZE = 32, MAP_LIST_MOST_MAPS = 1024 };

typedef struct {
    char name[MAP_NAME_SIZE];
    char id[MAP_ID_SIZE];         // "quarry" if shipped, "quarry.tmj", or "teeworlds/dm1.map"
    char origin[MAP_ORIGIN_SIZE]; // tells it from other maps of that name
    char source[PATH_SIZE];       // for map_load
    bool shipped;
} FoundMap;

typedef void FoundMapVisitor(const FoundMap *map, void *context);

// The folder may be empty text. An id may come twice, if Teeworlds is installed twice.
void map_search_all(const char *data_folder, FoundMapVisitor *visit, void *context);
void map_search_data_folder(const char *data_folder, FoundMapVisitor *visit, void *context);

// What to give map_load for a map's id. Any other name or path is copied as it is.
void map_source_of_id(const char *id, const char *data_folder, char source[PATH_SIZE]);
