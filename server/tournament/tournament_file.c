#include "server/tournament/tournament_file.h"

#include "server/tournament/tournament_json.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/log.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/base/worker.h"

#include <inttypes.h>

enum { MAX_FILE_BYTES = 4 << 20 };

struct TournamentFile {
    char path[PATH_SIZE]; // empty if nothing is kept
    bool threaded;
    Worker *worker; // NULL until it is needed
};

typedef struct {
    bool removes;
    int64_t date;
    TournamentView view;
    TournamentRecord record;
} SaveJob;

static void carry_out(void *posted, void *context) {
    const SaveJob *job = posted;
    const char *path = context;
    Error error;
    if (job->removes) {
        if (file_exists(path) && !file_remove(path, &error)) {
            log_alert("%s", error.text);
        }
        return;
    }
    cJSON *json = tournament_to_json(job->date, &job->view, &job->record);
    if (!json_save(path, json, &error)) {
        log_alert("%s; the tournament goes on, but a restart would lose this result", error.text);
    }
    cJSON_Delete(json);
}

TournamentFile *tournament_file_create(const char *folder, bool threaded) {
    TournamentFile *file = NEW(TournamentFile);
    file->threaded = threaded;
    if (folder[0] != '\0') {
        text_append(file->path, sizeof file->path, "%s/tournament.json", folder);
    }
    return file;
}

static void free_finished_jobs(TournamentFile *file) {
    for (void *job = worker_take(file->worker); job != NULL; job = worker_take(file->worker)) {
        free(job);
    }
}

void tournament_file_destroy(TournamentFile *file) {
    if (file->worker != NULL) {
        worker_finish(file->worker);
        free_finished_jobs(file);
        worker_destroy(file->worker);
    }
    free(file);
}

static void post(TournamentFile *file, SaveJob *job) {
    if (file->path[0] == '\0') {
        free(job);
        return;
    }
    if (file->worker == NULL) {
        file->worker = worker_create(file->threaded ? "tournament" : NULL, carry_out, file->path);
    }
    free_finished_jobs(file);
    worker_post(file->worker, job);
}

void tournament_file_save(TournamentFile *file, int64_t date, const TournamentView *view,
                          const TournamentRecord *record) {
    SaveJob *job = NEW(SaveJob);
    job->date = date;
    job->view = *view;
    job->record = *record;
    post(file, job);
}

void tournament_file_remove(TournamentFile *file) {
    SaveJob *job = NEW(SaveJob);
    job->removes = true;
    post(file, job);
}

// If that fails, nothing is saved from now on, so that the file is not written over.
static void keep_damaged(TournamentFile *file, int64_t date, const Error *cause) {
    char kept[PATH_SIZE] = "";
    text_append(kept, sizeof kept, "%s.damaged-%" PRId64, file->path, date);
    Bytes bytes = {0};
    Error error;
    if (file_read(file->path, MAX_FILE_BYTES, &bytes, &error) &&
        file_write_new(kept, bytes.data, bytes.size, FILE_SHARED, &error) &&
        file_remove(file->path, &error)) {
        log_alert("the stored tournament cannot go on: %s; its file is kept as %s", cause->text,
                  kept);
    } else {
        log_alert("the stored tournament cannot go on: %s; no tournament is saved until %s is "
                  "moved away and the server is started again",
                  cause->text, file->path);
        file->path[0] = '\0';
    }
    free(bytes.data);
}

bool tournament_file_load(TournamentFile *file, int64_t date, TournamentView *view,
                          TournamentRecord *record, int64_t *saved) {
    if (file->path[0] == '\0' || !file_exists(file->path)) {
        return false;
    }
    Error error;
    cJSON *json = json_load(file->path, MAX_FILE_BYTES, &error);
    const bool is_read = json != NULL && tournament_from_json(json, view, record, saved, &error);
    cJSON_Delete(json);
    if (!is_read) {
        keep_damaged(file, date, &error);
        return false;
    }
    if (date - *saved > STALE_TOURNAMENT_SECONDS) {
        log_info("the unfinished tournament in %s is over %d hours old, so it does not go on",
                 file->path, STALE_TOURNAMENT_SECONDS / 3600);
        return false;
    }
    return !bracket_is_finished(&view->bracket);
}
