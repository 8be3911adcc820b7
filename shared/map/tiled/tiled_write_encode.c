#include "shared/map/tiled/tiled_write_encode.h"

#include <sodium.h>
#include <string.h>
#include <zlib.h>

enum { CHUNK_FRAME_BYTES = 12, PNG_HEADER_BYTES = 13, PNG_RGBA = 6 };

// Frees `raw`.
static Bytes deflate_all(uint8_t *raw, size_t size) {
    uLongf length = compressBound(size);
    uint8_t *packed = NEW_ARRAY(uint8_t, length + 1);
    const int status = compress2(packed, &length, raw, size, Z_BEST_SPEED);
    assert(status == Z_OK);
    free(raw);
    return (Bytes){packed, length};
}

static void put_big_endian(uint8_t *at, uint32_t value) {
    for (int32_t i = 0; i < 4; i++) {
        at[i] = (uint8_t)(value >> (24 - 8 * i));
    }
}

static void append_chunk(Bytes *png, const char type[4], const uint8_t *data, size_t size) {
    uint8_t *at = png->data + png->size;
    put_big_endian(at, (uint32_t)size);
    memcpy(at + 4, type, 4);
    memcpy(at + 8, data, size);
    put_big_endian(at + 8 + size, (uint32_t)crc32_z(0, at + 4, size + 4));
    png->size += size + CHUNK_FRAME_BYTES;
}

Bytes encode_png(const DesignColour *pixels, int32_t width, int32_t height) {
    static const uint8_t SIGNATURE[] = {0x89, 'P', 'N', 'G', '\r', '\n', 0x1A, '\n'};
    // Each row starts with the number of its filter, here none.
    const size_t pitch = 1 + (size_t)width * sizeof *pixels;
    uint8_t *rows = memory_new((size_t)height, pitch);
    for (size_t y = 0; y < (size_t)height; y++) {
        memcpy(rows + y * pitch + 1, pixels + y * (size_t)width, pitch - 1);
    }
    const Bytes packed = deflate_all(rows, (size_t)height * pitch);

    uint8_t header[PNG_HEADER_BYTES] = {[8] = 8, [9] = PNG_RGBA};
    put_big_endian(header, (uint32_t)width);
    put_big_endian(header + 4, (uint32_t)height);
    const size_t size =
        sizeof SIGNATURE + sizeof header + packed.size + 3 * (size_t)CHUNK_FRAME_BYTES;
    Bytes png = {memcpy(NEW_ARRAY(uint8_t, size + 1), SIGNATURE, sizeof SIGNATURE),
                 sizeof SIGNATURE};
    append_chunk(&png, "IHDR", header, sizeof header);
    append_chunk(&png, "IDAT", packed.data, packed.size);
    append_chunk(&png, "IEND", header, 0);
    free(packed.data);
    return png;
}

char *encode_gids(const uint32_t *gids, int32_t count) {
    const size_t size = (size_t)count * sizeof *gids;
    uint8_t *raw = NEW_ARRAY(uint8_t, size);
    for (size_t i = 0; i < size; i++) {
        raw[i] = (uint8_t)(gids[i / 4] >> (8 * (i % 4)));
    }
    const Bytes packed = deflate_all(raw, size);
    const size_t length = sodium_base64_encoded_len(packed.size, sodium_base64_VARIANT_ORIGINAL);
    char *text = sodium_bin2base64(NEW_ARRAY(char, length), length, packed.data, packed.size,
                                   sodium_base64_VARIANT_ORIGINAL);
    free(packed.data);
    return text;
}
