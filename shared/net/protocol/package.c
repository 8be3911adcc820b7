#include "shared/net/protocol/package.h"

#include "shared/map/map_pack.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>

Digest digest_of(Bytes contents) {
    Digest digest;
    crypto_generichash(digest.bytes, sizeof digest.bytes, contents.data, contents.size, NULL, 0);
    return digest;
}

bool digests_equal(Digest a, Digest b) {
    return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

Package package_make(Bytes contents) {
    return (Package){digest_of(contents), pack_compress(contents)};
}

bool package_open(const Package *package, size_t limit, Bytes *contents, Error *error) {
    if (!pack_decompress(package->data, limit, contents, error)) {
        return false;
    }
    if (!digests_equal(digest_of(*contents), package->digest)) {
        free(contents->data);
        return FAIL(error, "its contents do not match its hash");
    }
    return true;
}
