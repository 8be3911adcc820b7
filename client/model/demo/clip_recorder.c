#include "client/model/demo/clip_recorder.h"

#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/worker.h"
#include "shared/units/units.h"

enum { MAX_SAVES = 2 }; // under way, each with its copy of the buffers

typedef enum { PREVIOUS_MAP, PRESENT_MAP, PART_COUNT } Part;

typedef struct {
    ClipCopy *clips[PART_COUNT]; // either may be NULL
    int32_t ticks[PART_COUNT];
    SavedClip saved;
} Job;

struct ClipRecorder {
    char folder[PATH_SIZE];
    Worker *worker;
    int32_t saves;
    LIST(SavedClip) saved;
    ClipBuffer *buffers[PART_COUNT]; // either may be NULL
    const Map *maps[PART_COUNT];     // of those
    LIST(Map *) left_maps;
};

static void save(void *posted, void *context) {
    Job *job = posted;
    const ClipRecorder *recorder = context;
    const int64_t now = clock_date();
    for (Part part = 0; part < PART_COUNT; part++) {
        if (job->clips[part] == NULL) {
            continue;
        }
        const int32_t later_ticks = part == PREVIOUS_MAP ? job->ticks[PRESENT_MAP] : 0;
        Error error;
        if (clip_copy_save(job->clips[part], now - later_ticks / TICKS_PER_SECOND, recorder->folder,
                           &error)) {
            job->saved.files++;
            job->saved.length += job->ticks[part] * TICK_SECONDS;
        } else {
            log_alert("The clip was not saved: %s", error.text);
        }
        clip_copy_destroy(job->clips[part]);
    }
}

ClipRecorder *clip_recorder_create(const char *data_folder, bool threaded) {
    ClipRecorder *recorder = NEW(ClipRecorder);
    demo_category_folder(recorder->folder, data_folder, DEMOS_CLIPS);
    recorder->worker = worker_create(threaded ? "clips" : NULL, save, recorder);
    return recorder;
}

static void drop_buffer(ClipRecorder *recorder, Part part) {
    clip_buffer_destroy(recorder->buffers[part]);
    recorder->buffers[part] = NULL;
    recorder->maps[part] = NULL;
}

void clip_recorder_destroy(ClipRecorder *recorder) {
    if (recorder == NULL) {
        return;
    }
    worker_finish(recorder->worker);
    drop_buffer(recorder, PREVIOUS_MAP);
    drop_buffer(recorder, PRESENT_MAP);
    clip_recorder_update(recorder);
    worker_destroy(recorder->worker);
    free(recorder->saved.items);
    free((void *)recorder->left_maps.items);
    free(recorder);
}

ClipBuffer *clip_recorder_buffer(const ClipRecorder *recorder) {
    return recorder->buffers[PRESENT_MAP];
}

void clip_recorder_begin(ClipRecorder *recorder, const DemoHead *head) {
    recorder->buffers[PRESENT_MAP] = clip_buffer_create(head);
    recorder->maps[PRESENT_MAP] = head->map;
}

void clip_recorder_leave_map(ClipRecorder *recorder) {
    if (recorder->buffers[PRESENT_MAP] != NULL) {
        drop_buffer(recorder, PREVIOUS_MAP);
        recorder->buffers[PREVIOUS_MAP] = recorder->buffers[PRESENT_MAP];
        recorder->maps[PREVIOUS_MAP] = recorder->maps[PRESENT_MAP];
        recorder->buffers[PRESENT_MAP] = NULL;
        recorder->maps[PRESENT_MAP] = NULL;
    }
}

void clip_recorder_take_map(ClipRecorder *recorder, Map *map) {
    *LIST_ADD(recorder->left_maps) = map;
}

static int32_t ticks_of(const ClipRecorder *recorder, Part part) {
    return recorder->buffers[part] != NULL ? clip_buffer_ticks(recorder->buffers[part]) : 0;
}

void clip_recorder_update(ClipRecorder *recorder) {
    for (Job *job = NULL; recorder->saves > 0 && (job = worker_take(recorder->worker)) != NULL;
         recorder->saves--) {
        if (job->saved.files > 0) {
            *LIST_ADD(recorder->saved) = job->saved;
        }
        free(job);
    }
    if (ticks_of(recorder, PRESENT_MAP) >= CLIP_TICKS) {
        drop_buffer(recorder, PREVIOUS_MAP);
    }
    for (int32_t i = recorder->left_maps.count - 1; i >= 0 && recorder->saves == 0; i--) {
        Map **maps = recorder->left_maps.items;
        if (maps[i] != recorder->maps[PREVIOUS_MAP]) {
            map_destroy(maps[i]);
            maps[i] = maps[--recorder->left_maps.count];
        }
    }
}

bool clip_recorder_save(ClipRecorder *recorder, Error *error) {
    if (recorder->saves >= MAX_SAVES) {
        return FAIL(error, "The last clip is still being saved");
    }
    const int32_t present = ticks_of(recorder, PRESENT_MAP);
    const int32_t previous = MIN(ticks_of(recorder, PREVIOUS_MAP), CLIP_TICKS - present);
    if (present + previous == 0) {
        return FAIL(error, "There is nothing to save as a clip yet");
    }
    Job *job = NEW(Job);
    // Less than a second on the other map is not worth a file.
    job->ticks[PREVIOUS_MAP] = previous >= MIN(present, TICKS_PER_SECOND) ? previous : 0;
    job->ticks[PRESENT_MAP] = present >= MIN(previous, TICKS_PER_SECOND) ? present : 0;
    for (Part part = 0; part < PART_COUNT; part++) {
        if (job->ticks[part] > 0) {
            job->clips[part] = clip_buffer_copy(recorder->buffers[part], job->ticks[part]);
        }
    }
    recorder->saves++;
    worker_post(recorder->worker, job);
    return true;
}

bool clip_recorder_take_saved(ClipRecorder *recorder, SavedClip *saved) {
    if (recorder->saved.count == 0) {
        return false;
    }
    *saved = recorder->saved.items[--recorder->saved.count];
    return true;
}
