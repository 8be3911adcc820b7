// Changes of map, mode, mods and settings while the server runs.
#pragma once

#include "server/config/rotation_loader.h"
#include "server/game/game.h"
#include "server/net/server_event.h"

typedef struct {
    RotationLoader *loader;
    ConfigSource source;
    bool source_has_password; // the flags or the config file gave one, when last read

    ServerConfig *config;
    Rotation *rotation;
    const Game *game;
    ServerEventSink events;
} LiveConfig;

// If one of the next five fails, the match is as it was. One that has to load something fails at
// first, with `loader` busy; call it again when the loader is done.

typedef enum { KEEP_EXTRA_MAP, LEAVE_EXTRA_MAP } ExtraMapPolicy;
bool live_config_apply(LiveConfig *live, const ServerConfig *config, ExtraMapPolicy policy,
                       Error *error);

// Reads the source again. `keeps_password` says that it gave none, and the current one stays.
bool live_config_reload(LiveConfig *live, bool *keeps_password, Error *error);

// A mod is one of the library's, with rules. The rotation stays as it is. Without one, a map that
// does not suit the mode changes the mode, and the other way round.
bool live_config_play_map(LiveConfig *live, const char *name_or_path, Error *error);
bool live_config_play_mode(LiveConfig *live, const char *mode_or_mod, Error *error);

typedef enum { MOD_OFF, MOD_ON, MOD_TOGGLE } ModSwitch;
bool live_config_switch_mod(LiveConfig *live, const char *name_or_folder, ModSwitch to,
                            Error *error);

// Whether live_config_play_mode would find that the maps suit that mode or mod. It loads nothing.
bool live_config_check_mode(const LiveConfig *live, const char *name, Ruleset *ruleset,
                            Error *error);

// What is being played, and what live_config_play_map would play on that map.
Ruleset live_config_ruleset(const LiveConfig *live);
Ruleset live_config_ruleset_for_map(const LiveConfig *live, const Map *map);

// Adds mods to the library, or newer versions of its own. If one is being played, the match starts
// again. Fails, and changes nothing, if the config could not be played with them.
bool live_config_put_mods(LiveConfig *live, const ModLibrary *mods, Error *error);

// Exchanges that map with the first of `other`. If it is being played, the match starts again.
void live_config_swap_map(LiveConfig *live, int32_t index, Rotation *other);
