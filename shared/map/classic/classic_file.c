#include "shared/map/classic/classic_file.h"

#include "shared/base/memory.h"
#include "shared/base/text.h"

#include <string.h>
#include <zlib.h>

enum { WORD = 4, TYPE_WORDS = 3, ITEM_HEAD_WORDS = 2, MAX_ITEMS_OF_A_TYPE = 1 << 16 };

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
        if (type >= 0 && type < ITEM_TYPE_COUNT) {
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

// Finds a block's stored bytes, and how many they claim to inflate to.
static bool locate(const ClassicFile *file, int32_t index, size_t limit, int32_t *start,
                   size_t *stored, size_t *size, Error *error) {
    if (index < 0 || index >= file->block_offsets.count) {
        return FAIL(error, "it names block %d, but the file has %d", index,
                    file->block_offsets.count);
    }
    *start = word_span_get(file->block_offsets, index, 0);
    const int32_t end = word_span_get(file->block_offsets, index + 1, file->block_bytes);
    if (*start < 0 || end < *start || end > file->block_bytes) {
        return FAIL(error, "block %d lies outside the file", index);
    }
    *stored = (size_t)(end - *start);
    *size = (uint32_t)word_span_get(file->block_sizes, index, end - *start);
    return *size <= limit || FAIL(error, "block %d inflates to %zu bytes, where at most %zu belong",
                                  index, *size, limit);
}

bool classic_file_stored_block(const ClassicFile *file, int32_t index, size_t size, Bytes *bytes,
                               Error *error) {
    int32_t start = 0;
    size_t stored = 0;
    size_t claimed = 0;
    if (!locate(file, index, size, &start, &stored, &claimed, error)) {
        return false;
    }
    if (claimed != size) {
        return FAIL(error, "block %d has %zu bytes, where %zu belong", index, claimed, size);
    }
    *bytes = (Bytes){memcpy(NEW_ARRAY(uint8_t, stored + 1), file->blocks + start, stored), stored};
    return true;
}

bool classic_file_block(ClassicFile *file, int32_t index, size_t limit, Bytes *bytes,
                        Error *error) {
    int32_t start = 0;
    size_t stored = 0;
    size_t size = 0;
    if (!locate(file, index, limit, &start, &stored, &size, error)) {
        return false;
    }
    // Stored bytes count too, or many layers could name one long stream that yields nothing.
    file->inflated += MAX(size, stored);
    if (file->inflated > CLASSIC_MAX_INFLATED_BYTES) {
        return FAIL(error, "the map inflates to more than the limit of %d MB",
                    CLASSIC_MAX_INFLATED_BYTES >> 20);
    }
    uint8_t *data = NEW_ARRAY(uint8_t, size + 1);
    uLongf got = size;
    if (file->block_sizes.count == 0) {
        memcpy(data, file->blocks + start, size);
    } else if (uncompress(data, &got, file->blocks + start, stored) != Z_OK || got != size) {
        free(data);
        return FAIL(error, "block %d is damaged: it does not inflate to the %zu bytes it claims",
                    index, size);
    }
    *bytes = (Bytes){data, size};
    return true;
}
