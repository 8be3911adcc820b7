#include "server/config/rotation_loader.h"

#include "shared/base/text.h"
#include "shared/base/worker.h"

#include <string.h>

typedef enum { LOADER_IDLE, LOADER_BUSY, LOADER_DONE } LoaderState;

struct RotationLoader {
    Worker *worker;
    bool threaded;
    LoaderState state;

    // The worker's, while busy.
    RotationNames names;
    Rotation rotation;
    bool loaded;
    Error error;
};

static void load(void *job, void *context) {
    (void)context;
    RotationLoader *loader = job;
    loader->loaded = rotation_read(&loader->rotation, &loader->names, &loader->error);
}

RotationLoader *rotation_loader_create(bool threaded) {
    RotationLoader *loader = NEW(RotationLoader);
    loader->threaded = threaded;
    loader->worker = worker_create(threaded ? "maps" : NULL, load, NULL);
    return loader;
}

void rotation_loader_destroy(RotationLoader *loader) {
    worker_finish(loader->worker);
    rotation_loader_poll(loader);
    rotation_loader_forget(loader);
    worker_destroy(loader->worker);
    free(loader);
}

bool rotation_loader_is_busy(const RotationLoader *loader) {
    return loader->state == LOADER_BUSY;
}

bool rotation_loader_poll(RotationLoader *loader) {
    if (loader->state == LOADER_BUSY && worker_take(loader->worker) != NULL) {
        loader->state = LOADER_DONE;
    }
    return loader->state != LOADER_BUSY;
}

void rotation_loader_forget(RotationLoader *loader) {
    if (loader->state == LOADER_DONE) {
        rotation_release(&loader->rotation);
        loader->state = LOADER_IDLE;
    }
}

bool rotation_loader_take(RotationLoader *loader, const RotationNames *names, Rotation *rotation,
                          Error *error) {
    if (!text_equal(names->first, loader->names.first) ||
        !text_equal(names->list, loader->names.list) ||
        memcmp(&names->mods, &loader->names.mods, sizeof names->mods) != 0) {
        rotation_loader_forget(loader);
    }
    if (loader->state == LOADER_IDLE) {
        loader->state = LOADER_BUSY;
        loader->names = *names;
        worker_post(loader->worker, loader);
        // A thread's result always waits for a later poll, however quick it is.
        if (!loader->threaded) {
            rotation_loader_poll(loader);
        }
    }
    if (loader->state == LOADER_BUSY) {
        *rotation = (Rotation){0};
        return FAIL(error, "it is still loading");
    }
    loader->state = LOADER_IDLE;
    *rotation = loader->rotation;
    *error = loader->error;
    return loader->loaded;
}
