#include "shared/net/protocol/map_package.h"

#include "shared/map/map_pack.h"

#include <sodium.h>
#include <string.h>

static MapDigest digest_of(Bytes packed) {
    MapDigest digest;
    crypto_generichash(digest.bytes, sizeof digest.bytes, packed.data, packed.size, NULL, 0);
    return digest;
}

MapDigest map_digest(const Map *map) {
    const Bytes packed = map_pack(map);
    const MapDigest digest = digest_of(packed);
    free(packed.data);
    return digest;
}

bool map_digests_equal(MapDigest a, MapDigest b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

MapPackage map_package_make(const Map *map) {
    const Bytes packed = map_pack(map);
    const MapPackage package = {digest_of(packed), pack_compress(packed)};
    free(packed.data);
    return package;
}

Map *map_package_open(const MapPackage *package, Error *error) {
    Bytes packed;
    if (!pack_decompress(package->data, &packed, error)) {
        return NULL;
    }
    Map *map = NULL;
    if (map_digests_equal(digest_of(packed), package->digest)) {
        map = map_unpack(packed.data, packed.size, error);
    } else {
        error_set(error, "its contents do not match its hash");
    }
    free(packed.data);
    return map;
}
