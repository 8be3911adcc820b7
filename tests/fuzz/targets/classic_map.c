// A .map file. Its blocks are separate parts, stored uncompressed, so mutations get past zlib's
// checksum.
#include "tests/fuzz/target.h"

#include "shared/base/byte_stream.h"
#include "shared/map/classic/classic.h"
#include "shared/map/classic/classic_file.h"
#include "tests/fuzz/play_map.h"

#include <string.h>

// A sample is one whole file, or else these and then the blocks.
enum { TYPES, ITEM_OFFSETS, ITEMS, FIRST_BLOCK };
enum { WORD = 4, TYPE_SIZE = 3 * WORD, RAW_VERSION = 3 };

static void put_word(ByteWriter *tape, size_t word) {
    for (int32_t shift = 0; shift < 32; shift += 8) {
        *LIST_ADD(*tape) = (uint8_t)(word >> shift);
    }
}

static Bytes assemble(const Sample *sample) {
    const SamplePart *parts = sample->items;
    ByteWriter offsets = {0};
    ByteWriter blocks = {0};
    for (int32_t i = FIRST_BLOCK; i < sample->count; i++) {
        put_word(&offsets, (size_t)blocks.count);
        byte_writer_bytes(&blocks, parts[i].bytes.data, parts[i].bytes.size);
    }
    const size_t types = parts[TYPES].bytes.size / TYPE_SIZE;
    const size_t items = parts[ITEM_OFFSETS].bytes.size / WORD;
    const size_t header[] = {RAW_VERSION,
                             0,
                             0,
                             types,
                             items,
                             (size_t)offsets.count / WORD,
                             parts[ITEMS].bytes.size,
                             (size_t)blocks.count};
    ByteWriter file = {0};
    byte_writer_bytes(&file, "DATA", WORD);
    for (int32_t i = 0; i < COUNT_OF(header); i++) {
        put_word(&file, header[i]);
    }
    byte_writer_bytes(&file, parts[TYPES].bytes.data, types * TYPE_SIZE);
    byte_writer_bytes(&file, parts[ITEM_OFFSETS].bytes.data, items * WORD);
    byte_writer_bytes(&file, offsets.items, (size_t)offsets.count);
    byte_writer_bytes(&file, parts[ITEMS].bytes.data, parts[ITEMS].bytes.size);
    byte_writer_bytes(&file, blocks.items, (size_t)blocks.count);
    const Bytes exact = bytes_copy(file.items, (size_t)file.count);
    free(file.items);
    free(offsets.items);
    free(blocks.items);
    return exact;
}

static bool run(const Sample *sample) {
    const Bytes assembled = sample->count > FIRST_BLOCK ? assemble(sample) : (Bytes){0};
    const Bytes file = assembled.data != NULL ? assembled : sample->items[0].bytes;
    Error error;
    Map *map = classic_has_signature(file.data, file.size)
                   ? classic_read(file.data, file.size, "fuzz", &error)
                   : NULL;
    free(assembled.data);
    return play_map(map);
}

static void take_apart(Sample *seed, Bytes whole) {
    ClassicFile file;
    Error error;
    const bool opened = classic_file_open(&file, whole.data, whole.size, &error);
    assert(opened);
    const uint8_t *types = whole.data + (ptrdiff_t)9 * WORD;
    sample_add(seed, 0, types, (size_t)(file.item_offsets.bytes - types));
    sample_add(seed, 0, file.item_offsets.bytes, (size_t)file.item_offsets.count * WORD);
    sample_add(seed, 0, file.items, (size_t)file.item_bytes);
    for (int32_t i = 0; i < file.block_offsets.count; i++) {
        Bytes block;
        const bool inflated = classic_file_block(&file, i, 1 << 24, &block, &error);
        assert(inflated);
        sample_take(seed, 0, block);
    }
}

// One row: a spawn, an armour, a start line and a wall, and a layer of each of DDNet's kinds.
static void add_tiny(Sample *seed) {
    enum { LAYERS = 5, ITEM_WORDS = 24 };
    static const uint8_t CELLS[LAYERS][24] = {{192, 0, 0, 0, 197, 0, 0, 0, 33, 0, 0, 0, 1},
                                              {4, 27, 4, 10},
                                              {3, 50, 28, 0, 90},
                                              {37, 0, 0, 0, 60, 11},
                                              {2, 23, 0, 9, 2, 24, 0, 9}};
    static const size_t SIZES[LAYERS] = {16, 8, 24, 16, 16};
    const int32_t types[] = {ITEM_GROUP, 0, 1, ITEM_LAYER, 1, LAYERS};
    int32_t offsets[1 + LAYERS] = {0};
    int32_t items[1 + LAYERS][2 + ITEM_WORDS] = {{0, ITEM_WORDS * WORD, [2 + 6] = LAYERS}};
    for (int32_t i = 0; i < LAYERS; i++) {
        const int32_t layer[] = {0,      ITEM_WORDS * WORD,
                                 0,      2,
                                 0,      2,
                                 4,      1,
                                 1 << i, 255,
                                 255,    255,
                                 255,    -1,
                                 0,      -1,
                                 i,      i,
                                 i,      i,
                                 i};
        memcpy(items[1 + i], layer, sizeof layer);
        offsets[1 + i] = (1 + i) * (int32_t)sizeof items[0];
    }
    sample_add(seed, 0, types, sizeof types);
    sample_add(seed, 0, offsets, sizeof offsets);
    sample_add(seed, 0, items, sizeof items);
    for (int32_t i = 0; i < LAYERS; i++) {
        sample_add(seed, 0, CELLS[i], SIZES[i]);
    }
}

static void prepare(Samples *seeds) {
    static const char *const INSTALLED[] = {"/usr/share/games/ddnet/data/maps/coverage.map",
                                            "/usr/share/games/teeworlds/data/maps/dm1.map"};
    add_tiny(samples_add(seeds));
    for (int32_t i = 0; i < COUNT_OF(INSTALLED) && file_exists(INSTALLED[i]); i++) {
        sample_add_file(samples_add(seeds), 0, INSTALLED[i]);
        const Bytes whole = seeds->items[seeds->count - 1].items[0].bytes;
        take_apart(samples_add(seeds), whole);
    }
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 200};
