#include "shared/map/classic/classic_file.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <string.h>
#define ZLIB_CONST
#include <zlib.h>

enum { WORD = 4, TYPE_WORDS = 3, ITEM_HEAD_WORDS = 2, MAX_ITEMS_OF_A_TYPE = 1 << 16 };
enum { PIECE_BYTES = CLASSIC_PIECE_UNIT << 13 };

enum {
    HEADER_VERSION = 1,
    HEADER_TYPES = 4,
    HEADER_ITEMS,
    HEADER_BLOCKS,
    HEADER_ITEM_BYTES,
    HEADER_BLOCK_BYTES,
    HEADER_WORDS
};

int32_t word_span_get(WordSpan words, int32_t index, int32_t fallback) {
    if (index < 0 || index >= words.count) {
        return fallback;
    }
    const uint8_t *at = words.bytes + (ptrdiff_t)index * WORD;
    return (int32_t)(at[0] | (uint32_t)at[1] << 8 | (uint32_t)at[2] << 16 | (uint32_t)at[3] << 24);
}

WordSpan word_span_slice(WordSpan words, int32_t first, int32_t count) {
    if (first < 0 || first >= words.count || count <= 0) {
        return (WordSpan){0};
    }
    return (WordSpan){words.bytes + (ptrdiff_t)first * WORD, MIN(count, words.count - first)};
}

void word_span_to_name(WordSpan words, char *name, size_t size) {
    uint8_t text[64] = {0};
    for (int32_t i = 0; i < MIN(words.count * WORD, COUNT_OF(text)) - 1; i++) {
        text[i] = (uint8_t)(words.bytes[i / WORD * WORD + WORD - 1 - i % WORD] - 128);
    }
    text_copy(name, size, (const char *)text);
}

static WordSpan take_words(const uint8_t **cursor, int32_t count) {
    const WordSpan words = {*cursor, count};
    *cursor += (ptrdiff_t)count * WORD;
    return words;
}

static bool check_items(const ClassicFile *file, Error *error) {
    for (int32_t i = 0; i < file->item_offsets.count; i++) {
        const int32_t offset = word_span_get(file->item_offsets, i, -1);
        const int64_t room = (int64_t)file->item_bytes - offset - (int64_t)ITEM_HEAD_WORDS * WORD;
        if (offset < 0 || room < 0) {
            return FAIL(error, "item %d starts outside the file's items", i);
        }
        const int32_t length =
            word_span_get((WordSpan){file->items + offset, ITEM_HEAD_WORDS}, 1, -1);
        if (length < 0 || length > room) {
            return FAIL(error, "item %d claims an impossible %d bytes", i, length);
        }
    }
    return true;
}

static bool read_types(ClassicFile *file, WordSpan table, Error *error) {
    for (int32_t at = 0; at < table.count; at += TYPE_WORDS) {
        const int32_t type = word_span_get(table, at, -1);
        const int32_t first = word_span_get(table, at + 1, -1);
        const int32_t count = word_span_get(table, at + 2, -1);
        if (first < 0 || count < 0 || count > MAX_ITEMS_OF_A_TYPE ||
            first > file->item_offsets.count - count) {
            return FAIL(error, "it claims %d items of type %d from item %d on, but has %d in all",
                        count, type, first, file->item_offsets.count);
        }
        if (type >= 0 && type < ITEM_TYPE_COUNT && file->types[type].count == 0) {
            file->types[type].first = first;
            file->types[type].count = count;
        }
    }
    return true;
}

bool classic_file_open(ClassicFile *file, const uint8_t *data, size_t size, Error *error) {
    if (size < (size_t)HEADER_WORDS * WORD) {
        return FAIL(error, "the file is cut short, inside its header");
    }
    const WordSpan header = take_words(&data, HEADER_WORDS);
    const int32_t version = word_span_get(header, HEADER_VERSION, 0);
    if (version != 3 && version != 4) {
        return FAIL(error, "it is a classic map of version %d, and only 3 and 4 are known",
                    version);
    }
    for (int32_t i = HEADER_TYPES; i < HEADER_WORDS; i++) {
        if (word_span_get(header, i, 0) < 0) {
            return FAIL(error, "its header has an impossible count, %d",
                        word_span_get(header, i, 0));
        }
    }
    *file = (ClassicFile){.item_bytes = word_span_get(header, HEADER_ITEM_BYTES, 0),
                          .block_bytes = word_span_get(header, HEADER_BLOCK_BYTES, 0)};
    const int32_t types = word_span_get(header, HEADER_TYPES, 0);
    const int32_t items = word_span_get(header, HEADER_ITEMS, 0);
    const int32_t blocks = word_span_get(header, HEADER_BLOCKS, 0);
    const int32_t sizes = version == 4 ? blocks : 0;
    const int64_t needed =
        (HEADER_WORDS + (int64_t)types * TYPE_WORDS + items + blocks + sizes) * WORD +
        file->item_bytes + file->block_bytes;
    if (needed > (int64_t)MIN(size, INT32_MAX)) {
        return FAIL(error, "the file is cut short: its header describes %lld bytes, and it has %zu",
                    (long long)needed, size);
    }
    const WordSpan type_table = take_words(&data, types * TYPE_WORDS);
    file->item_offsets = take_words(&data, items);
    file->block_offsets = take_words(&data, blocks);
    file->block_sizes = take_words(&data, sizes);
    file->items = data;
    file->blocks = data + file->item_bytes;
    return read_types(file, type_table, error) && check_items(file, error);
}

