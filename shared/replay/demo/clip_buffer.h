// The last seconds of a match, kept in memory as a demo's blocks, so that they can be saved as a
// clip. Time in which the match was paused is left out.
#pragma once

#include "shared/replay/demo/demo_head.h"
#include "shared/replay/demo/demo_writer.h"

enum {
    CLIP_SECONDS = 30,
    CLIP_TICKS = CLIP_SECONDS * TICKS_PER_SECOND,
    CLIP_MAX_BYTES = 24 << 20, // of finished blocks; past it the oldest go, and clips get shorter
    CLIP_NOTE_BYTES_PER_TICK = 4 << 10,
};

typedef struct ClipBuffer ClipBuffer;

// The map must outlive the buffer and its clips.
ClipBuffer *clip_buffer_create(const DemoHead *head);
void clip_buffer_destroy(ClipBuffer *buffer); // takes NULL

// For notes. Events and frames go through the next two.
DemoWriter *clip_buffer_writer(ClipBuffer *buffer);

void clip_buffer_add_events(ClipBuffer *buffer, const Event *events, int32_t count);

// As demo_writer_frame. It changes the state while it runs, and restores it.
void clip_buffer_add_frame(ClipBuffer *buffer, State *state, const Rules *rules,
                           const IdSet *owned);

// From its first frame to its last, at most CLIP_TICKS.
int32_t clip_buffer_ticks(const ClipBuffer *buffer);

// That its finished blocks take.
size_t clip_buffer_bytes(const ClipBuffer *buffer);

// A copy of a buffer's end, which another thread may save.
typedef struct ClipCopy ClipCopy;

// Of its last `ticks`, or NULL if it has no time in it.
ClipCopy *clip_buffer_copy(ClipBuffer *buffer, int32_t ticks);
void clip_copy_destroy(ClipCopy *clip);

// Writes a new demo in the folder. `end_date` is when it ended, in seconds since 1970. It is slow,
// so call it from neither a tick nor a frame.
bool clip_copy_save(const ClipCopy *clip, int64_t end_date, const char *folder, Error *error);
