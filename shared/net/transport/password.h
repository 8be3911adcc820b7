// Proves that one knows a server's password, without sending it. A key is derived from the password
// with Argon2id, salted with the server's key. The proof is that key's MAC of the channel binding,
// so it is of no use on another connection or another server. Both sides compute it.
#pragma once

#include "shared/net/transport/peer_info.h"

typedef struct {
    uint8_t bytes[32];
} PasswordProof;

// Caches the last key that it derived.
typedef struct PasswordProver PasswordProver;

// Deriving takes 64 MB and many ticks. Unless `threaded`, it is synchronous, for repeatable tests.
PasswordProver *password_prover_create(bool threaded);
void password_prover_destroy(PasswordProver *prover);

typedef enum {
    PROOF_READY,
    PROOF_PENDING, // the key is being derived: ask again later
    PROOF_FAILED,  // there was not enough memory
} ProofStatus;

ProofStatus password_prove(PasswordProver *prover, const char *password,
                           const ChannelBinding *binding, PasswordProof *proof);
