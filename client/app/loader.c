#include "client/app/loader.h"

#include "shared/base/worker.h"

// With no wish, it closes what `loaded` holds.
typedef struct {
    AppAction wish;
    LoadResult loaded;
} Job;

struct Loader {
    const UserData *user_data;
    Worker *worker;
    int32_t jobs; // not yet taken back
    Job *wanted;  // the load that has not been cancelled, or NULL
    bool started; // it has been posted
};

static void run_job(void *posted, void *context) {
    const Loader *loader = context;
    Job *job = posted;
    LoadResult *loaded = &job->loaded;
    if (job->wish.kind == APP_NONE) {
        active_session_end(&loaded->active);
        demo_close(loaded->demo);
    } else if (job->wish.kind == APP_WATCH) {
        loaded->demo = demo_open(job->wish.demo, &loaded->error);
    } else {
        active_session_host(&loaded->active, &job->wish.config, job->wish.kind == APP_HOST,
                            loader->user_data, &loaded->error);
    }
}

static void post(Loader *loader, Job *job) {
    loader->jobs++;
    worker_post(loader->worker, job);
}

Loader *loader_create(const UserData *user_data) {
    Loader *loader = NEW(Loader);
    loader->user_data = user_data;
    loader->worker = worker_create("loading", run_job, loader);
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

void loader_start(Loader *loader, const AppAction *wish) {
    loader_cancel(loader);
    loader->wanted = NEW(Job);
    loader->wanted->wish = *wish;
}

void loader_cancel(Loader *loader) {
    if (!loader->started) {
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
        active_session_leave(active);
        Job *job = NEW(Job);
        job->loaded.active = *active;
        post(loader, job);
    }
    *active = (ActiveSession){0};
}

bool loader_update(Loader *loader, LoadResult *loaded) {
    bool ended = false;
    for (Job *job = worker_take(loader->worker); job != NULL; job = worker_take(loader->worker)) {
        loader->jobs--;
        if (job == loader->wanted) {
            *loaded = job->loaded;
            ended = true;
            loader->wanted = NULL;
            loader->started = false;
        } else if (job->wish.kind != APP_NONE) {
            job->wish.kind = APP_NONE;
            post(loader, job);
            continue;
        }
        free(job);
    }
    // A server starts only once the last has let go of the port and the database.
    if (loader->wanted != NULL && !loader->started && loader->jobs == 0) {
        loader->started = true;
        post(loader, loader->wanted);
    }
    return ended;
}
