#include "tests/fuzz/sample.h"

#include "shared/base/byte_stream.h"
#include "shared/base/path.h"
#include "shared/base/system_paths.h"

#include <stdio.h>
#include <string.h>

static const char SEPARATOR[] = "\n-=8<=-\n";
enum { SEPARATOR_SIZE = sizeof SEPARATOR - 1, MAX_PARTS = 256 };

Bytes bytes_copy(const void *data, size_t size) {
    uint8_t *copy = NEW_ARRAY(uint8_t, size + 1);
    return (Bytes){size > 0 ? memcpy(copy, data, size) : copy, size};
}

Sample sample_split(const uint8_t *data, size_t size) {
    Sample sample = {0};
    while (size > 0 && sample.count < MAX_PARTS) {
        const uint8_t *separator = memmem(data + 1, size - 1, SEPARATOR, SEPARATOR_SIZE);
        const size_t length = separator != NULL ? (size_t)(separator - data) : size;
        sample_add(&sample, data[0], data + 1, length - 1);
        const size_t used = MIN(length + SEPARATOR_SIZE, size);
        data += used;
        size -= used;
    }
    return sample;
}

Bytes sample_join(const Sample *sample) {
    ByteWriter tape = {0};
    for (int32_t i = 0; i < sample->count; i++) {
        byte_writer_bytes(&tape, SEPARATOR, i > 0 ? SEPARATOR_SIZE : 0);
        byte_writer_bytes(&tape, &sample->items[i].tag, 1);
        byte_writer_bytes(&tape, sample->items[i].bytes.data, sample->items[i].bytes.size);
    }
    *LIST_ADD(tape) = 0;
    return (Bytes){tape.items, (size_t)tape.count - 1};
}

void sample_release(Sample *sample) {
    for (int32_t i = 0; i < sample->count; i++) {
        free(sample->items[i].bytes.data);
    }
    free(sample->items);
}

Sample *samples_add(Samples *samples) {
    Sample *sample = LIST_ADD(*samples);
    *sample = (Sample){0};
    return sample;
}

void sample_take(Sample *sample, int32_t tag, Bytes bytes) {
    *LIST_ADD(*sample) = (SamplePart){(uint8_t)tag, bytes};
}

void sample_add(Sample *sample, int32_t tag, const void *data, size_t size) {
    sample_take(sample, tag, bytes_copy(data, size));
}

void sample_add_text(Sample *sample, int32_t tag, const char *text) {
    sample_add(sample, tag, text, strlen(text));
}

void sample_add_file(Sample *sample, int32_t tag, const char *path) {
    Bytes bytes;
    Error error;
    const bool read = file_read(path, 1 << 20, &bytes, &error);
    assert(read);
    sample_take(sample, tag, bytes);
}

void sample_add_shipped(Sample *sample, int32_t tag, const char *name) {
    char path[PATH_SIZE];
    path_of_shipped(path, "%s", name);
    sample_add_file(sample, tag, path);
}

void part_save(const SamplePart *part, const char *path) {
    remove(path); // some file systems flush a file that is written over
    FILE *file = fopen(path, "wb");
    assert(file != NULL);
    const size_t written = fwrite(part->bytes.data, 1, part->bytes.size, file);
    fclose(file);
    assert(written == part->bytes.size);
}
