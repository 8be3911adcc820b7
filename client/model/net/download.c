#include "client/model/net/download.h"

#include "client/storage/download_cache.h"
#include "shared/base/text.h"

#include <string.h>

enum { REPORT_EVERY = 8 * TRANSFER_CHUNK_SIZE };

typedef enum { JOB_FIND, JOB_UNPACK, JOB_SAVE } JobKind;

typedef struct {
    JobKind kind;
    const char *cache;
    bool is_mod;
    char name[MAP_NAME_SIZE];
    Package package; // only its digest, for JOB_FIND
    Map *map;
    Mod *mod;
    Error error;
} Job;

static void run_job(void *posted, void *unused) {
    (void)unused;
    Job *job = posted;
    if (job->kind == JOB_SAVE) {
        (job->is_mod ? mod_cache_store : map_cache_store)(job->cache, &job->package);
    } else if (job->is_mod) {
        job->mod = job->kind == JOB_FIND ? mod_cache_find(job->cache, job->package.digest)
                                         : mod_open_package(&job->package, &job->error);
    } else {
        job->map = job->kind == JOB_FIND
                       ? map_cache_find(job->cache, job->name, job->package.digest)
                       : map_package_open(&job->package, &job->error);
    }
}

static void job_destroy(Job *job) {
    map_destroy(job->map);
    mod_release(job->mod);
    free(job->package.data.data);
    free(job);
}

const ModOffer *download_current_mod(const ClientDownload *download) {
    return download->mod_count < download->welcome.mod_count
               ? &download->offers[download->mod_count]
               : NULL;
}

int32_t download_size(const ClientDownload *download) {
    const ModOffer *offer = download_current_mod(download);
    return offer != NULL ? offer->size : download->welcome.map_size;
}

static Digest wanted_digest(const ClientDownload *download) {
    const ModOffer *offer = download_current_mod(download);
    return offer != NULL ? offer->digest : download->welcome.map_digest;
}

// The job takes the downloaded bytes, if there are any.
static void start_loading(ClientDownload *download, JobKind kind) {
    const ModOffer *offer = download_current_mod(download);
    Job *job = NEW(Job);
    *job = (Job){
        kind, download->cache, offer != NULL,
        .package = {wanted_digest(download), {download->data.items, (size_t)download->data.count}}};
    text_copy(job->name, sizeof job->name,
              offer != NULL ? offer->name : download->welcome.map_name);
    memset(&download->data, 0, sizeof download->data);
    download->loading = true;
    worker_post(download->worker, job);
}

void download_init(ClientDownload *download, const char *cache, bool threaded) {
    *download = (ClientDownload){
        cache, .worker = worker_create(threaded ? "downloads" : NULL, run_job, NULL)};
}

static void release_mods(ClientDownload *download) {
    while (download->mod_count > 0) {
        mod_release(download->mods[--download->mod_count].mod);
    }
}

void download_release(ClientDownload *download) {
    worker_finish(download->worker);
    for (Job *job = NULL; (job = worker_take(download->worker)) != NULL;) {
        job_destroy(job);
    }
    worker_destroy(download->worker);
    release_mods(download);
    free(download->data.items);
}

static void report_progress(const ClientDownload *download, Connection *connection) {
    const int32_t package =
        download_current_mod(download) != NULL ? download->mod_count : DOWNLOAD_MAP;
    connection_send(connection, &(Message){MESSAGE_DOWNLOAD_REQUEST,
                                           .download_request = {download->welcome.first_tick,
                                                                download->received, package}});
}

void download_add_offer(ClientDownload *download, const ModOffer *offer) {
    download->next_offers[offer->slot] = *offer;
}

void download_begin(ClientDownload *download, const WelcomeMessage *welcome) {
    download->welcome = *welcome;
    memcpy(download->offers, download->next_offers, sizeof download->offers);
    release_mods(download);
    download->active = false;
    download->received = download->data.count = 0;
    // One at a time, so that a flood of Welcomes queues no work.
    if (!download->loading) {
        start_loading(download, JOB_FIND);
    }
}

void download_add_chunk(ClientDownload *download, Connection *connection,
                        const DownloadChunkMessage *chunk) {
    if (!download->active || download->loading ||
        chunk->first_tick != download->welcome.first_tick) {
        return; // of a map that has since been changed
    }
    const int32_t before = download->received;
    LIST_RESERVE(download->data, before + chunk->size);
    memcpy(&download->data.items[before], chunk->data, (size_t)chunk->size);
    download->received = download->data.count += chunk->size;
    if (download->received >= download_size(download)) {
        start_loading(download, JOB_UNPACK);
    } else if (download->received / REPORT_EVERY != before / REPORT_EVERY) {
        report_progress(download, connection);
    }
}

// Returns whether the job has what is wanted.
static bool finish_loading(ClientDownload *download, Connection *connection, Job *job) {
    download->loading = false;
    if (job->is_mod != (download_current_mod(download) != NULL) ||
        !digests_equal(job->package.digest, wanted_digest(download))) {
        start_loading(download, JOB_FIND);
        return false;
    }
    const bool is_found = job->map != NULL || job->mod != NULL;
    download->received = 0;
    download->active = !is_found && job->kind == JOB_FIND;
    if (download->active) {
        report_progress(download, connection);
    } else if (!is_found) {
        error_add_context(&job->error, "the server's %s \"%s\" is broken",
                          job->is_mod ? "mod" : "map", job->name);
        connection_close(connection, DISCONNECT_REFUSED, job->error.text);
    }
    return is_found;
}

static void take_mod(ClientDownload *download, Job *job) {
    const ModOffer *offer = download_current_mod(download);
    download->mods[download->mod_count++] =
        (ActiveMod){job->mod, offer->has_rules, offer->settings};
    job->mod = NULL;
    start_loading(download, JOB_FIND);
}

Map *download_poll(ClientDownload *download, Connection *connection) {
    Map *map = NULL;
    for (Job *job = NULL; (job = worker_take(download->worker)) != NULL;) {
        const bool is_wanted = job->kind != JOB_SAVE && finish_loading(download, connection, job);
        if (is_wanted && job->is_mod) {
            take_mod(download, job);
        } else if (is_wanted) {
            map = job->map;
            job->map = NULL;
        }
        if (is_wanted && job->kind == JOB_UNPACK) {
            job->kind = JOB_SAVE;
            worker_post(download->worker, job);
        } else {
            job_destroy(job);
        }
    }
    return map;
}
