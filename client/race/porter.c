#include "race/porter.h"

#include "base/worker.h"
#include "replay/run_file.h"

struct Porter {
    const Logbook *logbook;
    Worker *worker;
    int32_t backlog;
};

static void work(void *job, void *context) {
    const Porter *porter = context;
    Chore *chore = job;
    chore->run = chore->path[0] != '\0' ? run_load(chore->path, &chore->error)
                                        : run_decompress(chore->parcel, &chore->error);
    free(chore->parcel.data);
    if (chore->run != NULL && chore->kind == CHORE_ATTEMPT) {
        logbook_write(porter->logbook, chore->run, &chore->error);
    }
}

Porter *porter_create(const Logbook *logbook, bool threaded) {
    Porter *porter = NEW(Porter);
    porter->logbook = logbook;
    porter->worker = worker_create(threaded ? "runs" : NULL, work, porter);
    return porter;
}

void porter_destroy(Porter *porter) {
    worker_destroy(porter->worker);
    free(porter);
}

int32_t porter_backlog(const Porter *porter) {
    return porter->backlog;
}

void porter_send(Porter *porter, const Chore *chore) {
    Chore *posted = NEW(Chore);
    *posted = *chore;
    porter->backlog++;
    worker_post(porter->worker, posted);
}

bool porter_take(Porter *porter, bool wait, Chore *chore) {
    if (wait) {
        worker_finish(porter->worker);
    }
    Chore *done = worker_take(porter->worker);
    if (done == NULL) {
        return false;
    }
    porter->backlog--;
    *chore = *done;
    free(done);
    return true;
}
