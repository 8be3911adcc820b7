#include "shared/net/snapshot/interest_index.h"

#include <string.h>

enum { BAND_SHIFT = UNIT_SHIFT + 8, BANDS = 128, WORD_BITS = 64 }; // the bands repeat

enum {
    ROW_CAUGHT,
    ROW_EVERYWHERE,
    ROWS_ACROSS,
    ROWS_DOWN = ROWS_ACROSS + BANDS,
    ROWS_OWNED = ROWS_DOWN + BANDS,
    ROW_COUNT = ROWS_OWNED + MAX_PLAYERS,
};

static uint64_t *row_at(const InterestIndex *interest_index, int32_t row) {
    return interest_index->rows.items + (ptrdiff_t)row * interest_index->words;
}

static int32_t band_row(int32_t first_row, int32_t band) {
    return first_row + (band & (BANDS - 1));
}

void interest_index_clear(InterestIndex *interest_index, int32_t entries) {
    interest_index->words = entries / WORD_BITS + 1;
    interest_index->rows.count = ROW_COUNT * interest_index->words;
    memset(LIST_RESERVE(interest_index->rows, interest_index->rows.count), 0,
           (size_t)interest_index->rows.count * sizeof(uint64_t));
}

void interest_index_release(InterestIndex *interest_index) {
    free(interest_index->rows.items);
}

static void set(InterestIndex *interest_index, int32_t row, int32_t entry) {
    row_at(interest_index, row)[entry / WORD_BITS] |= (uint64_t)1 << entry % WORD_BITS;
}

void interest_index_add(InterestIndex *interest_index, int32_t entry, bool everywhere, Vec position,
                        PlayerId owner) {
    set(interest_index,
        everywhere ? ROW_EVERYWHERE : band_row(ROWS_ACROSS, position.x >> BAND_SHIFT), entry);
    set(interest_index, band_row(ROWS_DOWN, position.y >> BAND_SHIFT), entry);
    if (owner != NOBODY) {
        set(interest_index, ROWS_OWNED + owner, entry);
    }
}

void interest_index_begin_query(InterestIndex *interest_index) {
    memcpy(row_at(interest_index, ROW_CAUGHT), row_at(interest_index, ROW_EVERYWHERE),
           (size_t)interest_index->words * sizeof(uint64_t));
}

static uint64_t in_bands(const InterestIndex *interest_index, int32_t first_row, Fixed low,
                         Fixed high, int32_t word) {
    uint64_t bits = 0;
    for (int32_t band = low >> BAND_SHIFT; band <= high >> BAND_SHIFT; band++) {
        bits |= row_at(interest_index, band_row(first_row, band))[word];
    }
    return bits;
}

void interest_index_query(InterestIndex *interest_index, PlayerId player, Box box) {
    for (int32_t word = 0; word < interest_index->words; word++) {
        row_at(interest_index, ROW_CAUGHT)[word] |=
            row_at(interest_index, ROWS_OWNED + player)[word] |
            (in_bands(interest_index, ROWS_ACROSS, box.low.x, box.high.x, word) &
             in_bands(interest_index, ROWS_DOWN, box.low.y, box.high.y, word));
    }
}

int32_t interest_index_next(const InterestIndex *interest_index, int32_t entry) {
    uint64_t wanted = UINT64_MAX << entry % WORD_BITS;
    for (int32_t word = entry / WORD_BITS; word < interest_index->words;
         word++, wanted = UINT64_MAX) {
        const uint64_t bits = row_at(interest_index, ROW_CAUGHT)[word] & wanted;
        if (bits != 0) {
            return word * WORD_BITS + __builtin_ctzll(bits);
        }
    }
    return INT32_MAX;
}
