#include "replay/demo_disk.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/worker.h"
#include "replay/demo_folder.h"

#include <stdio.h>
#include <string.h>

enum { MOST_WAITING_BYTES = 64 << 20 };

typedef enum { JOB_CLEAR, JOB_BEGIN, JOB_ADD, JOB_END } JobKind;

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

// The demo that the worker is writing.
typedef struct {
    bool going;
    DemoPlace place;
    DemoLabel label;
    Tape unwritten; // all before the first block waits for it, so that no demo is ever empty
    File *file;
} Output;

struct DemoDisk {
    char data_folder[PATH_SIZE];
    Worker *worker;
    Output output; // the worker's
    int64_t demo, failed_demo;
    Error trouble;
    size_t waiting_bytes; // of blocks
};

void demo_drawer_path(char out[PATH_SIZE], const char *data_folder, DemoDrawer drawer) {
    static const char *const FOLDERS[DEMO_DRAWER_COUNT] = {"demos", "demos/auto", "demos/server"};
    snprintf(out, PATH_SIZE, "%s/%s", data_folder, FOLDERS[drawer]);
}

static void log_end(const Error *error) {
    log_warning("the demo ends here: %s", error->text);
}

static void end_output(Output *output) {
    file_close(output->file);
    free(output->unwritten.items);
    *output = (Output){0};
}

static bool write_out(DemoDisk *disk, Error *error) {
    Output *output = &disk->output;
    const Bytes bytes = {output->unwritten.items, (size_t)output->unwritten.count};
    output->unwritten.count = 0;
    if (output->file != NULL) {
        return file_append(output->file, bytes.data, bytes.size, error);
    }
    char folder[PATH_SIZE];
    demo_drawer_path(folder, disk->data_folder, output->place.drawer);
    output->file = demo_folder_add(folder, &output->label, bytes, output->place.most_bytes, error);
    return output->file != NULL;
}

static void do_job(void *posted, void *context) {
    Job *job = posted;
    DemoDisk *disk = context;
    Output *output = &disk->output;
    for (DemoDrawer drawer = 0; job->kind == JOB_CLEAR && drawer < DEMO_DRAWER_COUNT; drawer++) {
        char folder[PATH_SIZE];
        demo_drawer_path(folder, disk->data_folder, drawer);
        demo_folder_clear_empty(folder);
    }
    if (job->kind == JOB_BEGIN) {
        end_output(output);
        *output = (Output){true, job->place, .label = job->label};
        demo_put_signature(&output->unwritten);
    }
    if (job->kind != JOB_END && output->going) {
        demo_put_chunk(&output->unwritten, job->chunk, job->contents);
        job->failed = job->chunk.kind == CHUNK_BLOCK && !write_out(disk, &job->error);
    }
    if (job->failed) {
        log_end(&job->error);
    }
    if (job->failed || job->kind == JOB_END) {
        end_output(output);
    }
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
    hand_over(disk, (Job){.kind = JOB_CLEAR});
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
        end_output(&disk->output);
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
