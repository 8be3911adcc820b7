#include "shared/map/classic/classic.h"

#include "shared/map/classic/classic_design.h"
#include "shared/map/classic/classic_game.h"
#include "shared/map/mark_limits.h"

#include <string.h>

enum { INFO_SETTINGS = 5, SOUNDS_COUNT = 4, MAX_SETTINGS_BYTES = 1 << 20, MAX_SETTINGS_NOTED = 8 };

bool classic_has_signature(const uint8_t *data, size_t size) {
    return size >= 4 && (memcmp(data, "DATA", 4) == 0 || memcmp(data, "ATAD", 4) == 0);
}

// If there are several, Teeworlds and DDNet use the last.
static const ClassicLayer *find_layer(const ClassicLayers *layers, LayerRole role) {
    for (int32_t i = layers->count - 1; i >= 0; i--) {
        if (layers->items[i].role == role) {
            return &layers->items[i];
        }
    }
    return NULL;
}

static Map *create_map(const ClassicLayers *layers, const char *name, Error *error) {
    const ClassicLayer *game = find_layer(layers, ROLE_GAME);
    if (game == NULL) {
        error_set(error, "it has no game layer");
        return NULL;
    }
    if (MIN(game->width, game->height) < 1 || MAX(game->width, game->height) > MAP_MAX_SIDE) {
        error_set(error, "it is %d x %d tiles, but must be from 1 to %d each way", game->width,
                  game->height, MAP_MAX_SIDE);
        classic_layer_fail(game, error);
        return NULL;
    }
    return map_create(name, game->width, game->height);
}

static bool read_game_layers(ClassicFile *file, const ClassicLayers *layers, Map *map,
                             Error *error) {
    for (LayerRole role = ROLE_GAME; role <= ROLE_TUNE; role++) {
        const ClassicLayer *layer = find_layer(layers, role);
        if (layer != NULL && !classic_game_read(file, layer, map, error)) {
            return classic_layer_fail(layer, error);
        }
    }
    marks_finalise(&map->marks);
    marks_remove_invalid(map);
    return map_check_playable(map, error) ||
           classic_layer_fail(find_layer(layers, ROLE_GAME), error);
}

static void note_unread_layers(const ClassicFile *file, const ClassicLayers *layers, Map *map) {
    int32_t counts[ROLE_UNKNOWN + 1] = {0};
    int64_t sources = 0;
    for (int32_t i = 0; i < layers->count; i++) {
        const ClassicLayer *layer = &layers->items[i];
        counts[layer->role]++;
        sources += layer->role == ROLE_SOUNDS ? word_span_get(layer->item, SOUNDS_COUNT, 0) : 0;
    }
    for (LayerRole role = ROLE_GAME; role <= ROLE_TUNE; role++) {
        if (counts[role] > 1) {
            map_note_unsupported(map, "%s layers before the last: %d", classic_role_name(role),
                                 counts[role] - 1);
        }
    }
    if (counts[ROLE_SOUNDS] > 0) {
        map_note_unsupported(map, "sound layers: %d, with %lld sources", counts[ROLE_SOUNDS],
                             (long long)sources);
    }
    if (counts[ROLE_UNKNOWN] > 0) {
        map_note_unsupported(map, "layers of an unknown kind: %d", counts[ROLE_UNKNOWN]);
    }
    if (file->types[ITEM_LAYER].count > layers->count) {
        map_note_unsupported(map, "layers in no group: %d",
                             file->types[ITEM_LAYER].count - layers->count);
    }
}

// DDNet maps may carry commands for their server.
static bool note_settings(ClassicFile *file, Map *map, Error *error) {
    const WordSpan info =
        file->types[ITEM_INFO].count > 0 ? classic_file_item(file, ITEM_INFO, 0) : (WordSpan){0};
    const int32_t block = word_span_get(info, INFO_SETTINGS, -1);
    Bytes commands = {0};
    if (block >= 0 && !classic_file_block(file, block, MAX_SETTINGS_BYTES, &commands, error)) {
        return FAIL_IN(error, "server settings");
    }
    size_t start = 0;
    for (int32_t count = 0; start < commands.size && count <= MAX_SETTINGS_NOTED; count++) {
        const char *command = (const char *)commands.data + start;
        const char *end = memchr(command, '\0', commands.size - start);
        const size_t length = end != NULL ? (size_t)(end - command) : commands.size - start;
        if (count < MAX_SETTINGS_NOTED) {
            map_note_unsupported(map, "server setting: %.*s", (int)length, command);
        } else {
            map_note_unsupported(map, "further server settings");
        }
        start += length + 1;
    }
    free(commands.data);
    return true;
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
    if (map != NULL) {
        // These come first, since the list is limited and a map can hold many kinds of tile.
        note_unread_layers(&file, &layers, map);
        if (!note_settings(&file, map, error) || !read_game_layers(&file, &layers, map, error)) {
            map_destroy(map);
            map = NULL;
        } else {
            classic_design_read(&file, &layers, &map->design);
        }
    }
    free(layers.items);
    return map;
}
