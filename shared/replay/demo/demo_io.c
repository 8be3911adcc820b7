#include "shared/replay/demo/demo_io.h"

#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/worker.h"
#include "shared/map/map_pack.h"
#include "shared/replay/demo/demo_folder.h"

#include <stdio.h>
#include <string.h>

enum { MAX_QUEUED_BYTES = 64 << 20 };

typedef enum { JOB_CLEAR, JOB_BEGIN, JOB_ADD, JOB_END } JobKind;

typedef struct {
    JobKind kind;
    int64_t demo; // counts from 1
    DemoDestination destination;
    DemoLabel label;
    DemoChunk chunk;
    Bytes contents;
    const Map *map; // if not NULL, it is packed to give the contents
    bool failed;
    Error error;
} Job;

// The demo that the worker is writing.
typedef struct {
    bool is_open;
    DemoDestination destination;
    DemoLabel label;
    ByteWriter unwritten; // held until the first block, so that no demo is ever empty
    File *file;
} Output;

struct DemoIo {
    char data_folder[PATH_SIZE];
    Worker *worker;
    Output output; // the worker's
    int64_t demo, failed_demo;
    Error failure;
    size_t queued_bytes; // of blocks
    bool borrows_map;
};

void demo_category_folder(char out[PATH_SIZE], const char *data_folder, DemoCategory category) {
    static const char *const FOLDERS[DEMO_CATEGORY_COUNT] = {"demos", "demos/auto", "demos/server",
                                                             "demos/clips"};
    snprintf(out, PATH_SIZE, "%s/%s", data_folder, FOLDERS[category]);
}

static void log_end(const Error *error) {
    log_warning("the demo ends here: %s", error->text);
}

static void end_output(Output *output) {
    file_close(output->file);
    free(output->unwritten.items);
    *output = (Output){0};
}

static bool write_out(DemoIo *demo_io, Error *error) {
    Output *output = &demo_io->output;
    const Bytes bytes = {output->unwritten.items, (size_t)output->unwritten.count};
    output->unwritten.count = 0;
    if (output->file != NULL) {
        return file_append(output->file, bytes.data, bytes.size, error);
    }
    char folder[PATH_SIZE];
    demo_category_folder(folder, demo_io->data_folder, output->destination.category);
    output->file =
        demo_folder_add(folder, &output->label, bytes, output->destination.max_bytes, error);
    return output->file != NULL;
}

static void do_job(void *posted, void *context) {
    Job *job = posted;
    DemoIo *demo_io = context;
    Output *output = &demo_io->output;
    for (DemoCategory category = 0; job->kind == JOB_CLEAR && category < DEMO_CATEGORY_COUNT;
         category++) {
        char folder[PATH_SIZE];
        demo_category_folder(folder, demo_io->data_folder, category);
        demo_folder_clear_empty(folder);
    }
    if (job->kind == JOB_BEGIN) {
        end_output(output);
        *output = (Output){true, job->destination, .label = job->label};
        demo_write_signature(&output->unwritten);
    }
    if (job->kind != JOB_END && output->is_open) {
        job->contents = job->map != NULL ? map_pack(job->map) : job->contents;
        demo_write_chunk(&output->unwritten, job->chunk, job->contents);
        job->failed = job->chunk.kind == CHUNK_BLOCK && !write_out(demo_io, &job->error);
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

static void collect_jobs(DemoIo *demo_io) {
    for (Job *job = worker_take(demo_io->worker); job != NULL; job = worker_take(demo_io->worker)) {
        demo_io->queued_bytes -= block_bytes(job);
        demo_io->borrows_map = demo_io->borrows_map && job->map == NULL;
        if (job->failed && job->demo > demo_io->failed_demo) {
            demo_io->failed_demo = job->demo;
            demo_io->failure = job->error;
        }
        free(job);
    }
}

static void post_job(DemoIo *demo_io, Job job) {
    Job *posted = NEW(Job);
    *posted = job;
    posted->demo = demo_io->demo;
    demo_io->queued_bytes += block_bytes(posted);
    worker_post(demo_io->worker, posted);
}

DemoIo *demo_io_create(const char *data_folder) {
    DemoIo *demo_io = NEW(DemoIo);
    snprintf(demo_io->data_folder, sizeof demo_io->data_folder, "%s", data_folder);
    demo_io->worker = worker_create("demos", do_job, demo_io);
    post_job(demo_io, (Job){.kind = JOB_CLEAR});
    return demo_io;
}

void demo_io_flush(DemoIo *demo_io) {
    worker_finish(demo_io->worker);
    collect_jobs(demo_io);
}

void demo_io_destroy(DemoIo *demo_io) {
    if (demo_io != NULL) {
        demo_io_flush(demo_io);
        worker_destroy(demo_io->worker);
        end_output(&demo_io->output);
    }
    free(demo_io);
}

const char *demo_io_data_folder(const DemoIo *demo_io) {
    return demo_io->data_folder;
}

void demo_io_begin(DemoIo *demo_io, DemoDestination destination, const DemoLabel *label) {
    Job job = {JOB_BEGIN, .destination = destination, .label = *label, .chunk.kind = CHUNK_LABEL};
    job.label.date = clock_date();
    char *text = demo_label_text(&job.label);
    job.contents = (Bytes){(uint8_t *)text, strlen(text)};
    demo_io->demo++;
    post_job(demo_io, job);
}

void demo_io_add(DemoIo *demo_io, DemoChunk chunk, Bytes contents) {
    Error error;
    if (demo_io_has_failed(demo_io, &error)) {
        free(contents.data);
        return;
    }
    post_job(demo_io, (Job){JOB_ADD, .chunk = chunk, .contents = contents});
    if (demo_io->queued_bytes > MAX_QUEUED_BYTES) {
        demo_io->failed_demo = demo_io->demo;
        error_set(&demo_io->failure, "the disk does not keep up");
        log_end(&demo_io->failure);
    }
}

void demo_io_add_map(DemoIo *demo_io, const Map *map) {
    demo_io->borrows_map = true;
    post_job(demo_io, (Job){JOB_ADD, .chunk.kind = CHUNK_MAP, .map = map});
}

void demo_io_end(DemoIo *demo_io) {
    collect_jobs(demo_io);
    if (demo_io->borrows_map) {
        demo_io_flush(demo_io);
    }
    post_job(demo_io, (Job){.kind = JOB_END});
}

bool demo_io_has_failed(DemoIo *demo_io, Error *error) {
    collect_jobs(demo_io);
    const bool failed = demo_io->demo > 0 && demo_io->failed_demo == demo_io->demo;
    if (failed) {
        *error = demo_io->failure;
    }
    return failed;
}
