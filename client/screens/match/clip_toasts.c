#include "client/screens/match/clip_toasts.h"

#include <math.h>
#include <stdio.h>

void clip_toasts_save(ClipRecorder *clips, Toasts *toasts) {
    Error error;
    if (clips == NULL) {
        toasts_add(toasts, "There is no data folder to save a clip in");
    } else if (!clip_recorder_save(clips, &error)) {
        toasts_add(toasts, error.text);
    }
}

void clip_toasts_update(ClipRecorder *clips, Toasts *toasts) {
    for (SavedClip saved; clips != NULL && clip_recorder_take_saved(clips, &saved);) {
        const int seconds = (int)lround(saved.length);
        char text[128];
        if (saved.files > 1) {
            snprintf(text, sizeof text,
                     "Saved the last %d seconds under Demos, as one clip for each map", seconds);
        } else if (seconds > 1) {
            snprintf(text, sizeof text, "Saved the last %d seconds as a clip, under Demos",
                     seconds);
        } else {
            snprintf(text, sizeof text, "Saved the last second as a clip, under Demos");
        }
        toasts_add(toasts, text);
    }
}
