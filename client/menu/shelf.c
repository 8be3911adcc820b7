#include "menu/shelf.h"

#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "map/load.h"
#include "scenery/thumbnail.h"
#include "sim/mode.h"

#include <stdatomic.h>
#include <stdio.h>
#include <string.h>

#define CORNER 13.0F // the radius of a picture's, in its pixels

enum { PICTURE_WIDTH = 384, PICTURE_HEIGHT = 216 };

// SDL shares one description of each format among all threads, under a lock of its own that
// ThreadSanitizer cannot see. Holding on to these keeps one thread from freeing what another made.
static const uint32_t DECODED_FORMATS[] = {SDL_PIXELFORMAT_RGBA32, SDL_PIXELFORMAT_RGB24};

typedef struct {
    ShelvedMap map;
    // The reader's, until it has counted this one as read.
    bool playable;
    uint32_t modes;
    uint64_t hash;
    Image image;
} Slot;

struct Shelf {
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
    Shelf *shelf;
    const char *folder;
    Source source;
} Search;

static const ShelvedMap *find_id(const Shelf *shelf, const char *id) {
    for (int32_t i = 0; i < shelf->slots.count; i++) {
        if (text_equal(shelf->slots.items[i].map.id, id)) {
            return &shelf->slots.items[i].map;
        }
    }
    return NULL;
}

static void consider(const char *file, void *context) {
    const Search *search = context;
    Shelf *shelf = search->shelf;
    if (!path_has_extension(file, ".tmj") && !path_has_extension(file, ".map")) {
        return;
    }
    if (shelf->slots.count == SHELF_MOST_MAPS) {
        shelf->left_out++;
        return;
    }
    const char *dot = strrchr(file, '.');
    // A name is enough to load a map only if its file is spelt as the shipped ones are.
    Slot slot = {.map.shipped = search->source == FROM_SHIPPED && text_equal(dot, ".tmj")};
    ShelvedMap *map = &slot.map;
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
    const bool repeats = search->source == FROM_TEEWORLDS && find_id(shelf, map->id) != NULL;
    if (!repeats && !text_equal(map->id, TUTORIAL_MAP)) {
        *LIST_ADD(shelf->slots) = slot;
    }
}

static void search_folder(Shelf *shelf, const char *folder, Source source) {
    char path[PATH_SIZE];
    Error error;
    if (path_match_case(folder, path, &error)) {
        folder_visit(path, consider, &(Search){shelf, path, source});
    } else {
        log_alert("some maps are not listed: %s", error.text);
    }
}

static void drop_needless_origins(Shelf *shelf) {
    Slot *end = shelf->slots.items + shelf->slots.count;
    for (Slot *slot = shelf->slots.items; slot < end; slot++) {
        int32_t of_that_name = 0;
        for (const Slot *other = shelf->slots.items; other < end; other++) {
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
    Shelf *shelf = context;
    for (; shelf->read < shelf->slots.count && !shelf->stopping; shelf->read++) {
        Slot *slot = &shelf->slots.items[shelf->read];
        Error error;
        Map *map = map_load(slot->map.source, &error);
        slot->playable = map != NULL;
        slot->modes = map != NULL ? modes_fitting(map) : 0;
        slot->hash = map != NULL ? map_hash(map) : 0;
        if (map == NULL ||
            (shelf->read < SHELF_MOST_PICTURES &&
             !thumbnail_render(map, PICTURE_WIDTH, PICTURE_HEIGHT, &slot->image, &error))) {
            log_warning("%s", error.text);
        }
        round_corners(&slot->image);
        map_destroy(map);
    }
}

Shelf *shelf_create(Canvas *canvas, const char *data_folder) {
    static const char *const INSTALLED[] = {"/usr/share/games/teeworlds/data/maps",
                                            "/usr/share/teeworlds/data/maps",
                                            "/usr/local/share/teeworlds/data/maps"};
    Shelf *shelf = NEW(Shelf);
    shelf->canvas = canvas;
    char folder[PATH_SIZE];
    path_of_shipped(folder, "maps");
    search_folder(shelf, folder, FROM_SHIPPED);
    if (data_folder[0] != '\0') {
        snprintf(folder, sizeof folder, "%s/maps", data_folder);
        search_folder(shelf, folder, FROM_PLAYER);
    }
    for (int32_t i = 0; i < COUNT_OF(INSTALLED); i++) {
        search_folder(shelf, INSTALLED[i], FROM_TEEWORLDS);
    }
    drop_needless_origins(shelf);
    for (int32_t i = 0; i < COUNT_OF(DECODED_FORMATS); i++) {
        shelf->formats[i] = SDL_AllocFormat(DECODED_FORMATS[i]);
    }
    shelf->reader = thread_start("shelf", read_maps, shelf);
    return shelf;
}

static void drop_textures(Shelf *shelf) {
    for (; shelf->shown > 0; shelf->shown--) {
        ShelvedMap *map = &shelf->slots.items[shelf->shown - 1].map;
        if (map->picture != NULL) {
            canvas_destroy_texture(shelf->canvas, map->picture);
        }
        map->picture = NULL;
    }
}

void shelf_destroy(Shelf *shelf) {
    if (shelf == NULL) {
        return;
    }
    shelf->stopping = true;
    thread_join(shelf->reader);
    for (int32_t i = 0; i < COUNT_OF(DECODED_FORMATS); i++) {
        SDL_FreeFormat(shelf->formats[i]);
    }
    drop_textures(shelf);
    for (int32_t i = 0; i < shelf->slots.count; i++) {
        image_release(&shelf->slots.items[i].image);
    }
    free(shelf->slots.items);
    free(shelf);
}

void shelf_prepare(Shelf *shelf) {
    if (shelf->generation != canvas_generation(shelf->canvas)) {
        shelf->generation = canvas_generation(shelf->canvas);
        drop_textures(shelf);
    }
    for (; shelf->shown < shelf->read; shelf->shown++) {
        Slot *slot = &shelf->slots.items[shelf->shown];
        slot->map.condition = slot->playable ? MAP_PLAYABLE : MAP_BROKEN;
        slot->map.modes = slot->modes;
        slot->map.hash = slot->hash;
        if (slot->image.pixels != NULL) {
            slot->map.picture = canvas_create_texture(shelf->canvas, &slot->image, true);
        }
    }
}

int32_t shelf_left_out(const Shelf *shelf) {
    return shelf->left_out;
}

const ShelvedMap *shelf_at(const Shelf *shelf, int32_t index) {
    return index < shelf->slots.count ? &shelf->slots.items[index].map : NULL;
}

const ShelvedMap *shelf_find(const Shelf *shelf, const char *name) {
    const ShelvedMap *found = find_id(shelf, name);
    for (int32_t i = 0; found == NULL && i < shelf->slots.count; i++) {
        const ShelvedMap *map = &shelf->slots.items[i].map;
        found = text_equal(map->name, name) ? map : NULL;
    }
    return found;
}

const ShelvedMap *shelf_find_version(const Shelf *shelf, const char *name, uint64_t hash) {
    for (int32_t i = 0; i < shelf->slots.count; i++) {
        const ShelvedMap *map = &shelf->slots.items[i].map;
        if (map->hash == hash && text_equal(map->name, name)) {
            return map;
        }
    }
    return shelf_find(shelf, name);
}
