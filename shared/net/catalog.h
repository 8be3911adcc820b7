// The server's records of the last ticks. They are packed once, and shared by every client's feed.
#pragma once

#include "net/ledger.h"
#include "net/sieve.h"
#include "sim/neighbours.h"

// Beside each entry of the newest ledger: what decides who is told it.
typedef struct {
    StageId stage;
    PlayerId owner; // of a tee or projectile; otherwise NOBODY
    bool public;    // to the whole stage, wherever it is
    Vec position;
    const IdSet *only_for; // the players whose clients need it; NULL for no such limit
    Tick unchanged_since;
    // The last coding of its change, which most other clients need too.
    int32_t coded_ago, coded_bits, coded_offset;
} Listing;

typedef LIST(Listing) Listings;

typedef struct {
    Schemas schemas;
    Tick tick;
    Ledger ledgers[LEDGER_TICKS]; // by tick
    Listings listings, earlier_listings;
    LIST(uint8_t) codings;
    Sieve sieve; // of the newest
    Neighbours neighbours;
    IdSet close_to[MAX_PLAYERS];
} Catalog;

// A change, ready to append to a stream. It lasts until the next catalog_take.
typedef struct {
    int32_t offset; // in `codings`
    int32_t bits;
} Coding;

Catalog *catalog_create(void);
void catalog_destroy(Catalog *catalog);

// Takes in the state of a new tick. `seats` says, by PlayerId, which seat of some client controls
// each player, or NO_SEAT.
void catalog_take(Catalog *catalog, const State *state, const Map *map, const Rules *rules,
                  const int8_t *seats);

static inline const Ledger *catalog_newest(const Catalog *catalog) {
    return &catalog->ledgers[catalog->tick % LEDGER_TICKS];
}

// The newest ledger's entry at `index` as a change from `base`, an entry of an earlier ledger that
// is still kept, or from nothing if that is NULL.
Coding catalog_code(Catalog *catalog, int32_t index, const Entry *base);
