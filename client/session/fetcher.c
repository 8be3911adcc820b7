#include "session/fetcher.h"

#include "base/text.h"
#include "session/map_shelf.h"

#include <string.h>

enum { REPORT_EVERY = 8 * MAP_CHUNK };

typedef enum { JOB_FIND, JOB_UNPACK, JOB_SAVE } JobKind;

typedef struct {
    JobKind kind;
    const char *cache;
    char name[MAP_NAME_SIZE];
    MapOffer offer; // only its digest, for JOB_FIND
    Map *map;
    Error error;
} Job;

static void run_job(void *posted, void *unused) {
    (void)unused;
    Job *job = posted;
    if (job->kind == JOB_FIND) {
        job->map = map_shelf_find(job->cache, job->name, job->offer.digest);
    } else if (job->kind == JOB_UNPACK) {
        job->map = map_offer_open(&job->offer, &job->error);
    } else {
        map_shelf_keep(job->cache, &job->offer);
    }
}

static void job_destroy(Job *job) {
    map_destroy(job->map);
    free(job->offer.data.data);
    free(job);
}

// Hands what has been downloaded, if anything, over to the job.
static void start_loading(Fetcher *fetcher, JobKind kind) {
    Job *job = NEW(Job);
    *job = (Job){
        kind, fetcher->cache,
        .offer = {fetcher->welcome.map_digest, {fetcher->data.items, (size_t)fetcher->data.count}}};
    text_copy(job->name, sizeof job->name, fetcher->welcome.map_name);
    memset(&fetcher->data, 0, sizeof fetcher->data);
    fetcher->loading = true;
    worker_post(fetcher->worker, job);
}

void fetcher_init(Fetcher *fetcher, const char *cache, bool threaded) {
    *fetcher = (Fetcher){cache, .worker = worker_create(threaded ? "maps" : NULL, run_job, NULL)};
}

void fetcher_release(Fetcher *fetcher) {
    worker_finish(fetcher->worker);
    for (Job *job = NULL; (job = worker_take(fetcher->worker)) != NULL;) {
        job_destroy(job);
    }
    worker_destroy(fetcher->worker);
    free(fetcher->data.items);
}

static void report(const Fetcher *fetcher, Connection *connection) {
    connection_send(connection, &(Message){MESSAGE_FETCH, .fetch = {fetcher->welcome.first_tick,
                                                                    fetcher->received}});
}

void fetcher_begin(Fetcher *fetcher, const WelcomeMessage *welcome) {
    fetcher->welcome = *welcome;
    fetcher->active = false;
    fetcher->received = fetcher->data.count = 0;
    // One at a time, so that a flood of Welcomes queues no work.
    if (!fetcher->loading) {
        start_loading(fetcher, JOB_FIND);
    }
}

void fetcher_take(Fetcher *fetcher, Connection *connection, const ChunkMessage *chunk) {
    if (!fetcher->active || fetcher->loading || chunk->first_tick != fetcher->welcome.first_tick) {
        return; // of a map that has since been changed
    }
    const int32_t before = fetcher->received;
    LIST_RESERVE(fetcher->data, before + chunk->size);
    memcpy(&fetcher->data.items[before], chunk->data, (size_t)chunk->size);
    fetcher->received = fetcher->data.count += chunk->size;
    if (fetcher->received >= fetcher->welcome.map_size) {
        start_loading(fetcher, JOB_UNPACK);
    } else if (fetcher->received / REPORT_EVERY != before / REPORT_EVERY) {
        report(fetcher, connection);
    }
}

// Returns the job's map, if it has the one that is wanted.
static Map *finish_loading(Fetcher *fetcher, Connection *connection, Job *job) {
    fetcher->loading = false;
    if (!map_digests_equal(job->offer.digest, fetcher->welcome.map_digest)) {
        start_loading(fetcher, JOB_FIND);
        return NULL;
    }
    Map *map = job->map;
    job->map = NULL;
    fetcher->received = 0;
    fetcher->active = map == NULL && job->kind == JOB_FIND;
    if (fetcher->active) {
        report(fetcher, connection);
    } else if (map == NULL) {
        error_add_context(&job->error, "the server's map \"%s\" is broken", job->name);
        connection_close(connection, PARTING_REFUSED, job->error.text);
    }
    return map;
}

Map *fetcher_poll(Fetcher *fetcher, Connection *connection) {
    Map *map = NULL;
    for (Job *job = NULL; (job = worker_take(fetcher->worker)) != NULL;) {
        if (job->kind != JOB_SAVE) {
            map = finish_loading(fetcher, connection, job);
        }
        if (job->kind == JOB_UNPACK && map != NULL) {
            job->kind = JOB_SAVE;
            worker_post(fetcher->worker, job);
        } else {
            job_destroy(job);
        }
    }
    return map;
}
