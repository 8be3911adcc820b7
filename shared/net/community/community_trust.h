// Decides whether a community's key is the pinned one. The pin file is read on a worker.
#pragma once

#include "shared/net/transport/peer_info.h"

typedef struct CommunityTrust CommunityTrust;

// `pin_file` must outlive it. With NULL, the first key is pinned for as long as it lasts.
CommunityTrust *community_trust_create(const char *address, const char *pin_file, bool threaded);
void community_trust_destroy(CommunityTrust *trust);

// The player or host has agreed to this key, so it may replace the pin.
void community_trust_accept(CommunityTrust *trust, PublicKey key);

typedef enum { TRUST_CHECKING, TRUST_GRANTED, TRUST_REFUSED } TrustVerdict;

// Call it each frame or tick until it has a verdict. `why` is filled in for a refusal.
TrustVerdict community_trust_check(CommunityTrust *trust, const PeerInfo *community, Error *why);
