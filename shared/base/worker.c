#include "base/worker.h"

#include "base/memory.h"
#include "base/thread.h"

#include <math.h>
#include <string.h>

struct Worker {
    const char *name;
    Work *work;
    void *context;
    Thread *thread; // NULL until there is a job
    Bell *bell;

    Lock *lock; // guards the rest; only the owner changes `jobs`
    LIST(void *) jobs;
    int32_t done;
    bool stopping;
};

Worker *worker_create(const char *name, Work *work, void *context) {
    Worker *worker = NEW(Worker);
    *worker = (Worker){name, work, context, .bell = bell_create(), .lock = lock_create()};
    return worker;
}

// Returns whether more may come.
static bool catch_up(Worker *worker) {
    lock_take(worker->lock);
    while (worker->done < worker->jobs.count) {
        void *job = worker->jobs.items[worker->done];
        lock_release(worker->lock);
        worker->work(job, worker->context);
        lock_take(worker->lock);
        worker->done++;
    }
    const bool stopping = worker->stopping;
    lock_release(worker->lock);
    return !stopping;
}

static void run(void *context) {
    Worker *worker = context;
    while (catch_up(worker)) {
        bell_wait(worker->bell, NO_SOCKET, HUGE_VAL);
    }
}

void worker_finish(Worker *worker) {
    if (worker->thread == NULL) {
        return;
    }
    lock_take(worker->lock);
    worker->stopping = true;
    lock_release(worker->lock);
    bell_ring(worker->bell);
    thread_join(worker->thread);
    worker->thread = NULL;
    worker->stopping = false;
}

void worker_destroy(Worker *worker) {
    assert(worker->jobs.count == 0);
    worker_finish(worker);
    free(worker->jobs.items);
    lock_destroy(worker->lock);
    bell_destroy(worker->bell);
    free(worker);
}

void worker_post(Worker *worker, void *job) {
    lock_take(worker->lock);
    *LIST_ADD(worker->jobs) = job;
    lock_release(worker->lock);
    if (worker->name == NULL) {
        catch_up(worker);
    } else if (worker->thread == NULL) {
        worker->thread = thread_start(worker->name, run, worker);
    } else {
        bell_ring(worker->bell);
    }
}

void *worker_take(Worker *worker) {
    void *job = NULL;
    lock_take(worker->lock);
    if (worker->done > 0) {
        job = worker->jobs.items[0];
        worker->done--;
        memmove(worker->jobs.items, worker->jobs.items + 1,
                (size_t)--worker->jobs.count * sizeof job);
    }
    lock_release(worker->lock);
    return job;
}
