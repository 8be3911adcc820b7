#include "net/sieve.h"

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

static uint64_t *row_at(const Sieve *sieve, int32_t row) {
    return sieve->rows.items + (ptrdiff_t)row * sieve->words;
}

static int32_t band_row(int32_t first_row, int32_t band) {
    return first_row + (band & (BANDS - 1));
}

void sieve_clear(Sieve *sieve, int32_t entries) {
    sieve->words = entries / WORD_BITS + 1;
    sieve->rows.count = ROW_COUNT * sieve->words;
    memset(LIST_RESERVE(sieve->rows, sieve->rows.count), 0,
           (size_t)sieve->rows.count * sizeof(uint64_t));
}

void sieve_release(Sieve *sieve) {
    free(sieve->rows.items);
}

static void set(Sieve *sieve, int32_t row, int32_t entry) {
    row_at(sieve, row)[entry / WORD_BITS] |= (uint64_t)1 << entry % WORD_BITS;
}

void sieve_add(Sieve *sieve, int32_t entry, bool everywhere, Vec position, PlayerId owner) {
    set(sieve, everywhere ? ROW_EVERYWHERE : band_row(ROWS_ACROSS, position.x >> BAND_SHIFT),
        entry);
    set(sieve, band_row(ROWS_DOWN, position.y >> BAND_SHIFT), entry);
    if (owner != NOBODY) {
        set(sieve, ROWS_OWNED + owner, entry);
    }
}

void sieve_begin(Sieve *sieve) {
    memcpy(row_at(sieve, ROW_CAUGHT), row_at(sieve, ROW_EVERYWHERE),
           (size_t)sieve->words * sizeof(uint64_t));
}

static uint64_t in_bands(const Sieve *sieve, int32_t first_row, Fixed low, Fixed high,
                         int32_t word) {
    uint64_t bits = 0;
    for (int32_t band = low >> BAND_SHIFT; band <= high >> BAND_SHIFT; band++) {
        bits |= row_at(sieve, band_row(first_row, band))[word];
    }
    return bits;
}

void sieve_catch(Sieve *sieve, PlayerId player, Box box) {
    for (int32_t word = 0; word < sieve->words; word++) {
        row_at(sieve, ROW_CAUGHT)[word] |=
            row_at(sieve, ROWS_OWNED + player)[word] |
            (in_bands(sieve, ROWS_ACROSS, box.low.x, box.high.x, word) &
             in_bands(sieve, ROWS_DOWN, box.low.y, box.high.y, word));
    }
}

int32_t sieve_next(const Sieve *sieve, int32_t entry) {
    uint64_t wanted = UINT64_MAX << entry % WORD_BITS;
    for (int32_t word = entry / WORD_BITS; word < sieve->words; word++, wanted = UINT64_MAX) {
        const uint64_t bits = row_at(sieve, ROW_CAUGHT)[word] & wanted;
        if (bits != 0) {
            return word * WORD_BITS + __builtin_ctzll(bits);
        }
    }
    return INT32_MAX;
}
