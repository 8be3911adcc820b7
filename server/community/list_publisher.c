#include "server/community/list_publisher.h"

#include "shared/base/file_write.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/path.h"
#include "shared/base/worker.h"

#include <stdio.h>

static const Seconds PERIOD = 1;

// It is also the worker's job.
struct ListPublisher {
    char path[PATH_SIZE];
    Worker *worker;
    bool is_writing; // the worker has the next two
    cJSON *list;
    bool has_failed;
    uint64_t revision;
    Seconds next_at;
};

static void write_list(void *job, void *unused) {
    (void)unused;
    ListPublisher *publisher = job;
    Error error;
    const bool saved = json_save(publisher->path, publisher->list, &error);
    if (!saved && !publisher->has_failed) {
        log_error("%s; the published list is out of date until it can be written", error.text);
    }
    publisher->has_failed = !saved;
    cJSON_Delete(publisher->list);
}

ListPublisher *list_publisher_create(const char *path, Error *error) {
    if (!file_check_writable(path, error)) {
        return NULL;
    }
    ListPublisher *publisher = NEW(ListPublisher);
    snprintf(publisher->path, sizeof publisher->path, "%s", path);
    publisher->worker = worker_create("publish", write_list, NULL);
    publisher->revision = UINT64_MAX;
    return publisher;
}

void list_publisher_destroy(ListPublisher *publisher) {
    if (publisher == NULL) {
        return;
    }
    worker_finish(publisher->worker);
    worker_take(publisher->worker);
    worker_destroy(publisher->worker);
    publisher->list = community_public_list(NULL);
    write_list(publisher, NULL);
    free(publisher);
}

void list_publisher_update(ListPublisher *publisher, const Community *community, Seconds now) {
    publisher->is_writing = publisher->is_writing && worker_take(publisher->worker) == NULL;
    if (publisher->is_writing || now < publisher->next_at ||
        (publisher->revision == community_list_revision(community) && !publisher->has_failed)) {
        return;
    }
    publisher->next_at = now + PERIOD;
    publisher->revision = community_list_revision(community);
    publisher->list = community_public_list(community);
    publisher->is_writing = true;
    worker_post(publisher->worker, publisher);
}
