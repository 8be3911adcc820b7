#include "server/race/run_verifier.h"

#include "shared/base/worker.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"

enum { CASE_WEIGHT = 2000 }; // what one without keystrokes weighs, in keystrokes

struct RunVerifier {
    Worker *worker;
    int64_t backlog;
    uint64_t sent_hash; // of the last map that went with a case
    Map *map;           // the worker's copy of that, since the server's may go at any time
};

static void decide(void *job, void *context) {
    RunVerifier *verifier = context;
    VerifyJob *attempt = job;
    if (attempt->new_map != NULL) {
        map_destroy(verifier->map);
        verifier->map = attempt->new_map;
    }
    attempt->verified = run_verify_keystrokes(attempt->run, verifier->map, &attempt->fault);
    attempt->run = run_trim(attempt->run, verifier->map);
    attempt->packed = run_compress(attempt->run);
}

RunVerifier *run_verifier_create(bool threaded) {
    RunVerifier *verifier = NEW(RunVerifier);
    verifier->worker = worker_create(threaded ? "judge" : NULL, decide, verifier);
    return verifier;
}

void run_verifier_destroy(RunVerifier *verifier) {
    worker_destroy(verifier->worker);
    map_destroy(verifier->map);
    free(verifier);
}

void run_verifier_submit(RunVerifier *verifier, VerifyJob *attempt, const Map *map) {
    if (attempt->run->map_hash != verifier->sent_hash) {
        Map undressed = *map;
        undressed.design = (Design){0};
        attempt->new_map = map_copy(&undressed);
        verifier->sent_hash = attempt->run->map_hash;
    }
    attempt->weight = CASE_WEIGHT + attempt->run->input_log.changes.count;
    verifier->backlog += attempt->weight;
    worker_post(verifier->worker, attempt);
}

int64_t run_verifier_backlog(const RunVerifier *verifier) {
    return verifier->backlog;
}

VerifyJob *run_verifier_take(RunVerifier *verifier, bool wait) {
    if (wait) {
        worker_finish(verifier->worker);
    }
    VerifyJob *attempt = worker_take(verifier->worker);
    verifier->backlog -= attempt != NULL ? attempt->weight : 0;
    return attempt;
}

void verify_job_destroy(VerifyJob *attempt) {
    run_destroy(attempt->run);
    free(attempt->packed.data);
    free(attempt);
}
