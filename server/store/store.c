#include "server/store/store.h"

#include "server/store/database.h"
#include "server/store/database_laps.h"
#include "server/store/database_mods.h"
#include "server/store/unsaved.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/path.h"
#include "shared/base/thread.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Past the first limit, results are saved as in unsaved.h. Past the second they are lost, since
// that has failed too.
enum { MAX_WAITING = 10000, MAX_HELD = 2 * MAX_WAITING };

static const Seconds RETRY_PERIOD = 2;

typedef LIST(StoreQuery) StoreQueries;
typedef LIST(WriteId) WriteIds;

typedef struct {
    KeyPermissionsList permissions_list;
    Sanctions sanctions;
} AccessLists;

struct Store {
    char path[PATH_SIZE];
    int64_t date; // of opening
    Thread *thread;
    Wakeup *wakeup;

    bool loaded;         // the caller's lists hold what was stored; only the caller uses these two
    AccessLists changed; // what was put before that

    Mutex *lock;       // guards this group
    StoreJobs changes; // grants and sanctions, in the order of their ids
    StoreJobs results; // all other records
    WriteId last_finished;
    WriteIds rejected_ids;
    bool write_failing;
    bool has_read; // `stored` has been filled in
    AccessLists stored;
    StoreQueries queries, answers;
    bool stopping;

    Database *database; // only the thread uses this group
    StoreJobs rejected; // until unsaved_write has saved them
    bool cannot_save_rejected;
    Error read_failure; // as last logged
};

static void release_access_lists(AccessLists *lists) {
    free(lists->permissions_list.items);
    free(lists->sanctions.items);
    *lists = (AccessLists){0};
}

static void release_jobs(StoreJobs *jobs) {
    for (int32_t i = 0; i < jobs->count; i++) {
        free(jobs->items[i].record);
    }
    free(jobs->items);
    *jobs = (StoreJobs){0};
}

static bool read_stored(Store *store, Error *error) {
    AccessLists stored = {0};
    if (!database_read_access_lists(store->database, store->date, &stored.permissions_list,
                                    &stored.sanctions, error)) {
        release_access_lists(&stored);
        return false;
    }
    mutex_lock(store->lock);
    store->stored = stored;
    store->has_read = true;
    mutex_unlock(store->lock);
    return true;
}

static void log_read_failure(Store *store, const Error *error) {
    if (strcmp(error->text, store->read_failure.text) != 0) {
        log_write_alert(LOG_ERROR, "cannot read the database: %s; it will be tried again",
                        error->text);
        store->read_failure = *error;
    }
}

static void retry_reading(Store *store) {
    Error error;
    if (read_stored(store, &error)) {
        log_info("read the bans and roles from the database");
    } else {
        log_read_failure(store, &error);
    }
}

static bool write_job(Database *database, const StoreJob *job, Error *error) {
    int64_t number = 0;
    switch (job->kind) {
    case JOB_PERMISSIONS:
        return database_put_permissions(database, job->record, error);
    case JOB_SANCTION:
        return database_put_sanction(database, job->record, error);
    case JOB_LIFETIME_STATS:
        return database_add_lifetime_stats(database, job->date, job->record, error);
    case JOB_LAP:
        return database_add_lap(database, job->record, error);
    case JOB_MOD_VALUES:
        return database_put_mod_values(database, job->record, error);
    default:
        if (!database_add_match(database, job->date, job->record, &number, error)) {
            return false;
        }
        log_info("saved match %lld", (long long)number);
        return true;
    }
}

// Returns whether the job has left the queue.
static bool write_first(Store *store, StoreJobs *queue, Error *error) {
    mutex_lock(store->lock);
    const StoreJob job = queue->items[0];
    mutex_unlock(store->lock);
    if (!database_prepare(store->database, error)) {
        return false;
    }
    const bool written = write_job(store->database, &job, error);
    if (written) {
        free(job.record);
    } else if (database_fault(store->database) == FAULT_TEMPORARY) {
        return false;
    } else {
        log_write_alert(LOG_ERROR, "the database rejected a record: %s", error->text);
        *LIST_ADD(store->rejected) = job;
    }
    mutex_lock(store->lock);
    queue->count--;
    memmove(queue->items, &queue->items[1], (size_t)queue->count * sizeof(StoreJob));
    if (queue == &store->changes) {
        store->last_finished++;
        if (!written) {
            *LIST_ADD(store->rejected_ids) = store->last_finished;
        }
    }
    mutex_unlock(store->lock);
    return true;
}

