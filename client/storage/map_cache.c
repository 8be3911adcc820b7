#include "client/storage/map_cache.h"

#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/net/protocol/message.h"

#include <stdio.h>
#include <string.h>

enum { MOST_FILES = 500, MOST_BYTES = 1 << 30 };

static const char SUFFIX[] = ".hlmap";

static void path_of(const char *cache, MapDigest digest, char path[PATH_SIZE]) {
    char name[2 * sizeof digest.bytes + 1];
    hex_encode(name, digest.bytes, sizeof digest.bytes);
    snprintf(path, PATH_SIZE, "%s/%s%s", cache, name, SUFFIX);
}

static Map *find_cached(const char *cache, MapDigest digest) {
    char path[PATH_SIZE];
    path_of(cache, digest, path);
    MapPackage package = {.digest = digest};
    Error error;
    if (!file_read(path, MAX_MAP_DOWNLOAD, &package.data, &error)) {
        return NULL;
    }
    Map *map = map_package_open(&package, &error);
    if (map == NULL) {
        log_warning("%s: %s; fetching the map again", path, error.text);
    }
    free(package.data.data);
    return map;
}

Map *map_cache_find(const char *cache, const char *name, MapDigest digest) {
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

void map_cache_store(const char *cache, const MapPackage *package) {
    if (cache == NULL) {
        return;
    }
    char path[PATH_SIZE];
    path_of(cache, package->digest, path);
    Error error;
    if (!folder_create(cache, &error) ||
        !file_write(path, package->data.data, package->data.size, &error)) {
        log_alert("the map is not cached: %s", error.text);
    }
    folder_prune(cache, is_cached_map, MOST_FILES, MOST_BYTES);
}
