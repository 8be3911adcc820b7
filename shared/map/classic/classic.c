#include "shared/map/classic/classic.h"

#include "shared/map/classic/classic_commands.h"
#include "shared/map/classic/classic_design.h"
#include "shared/map/classic/classic_game.h"
#include "shared/map/map_finalise.h"
#include "shared/map/mark_limits.h"

#include <string.h>

bool classic_has_signature(const uint8_t *data, size_t size) {
    return size >= 4 && (memcmp(data, "DATA", 4) == 0 || memcmp(data, "ATAD", 4) == 0);
}

static Map *create_map(const ClassicLayers *layers, const char *name, Error *error) {
    const ClassicLayer *game = classic_game_layer(layers, ROLE_GAME);
    if (game == NULL) {
        error_set(error, "it has no game layer");
        return NULL;
    }
    if (!map_check_size(game->width, game->height, error)) {
        classic_layer_fail(game, error);
        return NULL;
    }
    return map_create(name, game->width, game->height);
}

static bool read_play(ClassicFile *file, const ClassicLayers *layers, Map *map, Error *error) {
    ClassicCommands *commands = NEW(ClassicCommands);
    map->settings.ddnet_rules = 1;
    classic_commands_read(file, commands, map);
    const bool done = classic_game_read(file, layers, map, error);
    map_finalise(map);
    if (map->machines.all.count > 0) {
        classic_commands_apply_to_machines(commands, map);
        map_finalise(map);
    }
    marks_remove_invalid(map);
    free(commands);
    return done && (map_check_playable(map, error) ||
                    classic_layer_fail(classic_game_layer(layers, ROLE_GAME), error));
}

Map *classic_read(const uint8_t *data, size_t size, const char *name, Error *error) {
    if (!classic_has_signature(data, size)) {
        error_set(error, "not a Teeworlds or DDNet map");
        return NULL;
    }
    ClassicFile file;
    ClassicLayers layers = {0};
    Map *map = NULL;
    if (classic_file_open(&file, data, size, error) && classic_layers_list(&file, &layers, error)) {
        map = create_map(&layers, name, error);
    }
    if (map != NULL && read_play(&file, &layers, map, error)) {
        classic_design_read(&file, &layers, &map->design);
    } else {
        map_destroy(map);
        map = NULL;
    }
    free(layers.items);
    return map;
}
