#include "shared/base/worker.h"

#include "shared/base/memory.h"
#include "shared/base/thread.h"

#include <math.h>
#include <string.h>

struct Worker {
    const char *name;
    WorkerFunction *work;
    void *context;
    Thread *thread; // NULL until there is a job
    Wakeup *wakeup;

    Mutex *lock; // guards the rest; only the owner changes `jobs`
    LIST(void *) jobs;
    int32_t done;
    bool stopping, cancelled;
};

Worker *worker_create(const char *name, WorkerFunction *work, void *context) {
    Worker *worker = NEW(Worker);
    *worker = (Worker){name, work, context, .wakeup = wakeup_create(), .lock = mutex_create()};
    return worker;
}

// Returns false once the worker is stopping.
static bool run_pending_jobs(Worker *worker) {
    mutex_lock(worker->lock);
    while (!worker->cancelled && worker->done < worker->jobs.count) {
        void *job = worker->jobs.items[worker->done];
        mutex_unlock(worker->lock);
        worker->work(job, worker->context);
        mutex_lock(worker->lock);
        worker->done++;
    }
    const bool stopping = worker->stopping;
    mutex_unlock(worker->lock);
    return !stopping;
}

static void run(void *context) {
    Worker *worker = context;
    while (run_pending_jobs(worker)) {
        wakeup_wait(worker->wakeup, NO_SOCKET, HUGE_VAL);
    }
}

void worker_finish(Worker *worker) {
    if (worker->thread == NULL) {
        return;
    }
    mutex_lock(worker->lock);
    worker->stopping = true;
    mutex_unlock(worker->lock);
    wakeup_signal(worker->wakeup);
    thread_join(worker->thread);
    worker->thread = NULL;
    worker->stopping = false;
}

void worker_cancel(Worker *worker) {
    mutex_lock(worker->lock);
    worker->cancelled = true;
    mutex_unlock(worker->lock);
    worker_finish(worker);
    worker->done = worker->jobs.count;
    worker->cancelled = false;
}

void worker_destroy(Worker *worker) {
    assert(worker->jobs.count == 0);
    worker_finish(worker);
    free(worker->jobs.items);
    mutex_destroy(worker->lock);
    wakeup_destroy(worker->wakeup);
    free(worker);
}

void worker_post(Worker *worker, void *job) {
    mutex_lock(worker->lock);
    *LIST_ADD(worker->jobs) = job;
    mutex_unlock(worker->lock);
    if (worker->name == NULL) {
        run_pending_jobs(worker);
    } else if (worker->thread == NULL) {
        worker->thread = thread_start(worker->name, run, worker);
    } else {
        wakeup_signal(worker->wakeup);
    }
}

void *worker_take(Worker *worker) {
    void *job = NULL;
    mutex_lock(worker->lock);
    if (worker->done > 0) {
        job = worker->jobs.items[0];
        worker->done--;
        memmove(worker->jobs.items, worker->jobs.items + 1,
                (size_t)--worker->jobs.count * sizeof job);
    }
    mutex_unlock(worker->lock);
    return job;
}