WordSpan classic_file_item(const ClassicFile *file, ClassicItemType type, int32_t index) {
    assert(index >= 0 && index < file->types[type].count);
    const uint8_t *at =
        file->items + word_span_get(file->item_offsets, file->types[type].first + index, 0);
    const WordSpan head = take_words(&at, ITEM_HEAD_WORDS);
    return (WordSpan){at, word_span_get(head, 1, 0) / WORD};
}

typedef struct {
    const uint8_t *stored;
    size_t stored_size;
    size_t size; // what it claims to inflate to
} Block;

static bool locate(const ClassicFile *file, int32_t index, Block *block, Error *error) {
    if (index < 0 || index >= file->block_offsets.count) {
        return FAIL(error, "it names block %d, but the file has %d", index,
                    file->block_offsets.count);
    }
    const int32_t start = word_span_get(file->block_offsets, index, 0);
    const int32_t end = word_span_get(file->block_offsets, index + 1, file->block_bytes);
    if (start < 0 || end < start || end > file->block_bytes) {
        return FAIL(error, "block %d lies outside the file", index);
    }
    *block = (Block){file->blocks + start, (size_t)(end - start),
                     (uint32_t)word_span_get(file->block_sizes, index, end - start)};
    return true;
}

int64_t classic_file_block_size(const ClassicFile *file, int32_t index) {
    Block block;
    return locate(file, index, &block, &(Error){""}) ? (int64_t)block.size : -1;
}

static bool count_against_limits(ClassicFile *file, size_t stored, size_t inflated, Error *error) {
    if (file->inflated + (int64_t)inflated > (int64_t)CLASSIC_MAX_INFLATED_MB << 20) {
        return FAIL(error, "the map inflates to more than the limit of %d MB",
                    CLASSIC_MAX_INFLATED_MB);
    }
    if (file->stored_read + (int64_t)stored - file->block_bytes > CLASSIC_MAX_REREAD_MB << 20) {
        return FAIL(error, "the map reads its blocks again for more than the limit of %d MB",
                    CLASSIC_MAX_REREAD_MB);
    }
    file->inflated += (int64_t)inflated;
    file->stored_read += (int64_t)stored;
    return true;
}

bool classic_file_stored_block(ClassicFile *file, int32_t index, size_t size, Bytes *bytes,
                               Error *error) {
    Block block;
    if (!locate(file, index, &block, error)) {
        return false;
    }
    if (block.size < size) {
        return FAIL(error, "block %d has %zu bytes, where %zu belong", index, block.size, size);
    }
    const size_t kept = file->block_sizes.count > 0 ? block.stored_size : size;
    if (!count_against_limits(file, kept, 0, error)) {
        return false;
    }
    *bytes = (Bytes){memcpy(NEW_ARRAY(uint8_t, kept + 1), block.stored, kept), kept};
    return true;
}

// The checksum is at the stream's end, so it is checked only if the whole block is wanted.
static bool inflate_pieces(const Block *block, size_t wanted, BlockVisitor *visit, void *context) {
    z_stream stream = {.next_in = block->stored, .avail_in = (uInt)block->stored_size};
    uint8_t *piece = NEW_ARRAY(uint8_t, MIN(wanted + 1, PIECE_BYTES));
    int status = inflateInit(&stream);
    size_t left = wanted;
    while (left > 0 && status == Z_OK) {
        const size_t size = MIN(left, PIECE_BYTES);
        stream.next_out = piece;
        stream.avail_out = (uInt)size;
        status = inflate(&stream, Z_NO_FLUSH);
        if (stream.avail_out > 0) {
            break;
        }
        visit(piece, size, context);
        left -= size;
    }
    if (left == 0 && wanted == block->size && status == Z_OK) {
        stream.next_out = piece;
        stream.avail_out = 1;
        status = inflate(&stream, Z_FINISH);
    }
    const bool is_whole = status == Z_STREAM_END && stream.total_out == block->size;
    inflateEnd(&stream);
    free(piece);
    return left == 0 && (is_whole || wanted < block->size);
}

bool classic_file_visit_block(ClassicFile *file, int32_t index, size_t limit, BlockVisitor *visit,
                              void *context, Error *error) {
    Block block;
    if (!locate(file, index, &block, error) ||
        !count_against_limits(file, block.stored_size, MIN(block.size, limit), error)) {
        return false;
    }
    if (file->block_sizes.count == 0) {
        visit(block.stored, MIN(block.size, limit), context);
        return true;
    }
    return inflate_pieces(&block, MIN(block.size, limit), visit, context) ||
           FAIL(error, "block %d is damaged: it does not inflate to the %zu bytes it claims", index,
                block.size);
}

static void append_piece(const uint8_t *piece, size_t size, void *context) {
    Bytes *bytes = context;
    memcpy(bytes->data + bytes->size, piece, size);
    bytes->size += size;
}

bool classic_file_block(ClassicFile *file, int32_t index, size_t limit, Bytes *bytes,
                        Error *error) {
    const int64_t size = CLAMP(classic_file_block_size(file, index), 0, (int64_t)limit);
    Bytes copy = {NEW_ARRAY(uint8_t, size + 1), 0};
    if (!classic_file_visit_block(file, index, limit, append_piece, &copy, error)) {
        free(copy.data);
        return false;
    }
    *bytes = copy;
    return true;
}
