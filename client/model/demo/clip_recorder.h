// Keeps a session's last 30 seconds, also across a change of map, and saves them on a worker. A
// demo has one map, so a clip that spans a change is saved as two.
#pragma once

#include "shared/replay/demo/clip_buffer.h"

typedef struct ClipRecorder ClipRecorder;

// What a save has written. A failure raises an alert instead.
typedef struct {
    int32_t files;
    Seconds length; // of them all
} SavedClip;

ClipRecorder *clip_recorder_create(const char *data_folder, bool threaded);

// Waits for the saves. Takes NULL.
void clip_recorder_destroy(ClipRecorder *recorder);

// That of the present map; NULL between clip_recorder_leave_map and clip_recorder_begin.
ClipBuffer *clip_recorder_buffer(const ClipRecorder *recorder);
void clip_recorder_begin(ClipRecorder *recorder, const DemoHead *head);
void clip_recorder_leave_map(ClipRecorder *recorder);

// Takes over a map that has been left, and destroys it once no clip needs it.
void clip_recorder_take_map(ClipRecorder *recorder, Map *map);

// Call it each frame.
void clip_recorder_update(ClipRecorder *recorder);

// Starts a save. The error is for the player.
bool clip_recorder_save(ClipRecorder *recorder, Error *error);

// True once for each save that has succeeded.
bool clip_recorder_take_saved(ClipRecorder *recorder, SavedClip *saved);
