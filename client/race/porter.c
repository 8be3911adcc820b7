#include "race/porter.h"

#include "base/thread.h"
#include "replay/run_file.h"

#include <stdatomic.h>
#include <string.h>

struct Porter {
    const Logbook *logbook;
    bool threaded, busy;
    LIST(Chore) waiting;
    Chore current; // the thread's, until `done`
    Thread *thread;
    atomic_bool done;
};

Porter *porter_create(const Logbook *logbook, bool threaded) {
    Porter *porter = NEW(Porter);
    porter->logbook = logbook;
    porter->threaded = threaded;
    return porter;
}

void porter_destroy(Porter *porter) {
    assert(porter_backlog(porter) == 0);
    free(porter->waiting.items);
    free(porter);
}

int32_t porter_backlog(const Porter *porter) {
    return porter->waiting.count + porter->busy;
}

static void work(void *context) {
    Porter *porter = context;
    Chore *chore = &porter->current;
    chore->run = chore->path[0] != '\0' ? run_load(chore->path, &chore->error)
                                        : run_decompress(chore->parcel, &chore->error);
    free(chore->parcel.data);
    if (chore->run != NULL && chore->kind == CHORE_ATTEMPT) {
        logbook_write(porter->logbook, chore->run, &chore->error);
    }
    atomic_store(&porter->done, true);
}

static void begin_next(Porter *porter) {
    if (porter->busy || porter->waiting.count == 0) {
        return;
    }
    Chore *first = porter->waiting.items;
    porter->current = *first;
    memmove(first, first + 1, (size_t)--porter->waiting.count * sizeof *first);
    porter->busy = true;
    atomic_store(&porter->done, false);
    if (porter->threaded) {
        porter->thread = thread_start("runs", work, porter);
    } else {
        work(porter);
    }
}

void porter_send(Porter *porter, const Chore *chore) {
    *LIST_ADD(porter->waiting) = *chore;
    begin_next(porter);
}

bool porter_take(Porter *porter, bool wait, Chore *chore) {
    if (!porter->busy || (!wait && !atomic_load(&porter->done))) {
        return false;
    }
    if (porter->threaded) {
        thread_join(porter->thread);
    }
    *chore = porter->current;
    porter->busy = false;
    begin_next(porter);
    return true;
}
