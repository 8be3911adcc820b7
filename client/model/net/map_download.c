#include "client/model/net/map_download.h"

#include "client/storage/map_cache.h"
#include "shared/base/text.h"

#include <string.h>

enum { REPORT_EVERY = 8 * TRANSFER_CHUNK_SIZE };

typedef enum { JOB_FIND, JOB_UNPACK, JOB_SAVE } JobKind;

typedef struct {
    JobKind kind;
    const char *cache;
    char name[MAP_NAME_SIZE];
    MapPackage package; // only its digest, for JOB_FIND
    Map *map;
    Error error;
} Job;

static void run_job(void *posted, void *unused) {
    (void)unused;
    Job *job = posted;
    if (job->kind == JOB_FIND) {
        job->map = map_cache_find(job->cache, job->name, job->package.digest);
    } else if (job->kind == JOB_UNPACK) {
        job->map = map_package_open(&job->package, &job->error);
    } else {
        map_cache_store(job->cache, &job->package);
    }
}

static void job_destroy(Job *job) {
    map_destroy(job->map);
    free(job->package.data.data);
    free(job);
}

// The job takes the downloaded bytes, if there are any.
static void start_loading(MapDownload *download, JobKind kind) {
    Job *job = NEW(Job);
    *job = (Job){kind, download->cache,
                 .package = {download->welcome.map_digest,
                             {download->data.items, (size_t)download->data.count}}};
    text_copy(job->name, sizeof job->name, download->welcome.map_name);
    memset(&download->data, 0, sizeof download->data);
    download->loading = true;
    worker_post(download->worker, job);
}

void map_download_init(MapDownload *download, const char *cache, bool threaded) {
    *download =
        (MapDownload){cache, .worker = worker_create(threaded ? "maps" : NULL, run_job, NULL)};
}

void map_download_release(MapDownload *download) {
    worker_finish(download->worker);
    for (Job *job = NULL; (job = worker_take(download->worker)) != NULL;) {
        job_destroy(job);
    }
    worker_destroy(download->worker);
    free(download->data.items);
}

static void report_progress(const MapDownload *download, Connection *connection) {
    connection_send(connection,
                    &(Message){MESSAGE_MAP_REQUEST,
                               .map_request = {download->welcome.first_tick, download->received}});
}

void map_download_begin(MapDownload *download, const WelcomeMessage *welcome) {
    download->welcome = *welcome;
    download->active = false;
    download->received = download->data.count = 0;
    // One at a time, so that a flood of Welcomes queues no work.
    if (!download->loading) {
        start_loading(download, JOB_FIND);
    }
}

void map_download_add_chunk(MapDownload *download, Connection *connection,
                            const MapChunkMessage *chunk) {
    if (!download->active || download->loading ||
        chunk->first_tick != download->welcome.first_tick) {
        return; // of a map that has since been changed
    }
    const int32_t before = download->received;
    LIST_RESERVE(download->data, before + chunk->size);
    memcpy(&download->data.items[before], chunk->data, (size_t)chunk->size);
    download->received = download->data.count += chunk->size;
    if (download->received >= download->welcome.map_size) {
        start_loading(download, JOB_UNPACK);
    } else if (download->received / REPORT_EVERY != before / REPORT_EVERY) {
        report_progress(download, connection);
    }
}

// Returns the job's map, if it has the one that is wanted.
static Map *finish_loading(MapDownload *download, Connection *connection, Job *job) {
    download->loading = false;
    if (!map_digests_equal(job->package.digest, download->welcome.map_digest)) {
        start_loading(download, JOB_FIND);
        return NULL;
    }
    Map *map = job->map;
    job->map = NULL;
    download->received = 0;
    download->active = map == NULL && job->kind == JOB_FIND;
    if (download->active) {
        report_progress(download, connection);
    } else if (map == NULL) {
        error_add_context(&job->error, "the server's map \"%s\" is broken", job->name);
        connection_close(connection, DISCONNECT_REFUSED, job->error.text);
    }
    return map;
}

Map *map_download_poll(MapDownload *download, Connection *connection) {
    Map *map = NULL;
    for (Job *job = NULL; (job = worker_take(download->worker)) != NULL;) {
        if (job->kind != JOB_SAVE) {
            map = finish_loading(download, connection, job);
        }
        if (job->kind == JOB_UNPACK && map != NULL) {
            job->kind = JOB_SAVE;
            worker_post(download->worker, job);
        } else {
            job_destroy(job);
        }
    }
    return map;
}
