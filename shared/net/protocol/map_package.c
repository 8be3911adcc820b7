#include "shared/net/protocol/map_package.h"

#include "shared/map/map_pack.h"

Digest map_digest(const Map *map) {
    const Bytes packed = map_pack(map);
    const Digest digest = digest_of(packed);
    free(packed.data);
    return digest;
}

Package map_package_make(const Map *map) {
    const Bytes packed = map_pack(map);
    const Package package = package_make(packed);
    free(packed.data);
    return package;
}

Map *map_package_open(const Package *package, Error *error) {
    Bytes packed;
    if (!package_open(package, PACK_MAX_BYTES, &packed, error)) {
        return NULL;
    }
    Map *map = map_unpack(packed.data, packed.size, error);
    free(packed.data);
    return map;
}
