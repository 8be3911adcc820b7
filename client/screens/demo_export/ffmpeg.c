#include "client/screens/demo_export/ffmpeg.h"

#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/memory.h"

struct Ffmpeg {
    Subprocess *process;
    const TempFile *output;
    uint64_t output_stamp;
    Seconds timeout, last_active;
};

Ffmpeg *ffmpeg_start(const char *const *options, const TempFile *output, Seconds timeout,
                     Error *error) {
    // Without -xerror it exits with 0 when the disk fills at the very end.
    static const char *const COMMON[] = {"ffmpeg", "-nostdin", "-loglevel",
                                         "error",  "-xerror",  "-y"};
    LIST(const char *) arguments = {0};
    for (int32_t i = 0; i < COUNT_OF(COMMON); i++) {
        *LIST_ADD(arguments) = COMMON[i];
    }
    for (; *options != NULL; options++) {
        *LIST_ADD(arguments) = *options;
    }
    // An absolute path cannot be read as an option or a protocol.
    *LIST_ADD(arguments) = temp_file_path(output);
    *LIST_ADD(arguments) = NULL;
    bool is_missing = false;
    Subprocess *process = subprocess_start(arguments.items, SUBPROCESS_PIPED, &is_missing, error);
    free((void *)arguments.items);
    if (is_missing) {
        error_set(error, "videos and GIFs need the free program ffmpeg, which is not installed. On "
                         "Debian or Ubuntu, run \"sudo apt install ffmpeg\". For other systems, "
                         "see ffmpeg.org");
    }
    if (process == NULL) {
        return NULL;
    }
    Ffmpeg *ffmpeg = NEW(Ffmpeg);
    *ffmpeg =
        (Ffmpeg){process, output, file_change_stamp(temp_file_path(output)), timeout, clock_now()};
    return ffmpeg;
}

void ffmpeg_destroy(Ffmpeg *ffmpeg) {
    if (ffmpeg != NULL) {
        subprocess_destroy(ffmpeg->process);
    }
    free(ffmpeg);
}

static bool check_active(Ffmpeg *ffmpeg, bool has_read, Error *error) {
    const uint64_t stamp = file_change_stamp(temp_file_path(ffmpeg->output));
    if (has_read || stamp != ffmpeg->output_stamp) {
        ffmpeg->output_stamp = stamp;
        ffmpeg->last_active = clock_now();
    }
    return clock_now() - ffmpeg->last_active < ffmpeg->timeout ||
           FAIL(error, "ffmpeg has stopped responding: it did nothing for %g seconds",
                ffmpeg->timeout);
}

bool ffmpeg_write(Ffmpeg *ffmpeg, const void *data, size_t size, size_t *sent, Seconds deadline,
                  Error *error) {
    const size_t taken =
        subprocess_write(ffmpeg->process, (const uint8_t *)data + *sent, size - *sent, deadline);
    *sent += taken;
    const SubprocessStatus status =
        subprocess_wait(ffmpeg->process, *sent < size ? deadline : 0, error);
    if (status == SUBPROCESS_SUCCEEDED) {
        return FAIL(error, "ffmpeg ended before it had read every frame");
    }
    return status == SUBPROCESS_RUNNING && check_active(ffmpeg, taken > 0, error);
}

SubprocessStatus ffmpeg_finish(Ffmpeg *ffmpeg, Seconds deadline, Error *error) {
    subprocess_close_input(ffmpeg->process);
    const SubprocessStatus status = subprocess_wait(ffmpeg->process, deadline, error);
    if (status == SUBPROCESS_SUCCEEDED && temp_file_is_empty(ffmpeg->output)) {
        error_set(error, "ffmpeg ended without writing anything");
        return SUBPROCESS_FAILED;
    }
    return status == SUBPROCESS_RUNNING && !check_active(ffmpeg, false, error) ? SUBPROCESS_FAILED
                                                                               : status;
}
