#include "shared/net/transport/password.h"

#include "shared/base/limits.h"
#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"

#include <sodium.h>
#include <string.h>

// libsodium's "interactive" costs, written out because they are part of the protocol.
enum { PASSES = 2, MEMORY = 64 << 20 };

typedef struct {
    char password[TITLE_SIZE];
    PublicKey server;
    uint8_t key[crypto_auth_KEYBYTES];
    bool derived;
} Derivation;

struct PasswordProver {
    Worker *worker;
    bool busy; // the worker has `last`
    Derivation last;
};

static void derive(void *job, void *unused) {
    (void)unused;
    static const char PURPOSE[] = "hookline password";
    Derivation *derivation = job;
    uint8_t salt[crypto_pwhash_SALTBYTES];
    crypto_generichash(salt, sizeof salt, (const uint8_t *)PURPOSE, strlen(PURPOSE),
                       derivation->server.bytes, KEY_BYTES);
    derivation->derived = sodium_init() >= 0 &&
                          crypto_pwhash(derivation->key, sizeof derivation->key,
                                        derivation->password, strlen(derivation->password), salt,
                                        PASSES, MEMORY, crypto_pwhash_ALG_ARGON2ID13) == 0;
}

PasswordProver *password_prover_create(bool threaded) {
    PasswordProver *prover = NEW(PasswordProver);
    prover->worker = worker_create(threaded ? "password" : NULL, derive, NULL);
    return prover;
}

void password_prover_destroy(PasswordProver *prover) {
    worker_finish(prover->worker);
    worker_take(prover->worker);
    worker_destroy(prover->worker);
    sodium_memzero(prover, sizeof *prover);
    free(prover);
}

static bool is_same_request(const Derivation *a, const Derivation *b) {
    return keys_equal(a->server, b->server) && text_equal(a->password, b->password);
}

ProofStatus password_prove(PasswordProver *prover, const char *password,
                           const ChannelBinding *binding, PasswordProof *proof) {
    Derivation wanted = {.server = binding->server};
    text_copy(wanted.password, sizeof wanted.password, password);
    Derivation *last = &prover->last;
    if (!prover->busy && !(last->derived && is_same_request(last, &wanted))) {
        *last = wanted;
        prover->busy = true;
        worker_post(prover->worker, last);
    }
    prover->busy = prover->busy && worker_take(prover->worker) == NULL;
    if (prover->busy || !is_same_request(last, &wanted)) {
        return PROOF_PENDING;
    }
    if (!last->derived) {
        return PROOF_FAILED;
    }
    _Static_assert(sizeof proof->bytes == crypto_auth_BYTES, "a proof is one MAC");
    crypto_auth(proof->bytes, binding->hash, sizeof binding->hash, last->key);
    return PROOF_READY;
}
