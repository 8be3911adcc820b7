#include "client/screens/map_list.h"

#include "client/storage/author_run.h"
#include "client/view/map/thumbnail.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"
#include "shared/map/map_load.h"
#include "shared/map/map_players.h"
#include "shared/sim/mode.h"

#include <string.h>

#define CORNER 13.0F // the radius of a picture's, in its pixels

enum { PICTURE_WIDTH = 384, PICTURE_HEIGHT = 216 };

// SDL shares one description of each format among all threads, under a lock of its own that
// ThreadSanitizer cannot see. Holding on to these keeps one thread from freeing what another made.
static const uint32_t DECODED_FORMATS[] = {SDL_PIXELFORMAT_RGBA32, SDL_PIXELFORMAT_RGB24};

typedef struct {
    ListedMap map;
    char origin[MAP_ORIGIN_SIZE]; // whether or not it is needed
    // The worker's, until it has handed this one back.
    bool wants_picture, playable;
    char title[MAP_NAME_SIZE];
    MapModes modes;
    uint64_t hash;
    int32_t players;
    bool players_estimated;
    Medals medals;
    bool has_unusable_author_run;
    Image image;
} MapSlot;

struct MapList {
    Canvas *canvas;
    LIST(MapSlot) slots; // with room for all from the start, since the reader points into it
    int32_t posted;      // how many the worker has been given
    int32_t left_out;
    Worker *reader;
    SDL_PixelFormat *formats[COUNT_OF(DECODED_FORMATS)];
    int32_t read;  // how many the worker has handed back
    int32_t shown; // how many have their textures
    uint32_t generation;
};

static const ListedMap *find_id(const MapList *maps, const char *id) {
    for (int32_t i = 0; i < maps->slots.count; i++) {
        if (text_equal(maps->slots.items[i].map.id, id)) {
            return &maps->slots.items[i].map;
        }
    }
    return NULL;
}

static void add_map(const FoundMap *found, void *context) {
    MapList *maps = context;
    if (find_id(maps, found->id) != NULL) {
        return;
    }
    if (maps->slots.count == MAP_LIST_MOST_MAPS) {
        maps->left_out++;
        return;
    }
    MapSlot *slot = LIST_ADD(maps->slots);
    *slot = (MapSlot){.map.shipped = found->shipped};
    memcpy(slot->map.name, found->name, sizeof found->name);
    memcpy(slot->map.id, found->id, sizeof found->id);
    memcpy(slot->map.source, found->source, sizeof found->source);
    memcpy(slot->origin, found->origin, sizeof found->origin);
}

