#include "session/joiner.h"

#include "base/text.h"
#include "base/worker.h"
#include "net/password.h"
#include "session/known_servers.h"

typedef struct {
    const char *known_servers;
    char typed[HOST_NAME_SIZE + 8];
    PublicKey accepted_key;
    ConnectedMessage server;
    bool passed;
    Error error;
} KeyCheck;

struct Joiner {
    Worker *worker;
    KeyCheck check;
    bool trusted;
    PasswordProver *prover;
    char password[TITLE_SIZE];
};

static void check_key(void *job, void *unused) {
    (void)unused;
    KeyCheck *check = job;
    const PublicKey key = check->server.key;
    const bool expected = !key_is_nobody(check->accepted_key);
    // This holds even where no pin could be saved.
    if (expected && !keys_equal(key, check->accepted_key)) {
        error_set(&check->error,
                  "the server's key has changed from %s to %s since the last try: someone may be "
                  "posing as it",
                  key_fingerprint(check->accepted_key).text, key_fingerprint(key).text);
        return;
    }
    const ServerIdentity server = {check->typed, check->server.address, key, expected};
    check->passed = check->known_servers == NULL ||
                    known_servers_check(check->known_servers, &server, &check->error);
}

Joiner *joiner_create(const SessionSetup *setup) {
    Joiner *joiner = NEW(Joiner);
    joiner->worker = worker_create(setup->threaded ? "key check" : NULL, check_key, NULL);
    joiner->check.known_servers = setup->known_servers;
    joiner->check.accepted_key = setup->accepted_key;
    text_copy(joiner->check.typed, sizeof joiner->check.typed,
              setup->address != NULL ? setup->address : "");
    joiner->prover = password_prover_create(setup->threaded);
    text_copy(joiner->password, sizeof joiner->password,
              setup->password != NULL ? setup->password : "");
    return joiner;
}

void joiner_destroy(Joiner *joiner) {
    worker_finish(joiner->worker);
    worker_take(joiner->worker);
    worker_destroy(joiner->worker);
    password_prover_destroy(joiner->prover);
    free(joiner);
}

void joiner_begin(Joiner *joiner, const ConnectedMessage *server) {
    joiner->check.server = *server;
    worker_post(joiner->worker, &joiner->check);
}

void joiner_poll(Joiner *joiner, Connection *connection) {
    const KeyCheck *check = &joiner->check;
    if (worker_take(joiner->worker) != NULL) {
        joiner->trusted = check->passed;
        if (!check->passed) {
            connection_close(connection, PARTING_STRANGER, check->error.text);
        }
    }
    if (joiner->trusted) {
        connection_join(connection, joiner->prover, joiner->password);
    }
}

bool joiner_trusts_server(const Joiner *joiner) {
    return joiner->trusted;
}
