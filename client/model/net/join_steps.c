#include "client/model/net/join_steps.h"

#include "shared/base/text.h"
#include "shared/base/worker.h"
#include "shared/net/transport/known_servers.h"
#include "shared/net/transport/password.h"

typedef struct {
    const char *known_servers;
    char typed[HOST_NAME_SIZE + 8];
    PublicKey accepted_key;
    ConnectedMessage server;
    bool passed;
    Error error;
} KeyCheck;

struct JoinSteps {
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
    const bool expected = !key_is_zero(check->accepted_key);
    // This check applies even where no pin could be saved.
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

JoinSteps *join_steps_create(const JoinStepsSetup *setup) {
    JoinSteps *join_steps = NEW(JoinSteps);
    join_steps->worker = worker_create(setup->threaded ? "key check" : NULL, check_key, NULL);
    join_steps->check.known_servers = setup->known_servers;
    join_steps->check.accepted_key = setup->accepted_key;
    text_copy(join_steps->check.typed, sizeof join_steps->check.typed,
              setup->address != NULL ? setup->address : "");
    join_steps->prover = password_prover_create(setup->threaded);
    text_copy(join_steps->password, sizeof join_steps->password,
              setup->password != NULL ? setup->password : "");
    return join_steps;
}

void join_steps_destroy(JoinSteps *join_steps) {
    worker_finish(join_steps->worker);
    worker_take(join_steps->worker);
    worker_destroy(join_steps->worker);
    password_prover_destroy(join_steps->prover);
    free(join_steps);
}

void join_steps_begin(JoinSteps *join_steps, const ConnectedMessage *server) {
    join_steps->check.server = *server;
    worker_post(join_steps->worker, &join_steps->check);
}

void join_steps_poll(JoinSteps *join_steps, Connection *connection) {
    const KeyCheck *check = &join_steps->check;
    if (worker_take(join_steps->worker) != NULL) {
        join_steps->trusted = check->passed;
        if (!check->passed) {
            connection_close(connection, DISCONNECT_UNKNOWN_KEY, check->error.text);
        }
    }
    if (join_steps->trusted) {
        connection_join(connection, join_steps->prover, join_steps->password);
    }
}

bool join_steps_trusts_server(const JoinSteps *join_steps) {
    return join_steps->trusted;
}
