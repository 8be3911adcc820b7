#include "replay/demo_disk.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/thread.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WAITING_BYTES = 64 << 20, MOST_FILES = 5000 };

static const Seconds LONG_WAIT = 60;

typedef enum { JOB_BEGIN, JOB_ADD, JOB_END } JobKind;

typedef struct {
    JobKind kind;
    int64_t demo; // counts from 1
    DemoPlace place;
    DemoLabel label;
    Chunk chunk;
    Bytes contents;
} Job;

typedef LIST(Job) Jobs;

struct DemoDisk {
    char data_folder[PATH_SIZE];
    int64_t demo;
    Thread *thread; // NULL until there is a job
    Bell *bell;
    File *file; // the thread's

    Lock *lock; // for the rest
    Jobs jobs;
    size_t waiting_bytes; // of blocks
    bool stopping;
    int64_t failed_demo;
    Error trouble;
};

void demo_drawer_path(char out[PATH_SIZE], const char *data_folder, DemoDrawer drawer) {
    static const char *const FOLDERS[DEMO_DRAWER_COUNT] = {"demos", "demos/auto", "demos/server"};
    snprintf(out, PATH_SIZE, "%s/%s", data_folder, FOLDERS[drawer]);
}

static void give_up(DemoDisk *disk, int64_t demo, const Error *error) {
    log_warning("the demo ends here: %s", error->text);
    lock_take(disk->lock);
    if (demo > disk->failed_demo) {
        disk->failed_demo = demo;
        disk->trouble = *error;
    }
    lock_release(disk->lock);
}

// The map's name comes from a server, so only letters and digits of it get into a path.
static void choose_path(char path[PATH_SIZE], const char *folder, const DemoLabel *label) {
    char name[sizeof(DateText) + MAP_NAME_SIZE];
    snprintf(name, sizeof name, "%s_%s", date_text(label->date).text, label->map);
    for (char *letter = name; *letter != '\0'; letter++) {
        if (!isalnum((unsigned char)*letter) && *letter != '_') {
            *letter = *letter == ' ' ? '_' : '-';
        }
    }
    snprintf(path, PATH_SIZE, "%s/%s" DEMO_SUFFIX, folder, name);
    for (int32_t number = 2; number < MOST_FILES && file_exists(path); number++) {
        snprintf(path, PATH_SIZE, "%s/%s_%d" DEMO_SUFFIX, folder, name, number);
    }
}

static bool open_file(DemoDisk *disk, const Job *job, Error *error) {
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    demo_drawer_path(folder, disk->data_folder, job->place.drawer);
    if (!folder_create(folder, error)) {
        return false;
    }
    if (job->place.most_bytes > 0) {
        folder_prune(folder, DEMO_SUFFIX, MOST_FILES, job->place.most_bytes);
    }
    choose_path(path, folder, &job->label);
    disk->file = file_create(path, error);
    if (disk->file != NULL) {
        log_info("recording %s", path);
    }
    return disk->file != NULL;
}

static void do_job(DemoDisk *disk, const Job *job) {
    Error error;
    Tape tape = {0};
    bool done = true;
    if (job->kind == JOB_BEGIN) {
        done = open_file(disk, job, &error);
        demo_put_signature(&tape);
    }
    if (job->kind != JOB_END && disk->file != NULL) {
        demo_put_chunk(&tape, job->chunk, job->contents);
        done = file_append(disk->file, tape.items, (size_t)tape.count, &error);
    }
    if (!done) {
        give_up(disk, job->demo, &error);
    }
    if (!done || job->kind == JOB_END) {
        file_close(disk->file);
        disk->file = NULL;
    }
    free(tape.items);
    free(job->contents.data);
}

static void work(void *context) {
    DemoDisk *disk = context;
    for (bool stopping = false; !stopping;) {
        bell_wait(disk->bell, NO_SOCKET, clock_now() + LONG_WAIT);
        lock_take(disk->lock);
        const Jobs jobs = disk->jobs;
        disk->jobs = (Jobs){0};
        disk->waiting_bytes = 0;
        stopping = disk->stopping;
        lock_release(disk->lock);
        for (int32_t i = 0; i < jobs.count; i++) {
            do_job(disk, &jobs.items[i]);
        }
        free(jobs.items);
    }
}

// False if the disk is too far behind.
static bool hand_over(DemoDisk *disk, Job job) {
    job.demo = disk->demo;
    lock_take(disk->lock);
    *LIST_ADD(disk->jobs) = job;
    disk->waiting_bytes += job.chunk.kind == CHUNK_BLOCK ? job.contents.size : 0;
    const bool keeps_up = disk->waiting_bytes <= MOST_WAITING_BYTES;
    lock_release(disk->lock);
    if (disk->thread == NULL) {
        disk->thread = thread_start("demos", work, disk);
    }
    bell_ring(disk->bell);
    return keeps_up;
}

DemoDisk *demo_disk_create(const char *data_folder) {
    DemoDisk *disk = NEW(DemoDisk);
    snprintf(disk->data_folder, sizeof disk->data_folder, "%s", data_folder);
    disk->bell = bell_create();
    disk->lock = lock_create();
    return disk;
}

void demo_disk_settle(DemoDisk *disk) {
    if (disk->thread == NULL) {
        return;
    }
    lock_take(disk->lock);
    disk->stopping = true;
    lock_release(disk->lock);
    bell_ring(disk->bell);
    thread_join(disk->thread);
    disk->thread = NULL;
    disk->stopping = false;
}

void demo_disk_destroy(DemoDisk *disk) {
    if (disk != NULL) {
        demo_disk_settle(disk);
        file_close(disk->file);
        bell_destroy(disk->bell);
        lock_destroy(disk->lock);
    }
    free(disk);
}

void demo_disk_begin(DemoDisk *disk, DemoPlace place, const DemoLabel *label) {
    Job job = {JOB_BEGIN, .place = place, .label = *label, .chunk.kind = CHUNK_LABEL};
    job.label.date = clock_date();
    char *text = demo_label_text(&job.label);
    job.contents = (Bytes){(uint8_t *)text, strlen(text)};
    disk->demo++;
    hand_over(disk, job);
}

void demo_disk_add(DemoDisk *disk, Chunk chunk, Bytes contents) {
    Error error;
    if (demo_disk_has_failed(disk, &error)) {
        free(contents.data);
    } else if (!hand_over(disk, (Job){JOB_ADD, .chunk = chunk, .contents = contents})) {
        error_set(&error, "the disk does not keep up");
        give_up(disk, disk->demo, &error);
    }
}

void demo_disk_end(DemoDisk *disk) {
    hand_over(disk, (Job){.kind = JOB_END});
}

bool demo_disk_has_failed(DemoDisk *disk, Error *error) {
    lock_take(disk->lock);
    const bool failed = disk->demo > 0 && disk->failed_demo == disk->demo;
    if (failed) {
        *error = disk->trouble;
    }
    lock_release(disk->lock);
    return failed;
}
