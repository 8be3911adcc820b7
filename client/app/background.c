#include "app/background.h"

#include "base/worker.h"

// With no wish, it closes what `loaded` holds.
typedef struct {
    Wish wish;
    Loaded loaded;
} Job;

struct Background {
    const Belongings *belongings;
    Worker *worker;
    int32_t jobs; // not yet taken back
    Job *wanted;  // the load that has not been cancelled, or NULL
    bool started; // it has been posted
};

static void run_job(void *posted, void *context) {
    const Background *background = context;
    Job *job = posted;
    Loaded *loaded = &job->loaded;
    if (job->wish.kind == WISH_NONE) {
        visit_end(&loaded->visit);
        demo_close(loaded->demo);
    } else if (job->wish.kind == WISH_WATCH) {
        loaded->demo = demo_open(job->wish.demo, &loaded->error);
    } else {
        visit_host(&loaded->visit, &job->wish.config, job->wish.kind == WISH_HOST,
                   background->belongings, &loaded->error);
    }
}

static void post(Background *background, Job *job) {
    background->jobs++;
    worker_post(background->worker, job);
}

Background *background_create(const Belongings *belongings) {
    Background *background = NEW(Background);
    background->belongings = belongings;
    background->worker = worker_create("loading", run_job, background);
    return background;
}

void background_destroy(Background *background) {
    if (background == NULL) {
        return;
    }
    background_cancel(background);
    while (background->jobs > 0) {
        worker_finish(background->worker);
        Loaded unused;
        background_update(background, &unused);
    }
    worker_destroy(background->worker);
    free(background);
}

void background_load(Background *background, const Wish *wish) {
    background_cancel(background);
    background->wanted = NEW(Job);
    background->wanted->wish = *wish;
}

void background_cancel(Background *background) {
    if (!background->started) {
        free(background->wanted);
    }
    background->wanted = NULL;
    background->started = false;
}

bool background_is_loading(const Background *background) {
    return background->wanted != NULL;
}

void background_end_visit(Background *background, Visit *visit) {
    if (visit->session != NULL || visit->host != NULL) {
        visit_leave(visit);
        Job *job = NEW(Job);
        job->loaded.visit = *visit;
        post(background, job);
    }
    *visit = (Visit){0};
}

bool background_update(Background *background, Loaded *loaded) {
    bool ended = false;
    for (Job *job = worker_take(background->worker); job != NULL;
         job = worker_take(background->worker)) {
        background->jobs--;
        if (job == background->wanted) {
            *loaded = job->loaded;
            ended = true;
            background->wanted = NULL;
            background->started = false;
        } else if (job->wish.kind != WISH_NONE) {
            job->wish.kind = WISH_NONE;
            post(background, job);
            continue;
        }
        free(job);
    }
    // A server starts only once the last has let go of the port and the database.
    if (background->wanted != NULL && !background->started && background->jobs == 0) {
        background->started = true;
        post(background, background->wanted);
    }
    return ended;
}
