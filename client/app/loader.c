#include "client/app/loader.h"

#include "shared/base/worker.h"
#include "shared/map/map_load.h"

typedef struct {
    bool closes; // what `loaded` holds, and loads nothing
    LoadRequest request;
    LoadResult loaded;
} LoadJob;

struct Loader {
    const UserData *user_data;
    Worker *worker;
    int32_t jobs;    // not yet taken back
    LoadJob *wanted; // the load that has not been cancelled, or NULL
    bool started;    // it has been posted
};

void load_request_run(LoadRequest *request, const UserData *user_data, LoadResult *loaded) {
    const AppAction *action = &request->action;
    if (action->kind == APP_WATCH_DEMO) {
        loaded->demo = demo_open(action->text, &loaded->error);
    } else if (action->kind != APP_EDIT_RUN) {
        active_session_host(&loaded->active, &action->config, action->kind == APP_HOST, user_data,
                            &loaded->error);
    } else if (run_source_load(&request->run, &loaded->run, &loaded->map, &loaded->error) &&
               loaded->map == NULL && request->fallback_map[0] != '\0') {
        // Any other version of the map still shows roughly where the track goes.
        loaded->map = map_load(request->fallback_map, &loaded->error);
    }
}

static void run_job(void *posted, void *context) {
    const Loader *loader = context;
    LoadJob *job = posted;
    LoadResult *loaded = &job->loaded;
    if (job->closes) {
        active_session_end(&loaded->active);
        demo_close(loaded->demo);
        run_destroy(loaded->run);
        map_destroy(loaded->map);
    } else {
        load_request_run(&job->request, loader->user_data, loaded);
    }
}

static void post(Loader *loader, LoadJob *job) {
    loader->jobs++;
    worker_post(loader->worker, job);
}

Loader *loader_create(const UserData *user_data, bool threaded) {
    Loader *loader = NEW(Loader);
    loader->user_data = user_data;
    loader->worker = worker_create(threaded ? "loading" : NULL, run_job, loader);
    return loader;
}

void loader_destroy(Loader *loader) {
    if (loader == NULL) {
        return;
    }
    loader_cancel(loader);
    while (loader->jobs > 0) {
        worker_finish(loader->worker);
        LoadResult unused;
        loader_update(loader, &unused);
    }
    worker_destroy(loader->worker);
    free(loader);
}

void loader_start(Loader *loader, const LoadRequest *request) {
    loader_cancel(loader);
    loader->wanted = NEW(LoadJob);
    loader->wanted->request = *request;
}

void loader_cancel(Loader *loader) {
    if (loader->wanted != NULL && !loader->started) {
        run_source_release(&loader->wanted->request.run);
        free(loader->wanted);
    }
    loader->wanted = NULL;
    loader->started = false;
}

bool loader_is_busy(const Loader *loader) {
    return loader->wanted != NULL;
}

void loader_close_session(Loader *loader, ActiveSession *active) {
    if (active->session != NULL || active->host != NULL) {
        LoadJob *job = NEW(LoadJob);
        job->closes = true;
        job->loaded.active = *active;
        post(loader, job);
    }
    *active = (ActiveSession){0};
}

// A server starts only once the last has let go of the port and the database.
static void start_when_idle(Loader *loader) {
    if (loader->wanted != NULL && !loader->started && loader->jobs == 0) {
        loader->started = true;
        post(loader, loader->wanted);
    }
}

bool loader_update(Loader *loader, LoadResult *loaded) {
    bool ended = false;
    for (LoadJob *job; (job = worker_take(loader->worker)) != NULL;) {
        loader->jobs--;
        if (job == loader->wanted) {
            *loaded = job->loaded;
            ended = true;
            loader->wanted = NULL;
            loader->started = false;
        } else if (!job->closes) {
            job->closes = true;
            post(loader, job);
            continue;
        }
        free(job);
    }
    start_when_idle(loader);
    return ended;
}
