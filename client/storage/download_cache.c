#include "client/storage/download_cache.h"

#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/map/map_load.h"
#include "shared/net/protocol/message.h"

#include <stdio.h>
#include <string.h>

#define MAP_SUFFIX ".hlmap"
#define MOD_SUFFIX ".hlmod"

// The player may keep files of their own in the same folder.
static bool is_named_by_digest(const char *path, const char *suffix) {
    const char *name = path_file_name(path);
    const size_t digits = strspn(name, "0123456789abcdef");
    return digits == 2 * sizeof(Digest) && text_equal(name + digits, suffix);
}

static bool is_cached_map(const char *path) {
    return is_named_by_digest(path, MAP_SUFFIX);
}

static bool is_cached_mod(const char *path) {
    return is_named_by_digest(path, MOD_SUFFIX);
}

typedef struct {
    const char *noun, *suffix;
    bool (*is_cached)(const char *path);
    size_t max_file_bytes;
    int32_t max_files;
    int64_t max_bytes;
} CacheKind;

static const CacheKind MAPS = {"map", MAP_SUFFIX, is_cached_map, MAX_MAP_DOWNLOAD, 500, 1 << 30};
static const CacheKind MODS = {"mod", MOD_SUFFIX, is_cached_mod, MOD_MAX_PACKAGE, 200, 256 << 20};

static void path_of(const CacheKind *kind, const char *cache, Digest digest, char path[PATH_SIZE]) {
    char name[2 * sizeof digest.bytes + 1];
    hex_encode(name, digest.bytes, sizeof digest.bytes);
    snprintf(path, PATH_SIZE, "%s/%s%s", cache, name, kind->suffix);
}

static bool read_cached(const CacheKind *kind, const char *cache, Package *package) {
    if (cache == NULL) {
        return false;
    }
    char path[PATH_SIZE];
    path_of(kind, cache, package->digest, path);
    Error error;
    return file_read(path, kind->max_file_bytes, &package->data, &error);
}

static void warn_of_damage(const CacheKind *kind, const char *cache, Digest digest,
                           const Error *error) {
    char path[PATH_SIZE];
    path_of(kind, cache, digest, path);
    log_warning("%s: %s; fetching the %s again", path, error->text, kind->noun);
}

Map *map_cache_find(const char *cache, const char *name, Digest digest) {
    Error error;
    Map *map = map_load_shipped(name, &error);
    if (map != NULL && digests_equal(map_digest(map), digest)) {
        return map;
    }
    map_destroy(map);
    Package package = {.digest = digest};
    if (!read_cached(&MAPS, cache, &package)) {
        return NULL;
    }
    map = map_package_open(&package, &error);
    if (map == NULL) {
        warn_of_damage(&MAPS, cache, digest, &error);
    }
    free(package.data.data);
    return map;
}

Mod *mod_cache_find(const char *cache, Digest digest) {
    Package package = {.digest = digest};
    if (!read_cached(&MODS, cache, &package)) {
        return NULL;
    }
    Error error;
    Mod *mod = mod_open_package(&package, &error);
    if (mod == NULL) {
        warn_of_damage(&MODS, cache, digest, &error);
    }
    free(package.data.data);
    return mod;
}

static void store(const CacheKind *kind, const char *cache, const Package *package) {
    if (cache == NULL) {
        return;
    }
    char path[PATH_SIZE];
    path_of(kind, cache, package->digest, path);
    Error error;
    if (!folder_create(cache, &error) ||
        !file_write(path, package->data.data, package->data.size, &error)) {
        log_alert("the %s is not cached: %s", kind->noun, error.text);
    }
    folder_prune(cache, kind->is_cached, kind->max_files, kind->max_bytes);
}

void map_cache_store(const char *cache, const Package *package) {
    store(&MAPS, cache, package);
}

void mod_cache_store(const char *cache, const Package *package) {
    store(&MODS, cache, package);
}
