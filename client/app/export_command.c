#include "client/app/export_command.h"

#include "client/screens/demo_export/export_job.h"
#include "client/screens/mod_list.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/signals.h"

static const Seconds SIGNAL_CHECK_INTERVAL = 0.05;
static const Seconds PROGRESS_INTERVAL = 2;

static bool run_job(ExportJob *job, const ModChoices *mods, Seconds end, Error *error) {
    Seconds progress_due = clock_now() + PROGRESS_INTERVAL;
    ExportStatus status = EXPORT_RUNNING;
    while (status == EXPORT_RUNNING) {
        const Seconds now = clock_now();
        if (export_job_can_cancel(job) && (signals_want_stop() || now >= end)) {
            return FAIL(error, "the export was cancelled: %s",
                        now >= end ? "--duration ran out" : "it was interrupted by a signal");
        }
        if (now >= progress_due) {
            log_info("exporting: %d%%", floor_to_int(100 * export_job_progress(job)));
            progress_due = now + PROGRESS_INTERVAL;
        }
        status = export_job_update(job, mods, now + SIGNAL_CHECK_INTERVAL, error);
    }
    return status == EXPORT_DONE;
}

bool export_command_run(const LaunchOptions *options, const RenderAssets *art, const Prefs *prefs,
                        const char *data_folder, Seconds end, Error *error) {
    ModList mod_list = {.from_flags = options->mods};
    if (options->export_request.format != EXPORT_DEMO) {
        mod_list_scan(&mod_list, data_folder);
        mod_list_update(&mod_list);
    }
    const ModChoices mods = mod_list_choices(&mod_list, &prefs->mods);
    ExportSetup setup = {options->export_request, .replaces = true,
                         .video = {art, prefs, options->window.width, options->window.height,
                                   EXPORT_FFMPEG_TIMEOUT}};
    memcpy(setup.path, options->export_path, sizeof setup.path);
    ExportJob *job = export_job_start(&setup);
    const bool done = run_job(job, &mods, end, error);
    export_job_destroy(job);
    mod_list_release(&mod_list);
    if (done) {
        log_info("exported %s", setup.path);
    }
    return done;
}
