#include "shared/net/community/owner_proof.h"

#include <sodium.h>

typedef struct {
    char purpose[32];
    PublicKey server, community;
} Statement;

static Statement statement_of(PublicKey server, PublicKey community) {
    return (Statement){"hookline server owner", server, community};
}

OwnerProof owner_proof_create(const Identity *owner, PublicKey server, PublicKey community) {
    const Statement statement = statement_of(server, community);
    OwnerProof proof = {.key = owner->key};
    crypto_sign_detached(proof.signature, NULL, (const uint8_t *)&statement, sizeof statement,
                         owner->secret);
    return proof;
}

bool owner_proof_verify(const OwnerProof *proof, PublicKey server, PublicKey community) {
    const Statement statement = statement_of(server, community);
    return crypto_sign_verify_detached(proof->signature, (const uint8_t *)&statement,
                                       sizeof statement, proof->key.bytes) == 0;
}
