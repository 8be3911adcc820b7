// The container of a classic map: items of 32-bit words, and blocks of compressed bytes.
#pragma once

#include "shared/base/file.h"

// Blocks are read in pieces, so these bound the time that a map takes, and not its memory.
enum {
    CLASSIC_MAX_INFLATED_MB = 4096,
    CLASSIC_MAX_REREAD_MB = 64, // of stored bytes, where several layers name one block
};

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
    int64_t inflated, stored_read; // bytes, so far
} ClassicFile;

// Checks the tables, so that every item of a known type can then be read.
bool classic_file_open(ClassicFile *file, const uint8_t *data, size_t size, Error *error);

// `index` is below `types[type].count`.
WordSpan classic_file_item(const ClassicFile *file, ClassicItemType type, int32_t index);

// The size that a block claims to inflate to, or -1 if the file has no such block.
int64_t classic_file_block_size(const ClassicFile *file, int32_t index);

// Each piece but the last is a multiple of this, which every kind of cell divides.
enum { CLASSIC_PIECE_UNIT = 12 };

typedef void BlockVisitor(const uint8_t *piece, size_t size, void *context);

// Visits a block's content in order, up to `limit` bytes. Damage may show only after some visits.
bool classic_file_visit_block(ClassicFile *file, int32_t index, size_t limit, BlockVisitor *visit,
                              void *context, Error *error);

// A new copy of a block's content, up to `limit` bytes.
bool classic_file_block(ClassicFile *file, int32_t index, size_t limit, Bytes *bytes, Error *error);

// A new copy of a block as it is stored, deflated or not. It must claim at least `size` bytes.
bool classic_file_stored_block(ClassicFile *file, int32_t index, size_t size, Bytes *bytes,
                               Error *error);

// Older versions have shorter items, so a word past the end reads as `fallback`.
int32_t word_span_get(WordSpan words, int32_t index, int32_t fallback);

// The `count` words from `first` on, or as many of them as there are.
WordSpan word_span_slice(WordSpan words, int32_t first, int32_t count);

// Unpacks a name held in words. The result is valid UTF-8.
void word_span_to_name(WordSpan words, char *name, size_t size);
