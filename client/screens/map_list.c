#include "client/screens/map_list.h"

#include "client/view/map/thumbnail.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/map/map_load.h"
#include "shared/sim/mode.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define CORNER 13.0F // the radius of a picture's, in its pixels

enum { PICTURE_WIDTH = 384, PICTURE_HEIGHT = 216 };

// SDL shares one description of each format among all threads, under a lock of its own that
// ThreadSanitizer cannot see. Holding on to these keeps one thread from freeing what another made.
static const uint32_t DECODED_FORMATS[] = {SDL_PIXELFORMAT_RGBA32, SDL_PIXELFORMAT_RGB24};

typedef struct {
    ListedMap map;
    // The reader's, until it has counted this one as read.
    bool playable;
    uint32_t modes;
    uint64_t hash;
    Image image;
} Slot;

struct MapList {
    Canvas *canvas;
    LIST(Slot) slots; // fixed before the reader starts
    int32_t left_out;
    Thread *reader;
    SDL_PixelFormat *formats[COUNT_OF(DECODED_FORMATS)];
    atomic_int read;
    atomic_bool stopping;
    int32_t shown; // how many have their textures
    uint32_t generation;
};

typedef enum { FROM_SHIPPED, FROM_PLAYER, FROM_TEEWORLDS } Source;

typedef struct {
    MapList *maps;
    const char *folder;
    Source source;
} Search;

static const ListedMap *find_id(const MapList *maps, const char *id) {
    for (int32_t i = 0; i < maps->slots.count; i++) {
        if (text_equal(maps->slots.items[i].map.id, id)) {
            return &maps->slots.items[i].map;
        }
    }
    return NULL;
}

static void consider(const char *file, void *context) {
    const Search *search = context;
    MapList *maps = search->maps;
    if (!path_has_extension(file, ".tmj") && !path_has_extension(file, ".map")) {
        return;
    }
    if (maps->slots.count == MAP_LIST_MOST_MAPS) {
        maps->left_out++;
        return;
    }
    const char *dot = strrchr(file, '.');
    // A name is enough to load a map only if its file is spelt as the shipped ones are.
    Slot slot = {.map.shipped = search->source == FROM_SHIPPED && text_equal(dot, ".tmj")};
    ListedMap *map = &slot.map;
    text_copy(map->name, MIN((size_t)(dot - file) + 1, sizeof map->name), file);
    if (map->shipped) {
        text_copy(map->source, sizeof map->source, map->name);
        text_copy(map->id, sizeof map->id, map->name);
        text_copy(map->origin, sizeof map->origin, "shipped");
    } else if (search->source == FROM_TEEWORLDS) {
        snprintf(map->source, sizeof map->source, "%s/%s", search->folder, file);
        snprintf(map->id, sizeof map->id, "teeworlds/%s", file);
        text_copy(map->origin, sizeof map->origin, "Teeworlds");
    } else {
        snprintf(map->source, sizeof map->source, "%s/%s", search->folder, file);
        text_copy(map->id, sizeof map->id, file);
        snprintf(map->origin, sizeof map->origin, "your %s", dot);
    }
    const bool repeats = search->source == FROM_TEEWORLDS && find_id(maps, map->id) != NULL;
    if (!repeats && !text_equal(map->id, TUTORIAL_MAP)) {
        *LIST_ADD(maps->slots) = slot;
    }
}

static void search_folder(MapList *maps, const char *folder, Source source) {
    char path[PATH_SIZE];
    Error error;
    if (path_match_case(folder, path, &error)) {
        folder_visit(path, consider, &(Search){maps, path, source});
    } else {
        log_alert("some maps are not listed: %s", error.text);
    }
}

static void drop_needless_origins(MapList *maps) {
    Slot *end = maps->slots.items + maps->slots.count;
    for (Slot *slot = maps->slots.items; slot < end; slot++) {
        int32_t of_that_name = 0;
        for (const Slot *other = maps->slots.items; other < end; other++) {
            of_that_name += text_equal(slot->map.name, other->map.name);
        }
        if (of_that_name == 1) {
            slot->map.origin[0] = '\0';
        }
    }
}

static void round_corners(Image *image) {
    const Vec2 middle = {(float)image->width / 2, (float)image->height / 2};
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const Vec2 beyond = {fmaxf(fabsf((float)x + 0.5F - middle.x) - middle.x + CORNER, 0),
                                 fmaxf(fabsf((float)y + 0.5F - middle.y) - middle.y + CORNER, 0)};
            Colour *pixel = image_at(image, x, y);
            *pixel = colour_fade(*pixel, CORNER + 0.5F - vec2_length(beyond));
        }
    }
}