static void drop_needless_origins(MapList *maps) {
    MapSlot *end = maps->slots.items + maps->slots.count;
    for (MapSlot *slot = maps->slots.items; slot < end; slot++) {
        int32_t of_that_name = 0;
        for (const MapSlot *other = maps->slots.items; other < end; other++) {
            of_that_name += text_equal(slot->map.name, other->map.name);
        }
        text_copy(slot->map.origin, sizeof slot->map.origin, of_that_name > 1 ? slot->origin : "");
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

static void read_medals(MapSlot *slot) {
    Error error;
    Run *author = author_run_load(slot->map.source, slot->hash, &error);
    slot->medals = medals_of_author(author);
    if (author != NULL && !medals_exist(&slot->medals)) {
        error_set(&error, "its author's run is unfinished, or has other tunings");
    }
    slot->has_unusable_author_run = error.text[0] != '\0';
    if (slot->has_unusable_author_run) {
        log_warning("%s has no medals: %s", slot->map.name, error.text);
    }
    run_destroy(author);
}

static void read_map(void *job, void *context) {
    (void)context;
    MapSlot *slot = job;
    Error error;
    Map *map = map_load(slot->map.source, &error);
    slot->playable = map != NULL;
    slot->modes = map != NULL ? modes_for_map(map) : (MapModes){0};
    slot->hash = map != NULL ? map_hash(map) : 0;
    if (map != NULL) {
        text_copy(slot->title, sizeof slot->title, map_title(map));
        slot->players_estimated = map->players == 0 && !slot->modes.by_default->race;
        slot->players = slot->players_estimated ? map_estimate_players(map) : map->players;
    }
    if (slot->modes.has_course) {
        read_medals(slot);
    }
    if (map == NULL || (slot->wants_picture && !thumbnail_render(map, PICTURE_WIDTH, PICTURE_HEIGHT,
                                                                 &slot->image, &error))) {
        log_warning("%s", error.text);
    }
    round_corners(&slot->image);
    map_destroy(map);
}

static void publish(MapSlot *slot) {
    slot->map.condition = slot->playable ? MAP_PLAYABLE : MAP_BROKEN;
    slot->map.modes = slot->modes;
    slot->map.hash = slot->hash;
    slot->map.players = slot->players;
    slot->map.players_estimated = slot->players_estimated;
    slot->map.medals = slot->medals;
    slot->map.has_unusable_author_run = slot->has_unusable_author_run;
}

ListedMap listed_map_read_now(const ListedMap *map) {
    MapSlot slot = {.map = *map};
    if (map->condition == MAP_UNREAD) {
        read_map(&slot, NULL);
        publish(&slot);
    }
    return slot.map;
}

static void start_reading(MapList *maps) {
    drop_needless_origins(maps);
    for (; maps->posted < maps->slots.count; maps->posted++) {
        MapSlot *slot = &maps->slots.items[maps->posted];
        slot->wants_picture = maps->posted < MAP_LIST_MOST_PICTURES;
        worker_post(maps->reader, slot);
    }
}

MapList *map_list_create(Canvas *canvas, const char *data_folder) {
    MapList *maps = NEW(MapList);
    maps->canvas = canvas;
    LIST_RESERVE(maps->slots, MAP_LIST_MOST_MAPS);
    map_search_all(data_folder, add_map, maps);
    for (int32_t i = 0; i < COUNT_OF(DECODED_FORMATS); i++) {
        maps->formats[i] = SDL_AllocFormat(DECODED_FORMATS[i]);
    }
    maps->reader = worker_create("map list", read_map, NULL);
    start_reading(maps);
    return maps;
}

void map_list_add_new(MapList *maps, const char *data_folder) {
    const int32_t left_out = maps->left_out;
    maps->left_out = 0;
    map_search_data_folder(data_folder, add_map, maps);
    maps->left_out = MAX(maps->left_out, left_out);
    start_reading(maps);
}

void map_list_reread_medals(MapList *maps) {
    for (MapSlot *slot = maps->slots.items; slot < maps->slots.items + maps->shown; slot++) {
        if (slot->modes.has_course && !slot->map.shipped) {
            read_medals(slot);
            publish(slot);
        }
    }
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
    worker_cancel(maps->reader);
    while (worker_take(maps->reader) != NULL) {
    }
    worker_destroy(maps->reader);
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

// A copy of a map under another name still has its title, and is then listed by its name. The
// shipped maps come first, so they keep theirs.
static bool is_title_taken(const MapList *maps, const MapSlot *slot) {
    for (const MapSlot *other = maps->slots.items; other < slot; other++) {
        if (text_equal(other->title, slot->title) && !text_equal(other->map.name, slot->map.name)) {
            return true;
        }
    }
    return false;
}

void map_list_update(MapList *maps) {
    if (maps->generation != canvas_generation(maps->canvas)) {
        maps->generation = canvas_generation(maps->canvas);
        drop_textures(maps);
    }
    while (worker_take(maps->reader) != NULL) {
        maps->read++;
    }
    for (; maps->shown < maps->read; maps->shown++) {
        MapSlot *slot = &maps->slots.items[maps->shown];
        publish(slot);
        text_copy(slot->map.title, sizeof slot->map.title,
                  is_title_taken(maps, slot) ? "" : slot->title);
        if (slot->image.pixels != NULL) {
            slot->map.picture = canvas_create_texture(maps->canvas, &slot->image, true);
        }
    }
}

int32_t map_list_left_out(const MapList *maps) {
    return maps->left_out;
}

int32_t map_list_read_count(const MapList *maps) {
    return maps->shown;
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

const ListedMap *map_list_find_source(const MapList *maps, const char *source) {
    for (int32_t i = 0; i < maps->slots.count; i++) {
        if (text_equal(maps->slots.items[i].map.source, source)) {
            return &maps->slots.items[i].map;
        }
    }
    return NULL;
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

const char *map_list_title(const MapList *maps, const char *name) {
    const ListedMap *map = maps != NULL ? map_list_find(maps, name) : NULL;
    return map != NULL ? listed_map_title(map) : name;
}
