// Jobs done one after another on a thread of their own, and handed back in the same order.
#pragma once

#include "shared/base/common.h"

typedef struct Worker Worker;
typedef void WorkerFunction(void *job, void *context);

// With a NULL name there is no thread, and each job is done as it is posted, so tests repeat.
Worker *worker_create(const char *name, WorkerFunction *work, void *context);

// Every job must have been taken back.
void worker_destroy(Worker *worker);

void worker_post(Worker *worker, void *job);

// The oldest job if it is done, and otherwise NULL.
void *worker_take(Worker *worker);

// Waits until every job is done.
void worker_finish(Worker *worker);

// Skips the jobs that have not started, and waits for the one that has. worker_take then returns
// them all, so a job that needs to know whether it was done has to record that itself.
void worker_cancel(Worker *worker);
