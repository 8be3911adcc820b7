#include "client/screens/demo_export/export_job.h"

#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/log.h"
#include "shared/base/worker.h"
#include "shared/replay/demo/demo_trim.h"

static const Seconds WORKER_POLL_INTERVAL = 0.002;

// The worker does all but STAGE_VIDEO, and meanwhile owns the demo and the output.
typedef enum { STAGE_OPEN, STAGE_TRIM, STAGE_VIDEO, STAGE_COMMIT, STAGE_DONE } ExportStage;

struct ExportJob {
    ExportSetup setup;
    ExportStage stage;
    Worker *worker;
    bool worker_succeeded;
    Error worker_error;

    Demo *demo;
    TempFile *output;
    TrimProgress trim;
    VideoExport *video;
    RenderTarget preview;
};

const char *export_format_extension(ExportFormat format) {
    static const char *const EXTENSIONS[] = {
        [EXPORT_DEMO] = DEMO_SUFFIX, [EXPORT_MP4] = ".mp4", [EXPORT_GIF] = ".gif"};
    ASSERT_ROWS(EXTENSIONS, EXPORT_FORMAT_COUNT);
    return EXTENSIONS[format];
}

// --- On the worker

static bool open_files(ExportJob *job, Error *error) {
    ExportRequest *request = &job->setup.request;
    if (file_is_same(request->demo_path, job->setup.path)) {
        return FAIL(error, "%s is the demo that is being exported: choose another name",
                    job->setup.path);
    }
    job->demo = demo_open(request->demo_path, error);
    if (job->demo == NULL) {
        return false;
    }
    const Seconds length = (demo_last_tick(job->demo) - demo_first_tick(job->demo)) * TICK_SECONDS;
    if (request->from >= length) {
        return FAIL(error, "the part starts at %g seconds, but the demo is only %.2f seconds long",
                    request->from, length);
    }
    if (request->to > length && demo_is_truncated(job->demo)) {
        log_warning("%s is cut short, after %.2f seconds", request->demo_path, length);
    }
    request->to = fmin(request->to, length);
    job->output = temp_file_create(job->setup.path, error);
    return job->output != NULL;
}

static bool trim_demo(ExportJob *job, Error *error) {
    const ExportRequest *request = &job->setup.request;
    Bytes trimmed = {0};
    const bool done =
        demo_trim(job->demo, request->from, request->to, &job->trim, &trimmed, error) &&
        temp_file_append(job->output, trimmed.data, trimmed.size, error);
    free(trimmed.data);
    return done;
}

static void run_stage(void *posted, void *context) {
    (void)context;
    ExportJob *job = posted;
    Error *error = &job->worker_error;
    job->worker_succeeded = job->stage == STAGE_OPEN ? open_files(job, error)
                            : job->stage == STAGE_TRIM
                                ? trim_demo(job, error)
                                : temp_file_commit(job->output, job->setup.replaces, error);
}

// --- On the main thread

static void post_stage(ExportJob *job, ExportStage stage) {
    job->stage = stage;
    worker_post(job->worker, job);
}

ExportJob *export_job_start(const ExportSetup *setup) {
    ExportJob *job = NEW(ExportJob);
    job->setup = *setup;
    job->worker = worker_create("export", run_stage, NULL);
    post_stage(job, STAGE_OPEN);
    return job;
}

static void close_files(ExportJob *job) {
    video_export_destroy(job->video);
    temp_file_destroy(job->output);
    demo_close(job->demo);
    job->video = NULL;
    job->output = NULL;
    job->demo = NULL;
}

void export_job_destroy(ExportJob *job) {
    if (job == NULL) {
        return;
    }
    job->trim.cancel = true;
    worker_finish(job->worker);
    worker_take(job->worker);
    worker_destroy(job->worker);
    close_files(job);
    if (job->preview.texture != NULL) {
        render_target_release(&job->preview, job->setup.video.art->canvas);
    }
    free(job);
}

bool export_job_can_cancel(const ExportJob *job) {
    return job->stage < STAGE_COMMIT;
}

static bool start_video(ExportJob *job, Error *error) {
    job->stage = STAGE_VIDEO;
    job->video = video_export_start(job->demo, &job->setup.request, &job->setup.video,
                                    &job->preview, job->output, error);
    return job->video != NULL;
}

static bool step_video(ExportJob *job, const ModChoices *mods, Seconds deadline, Error *error) {
    if (!video_export_step(job->video, mods, deadline, error)) {
        return false;
    }
    if (video_export_is_done(job->video)) {
        post_stage(job, STAGE_COMMIT);
    }
    return true;
}

static bool follow_worker(ExportJob *job, Error *error) {
    if (worker_take(job->worker) == NULL) {
        clock_sleep_until(clock_now() + WORKER_POLL_INTERVAL);
    } else if (!job->worker_succeeded) {
        *error = job->worker_error;
        return false;
    } else if (job->stage == STAGE_COMMIT) {
        job->stage = STAGE_DONE;
    } else if (job->setup.request.format == EXPORT_DEMO) {
        post_stage(job, job->stage == STAGE_OPEN ? STAGE_TRIM : STAGE_COMMIT);
    } else {
        return start_video(job, error);
    }
    return true;
}

ExportStatus export_job_update(ExportJob *job, const ModChoices *mods, Seconds deadline,
                               Error *error) {
    do {
        const bool going = job->stage == STAGE_VIDEO ? step_video(job, mods, deadline, error)
                                                     : follow_worker(job, error);
        if (!going || job->stage == STAGE_DONE) {
            close_files(job);
            return going ? EXPORT_DONE : EXPORT_FAILED;
        }
    } while (clock_now() < deadline);
    return EXPORT_RUNNING;
}

float export_job_progress(const ExportJob *job) {
    return job->stage >= STAGE_COMMIT ? 1
           : job->video != NULL       ? video_export_progress(job->video)
                                      : (float)job->trim.percent / 100;
}

const RenderTarget *export_job_preview(const ExportJob *job) {
    return &job->preview;
}