// Writes every change, even one that comes meanwhile, and that many results.
static bool write_queues(Store *store, int32_t results, Error *error) {
    for (;;) {
        mutex_lock(store->lock);
        const bool has_change = store->changes.count > 0;
        mutex_unlock(store->lock);
        if (!has_change && results-- == 0) {
            return true;
        }
        if (!write_first(store, has_change ? &store->changes : &store->results, error)) {
            return false;
        }
    }
}

static void write_waiting(Store *store, int32_t results) {
    Error error;
    const bool done = write_queues(store, results, &error);
    if (!done && !store->write_failing) {
        log_write_alert(
            LOG_ERROR, "cannot write to the database: %s; play goes on, and it will be tried again",
            error.text);
    } else if (done && store->write_failing) {
        log_info("the database works again, and has caught up");
    }
    mutex_lock(store->lock);
    store->write_failing = !done;
    mutex_unlock(store->lock);
}

static void take_overflow(Store *store) {
    mutex_lock(store->lock);
    for (int32_t i = MAX_WAITING; i < store->results.count; i++) {
        *LIST_ADD(store->rejected) = store->results.items[i];
    }
    store->results.count = MIN(store->results.count, MAX_WAITING);
    mutex_unlock(store->lock);
}

static void save_rejected(Store *store) {
    if (!store->cannot_save_rejected) {
        take_overflow(store);
    }
    Error error;
    const bool done =
        store->rejected.count == 0 || unsaved_write(store->path, &store->rejected, &error);
    if (done) {
        release_jobs(&store->rejected);
    } else if (!store->cannot_save_rejected) {
        log_error("cannot set records aside: %s; it will be tried again", error.text);
    }
    store->cannot_save_rejected = !done;
}

// A place is on one version of the map, and an id on any.
static bool look_up_ghost(Database *database, StoreQuery *query, Error *error) {
    const bool is_old = query->old_version > 0;
    if (!is_old && !database_read_ghost(database, query->board, query->place, query->run_id,
                                        &query->file, error)) {
        return false;
    }
    return query->file.data != NULL || (!is_old && query->place > 0) ||
           database_read_old_ghost(database, query->board, query->map, query->old_version,
                                   query->place, query->run_id, &query->file, error);
}

static bool look_up(Database *database, StoreQuery *query) {
    Error error;
    switch (query->kind) {
    case QUERY_LIFETIME_STATS:
        return database_read_lifetime_stats(database, key_is_zero(query->key) ? NULL : &query->key,
                                            query->rows, &query->count, &error);
    case QUERY_LAPS:
        return database_read_laps(database, query->board, query->laps, &query->count, &error) &&
               database_read_old_laps(database, query->board, query->map,
                                      MAX(query->old_version, 1), &query->old, &error);
    case QUERY_MOD_VALUES:
        return database_read_mod_values(database, query->mod, &query->file, &error);
    default:
        return look_up_ghost(database, query, &error);
    }
}

static void answer(Store *store, StoreQuery *query) {
    Error error;
    query->answered = database_prepare(store->database, &error) && look_up(store->database, query);
    mutex_lock(store->lock);
    *LIST_ADD(store->answers) = *query;
    mutex_unlock(store->lock);
}

