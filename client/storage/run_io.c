#include "client/storage/run_io.h"

#include "shared/base/worker.h"
#include "shared/replay/run/run_file.h"

struct RunIo {
    Worker *worker;
    int32_t backlog;
};

static void work(void *job, void *context) {
    (void)context;
    RunJob *run_job = job;
    if (run_job->kind == RUN_JOB_AUTHOR) {
        run_job->run = author_run_find(&run_job->author);
        return;
    }
    run_job->run = run_job->path[0] != '\0' ? run_load(run_job->path, &run_job->error)
                                            : run_decompress(run_job->compressed, &run_job->error);
    free(run_job->compressed.data);
}

RunIo *run_io_create(bool threaded) {
    RunIo *run_io = NEW(RunIo);
    run_io->worker = worker_create(threaded ? "runs" : NULL, work, NULL);
    return run_io;
}

void run_io_destroy(RunIo *run_io) {
    worker_destroy(run_io->worker);
    free(run_io);
}

int32_t run_io_backlog(const RunIo *run_io) {
    return run_io->backlog;
}

void run_io_post(RunIo *run_io, const RunJob *run_job) {
    RunJob *posted = NEW(RunJob);
    *posted = *run_job;
    run_io->backlog++;
    worker_post(run_io->worker, posted);
}

bool run_io_take(RunIo *run_io, bool wait, RunJob *run_job) {
    if (wait) {
        worker_finish(run_io->worker);
    }
    RunJob *done = worker_take(run_io->worker);
    if (done == NULL) {
        return false;
    }
    run_io->backlog--;
    *run_job = *done;
    free(done);
    return true;
}
