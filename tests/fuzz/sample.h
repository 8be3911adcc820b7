// A fuzz target's input: parts, such as packets or files, each with a tag that says how to use it.
// As bytes, a separator stands between parts, so that mutating one does not shift the others.
#pragma once

#include "shared/base/file.h"
#include "shared/base/memory.h"

typedef struct {
    uint8_t tag;
    Bytes bytes;
} SamplePart;

typedef LIST(SamplePart) Sample;
typedef LIST(Sample) Samples;

// Any bytes are a sample.
Sample sample_split(const uint8_t *data, size_t size);
Bytes sample_join(const Sample *sample);
void sample_release(Sample *sample);

// Appends an empty sample. The pointer is valid until the next call.
Sample *samples_add(Samples *samples);

// Each appends a copy.
void sample_add(Sample *sample, int32_t tag, const void *data, size_t size);
void sample_add_text(Sample *sample, int32_t tag, const char *text);
void sample_add_file(Sample *sample, int32_t tag, const char *path);
void sample_add_shipped(Sample *sample, int32_t tag, const char *name);

// Takes ownership of the bytes.
void sample_take(Sample *sample, int32_t tag, Bytes bytes);

Bytes bytes_copy(const void *data, size_t size);

static inline const char *part_text(const SamplePart *part) {
    return (const char *)part->bytes.data;
}

// Faster than file_write, since it does not wait for the disk.
void part_save(const SamplePart *part, const char *path);
