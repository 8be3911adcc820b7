#include "client/storage/run_save_job.h"

#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/replay/run/run_file.h"
#include "shared/replay/run/stored_map.h"

static bool write_run(const RunSaveJob *job, Error *error) {
    const Bytes text = run_encode_line(job->run);
    const bool done = file_write_new(job->path, text.data, text.size, FILE_SHARED, error);
    free(text.data);
    return done;
}

static bool import_run(const RunSaveJob *job, Error *error) {
    Bytes bytes;
    if (!file_read(job->source, RUN_MAX_BYTES, &bytes, error)) {
        return false;
    }
    const bool done = file_write_new(job->path, bytes.data, bytes.size, FILE_SHARED, error);
    free(bytes.data);
    if (done && !file_remove(job->source, error)) {
        log_warning("%s", error->text);
    }
    return done;
}

static bool save(const RunSaveJob *job, Error *error) {
    switch (job->kind) {
    case SAVE_RUN:
    case SAVE_ATTEMPT:
        return write_run(job, error);
    case SAVE_IMPORT:
        return import_run(job, error);
    case SAVE_MAP:
        return stored_map_save(job->map, job->path, error);
    case SAVE_CHOICES:
        return chosen_change(job->folder, job->choices.items, job->choices.count, error);
    default:
        return bests_add(job->path, job->bests, job->attempts, error);
    }
}

void run_save_job_run(void *job, void *context) {
    static const char *const FAILURES[] = {
        [SAVE_RUN] = "The run is not saved",
        [SAVE_ATTEMPT] = "The attempt is not kept",
        [SAVE_IMPORT] = "A run is not added",
        [SAVE_MAP] = "The map is not kept beside its runs",
        [SAVE_CHOICES] = "The choice of ghosts is not saved",
        [SAVE_BESTS] = "Your best times are not saved",
    };
    (void)context;
    RunSaveJob *task = job;
    Error error;
    task->saved = folder_create(task->folder, &error) && save(task, &error);
    if (!task->saved && !(task->kind == SAVE_BESTS && task->quiet)) {
        log_alert("%s: %s", FAILURES[task->kind], error.text);
    }
    if (task->saved && task->kind == SAVE_ATTEMPT && !run_is_finished(task->run)) {
        task->prune_failed =
            !attempts_add(task->folder, task->id, &task->spared, &task->pruned, &error);
    }
    if (task->prune_failed && !task->quiet) {
        log_alert("Old attempts are not cleared away: %s", error.text);
    }
}

void run_save_job_destroy(RunSaveJob *job) {
    run_destroy(job->run);
    free(job->choices.items);
    free(job->spared.items);
    free(job->bests);
    free(job->pruned.items);
    free(job);
}
