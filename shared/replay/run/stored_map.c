#include "shared/replay/run/stored_map.h"

#include "shared/base/file_write.h"
#include "shared/map/map_pack.h"

bool stored_map_save(const Map *map, const char *path, Error *error) {
    const Bytes packed = map_pack(map);
    const Bytes small = pack_compress(packed);
    const bool done = file_write(path, small.data, small.size, error);
    free(packed.data);
    free(small.data);
    return done;
}

Map *stored_map_load(const char *path, Error *error) {
    Bytes small;
    Bytes packed;
    if (!file_read(path, PACK_MAX_BYTES, &small, error)) {
        return NULL;
    }
    Map *map = NULL;
    if (pack_decompress(small, PACK_MAX_BYTES, &packed, error)) {
        map = map_unpack(packed.data, packed.size, error);
        free(packed.data);
    }
    free(small.data);
    if (map == NULL) {
        error_add_context(error, "%s", path);
    }
    return map;
}
