// A map or a mod as it is downloaded and cached: compressed, and named by a digest.
#pragma once

#include "shared/base/file.h"

// BLAKE2b of the contents, so that a server cannot forge others with the same digest.
typedef struct {
    uint8_t bytes[32];
} Digest;

typedef struct {
    Digest digest;
    Bytes data; // release it with free()
} Package;

Digest digest_of(Bytes contents);
bool digests_equal(Digest a, Digest b);

Package package_make(Bytes contents);

// Fails unless the contents have that digest and at most `limit` bytes. Release them with free().
bool package_open(const Package *package, size_t limit, Bytes *contents, Error *error);
