#include "race/porter.h"

#include "base/worker.h"
#include "replay/run_file.h"

struct Porter {
    Worker *worker;
    int32_t backlog;
};

static void work(void *job, void *context) {
    (void)context;
    Chore *chore = job;
    chore->run = chore->path[0] != '\0' ? run_load(chore->path, &chore->error)
                                        : run_decompress(chore->parcel, &chore->error);
    free(chore->parcel.data);
}

Porter *porter_create(bool threaded) {
    Porter *porter = NEW(Porter);
    porter->worker = worker_create(threaded ? "runs" : NULL, work, NULL);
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
