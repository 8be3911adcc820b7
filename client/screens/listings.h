// The maps, mods, demos, runs and LAN servers that pages list. They are read in Events, and pages
// see them const.
#pragma once

#include "client/screens/app_action.h"
#include "client/screens/lan_browser.h"
#include "client/screens/map_list.h"
#include "client/screens/mod_list.h"
#include "client/screens/online_info.h"
#include "client/screens/race_map_list.h"
#include "client/storage/file_browser.h"

// Fill in the first three, which are borrowed, and zero the rest.
typedef struct {
    Canvas *canvas;
    const char *data_folder; // may be empty text
    RunLibrary *runs;

    MapList *maps; // NULL until listings_maps
    ModList mods;
    DemoList demos;
    RaceMapList race_maps;
    FileBrowser file_browser;
    LanBrowser lan;
    bool wants_lan;    // set it in each frame's Events for as long as the LAN is to be searched
    OnlineInfo online; // the app sets it in each frame's Events
} Listings;

void listings_release(Listings *lists);

// The first call starts to read them.
const MapList *listings_maps(Listings *lists);

// Call at the end of Events.
void listings_update(Listings *lists, const KnownPlayers *friends, Toasts *toasts);

// Does nothing for an action that changes no stored file.
bool listings_apply(Listings *lists, const AppAction *action, GhostPrefs *ghosts, Error *error);

// Makes a stored run a ghost, unless its map has all that it can.
bool listings_choose_ghost(Listings *lists, uint64_t map_hash, RunId id, GhostPrefs *ghosts);

// On all those versions of a map.
int32_t runs_count_ghosts(const RunLibrary *runs, const RunMaps *versions);
