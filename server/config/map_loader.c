#include "server/config/map_loader.h"

#include "shared/base/text.h"
#include "shared/base/worker.h"

typedef enum { LOADER_IDLE, LOADER_BUSY, LOADER_DONE } LoaderState;

struct MapLoader {
    Worker *worker;
    LoaderState state;

    // The worker's, while busy.
    MapNames names;
    Rotation rotation;
    bool loaded;
    Error error;
};

static void load(void *job, void *context) {
    (void)context;
    MapLoader *loader = job;
    loader->loaded = rotation_read(&loader->rotation, &loader->names, &loader->error);
}

MapLoader *map_loader_create(bool threaded) {
    MapLoader *loader = NEW(MapLoader);
    loader->worker = worker_create(threaded ? "maps" : NULL, load, NULL);
    return loader;
}

void map_loader_destroy(MapLoader *loader) {
    worker_finish(loader->worker);
    map_loader_poll(loader);
    map_loader_forget(loader);
    worker_destroy(loader->worker);
    free(loader);
}

bool map_loader_is_busy(const MapLoader *loader) {
    return loader->state == LOADER_BUSY;
}

bool map_loader_poll(MapLoader *loader) {
    if (loader->state == LOADER_BUSY && worker_take(loader->worker) != NULL) {
        loader->state = LOADER_DONE;
    }
    return loader->state != LOADER_BUSY;
}

void map_loader_forget(MapLoader *loader) {
    if (loader->state == LOADER_DONE) {
        rotation_release(&loader->rotation);
        loader->state = LOADER_IDLE;
    }
}

bool map_loader_take(MapLoader *loader, const MapNames *names, Rotation *rotation, Error *error) {
    if (!text_equal(names->first, loader->names.first) ||
        !text_equal(names->list, loader->names.list)) {
        map_loader_forget(loader);
    }
    if (loader->state == LOADER_IDLE) {
        loader->state = LOADER_BUSY;
        loader->names = *names;
        worker_post(loader->worker, loader);
        map_loader_poll(loader);
    }
    if (loader->state == LOADER_BUSY) {
        *rotation = (Rotation){0};
        return FAIL(error, "the map is still loading");
    }
    loader->state = LOADER_IDLE;
    *rotation = loader->rotation;
    *error = loader->error;
    return loader->loaded;
}
