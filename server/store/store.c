#include "store/store.h"

#include "base/clock.h"
#include "base/file.h"
#include "base/log.h"
#include "base/thread.h"
#include "store/database.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WAITING = 10000 };

static const Seconds RETRY_PERIOD = 2;

typedef enum { JOB_GRANT, JOB_SANCTION, JOB_CAREER, JOB_LAP, JOB_MATCH } JobKind;

typedef struct {
    JobKind kind;
    int64_t date;
    void *record; // of the type that the kind says
} Job;

typedef LIST(Job) Jobs;
typedef LIST(Inquiry) Inquiries;

struct Store {
    char path[PATH_SIZE];
    Thread *thread;
    Bell *bell;

    Lock *lock; // guards these four
    Jobs posted;
    Inquiries questions, answers;
    bool stopping;

    Database *database; // from here on, the thread's alone; NULL until it could be opened
    Jobs waiting;
    bool in_trouble;
};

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

static void write_waiting(Store *store) {
    Jobs *jobs = &store->waiting;
    if (jobs->count == 0) {
        return;
    }
    Error error;
    bool too_new = false;
    if (store->database == NULL) {
        store->database = database_open(store->path, &too_new, &error);
    }
    int32_t done = 0;
    for (; store->database != NULL && done < jobs->count &&
           write_job(store->database, &jobs->items[done], &error);
         done++) {
        free(jobs->items[done].record);
    }
    jobs->count -= done;
    memmove(jobs->items, &jobs->items[done], (size_t)jobs->count * sizeof(Job));
    if (jobs->count > 0 && !store->in_trouble) {
        log_error("cannot write to the database: %s; play goes on, and it will be tried again",
                  error.text);
    } else if (jobs->count == 0 && store->in_trouble) {
        log_info("the database works again, and has caught up");
    }
    store->in_trouble = jobs->count > 0;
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
    inquiry->answered = store->database != NULL && look_up(store->database, inquiry);
    lock_take(store->lock);
    *LIST_ADD(store->answers) = *inquiry;
    lock_release(store->lock);
}

static void take_posted(Store *store) {
    for (int32_t i = 0; i < store->posted.count; i++) {
        if (store->waiting.count < MOST_WAITING) {
            *LIST_ADD(store->waiting) = store->posted.items[i];
        } else {
            log_error("a record is lost: %d are already waiting for the database", MOST_WAITING);
            free(store->posted.items[i].record);
        }
    }
    store->posted.count = 0;
}

static void run(void *context) {
    Store *store = context;
    for (bool stopping = false; !stopping;) {
        bell_wait(store->bell, NO_SOCKET,
                  store->in_trouble ? clock_now() + RETRY_PERIOD : HUGE_VAL);
        lock_take(store->lock);
        take_posted(store);
        const Inquiries questions = store->questions;
        store->questions = (Inquiries){0};
        stopping = store->stopping;
        lock_release(store->lock);

        write_waiting(store);
        for (int32_t i = 0; i < questions.count; i++) {
            answer(store, &questions.items[i]);
        }
        free(questions.items);
    }
}

Store *store_open(const char *path, int64_t date, Grants *grants, Sanctions *sanctions,
                  Error *error) {
    bool too_new = false;
    Database *database = database_open(path, &too_new, error);
    if (too_new) {
        return NULL;
    }
    if (database == NULL || !database_read_standing(database, date, grants, sanctions, error)) {
        log_error("cannot read the database: %s; earlier bans and roles do not apply", error->text);
    }
    Store *store = NEW(Store);
    snprintf(store->path, sizeof store->path, "%s", path);
    store->database = database;
    store->lock = lock_create();
    store->bell = bell_create();
    store->thread = thread_start("store", run, store);
    return store;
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
    if (store->waiting.count > 0) {
        log_error("%d records could not be written to the database", store->waiting.count);
    }
    for (int32_t i = 0; i < store->waiting.count; i++) {
        free(store->waiting.items[i].record);
    }
    for (int32_t i = 0; i < store->answers.count; i++) {
        free(store->answers.items[i].file.data);
    }
    free(store->waiting.items);
    free(store->posted.items);
    free(store->answers.items);
    database_close(store->database);
    bell_destroy(store->bell);
    lock_destroy(store->lock);
    free(store);
}

static void post(Store *store, JobKind kind, int64_t date, const void *record, size_t size) {
    if (store != NULL) {
        const Job job = {kind, date, memcpy(memory_new(1, size), record, size)};
        lock_take(store->lock);
        *LIST_ADD(store->posted) = job;
        lock_release(store->lock);
        bell_ring(store->bell);
    }
}

void store_put_grant(Store *store, const Grant *grant) {
    post(store, JOB_GRANT, 0, grant, sizeof *grant);
}

void store_put_sanction(Store *store, const Sanction *sanction) {
    post(store, JOB_SANCTION, 0, sanction, sizeof *sanction);
}

void store_add_career(Store *store, int64_t date, const Participant *player) {
    post(store, JOB_CAREER, date, player, sizeof *player);
}

void store_add_lap(Store *store, const LapRecord *record) {
    post(store, JOB_LAP, 0, record, sizeof *record + record->file_size);
}

void store_add_match(Store *store, int64_t date, const MatchResult *match) {
    post(store, JOB_MATCH, date, match, sizeof *match);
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
