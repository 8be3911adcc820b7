#include "replay/demo_disk.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/worker.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MOST_WAITING_BYTES = 64 << 20, MOST_FILES = 5000 };

typedef enum { JOB_BEGIN, JOB_ADD, JOB_END } JobKind;

typedef struct {
    JobKind kind;
    int64_t demo; // counts from 1
    DemoPlace place;
    DemoLabel label;
    Chunk chunk;
    Bytes contents;
    bool failed;
    Error error;
} Job;

struct DemoDisk {
    char data_folder[PATH_SIZE];
    Worker *worker;
    File *file; // the worker's
    int64_t demo, failed_demo;
    Error trouble;
    size_t waiting_bytes; // of blocks
};

void demo_drawer_path(char out[PATH_SIZE], const char *data_folder, DemoDrawer drawer) {
    static const char *const FOLDERS[DEMO_DRAWER_COUNT] = {"demos", "demos/auto", "demos/server"};
    snprintf(out, PATH_SIZE, "%s/%s", data_folder, FOLDERS[drawer]);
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

static bool is_demo(const char *path) {
    return path_has_extension(path, DEMO_SUFFIX);
}

static bool open_file(DemoDisk *disk, const Job *job, Error *error) {
    char folder[PATH_SIZE];
    char path[PATH_SIZE];
    demo_drawer_path(folder, disk->data_folder, job->place.drawer);
    if (!folder_create(folder, error)) {
        return false;
    }
    if (job->place.most_bytes > 0) {
        folder_prune(folder, is_demo, MOST_FILES, job->place.most_bytes);
    }
    choose_path(path, folder, &job->label);
    disk->file = file_create(path, error);
    if (disk->file != NULL) {
        log_info("recording %s", path);
    }
    return disk->file != NULL;
}

static void log_end(const Error *error) {
    log_warning("the demo ends here: %s", error->text);
}

static void do_job(void *posted, void *context) {
    Job *job = posted;
    DemoDisk *disk = context;
    Tape tape = {0};
    if (job->kind == JOB_BEGIN) {
        job->failed = !open_file(disk, job, &job->error);
        demo_put_signature(&tape);
    }
    if (job->kind != JOB_END && disk->file != NULL) {
        demo_put_chunk(&tape, job->chunk, job->contents);
        job->failed = !file_append(disk->file, tape.items, (size_t)tape.count, &job->error);
    }
    if (job->failed) {
        log_end(&job->error);
    }
    if (job->failed || job->kind == JOB_END) {
        file_close(disk->file);
        disk->file = NULL;
    }
    free(tape.items);
    free(job->contents.data);
}

static size_t block_bytes(const Job *job) {
    return job->chunk.kind == CHUNK_BLOCK ? job->contents.size : 0;
}

static void take_back_jobs(DemoDisk *disk) {
    for (Job *job = worker_take(disk->worker); job != NULL; job = worker_take(disk->worker)) {
        disk->waiting_bytes -= block_bytes(job);
        if (job->failed && job->demo > disk->failed_demo) {
            disk->failed_demo = job->demo;
            disk->trouble = job->error;
        }
        free(job);
    }
}

static void hand_over(DemoDisk *disk, Job job) {
    Job *posted = NEW(Job);
    *posted = job;
    posted->demo = disk->demo;
    disk->waiting_bytes += block_bytes(posted);
    worker_post(disk->worker, posted);
}

DemoDisk *demo_disk_create(const char *data_folder) {
    DemoDisk *disk = NEW(DemoDisk);
    snprintf(disk->data_folder, sizeof disk->data_folder, "%s", data_folder);
    disk->worker = worker_create("demos", do_job, disk);
    return disk;
}

void demo_disk_settle(DemoDisk *disk) {
    worker_finish(disk->worker);
    take_back_jobs(disk);
}

void demo_disk_destroy(DemoDisk *disk) {
    if (disk != NULL) {
        demo_disk_settle(disk);
        worker_destroy(disk->worker);
        file_close(disk->file);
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
        return;
    }
    hand_over(disk, (Job){JOB_ADD, .chunk = chunk, .contents = contents});
    if (disk->waiting_bytes > MOST_WAITING_BYTES) {
        disk->failed_demo = disk->demo;
        error_set(&disk->trouble, "the disk does not keep up");
        log_end(&disk->trouble);
    }
}

void demo_disk_end(DemoDisk *disk) {
    hand_over(disk, (Job){.kind = JOB_END});
}

bool demo_disk_has_failed(DemoDisk *disk, Error *error) {
    take_back_jobs(disk);
    const bool failed = disk->demo > 0 && disk->failed_demo == disk->demo;
    if (failed) {
        *error = disk->trouble;
    }
    return failed;
}
