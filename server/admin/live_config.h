// Changes of map, mode and settings while the server runs.
#pragma once

#include "server/config/map_loader.h"
#include "server/net/server_event.h"

typedef struct {
    MapLoader *loader;
    ConfigSource source;
    bool source_has_password; // the flags or the config file gave one, when last read

    ServerConfig *config;
    Rotation *rotation;
    ServerEventSink events;
} LiveConfig;

// If one of the next four fails, nothing has changed. One that has to load a map fails at first,
// with `loader` busy; call it again when the loader is done.

typedef enum { KEEP_EXTRA_MAP, LEAVE_EXTRA_MAP } ExtraMapPolicy;
bool live_config_apply(LiveConfig *live, const ServerConfig *config, ExtraMapPolicy policy,
                       Error *error);

// Reads the source again. `keeps_password` says that it gave none, and the current one stays.
bool live_config_reload(LiveConfig *live, bool *keeps_password, Error *error);

// The rotation stays as it is. Without one, a map that does not suit the mode changes the mode, and
// the other way round.
bool live_config_play_map(LiveConfig *live, const char *name_or_path, Error *error);
bool live_config_play_mode(LiveConfig *live, const Mode *mode, Error *error);

// The id of the mode that live_config_play_map would play it in.
int32_t live_config_mode_for_map(const LiveConfig *live, const Map *map);

// Exchanges that map with the first of `other`. If it is being played, the match starts again.
void live_config_swap_map(LiveConfig *live, int32_t index, Rotation *other);