static void read_maps(void *context) {
    MapList *maps = context;
    for (; maps->read < maps->slots.count && !maps->stopping; maps->read++) {
        Slot *slot = &maps->slots.items[maps->read];
        Error error;
        Map *map = map_load(slot->map.source, &error);
        slot->playable = map != NULL;
        slot->modes = map != NULL ? modes_for_map(map) : 0;
        slot->hash = map != NULL ? map_hash(map) : 0;
        if (map == NULL ||
            (maps->read < MAP_LIST_MOST_PICTURES &&
             !thumbnail_render(map, PICTURE_WIDTH, PICTURE_HEIGHT, &slot->image, &error))) {
            log_warning("%s", error.text);
        }
        round_corners(&slot->image);
        map_destroy(map);
    }
}

MapList *map_list_create(Canvas *canvas, const char *data_folder) {
    static const char *const INSTALLED[] = {"/usr/share/games/teeworlds/data/maps",
                                            "/usr/share/teeworlds/data/maps",
                                            "/usr/local/share/teeworlds/data/maps"};
    MapList *maps = NEW(MapList);
    maps->canvas = canvas;
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    search_folder(maps, folder, FROM_SHIPPED);
    if (data_folder[0] != '\0') {
        snprintf(folder, sizeof folder, "%s/maps", data_folder);
        search_folder(maps, folder, FROM_PLAYER);
    }
    for (int32_t i = 0; i < COUNT_OF(INSTALLED); i++) {
        search_folder(maps, INSTALLED[i], FROM_TEEWORLDS);
    }
    drop_needless_origins(maps);
    for (int32_t i = 0; i < COUNT_OF(DECODED_FORMATS); i++) {
        maps->formats[i] = SDL_AllocFormat(DECODED_FORMATS[i]);
    }
    maps->reader = thread_start("shelf", read_maps, maps);
    return maps;
}

static void drop_textures(MapList *maps) {
    for (; maps->shown > 0; maps->shown--) {
        ListedMap *map = &maps->slots.items[maps->shown - 1].map;
        if (map->picture != NULL) {
            canvas_destroy_texture(maps->canvas, map->picture);
        }
        map->picture = NULL;
    }
}

void map_list_destroy(MapList *maps) {
    if (maps == NULL) {
        return;
    }
    maps->stopping = true;
    thread_join(maps->reader);
    for (int32_t i = 0; i < COUNT_OF(DECODED_FORMATS); i++) {
        SDL_FreeFormat(maps->formats[i]);
    }
    drop_textures(maps);
    for (int32_t i = 0; i < maps->slots.count; i++) {
        image_release(&maps->slots.items[i].image);
    }
    free(maps->slots.items);
    free(maps);
}

void map_list_prepare(MapList *maps) {
    if (maps->generation != canvas_generation(maps->canvas)) {
        maps->generation = canvas_generation(maps->canvas);
        drop_textures(maps);
    }
    for (; maps->shown < maps->read; maps->shown++) {
        Slot *slot = &maps->slots.items[maps->shown];
        slot->map.condition = slot->playable ? MAP_PLAYABLE : MAP_BROKEN;
        slot->map.modes = slot->modes;
        slot->map.hash = slot->hash;
        if (slot->image.pixels != NULL) {
            slot->map.picture = canvas_create_texture(maps->canvas, &slot->image, true);
        }
    }
}

int32_t map_list_left_out(const MapList *maps) {
    return maps->left_out;
}

const ListedMap *map_list_at(const MapList *maps, int32_t index) {
    return index < maps->slots.count ? &maps->slots.items[index].map : NULL;
}

const ListedMap *map_list_find(const MapList *maps, const char *name) {
    const ListedMap *found = find_id(maps, name);
    for (int32_t i = 0; found == NULL && i < maps->slots.count; i++) {
        const ListedMap *map = &maps->slots.items[i].map;
        found = text_equal(map->name, name) ? map : NULL;
    }
    return found;
}

const ListedMap *map_list_find_version(const MapList *maps, const char *name, uint64_t hash) {
    for (int32_t i = 0; i < maps->slots.count; i++) {
        const ListedMap *map = &maps->slots.items[i].map;
        if (map->hash == hash && text_equal(map->name, name)) {
            return map;
        }
    }
    return map_list_find(maps, name);
}