static void run(void *context) {
    Store *store = context;
    for (bool stopping = false; !stopping;) {
        const bool must_retry =
            store->write_failing || store->cannot_save_rejected || !store->has_read;
        wakeup_wait(store->wakeup, NO_SOCKET, must_retry ? clock_now() + RETRY_PERIOD : HUGE_VAL);
        mutex_lock(store->lock);
        const int32_t results = store->results.count;
        const StoreQueries queries = store->queries;
        store->queries = (StoreQueries){0};
        stopping = store->stopping;
        mutex_unlock(store->lock);

        if (!store->has_read && !stopping) {
            retry_reading(store);
        }
        write_waiting(store, results);
        save_rejected(store);
        for (int32_t i = 0; i < queries.count; i++) {
            answer(store, &queries.items[i]);
        }
        free(queries.items);
    }
}

static void release(Store *store) {
    for (int32_t i = 0; i < store->answers.count; i++) {
        free(store->answers.items[i].file.data);
    }
    free(store->answers.items);
    free(store->rejected_ids.items);
    release_jobs(&store->changes);
    release_jobs(&store->results);
    release_jobs(&store->rejected);
    release_access_lists(&store->stored);
    release_access_lists(&store->changed);
    database_destroy(store->database);
    wakeup_destroy(store->wakeup);
    mutex_destroy(store->lock);
    free(store);
}

Store *store_open(const char *path, int64_t date, KeyPermissionsList *permissions_list,
                  Sanctions *sanctions, Error *error) {
    Store *store = NEW(Store);
    snprintf(store->path, sizeof store->path, "%s", path);
    store->date = date;
    store->database = database_create(path);
    store->lock = mutex_create();
    store->wakeup = wakeup_create();
    if (read_stored(store, error)) {
        if (!database_prepare(store->database, error)) {
            log_write_alert(LOG_ERROR, "cannot write to the database: %s; it will be tried again",
                            error->text);
        }
    } else if (database_fault(store->database) == FAULT_TEMPORARY) {
        log_read_failure(store, error);
    } else {
        release(store);
        return NULL;
    }
    store_load_access_lists(store, permissions_list, sanctions);
    store->thread = thread_start("store", run, store);
    return store;
}

static void move_jobs(StoreJobs *to, StoreJobs *from) {
    for (int32_t i = 0; i < from->count; i++) {
        *LIST_ADD(*to) = from->items[i];
    }
    from->count = 0;
}

void store_close(Store *store) {
    if (store == NULL) {
        return;
    }
    mutex_lock(store->lock);
    store->stopping = true;
    mutex_unlock(store->lock);
    wakeup_signal(store->wakeup);
    thread_join(store->thread);
    move_jobs(&store->rejected, &store->changes);
    move_jobs(&store->rejected, &store->results);
    if (store->rejected.count > 0) {
        log_error("%d records could not be written to the database", store->rejected.count);
        Error error;
        if (!unsaved_write(store->path, &store->rejected, &error)) {
            log_write_alert(LOG_ERROR, "the records that waited for the database are lost: %s",
                            error.text);
        }
    }
    release(store);
}

static bool has_permissions(const KeyPermissionsList *permissions_list,
                            const KeyPermissions *like) {
    for (int32_t i = 0; i < permissions_list->count; i++) {
        if (keys_equal(permissions_list->items[i].key, like->key)) {
            return true;
        }
    }
    return false;
}

static bool has_sanction(const Sanctions *sanctions, const Sanction *like) {
    for (int32_t i = 0; i < sanctions->count; i++) {
        if (sanctions->items[i].kind == like->kind &&
            keys_equal(sanctions->items[i].key, like->key)) {
            return true;
        }
    }
    return false;
}

bool store_load_access_lists(Store *store, KeyPermissionsList *permissions_list,
                             Sanctions *sanctions) {
    if (store == NULL || store->loaded) {
        return true;
    }
    mutex_lock(store->lock);
    store->loaded = store->has_read;
    mutex_unlock(store->lock);
    if (!store->loaded) {
        return false;
    }
    const AccessLists *stored = &store->stored;
    for (int32_t i = 0; i < stored->permissions_list.count; i++) {
        if (!has_permissions(&store->changed.permissions_list,
                             &stored->permissions_list.items[i])) {
            *LIST_ADD(*permissions_list) = stored->permissions_list.items[i];
        }
    }
    for (int32_t i = 0; i < stored->sanctions.count; i++) {
        if (!has_sanction(&store->changed.sanctions, &stored->sanctions.items[i])) {
            *LIST_ADD(*sanctions) = stored->sanctions.items[i];
        }
    }
    release_access_lists(&store->stored);
    release_access_lists(&store->changed);
    return true;
}

