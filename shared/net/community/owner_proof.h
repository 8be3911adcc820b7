// A player's signature that a game server is theirs. It holds for one server on one community.
#pragma once

#include "shared/net/transport/identity.h"

typedef struct {
    PublicKey key; // the owner's; zero for a server without one
    uint8_t signature[64];
} OwnerProof;

OwnerProof owner_proof_create(const Identity *owner, PublicKey server, PublicKey community);
bool owner_proof_verify(const OwnerProof *proof, PublicKey server, PublicKey community);
