#include "server/race/run_verifier.h"

#include "shared/base/worker.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/run_player.h"

enum { BASE_JOB_WEIGHT = 2000 }; // a job's fixed cost, counted in input changes

struct RunVerifier {
    Worker *worker;
    int64_t backlog;
    uint64_t sent_hash; // of the last map that went with a job
    Map *map;           // the worker's copy of that, since the server's may be freed at any time
};

static void verify(void *data, void *context) {
    RunVerifier *verifier = context;
    VerifyJob *job = data;
    if (job->new_map != NULL) {
        map_destroy(verifier->map);
        verifier->map = job->new_map;
    }
    job->verified = run_verify_keystrokes(job->run, verifier->map, &job->fault);
    job->run = run_trim(job->run, verifier->map);
    job->packed = run_compress(job->run);
}

RunVerifier *run_verifier_create(bool threaded) {
    RunVerifier *verifier = NEW(RunVerifier);
    verifier->worker = worker_create(threaded ? "run verifier" : NULL, verify, verifier);
    return verifier;
}

void run_verifier_destroy(RunVerifier *verifier) {
    worker_destroy(verifier->worker);
    map_destroy(verifier->map);
    free(verifier);
}

void run_verifier_submit(RunVerifier *verifier, VerifyJob *job, const Map *map) {
    if (job->run->map_hash != verifier->sent_hash) {
        Map without_design = *map;
        without_design.design = (Design){0};
        job->new_map = map_copy(&without_design);
        verifier->sent_hash = job->run->map_hash;
    }
    job->weight = BASE_JOB_WEIGHT + job->run->input_log.changes.count;
    verifier->backlog += job->weight;
    worker_post(verifier->worker, job);
}

int64_t run_verifier_backlog(const RunVerifier *verifier) {
    return verifier->backlog;
}

VerifyJob *run_verifier_take(RunVerifier *verifier, bool wait) {
    if (wait) {
        worker_finish(verifier->worker);
    }
    VerifyJob *job = worker_take(verifier->worker);
    verifier->backlog -= job != NULL ? job->weight : 0;
    return job;
}

void verify_job_destroy(VerifyJob *job) {
    run_destroy(job->run);
    free(job->packed.data);
    free(job);
}