static StoreJob new_job(StoreJobKind kind, int64_t date, const void *record, size_t size) {
    return (StoreJob){kind, date, memcpy(memory_new(1, size), record, size)};
}

static WriteId post_change(Store *store, StoreJob job) {
    mutex_lock(store->lock);
    *LIST_ADD(store->changes) = job;
    const WriteId id = store->last_finished + store->changes.count;
    mutex_unlock(store->lock);
    wakeup_signal(store->wakeup);
    return id;
}

WriteId store_put_permissions(Store *store, const KeyPermissions *permissions) {
    if (store == NULL) {
        return 0;
    }
    if (!store->loaded) {
        *LIST_ADD(store->changed.permissions_list) = *permissions;
    }
    return post_change(store, new_job(JOB_PERMISSIONS, 0, permissions, sizeof *permissions));
}

WriteId store_put_sanction(Store *store, const Sanction *sanction) {
    if (store == NULL) {
        return 0;
    }
    if (!store->loaded) {
        *LIST_ADD(store->changed.sanctions) = *sanction;
    }
    return post_change(store, new_job(JOB_SANCTION, 0, sanction, sizeof *sanction));
}

WriteState store_write_state(Store *store, WriteId id) {
    if (store == NULL) {
        return WRITE_SAVED;
    }
    mutex_lock(store->lock);
    WriteState state = id <= store->last_finished ? WRITE_SAVED
                       : store->write_failing     ? WRITE_DELAYED
                                                  : WRITE_PENDING;
    for (int32_t i = 0; i < store->rejected_ids.count; i++) {
        state = store->rejected_ids.items[i] == id ? WRITE_REJECTED : state;
    }
    mutex_unlock(store->lock);
    return state;
}

static void post_result(Store *store, StoreJobKind kind, int64_t date, const void *record,
                        size_t size) {
    if (store == NULL) {
        return;
    }
    mutex_lock(store->lock);
    const bool has_room = store->results.count < MAX_HELD;
    if (has_room) {
        *LIST_ADD(store->results) = new_job(kind, date, record, size);
    }
    mutex_unlock(store->lock);
    wakeup_signal(store->wakeup);
    if (!has_room) {
        log_error("a record is lost: %d are already waiting for the database", MAX_HELD);
    }
}

void store_add_lifetime_stats(Store *store, int64_t date, const PlayerResult *player) {
    post_result(store, JOB_LIFETIME_STATS, date, player, sizeof *player);
}

void store_add_lap(Store *store, const LapRecord *record) {
    post_result(store, JOB_LAP, 0, record, sizeof *record + record->file_size);
}

void store_put_mod_values(Store *store, const ModValues *values) {
    post_result(store, JOB_MOD_VALUES, 0, values,
                sizeof *values + (size_t)values->count * sizeof(ModValue));
}

void store_add_match(Store *store, int64_t date, const MatchResult *match) {
    post_result(store, JOB_MATCH, date, match, sizeof *match);
}

bool store_post_query(Store *store, const StoreQuery *query) {
    if (store == NULL) {
        return false;
    }
    mutex_lock(store->lock);
    const bool has_room = store->queries.count < MAX_PLAYERS;
    if (has_room) {
        *LIST_ADD(store->queries) = *query;
    }
    mutex_unlock(store->lock);
    wakeup_signal(store->wakeup);
    return has_room;
}

bool store_take_answer(Store *store, StoreQuery *answer) {
    if (store == NULL) {
        return false;
    }
    mutex_lock(store->lock);
    const bool found = store->answers.count > 0;
    if (found) {
        *answer = store->answers.items[--store->answers.count];
    }
    mutex_unlock(store->lock);
    return found;
}
