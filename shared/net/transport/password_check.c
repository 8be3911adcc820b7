#include "shared/net/transport/password_check.h"

#include "shared/base/memory.h"
#include "shared/base/rate_limiter.h"

// Only wrong guesses count. One address cannot use up the overall limit, which is far wider.
enum { ADDRESS_BURST = 20, OVERALL_BURST = 200, REMEMBERED_KEYS = 1024 };
static const Seconds ADDRESS_PERIOD = 6;
static const Seconds OVERALL_PERIOD = 0.5;

typedef struct {
    uint32_t host;
    RateLimiter guesses;
} Guesser;

struct PasswordCheck {
    PasswordProver *prover;
    RateLimiter guesses;
    LIST(Guesser) guessers; // of the last few minutes, so the overall limit bounds it
    // Players whose last proof was right. No limit holds for them, so that a guesser cannot keep
    // them from coming back.
    PublicKey accepted[REMEMBERED_KEYS];
    int32_t next_accepted;
};

PasswordCheck *password_check_create(bool threaded) {
    PasswordCheck *check = NEW(PasswordCheck);
    check->prover = password_prover_create(threaded);
    return check;
}

void password_check_destroy(PasswordCheck *check) {
    password_prover_destroy(check->prover);
    free(check->guessers.items);
    free(check);
}

static PublicKey *find_accepted(PasswordCheck *check, PublicKey key) {
    for (int32_t i = 0; i < REMEMBERED_KEYS && !key_is_zero(key); i++) {
        if (keys_equal(check->accepted[i], key)) {
            return &check->accepted[i];
        }
    }
    return NULL;
}

// Adds the address if it is new, and drops those whose guesses no longer count.
static Guesser *find_guesser(PasswordCheck *check, uint32_t host, Seconds now) {
    for (int32_t i = check->guessers.count - 1; i >= 0; i--) {
        Guesser *guesser = &check->guessers.items[i];
        if (guesser->host == host) {
            return guesser;
        }
        if (guesser->guesses.refilled_at <= now) {
            *guesser = check->guessers.items[--check->guessers.count];
        }
    }
    Guesser *added = LIST_ADD(check->guessers);
    *added = (Guesser){.host = host};
    return added;
}

PasswordVerdict password_check(PasswordCheck *check, const char *password, const PeerInfo *client,
                               const PasswordProof *proof, Seconds now) {
    if (password[0] == '\0') {
        return PASSWORD_ACCEPTED;
    }
    if (proof == NULL) {
        return PASSWORD_MISSING;
    }
    PasswordProof expected;
    const ProofStatus status = password_prove(check->prover, password, &client->binding, &expected);
    if (status != PROOF_READY) {
        return status == PROOF_PENDING ? PASSWORD_PENDING : PASSWORD_FAILED;
    }
    PublicKey *accepted = find_accepted(check, client->key);
    Guesser *guesser = find_guesser(check, client->address.host, now);
    // Taken from copies, which replace the real ones only if the guess is wrong.
    RateLimiter own = guesser->guesses;
    RateLimiter overall = check->guesses;
    const bool allowed = rate_limiter_allow(&own, now, ADDRESS_PERIOD, ADDRESS_BURST) &&
                         rate_limiter_allow(&overall, now, OVERALL_PERIOD, OVERALL_BURST);
    if (!allowed && accepted == NULL) {
        return PASSWORD_RATE_LIMITED;
    }
    if (secrets_equal(&expected, proof, sizeof expected)) {
        if (accepted == NULL) {
            check->accepted[check->next_accepted] = client->key;
            check->next_accepted = (check->next_accepted + 1) % REMEMBERED_KEYS;
        }
        return PASSWORD_ACCEPTED;
    }
    // A known player's first wrong proof is not counted, since the password may have changed.
    if (accepted != NULL) {
        *accepted = (PublicKey){0};
    } else {
        guesser->guesses = own;
        check->guesses = overall;
    }
    return PASSWORD_WRONG;
}

ProofStatus password_check_prove(PasswordCheck *check, const char *password,
                                 const ChannelBinding *binding, PasswordProof *proof) {
    return password_prove(check->prover, password, binding, proof);
}
