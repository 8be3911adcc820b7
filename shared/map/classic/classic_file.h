// The container of a classic map: items of 32-bit words, and blocks of compressed bytes.
#pragma once

#include "shared/base/file.h"

// What one map's blocks may inflate to in all, which also bounds the time that they take.
enum { CLASSIC_MAX_INFLATED_BYTES = 192 << 20 };

typedef enum {
    ITEM_VERSION,
    ITEM_INFO,
    ITEM_IMAGE,
    ITEM_ENVELOPE,
    ITEM_GROUP,
    ITEM_LAYER,
    ITEM_POINTS,
    ITEM_TYPE_COUNT
} ClassicItemType;

// Little-endian words inside bytes that someone else owns.
typedef struct {
    const uint8_t *bytes;
    int32_t count;
} WordSpan;

// It borrows the file's bytes and owns nothing.
typedef struct {
    struct {
        int32_t first, count;
    } types[ITEM_TYPE_COUNT];
    WordSpan item_offsets, block_offsets;
    WordSpan block_sizes; // empty if blocks are stored raw
    const uint8_t *items, *blocks;
    int32_t item_bytes, block_bytes;
    size_t inflated; // so far
} ClassicFile;

// Checks the tables, so that every item of a known type can then be read.
bool classic_file_open(ClassicFile *file, const uint8_t *data, size_t size, Error *error);

// `index` is below `types[type].count`.
WordSpan classic_file_item(const ClassicFile *file, ClassicItemType type, int32_t index);

// A new copy of a block's content. One of over `limit` bytes is refused before it is inflated.
bool classic_file_block(ClassicFile *file, int32_t index, size_t limit, Bytes *bytes, Error *error);

// A new copy of a block as it is stored, deflated or not. It must claim to be `size` bytes.
bool classic_file_stored_block(const ClassicFile *file, int32_t index, size_t size, Bytes *bytes,
                               Error *error);

// Older versions have shorter items, so a word past the end reads as `fallback`.
int32_t word_span_get(WordSpan words, int32_t index, int32_t fallback);

// The `count` words from `first` on, or as many of them as there are.
WordSpan word_span_slice(WordSpan words, int32_t first, int32_t count);

// Unpacks a name held in words. The result is valid UTF-8.
void word_span_to_name(WordSpan words, char *name, size_t size);
