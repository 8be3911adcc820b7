#include "shared/replay/demo/clip_buffer.h"

#include "shared/replay/demo/demo_folder.h"
#include "shared/replay/demo/demo_trim.h"

#include <string.h>

typedef struct {
    DemoChunk chunk;
    Bytes contents;
} Block;

struct ClipCopy {
    DemoHead head;      // it holds a reference to each mod
    LIST(Block) blocks; // the oldest first
    int32_t ticks;      // at their end, that are to be saved
};

struct ClipBuffer {
    ClipCopy kept;
    size_t bytes;
    DemoWriter *writer;
    Tick first, last; // of the frames that it has; 0 before the first
    uint32_t paused_steps;
};

static void set_head(ClipCopy *clip, const DemoHead *head) {
    clip->head = *head;
    for (int32_t slot = 0; slot < head->mod_count; slot++) {
        mod_retain(head->mods[slot].mod);
    }
}

static void release_clip(ClipCopy *clip) {
    for (int32_t slot = 0; slot < clip->head.mod_count; slot++) {
        mod_release(clip->head.mods[slot].mod);
    }
    for (int32_t i = 0; i < clip->blocks.count; i++) {
        free(clip->blocks.items[i].contents.data);
    }
    free(clip->blocks.items);
}

static void add_copy(ClipCopy *clip, DemoChunk chunk, Bytes contents) {
    uint8_t *copy = memcpy(NEW_ARRAY(uint8_t, contents.size), contents.data, contents.size);
    *LIST_ADD(clip->blocks) = (Block){chunk, {copy, contents.size}};
}

// The copy has no spare room, so `bytes` is what the blocks take.
static void keep_block(void *context, DemoChunk chunk, Bytes contents) {
    ClipBuffer *buffer = context;
    ClipCopy *kept = &buffer->kept;
    add_copy(kept, chunk, contents);
    free(contents.data);
    buffer->bytes += contents.size;
    Block *blocks = kept->blocks.items;
    while (kept->blocks.count > 1 &&
           (buffer->bytes > CLIP_MAX_BYTES || chunk.last - blocks[1].chunk.first >= CLIP_TICKS)) {
        buffer->bytes -= blocks[0].contents.size;
        free(blocks[0].contents.data);
        memmove(blocks, blocks + 1, (size_t)--kept->blocks.count * sizeof *blocks);
    }
    buffer->first = blocks[0].chunk.first;
}

ClipBuffer *clip_buffer_create(const DemoHead *head) {
    ClipBuffer *buffer = NEW(ClipBuffer);
    set_head(&buffer->kept, head);
    buffer->writer = demo_writer_create_for_sink((BlockSink){keep_block, buffer}, head->map,
                                                 &head->tunings, CLIP_NOTE_BYTES_PER_TICK);
    return buffer;
}

void clip_buffer_destroy(ClipBuffer *buffer) {
    if (buffer != NULL) {
        demo_writer_destroy(buffer->writer);
        release_clip(&buffer->kept);
    }
    free(buffer);
}

DemoWriter *clip_buffer_writer(ClipBuffer *buffer) {
    return buffer->writer;
}

void clip_buffer_add_events(ClipBuffer *buffer, const Event *events, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        Event event = events[i];
        event.step -= MIN(event.step, buffer->paused_steps);
        demo_writer_events(buffer->writer, &event, 1);
    }
}

// A frame is kept as if the match had never been paused: at its game step, which machines follow.
void clip_buffer_add_frame(ClipBuffer *buffer, State *state, const Rules *rules,
                           const IdSet *owned) {
    const uint32_t step = state->step;
    const Pause pause = state->pause;
    buffer->paused_steps = MIN((uint32_t)pause.steps, step);
    const Tick tick = (step - buffer->paused_steps) / STEPS_PER_TICK;
    if (tick <= buffer->last) {
        return;
    }
    buffer->first = buffer->first != 0 ? buffer->first : tick;
    buffer->last = tick;
    state->step = tick * STEPS_PER_TICK;
    state->pause = (Pause){0};
    demo_writer_frame(buffer->writer, state, rules, owned);
    state->step = step;
    state->pause = pause;
}

int32_t clip_buffer_ticks(const ClipBuffer *buffer) {
    return (int32_t)MIN(buffer->last - buffer->first, CLIP_TICKS);
}

size_t clip_buffer_bytes(const ClipBuffer *buffer) {
    return buffer->bytes;
}

ClipCopy *clip_buffer_copy(ClipBuffer *buffer, int32_t ticks) {
    demo_writer_end_block(buffer->writer);
    if (MIN(ticks, clip_buffer_ticks(buffer)) <= 0) {
        return NULL;
    }
    ClipCopy *clip = NEW(ClipCopy);
    set_head(clip, &buffer->kept.head);
    clip->ticks = ticks;
    for (int32_t i = 0; i < buffer->kept.blocks.count; i++) {
        const Block *block = &buffer->kept.blocks.items[i];
        add_copy(clip, block->chunk, block->contents);
    }
    return clip;
}

void clip_copy_destroy(ClipCopy *clip) {
    release_clip(clip);
    free(clip);
}

// The blocks begin before the clip does, so they are made a demo, and that is trimmed.
bool clip_copy_save(const ClipCopy *clip, int64_t end_date, const char *folder, Error *error) {
    const Block *blocks = clip->blocks.items;
    const Tick kept_ticks = blocks[clip->blocks.count - 1].chunk.last - blocks[0].chunk.first;
    const Seconds length = (Seconds)kept_ticks / TICKS_PER_SECOND;
    const Seconds from = MAX(length - (Seconds)clip->ticks / TICKS_PER_SECOND, 0);
    DemoHead head = clip->head;
    head.label.date = end_date - (int64_t)length;
    ByteWriter whole = {0};
    demo_write_head(&whole, &head);
    for (int32_t i = 0; i < clip->blocks.count; i++) {
        demo_write_chunk(&whole, blocks[i].chunk, blocks[i].contents);
    }
    Demo *demo = demo_open_bytes(whole.items, (size_t)whole.count, error);
    Bytes trimmed = {0};
    head.label.date += (int64_t)from;
    File *file = demo != NULL && demo_trim(demo, from, length, NULL, &trimmed, error)
                     ? demo_folder_add(folder, &head.label, trimmed, 0, error)
                     : NULL;
    const bool done = file != NULL;
    file_close(file);
    free(trimmed.data);
    demo_close(demo);
    free(whole.items);
    return done;
}
