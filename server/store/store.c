#include "store/store.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/thread.h"
#include "store/database.h"
#include "store/unsaved.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// Past the first, results are set aside. Past the second they are lost, since that has failed too.
enum { MOST_WAITING = 10000, MOST_HELD = 2 * MOST_WAITING };

static const Seconds RETRY_PERIOD = 2;

typedef LIST(Inquiry) Inquiries;
typedef LIST(WriteId) WriteIds;

typedef struct {
    Grants grants;
    Sanctions sanctions;
} Standing;

struct Store {
    char path[PATH_SIZE];
    int64_t date; // of opening
    Thread *thread;
    Bell *bell;

    bool loaded;      // the caller's lists hold what was stored; only the caller uses these two
    Standing changed; // before that

    Lock *lock;   // guards this group
    Jobs changes; // grants and sanctions, in the order of their ids
    Jobs results; // all other records
    WriteId last_finished;
    WriteIds rejected_ids;
    bool in_trouble;
    bool has_read; // `stored` has been filled in
    Standing stored;
    Inquiries questions, answers;
    bool stopping;

    Database *database; // only the thread uses this group
    Jobs rejected;      // until they have been set aside
    bool cannot_set_aside;
    Error read_failure; // as last logged
};

static void release_standing(Standing *standing) {
    free(standing->grants.items);
    free(standing->sanctions.items);
    *standing = (Standing){0};
}

static void release_jobs(Jobs *jobs) {
    for (int32_t i = 0; i < jobs->count; i++) {
        free(jobs->items[i].record);
    }
    free(jobs->items);
    *jobs = (Jobs){0};
}

