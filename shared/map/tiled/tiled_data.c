#include "shared/map/tiled/tiled_data.h"

#include "shared/base/text.h"
#include "shared/map/design.h"

#include <math.h>
#include <sodium.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

enum { MAX_LAYER_CELLS = 64 << 20 }; // a layer is read whole, at four bytes a cell
enum { FARTHEST_TILE = 1 << 18, ZLIB_OR_GZIP = MAX_WBITS + 32 };

typedef struct {
    Bytes text;
    const char *compression;
    ZSTD_DCtx *zstd; // shared by a layer's chunks, since making one costs more than a chunk does
} Decoder;

TileBox tile_box_join(TileBox a, TileBox b) {
    if (a.width == 0 || b.width == 0) {
        return a.width == 0 ? b : a;
    }
    const int32_t left = MIN(a.left, b.left);
    const int32_t top = MIN(a.top, b.top);
    return (TileBox){left, top, MAX(a.left + a.width, b.left + b.width) - left,
                     MAX(a.top + a.height, b.top + b.height) - top};
}

static size_t area_of(TileBox box) {
    return (size_t)box.width * (size_t)box.height;
}

static bool read_size(const cJSON *item, TileBox *box, Error *error) {
    return json_int(item, "width", 1, DESIGN_MAX_LAYER_SIDE, &box->width, error) &&
           json_int(item, "height", 1, DESIGN_MAX_LAYER_SIDE, &box->height, error);
}

static bool read_chunk_box(const cJSON *chunk, TileBox *box, Error *error) {
    return (json_int(chunk, "x", -FARTHEST_TILE, FARTHEST_TILE, &box->left, error) &&
            json_int(chunk, "y", -FARTHEST_TILE, FARTHEST_TILE, &box->top, error) &&
            read_size(chunk, box, error)) ||
           FAIL_IN(error, "a chunk");
}

static bool check_area(TileBox box, Error *error) {
    return area_of(box) <= MAX_LAYER_CELLS ||
           FAIL(error, "it spans %d x %d tiles, which is more than %d", box.width, box.height,
                MAX_LAYER_CELLS);
}

bool tiled_measure_layer(const cJSON *layer, TileBox *box, Error *error) {
    *box = (TileBox){0};
    if (json_get(layer, "chunks") == NULL) {
        return read_size(layer, box, error) && check_area(*box, error);
    }
    size_t area = 0;
    const cJSON *chunk = NULL;
    cJSON_ArrayForEach (chunk, json_get(layer, "chunks")) {
        TileBox part;
        if (!read_chunk_box(chunk, &part, error)) {
            return false;
        }
        *box = tile_box_join(*box, part);
        area += area_of(part);
    }
    return (area <= area_of(*box) || FAIL(error, "its chunks overlap")) && check_area(*box, error);
}

static const char *skip_space(const char *at) {
    while (*at == ' ' || *at == '\n' || *at == '\r' || *at == '\t') {
        at++;
    }
    return at;
}

// Returns what follows the number, or NULL if there is no tile number at `start`.
static const char *read_number(const char *start, uint32_t *gid) {
    const char *end = start;
    uint64_t whole = 0;
    while (*end >= '0' && *end <= '9' && whole <= UINT32_MAX) {
        whole = whole * 10 + (uint64_t)(*end++ - '0');
    }
    if (end > start && (*end == '.' || *end == 'e' || *end == 'E')) {
        char *real_end = NULL;
        const double real = strtod(start, &real_end);
        whole = real <= UINT32_MAX && real == floor(real) ? (uint64_t)real : UINT64_MAX;
        end = real_end;
    }
    *gid = (uint32_t)whole;
    return end > start && whole <= UINT32_MAX ? end : NULL;
}

static bool read_array(const char *array, TileBox box, uint32_t *gids, Error *error) {
    const char *at = skip_space(array + 1);
    const size_t width = (size_t)box.width;
    for (size_t i = 0; i < area_of(box); i++) {
        if (*at == ']') {
            return FAIL(error, "it has %zu tiles, too few for %d x %d", i, box.width, box.height);
        }
        const bool is_separated = i == 0 || *at++ == ',';
        at = is_separated ? read_number(skip_space(at), &gids[i]) : NULL;
        if (at == NULL) {
            return FAIL(error, "column %zu, row %zu: not a tile number", i % width, i / width);
        }
        at = skip_space(at);
    }
    return *at == ']' || FAIL(error, "it has more tiles than %d x %d", box.width, box.height);
}

static bool is_ascii(const char *text) {
    while (*text != '\0' && (uint8_t)*text < 0x80) {
        text++;
    }
    return *text == '\0';
}

