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

enum { PICTURE_WIDTH = 384, PICTURE_HEIGHT = 216, MOST_MAPS = 256 };

// SDL shares one description of each format among all threads, under a lock of its own that
// ThreadSanitizer cannot see. Holding on to these keeps one thread from freeing what another made.
static const uint32_t DECODED_FORMATS[] = {SDL_PIXELFORMAT_RGBA32, SDL_PIXELFORMAT_RGB24};

typedef struct {
    ShelvedMap map;
    // The reader's, until it has counted this one as read.
    bool playable;
    uint32_t modes;
    Image image;
} Slot;

struct Shelf {
    Canvas *canvas;
    LIST(Slot) slots; // fixed before the reader starts
    Thread *reader;
    SDL_PixelFormat *formats[COUNT_OF(DECODED_FORMATS)];
    atomic_int read;
    atomic_bool stopping;
    int32_t shown; // how many have their textures
    uint32_t generation;
};

typedef struct {
    Shelf *shelf;
    const char *folder;
    bool shipped;
} Search;

static void consider(const char *file, void *context) {
    const Search *search = context;
    const char *dot = strrchr(file, '.');
    if (dot == NULL || search->shelf->slots.count == MOST_MAPS ||
        !(text_equal_ignoring_case(dot, ".tmj") || text_equal_ignoring_case(dot, ".map"))) {
        return;
    }
    Slot slot = {.map.shipped = search->shipped};
    ShelvedMap *map = &slot.map;
    text_copy(map->name, MIN((size_t)(dot - file) + 1, sizeof map->name), file);
    if (search->shipped) {
        text_copy(map->source, sizeof map->source, map->name);
    } else {
        snprintf(map->source, sizeof map->source, "%s/%s", search->folder, file);
    }
    if (shelf_find(search->shelf, map->name) == NULL && !text_equal(map->name, TUTORIAL_MAP)) {
        *LIST_ADD(search->shelf->slots) = slot;
    }
}

static void search_folder(Shelf *shelf, const char *folder, bool shipped) {
    folder_visit(folder, consider, &(Search){shelf, folder, shipped});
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
        if (map == NULL ||
            !thumbnail_render(map, PICTURE_WIDTH, PICTURE_HEIGHT, &slot->image, &error)) {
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
    search_folder(shelf, folder, true);
    if (data_folder[0] != '\0') {
        snprintf(folder, sizeof folder, "%s/maps", data_folder);
        search_folder(shelf, folder, false);
    }
    for (int32_t i = 0; i < COUNT_OF(INSTALLED); i++) {
        search_folder(shelf, INSTALLED[i], false);
    }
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
        if (slot->image.pixels != NULL) {
            slot->map.picture = canvas_create_texture(shelf->canvas, &slot->image, true);
        }
    }
}

const ShelvedMap *shelf_at(const Shelf *shelf, int32_t index) {
    return index < shelf->slots.count ? &shelf->slots.items[index].map : NULL;
}

const ShelvedMap *shelf_find(const Shelf *shelf, const char *name) {
    for (int32_t i = 0; i < shelf->slots.count; i++) {
        if (text_equal(shelf->slots.items[i].map.name, name)) {
            return &shelf->slots.items[i].map;
        }
    }
    return NULL;
}
