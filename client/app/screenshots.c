#include "client/app/screenshots.h"

#include "client/platform/graphics/image_source.h"
#include "client/storage/user_data.h"
#include "shared/base/clock.h"
#include "shared/base/dated_name.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/path.h"
#include "shared/base/text.h"

#include <stdio.h>

enum { MAX_WAITING = 8 }; // each holds a frame's pixels

typedef struct {
    Image image;
    char folder[PATH_SIZE];
    int64_t date;
    bool saved;
} Job;

static void save(void *posted, void *context) {
    (void)context;
    Job *job = posted;
    char path[PATH_SIZE] = "";
    text_append(path, sizeof path, "%s/.", job->folder);
    Error error;
    FileLock *lock = folder_create(job->folder, &error) ? file_lock(path, &error) : NULL;
    if (lock != NULL) {
        dated_path(path, job->folder, job->date, "hookline", ".png");
        job->saved = image_save(&job->image, path, &error);
    }
    file_unlock(lock);
    image_release(&job->image);
    if (job->saved) {
        log_info("saved %s", path);
    } else {
        log_alert("The screenshot was not saved: %s", error.text);
    }
}

void screenshots_release(Screenshots *screenshots) {
    if (screenshots->worker != NULL) {
        worker_finish(screenshots->worker);
        for (; screenshots->waiting > 0; screenshots->waiting--) {
            free(worker_take(screenshots->worker));
        }
        worker_destroy(screenshots->worker);
    }
}

static bool capture(const Screenshots *screenshots, Display *display, const char *data_folder,
                    Image *image, Error *error) {
    if (data_folder[0] == '\0') {
        return FAIL(error, "there is no data folder");
    }
    if (screenshots->waiting >= MAX_WAITING) {
        return FAIL(error, "the last ones are still being saved");
    }
    return display_capture(display, image, error);
}

void screenshots_take(Screenshots *screenshots, Display *display, const char *data_folder) {
    Image image;
    Error error;
    if (!capture(screenshots, display, data_folder, &image, &error)) {
        log_alert("The screenshot was not saved: %s", error.text);
        return;
    }
    if (screenshots->worker == NULL) {
        screenshots->worker = worker_create("screenshots", save, NULL);
    }
    Job *job = NEW(Job);
    job->image = image;
    job->date = clock_date();
    snprintf(job->folder, sizeof job->folder, "%s/" SCREENSHOTS_FOLDER, data_folder);
    screenshots->waiting++;
    worker_post(screenshots->worker, job);
}

void screenshots_update(Screenshots *screenshots, Toasts *toasts) {
    for (Job *job = NULL;
         screenshots->waiting > 0 && (job = worker_take(screenshots->worker)) != NULL;
         screenshots->waiting--) {
        if (job->saved) {
            toasts_add(toasts, "Saved a screenshot. The Demos page opens its folder");
        }
        free(job);
    }
}