static bool read_stored(Store *store, Error *error) {
    Standing stored = {0};
    if (!database_read_standing(store->database, store->date, &stored.grants, &stored.sanctions,
                                error)) {
        release_standing(&stored);
        return false;
    }
    lock_take(store->lock);
    store->stored = stored;
    store->has_read = true;
    lock_release(store->lock);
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

static bool write_job(Database *database, const Job *job, Error *error) {
    int64_t number = 0;
    switch (job->kind) {
    case JOB_GRANT:
        return database_put_grant(database, job->record, error);
    case JOB_SANCTION:
        return database_put_sanction(database, job->record, error);
    case JOB_CAREER:
        return database_add_career(database, job->date, job->record, error);
    case JOB_LAP:
        return database_add_lap(database, job->record, error);
    default:
        if (!database_add_match(database, job->date, job->record, &number, error)) {
            return false;
        }
        log_info("saved match %lld", (long long)number);
        return true;
    }
}

// Returns whether the queue has moved on.
static bool write_first(Store *store, Jobs *queue, Error *error) {
    lock_take(store->lock);
    const Job job = queue->items[0];
    lock_release(store->lock);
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
    lock_take(store->lock);
    queue->count--;
    memmove(queue->items, &queue->items[1], (size_t)queue->count * sizeof(Job));
    if (queue == &store->changes) {
        store->last_finished++;
        if (!written) {
            *LIST_ADD(store->rejected_ids) = store->last_finished;
        }
    }
    lock_release(store->lock);
    return true;
}

// Writes every change, even one that comes meanwhile, and that many results.
static bool write_queues(Store *store, int32_t results, Error *error) {
    for (;;) {
        lock_take(store->lock);
        const bool has_change = store->changes.count > 0;
        lock_release(store->lock);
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
    if (!done && !store->in_trouble) {
        log_write_alert(
            LOG_ERROR, "cannot write to the database: %s; play goes on, and it will be tried again",
            error.text);
    } else if (done && store->in_trouble) {
        log_info("the database works again, and has caught up");
    }
    lock_take(store->lock);
    store->in_trouble = !done;
    lock_release(store->lock);
}

static void take_overflow(Store *store) {
    lock_take(store->lock);
    for (int32_t i = MOST_WAITING; i < store->results.count; i++) {
        *LIST_ADD(store->rejected) = store->results.items[i];
    }
    store->results.count = MIN(store->results.count, MOST_WAITING);
    lock_release(store->lock);
}

static void set_aside(Store *store) {
    if (!store->cannot_set_aside) {
        take_overflow(store);
    }
    Error error;
    const bool done =
        store->rejected.count == 0 || unsaved_write(store->path, &store->rejected, &error);
    if (done) {
        release_jobs(&store->rejected);
    } else if (!store->cannot_set_aside) {
        log_error("cannot set records aside: %s; it will be tried again", error.text);
    }
    store->cannot_set_aside = !done;
}

static bool look_up(Database *database, Inquiry *inquiry) {
    Error error;
    switch (inquiry->topic) {
    case TOPIC_CAREERS:
        return database_read_careers(database, key_is_nobody(inquiry->key) ? NULL : &inquiry->key,
                                     inquiry->rows, &inquiry->count, &error);
    case TOPIC_LAPS:
        return database_read_laps(database, inquiry->board, inquiry->laps, &inquiry->count, &error);
    default:
        return database_read_ghost(database, inquiry->board, inquiry->place, inquiry->run_id,
                                   &inquiry->file, &error);
    }
}

static void answer(Store *store, Inquiry *inquiry) {
    Error error;
    inquiry->answered =
        database_prepare(store->database, &error) && look_up(store->database, inquiry);
    lock_take(store->lock);
    *LIST_ADD(store->answers) = *inquiry;
    lock_release(store->lock);
}

static void run(void *context) {
    Store *store = context;
    for (bool stopping = false; !stopping;) {
        const bool must_retry = store->in_trouble || store->cannot_set_aside || !store->has_read;
        bell_wait(store->bell, NO_SOCKET, must_retry ? clock_now() + RETRY_PERIOD : HUGE_VAL);
        lock_take(store->lock);
        const int32_t results = store->results.count;
        const Inquiries questions = store->questions;
        store->questions = (Inquiries){0};
        stopping = store->stopping;
        lock_release(store->lock);

        if (!store->has_read && !stopping) {
            retry_reading(store);
        }
        write_waiting(store, results);
        set_aside(store);
        for (int32_t i = 0; i < questions.count; i++) {
            answer(store, &questions.items[i]);
        }
        free(questions.items);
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
    release_standing(&store->stored);
    release_standing(&store->changed);
    database_destroy(store->database);
    bell_destroy(store->bell);
    lock_destroy(store->lock);
    free(store);
}

Store *store_open(const char *path, int64_t date, Grants *grants, Sanctions *sanctions,
                  Error *error) {
    Store *store = NEW(Store);
    snprintf(store->path, sizeof store->path, "%s", path);
    store->date = date;
    store->database = database_create(path);
    store->lock = lock_create();
    store->bell = bell_create();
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
    store_load_standing(store, grants, sanctions);
    store->thread = thread_start("store", run, store);
    return store;
}

static void move_jobs(Jobs *to, Jobs *from) {
    for (int32_t i = 0; i < from->count; i++) {
        *LIST_ADD(*to) = from->items[i];
    }
    from->count = 0;
}

void store_close(Store *store) {
    if (store == NULL) {
        return;
    }
    lock_take(store->lock);
    store->stopping = true;
    lock_release(store->lock);
    bell_ring(store->bell);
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

static bool has_grant(const Grants *grants, const Grant *like) {
    for (int32_t i = 0; i < grants->count; i++) {
        if (keys_equal(grants->items[i].key, like->key)) {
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

bool store_load_standing(Store *store, Grants *grants, Sanctions *sanctions) {
    if (store == NULL || store->loaded) {
        return true;
    }
    lock_take(store->lock);
    store->loaded = store->has_read;
    lock_release(store->lock);
    if (!store->loaded) {
        return false;
    }
    const Standing *stored = &store->stored;
    for (int32_t i = 0; i < stored->grants.count; i++) {
        if (!has_grant(&store->changed.grants, &stored->grants.items[i])) {
            *LIST_ADD(*grants) = stored->grants.items[i];
        }
    }
    for (int32_t i = 0; i < stored->sanctions.count; i++) {
        if (!has_sanction(&store->changed.sanctions, &stored->sanctions.items[i])) {
            *LIST_ADD(*sanctions) = stored->sanctions.items[i];
        }
    }
    release_standing(&store->stored);
    release_standing(&store->changed);
    return true;
}

static Job new_job(JobKind kind, int64_t date, const void *record, size_t size) {
    return (Job){kind, date, memcpy(memory_new(1, size), record, size)};
}

static WriteId post_change(Store *store, Job job) {
    lock_take(store->lock);
    *LIST_ADD(store->changes) = job;
    const WriteId id = store->last_finished + store->changes.count;
    lock_release(store->lock);
    bell_ring(store->bell);
    return id;
}

WriteId store_put_grant(Store *store, const Grant *grant) {
    if (store == NULL) {
        return 0;
    }
    if (!store->loaded) {
        *LIST_ADD(store->changed.grants) = *grant;
    }
    return post_change(store, new_job(JOB_GRANT, 0, grant, sizeof *grant));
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
    lock_take(store->lock);
    WriteState state = id <= store->last_finished ? WRITE_SAVED
                       : store->in_trouble        ? WRITE_DELAYED
                                                  : WRITE_PENDING;
    for (int32_t i = 0; i < store->rejected_ids.count; i++) {
        state = store->rejected_ids.items[i] == id ? WRITE_REJECTED : state;
    }
    lock_release(store->lock);
    return state;
}

static void post_result(Store *store, JobKind kind, int64_t date, const void *record, size_t size) {
    if (store == NULL) {
        return;
    }
    lock_take(store->lock);
    const bool has_room = store->results.count < MOST_HELD;
    if (has_room) {
        *LIST_ADD(store->results) = new_job(kind, date, record, size);
    }
    lock_release(store->lock);
    bell_ring(store->bell);
    if (!has_room) {
        log_error("a record is lost: %d are already waiting for the database", MOST_HELD);
    }
}

void store_add_career(Store *store, int64_t date, const Participant *player) {
    post_result(store, JOB_CAREER, date, player, sizeof *player);
}

void store_add_lap(Store *store, const LapRecord *record) {
    post_result(store, JOB_LAP, 0, record, sizeof *record + record->file_size);
}

void store_add_match(Store *store, int64_t date, const MatchResult *match) {
    post_result(store, JOB_MATCH, date, match, sizeof *match);
}

bool store_ask(Store *store, const Inquiry *inquiry) {
    if (store == NULL) {
        return false;
    }
    lock_take(store->lock);
    const bool has_room = store->questions.count < MAX_PLAYERS;
    if (has_room) {
        *LIST_ADD(store->questions) = *inquiry;
    }
    lock_release(store->lock);
    bell_ring(store->bell);
    return has_room;
}

bool store_take_answer(Store *store, Inquiry *answer) {
    if (store == NULL) {
        return false;
    }
    lock_take(store->lock);
    const bool found = store->answers.count > 0;
    if (found) {
        *answer = store->answers.items[--store->answers.count];
    }
    lock_release(store->lock);
    return found;
}
