#include "session/map_shelf.h"

#include "base/log.h"
#include "base/text.h"
#include "map/load.h"
#include "net/message.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FILES = 500, MOST_BYTES = 1 << 30 };

static const char SUFFIX[] = ".hlmap";

static void path_of(const char *cache, MapDigest digest, char path[PATH_SIZE]) {
    char name[2 * sizeof digest.bytes + 1];
    text_from_bytes(name, digest.bytes, sizeof digest.bytes);
    snprintf(path, PATH_SIZE, "%s/%s%s", cache, name, SUFFIX);
}

static Map *find_cached(const char *cache, MapDigest digest) {
    char path[PATH_SIZE];
    path_of(cache, digest, path);
    MapOffer offer = {.digest = digest};
    Error error;
    if (!file_read(path, MAX_MAP_DOWNLOAD, &offer.data, &error)) {
        return NULL;
    }
    Map *map = map_offer_open(&offer, &error);
    if (map == NULL) {
        log_warning("%s: %s; fetching the map again", path, error.text);
    }
    free(offer.data.data);
    return map;
}

Map *map_shelf_find(const char *cache, const char *name, MapDigest digest) {
    Error error;
    Map *shipped = map_load_shipped(name, &error);
    if (shipped != NULL && map_digests_equal(map_digest(shipped), digest)) {
        return shipped;
    }
    map_destroy(shipped);
    return cache != NULL ? find_cached(cache, digest) : NULL;
}

// The player may keep maps of their own in the same folder.
static bool is_cached_map(const char *path) {
    const char *name = path_file_name(path);
    const size_t digits = strspn(name, "0123456789abcdef");
    return digits == 2 * sizeof(MapDigest) && text_equal(name + digits, SUFFIX);
}

void map_shelf_keep(const char *cache, const MapOffer *offer) {
    if (cache == NULL) {
        return;
    }
    char path[PATH_SIZE];
    path_of(cache, offer->digest, path);
    Error error;
    if (!folder_create(cache, &error) ||
        !file_write(path, offer->data.data, offer->data.size, &error)) {
        log_alert("the map is not cached: %s", error.text);
    }
    folder_prune(cache, is_cached_map, MOST_FILES, MOST_BYTES);
}
