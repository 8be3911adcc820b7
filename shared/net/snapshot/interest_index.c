#include "shared/net/snapshot/interest_index.h"

#include <string.h>

enum { BAND_SHIFT = UNIT_SHIFT + 8, BANDS = 128, WORD_BITS = 64 }; // bands wrap around

enum {
    ROW_RESULT,
    ROW_EVERYWHERE,
    ROWS_ACROSS,
    ROWS_DOWN = ROWS_ACROSS + BANDS,
    ROWS_OWNED = ROWS_DOWN + BANDS,
    ROW_COUNT = ROWS_OWNED + MAX_PLAYERS,
};

static uint64_t *row_at(const InterestIndex *index, int32_t row) {
    return index->rows.items + (ptrdiff_t)row * index->words;
}

static int32_t band_row(int32_t first_row, int32_t band) {
    return first_row + (band & (BANDS - 1));
}

void interest_index_clear(InterestIndex *index, int32_t entries) {
    index->words = entries / WORD_BITS + 1;
    index->rows.count = ROW_COUNT * index->words;
    memset(LIST_RESERVE(index->rows, index->rows.count), 0,
           (size_t)index->rows.count * sizeof(uint64_t));
}

void interest_index_release(InterestIndex *index) {
    free(index->rows.items);
}

static void set(InterestIndex *index, int32_t row, int32_t entry) {
    row_at(index, row)[entry / WORD_BITS] |= (uint64_t)1 << entry % WORD_BITS;
}

void interest_index_add(InterestIndex *index, int32_t entry, bool everywhere, Vec position,
                        PlayerId owner) {
    set(index, everywhere ? ROW_EVERYWHERE : band_row(ROWS_ACROSS, position.x >> BAND_SHIFT),
        entry);
    set(index, band_row(ROWS_DOWN, position.y >> BAND_SHIFT), entry);
    if (owner != NOBODY) {
        set(index, ROWS_OWNED + owner, entry);
    }
}

void interest_index_begin_query(InterestIndex *index) {
    memcpy(row_at(index, ROW_RESULT), row_at(index, ROW_EVERYWHERE),
           (size_t)index->words * sizeof(uint64_t));
}

static uint64_t in_bands(const InterestIndex *index, int32_t first_row, Fixed low, Fixed high,
                         int32_t word) {
    uint64_t bits = 0;
    for (int32_t band = low >> BAND_SHIFT; band <= high >> BAND_SHIFT; band++) {
        bits |= row_at(index, band_row(first_row, band))[word];
    }
    return bits;
}

void interest_index_query(InterestIndex *index, PlayerId player, Box box) {
    for (int32_t word = 0; word < index->words; word++) {
        row_at(index, ROW_RESULT)[word] |=
            row_at(index, ROWS_OWNED + player)[word] |
            (in_bands(index, ROWS_ACROSS, box.low.x, box.high.x, word) &
             in_bands(index, ROWS_DOWN, box.low.y, box.high.y, word));
    }
}

int32_t interest_index_next(const InterestIndex *index, int32_t entry) {
    uint64_t wanted = UINT64_MAX << entry % WORD_BITS;
    for (int32_t word = entry / WORD_BITS; word < index->words; word++, wanted = UINT64_MAX) {
        const uint64_t bits = row_at(index, ROW_RESULT)[word] & wanted;
        if (bits != 0) {
            return word * WORD_BITS + __builtin_ctzll(bits);
        }
    }
    return INT32_MAX;
}