bool tiled_decode_base64(const char *text, Bytes *bytes) {
    const size_t length = strlen(text);
    const size_t capacity = length / 4 * 3 + 3;
    *bytes = (Bytes){NEW_ARRAY(uint8_t, capacity), 0};
    // libsodium 1.0.18 takes any byte over 127 for a digit.
    if (!is_ascii(text) ||
        sodium_base642bin(bytes->data, capacity, text, length, "= \t\r\n", &bytes->size, NULL,
                          sodium_base64_VARIANT_ORIGINAL_NO_PADDING) != 0) {
        free(bytes->data);
        return false;
    }
    return true;
}

static bool inflate_exactly(Bytes in, Bytes out) {
    z_stream stream = {.next_in = in.data,
                       .avail_in = (uInt)in.size,
                       .next_out = out.data,
                       .avail_out = (uInt)out.size};
    const bool done = inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK &&
                      inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
    inflateEnd(&stream);
    return done;
}

// Never writes more than `out` holds, so a decompression bomb costs no more than a valid layer.
static bool decompress(const Decoder *decoder, Bytes in, Bytes out, Error *error) {
    const char *method = decoder->compression;
    bool done = false;
    if (text_equal(method, "zlib") || text_equal(method, "gzip")) {
        done = inflate_exactly(in, out);
    } else if (text_equal(method, "zstd")) {
        done = ZSTD_decompressDCtx(decoder->zstd, out.data, out.size, in.data, in.size) == out.size;
    } else if (method[0] == '\0') {
        method = "base64";
        done = in.size == out.size;
        memcpy(out.data, in.data, MIN(in.size, out.size));
    } else {
        return FAIL(error, "the compression \"%s\" is not zlib, gzip or zstd", method);
    }
    return done || FAIL(error, "its %s data is damaged, or does not unpack to exactly %zu tiles",
                        method, out.size / sizeof(uint32_t));
}

static bool read_base64(const Decoder *decoder, const char *text, size_t count, uint32_t *gids,
                        Error *error) {
    Bytes packed;
    if (!tiled_decode_base64(text, &packed)) {
        return FAIL(error, "its tiles are not valid base64");
    }
    const Bytes raw = {(uint8_t *)gids, count * sizeof *gids};
    const bool done = decompress(decoder, packed, raw, error);
    free(packed.data);
    for (size_t i = 0; done && i < count; i++) {
        const uint8_t *bytes = raw.data + i * sizeof *gids;
        gids[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                  (uint32_t)bytes[3] << 24;
    }
    return done;
}

// `holder` is a layer or a chunk.
static bool read_data(const Decoder *decoder, const cJSON *holder, TileBox box, uint32_t *gids,
                      Error *error) {
    const char *string = json_text_or(holder, "data", NULL);
    if (string != NULL) {
        return string[0] == '[' ? read_array(string, box, gids, error) // see tiled_parse_xml
                                : read_base64(decoder, string, area_of(box), gids, error);
    }
    const char *text = (const char *)decoder->text.data;
    const double offset = json_number_or(holder, "data", -1);
    if (offset < 0 || offset >= (double)decoder->text.size || text[(size_t)offset] != '[') {
        return FAIL(error, "\"data\" must be an array of tile numbers, or base64 text");
    }
    return read_array(text + (size_t)offset, box, gids, error);
}

static bool read_chunk(const Decoder *decoder, const cJSON *chunk, TileBox whole, uint32_t *gids,
                       Error *error) {
    TileBox box;
    if (!read_chunk_box(chunk, &box, error)) {
        return false;
    }
    uint32_t *part = NEW_ARRAY(uint32_t, area_of(box));
    const bool done = read_data(decoder, chunk, box, part, error);
    for (ptrdiff_t row = 0; done && row < box.height; row++) {
        memcpy(gids + (box.top - whole.top + row) * whole.width + (box.left - whole.left),
               part + row * box.width, (size_t)box.width * sizeof *part);
    }
    free(part);
    return done || FAIL_IN(error, "the chunk at %d, %d", box.left, box.top);
}

uint32_t *tiled_read_gids(Bytes text, const cJSON *layer, TileBox box, Error *error) {
    const Decoder decoder = {text, json_text_or(layer, "compression", ""), ZSTD_createDCtx()};
    uint32_t *gids = NEW_ARRAY(uint32_t, area_of(box));
    const cJSON *chunks = json_get(layer, "chunks");
    bool done = chunks != NULL || read_data(&decoder, layer, box, gids, error);
    const cJSON *chunk = NULL;
    cJSON_ArrayForEach (chunk, chunks) {
        done = done && read_chunk(&decoder, chunk, box, gids, error);
    }
    ZSTD_freeDCtx(decoder.zstd);
    if (!done) {
        free(gids);
        return NULL;
    }
    return gids;
}

uint8_t tiled_cell_flags(uint32_t gid) {
    return (uint8_t)(CELL_FILLED | ((gid >> 31 & 1) != 0 ? CELL_FLIP_X : 0) |
                     ((gid >> 30 & 1) != 0 ? CELL_FLIP_Y : 0) |
                     ((gid >> 29 & 1) != 0 ? CELL_SWAP_XY : 0));
}
