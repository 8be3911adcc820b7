#include "shared/map/image_size.h"

#include <string.h>

static int32_t big_endian(const uint8_t *bytes, int32_t count) {
    uint32_t value = 0;
    for (int32_t i = 0; i < count; i++) {
        value = value << 8 | bytes[i];
    }
    return (int32_t)MIN(value, (uint32_t)INT32_MAX);
}

static bool read_png_size(Bytes file, int32_t *width, int32_t *height) {
    static const char START[] = "\x89PNG\r\n\x1A\n\0\0\0\rIHDR";
    const size_t length = sizeof START - 1;
    if (file.size < length + 8 || memcmp(file.data, START, length) != 0) {
        return false;
    }
    *width = big_endian(file.data + length, 4);
    *height = big_endian(file.data + length + 4, 4);
    return true;
}

// Markers C0 to CF start a frame, but for three that hold tables.
static bool starts_frame(uint8_t marker) {
    return (marker & 0xF0) == 0xC0 && marker != 0xC4 && marker != 0xC8 && marker != 0xCC;
}

static bool read_jpeg_size(Bytes file, int32_t *width, int32_t *height) {
    if (file.size < 2 || big_endian(file.data, 2) != 0xFFD8) {
        return false;
    }
    for (size_t at = 2; at + 9 <= file.size && file.data[at] == 0xFF;) {
        const uint8_t *segment = file.data + at;
        if (starts_frame(segment[1])) {
            *height = big_endian(segment + 5, 2);
            *width = big_endian(segment + 7, 2);
            return true;
        }
        // A decoder gives these markers no length, and would find another frame than we do.
        if (segment[1] < 0xC0 || (segment[1] >= 0xD0 && segment[1] <= 0xDA)) {
            return false;
        }
        at += segment[1] == 0xFF ? 1 : 2 + (size_t)big_endian(segment + 2, 2);
    }
    return false;
}

bool image_read_size(Bytes file, int32_t *width, int32_t *height) {
    return read_png_size(file, width, height) || read_jpeg_size(file, width, height);
}
