#include "shared/net/community/community_trust.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"
#include "shared/net/transport/known_servers.h"

typedef struct {
    const char *pin_file;
    ServerIdentity community;
    bool passed;
    Error error;
} PinCheck;

struct CommunityTrust {
    char address[ADDRESS_TEXT_SIZE];
    PublicKey trusted, accepted;
    Worker *worker;
    PinCheck check; // the worker's, while `is_checking`
    bool is_checking;
};

static void check_pin(void *job, void *unused) {
    (void)unused;
    PinCheck *check = job;
    check->passed = check->pin_file == NULL ||
                    known_servers_check(check->pin_file, &check->community, &check->error);
}

CommunityTrust *community_trust_create(const char *address, const char *pin_file, bool threaded) {
    CommunityTrust *trust = NEW(CommunityTrust);
    text_copy(trust->address, sizeof trust->address, address);
    trust->check.pin_file = pin_file;
    trust->worker = worker_create(threaded ? "community key" : NULL, check_pin, NULL);
    return trust;
}

void community_trust_destroy(CommunityTrust *trust) {
    worker_finish(trust->worker);
    worker_take(trust->worker);
    worker_destroy(trust->worker);
    free(trust);
}

void community_trust_accept(CommunityTrust *trust, PublicKey key) {
    trust->accepted = key;
}

TrustVerdict community_trust_check(CommunityTrust *trust, const PeerInfo *community, Error *why) {
    const PublicKey key = community->key;
    const bool is_accepted = keys_equal(key, trust->accepted);
    // These two hold even where no pin could be saved.
    if (keys_equal(key, trust->trusted)) {
        return TRUST_GRANTED;
    }
    if (!key_is_zero(trust->trusted) && !is_accepted) {
        error_set(why,
                  "the community's key has changed from %s to %s: it was set up anew, or someone "
                  "is posing as it",
                  key_fingerprint(trust->trusted).text, key_fingerprint(key).text);
        return TRUST_REFUSED;
    }
    PinCheck *check = &trust->check;
    if (!trust->is_checking) {
        trust->is_checking = true;
        check->community = (ServerIdentity){trust->address, community->address, key, is_accepted};
        worker_post(trust->worker, check);
    }
    if (worker_take(trust->worker) == NULL) {
        return TRUST_CHECKING;
    }
    trust->is_checking = false;
    if (!keys_equal(check->community.key, key) || check->community.accepted != is_accepted) {
        return TRUST_CHECKING; // that was for an earlier connection
    }
    if (!check->passed) {
        *why = check->error;
        return TRUST_REFUSED;
    }
    trust->trusted = key;
    return TRUST_GRANTED;
}
