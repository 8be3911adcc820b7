#include "net/plan.h"

#include <string.h>

enum {
    UPDATE_OVERHEAD = 4, // bits, roughly
    CREATE_OVERHEAD = 24,
    NEWCOMER_WAIT = 4, // a new entity ranks with one that has waited this many ticks
};

typedef struct {
    Plan *plan;
    Catalog *catalog;
    const Viewer *viewer;
    const Holding *baseline;
    Holding *holding;
    int32_t passed; // entries of the baseline
    int32_t bits;
} Planner;

static int32_t cost_of(const Change *change) {
    return change->coding.bits +
           (change->operation == OPERATION_CREATE ? CREATE_OVERHEAD : UPDATE_OVERHEAD);
}

static void add_change(Planner *planner, Change change) {
    change.baseline_index = planner->passed;
    change.held_index = planner->holding->entries.count;
    planner->passed += change.operation != OPERATION_CREATE;
    planner->bits += cost_of(&change);
    *LIST_ADD(planner->plan->changes) = change;
}

static const Entry *next_in_baseline(const Planner *planner) {
    const Holding *baseline = planner->baseline;
    return planner->passed < baseline->entries.count ? &baseline->entries.items[planner->passed]
                                                     : NULL;
}

static void remove_next(Planner *planner, Operation why) {
    add_change(planner, (Change){.operation = why, .patience = -1});
}

static void remove_before(Planner *planner, RecordKey key) {
    for (const Entry *next = next_in_baseline(planner); next != NULL && next->key < key;
         next = next_in_baseline(planner)) {
        const bool lives = ledger_has(catalog_newest(planner->catalog), next->key);
        remove_next(planner, lives ? OPERATION_OUT_OF_VIEW : OPERATION_DESTROYED);
    }
}

static int64_t patience_of(const Planner *planner, RecordKey key, const Listing *listing,
                           const Entry *base) {
    const bool own = key_type(key) == RECORD_OWN_TEE;
    if (listing->public || own) {
        return -1;
    }
    if (viewer_owns(planner->viewer, listing->owner)) {
        return 0;
    }
    const int64_t waited = base != NULL ? planner->catalog->tick - base->tick : NEWCOMER_WAIT;
    return 1 + viewer_distance(planner->viewer, listing->position) / (waited * waited);
}

static void consider(Planner *planner, int32_t index) {
    Catalog *catalog = planner->catalog;
    const Entry *entry = &catalog_newest(catalog)->entries.items[index];
    const Listing *listing = &catalog->listings.items[index];
    remove_before(planner, entry->key);
    const Entry *base = next_in_baseline(planner);
    base = base != NULL && base->key == entry->key ? base : NULL;
    const bool seen = viewer_sees(planner->viewer, key_type(entry->key), listing);
    // One that was deferred until its base left the catalog has to start afresh.
    if (base != NULL && (!seen || catalog->tick - base->tick >= LEDGER_TICKS)) {
        remove_next(planner, OPERATION_OUT_OF_VIEW);
        base = NULL;
    }
    if (!seen) {
        return;
    }
    if (base != NULL && base->tick >= listing->unchanged_since) {
        planner->passed++;
    } else {
        add_change(planner,
                   (Change){.operation = base != NULL ? OPERATION_UPDATE : OPERATION_CREATE,
                            .key = entry->key,
                            .coding = catalog_code(catalog, index, base),
                            .patience = patience_of(planner, entry->key, listing, base)});
    }
    *LIST_ADD(planner->holding->entries) = *entry;
}

static int by_falling_patience(const void *a, const void *b) {
    const Change *first = *(const Change *const *)a;
    const Change *second = *(const Change *const *)b;
    if (first->patience != second->patience) {
        return first->patience > second->patience ? -1 : 1;
    }
    return first->key < second->key ? -1 : 1;
}

static void defer(Planner *planner, Change *change) {
    Entry *held = &planner->holding->entries.items[change->held_index];
    planner->bits -= cost_of(change);
    if (change->operation == OPERATION_CREATE) {
        change->withheld = true;
        held->tick = 0;
    } else {
        change->operation = OPERATION_DEFERRED;
        change->coding.bits = 0;
        planner->bits += 2 * UPDATE_OVERHEAD;
        *held = planner->baseline->entries.items[change->baseline_index];
    }
}

static void trim_to(Planner *planner, int32_t budget) {
    Plan *plan = planner->plan;
    plan->queue.count = 0;
    LIST_RESERVE(plan->queue, plan->changes.count + 1);
    for (int32_t i = 0; i < plan->changes.count; i++) {
        if (plan->changes.items[i].patience >= 0) {
            plan->queue.items[plan->queue.count++] = &plan->changes.items[i];
        }
    }
    qsort(plan->queue.items, (size_t)plan->queue.count, sizeof(Change *), by_falling_patience);
    for (int32_t i = 0; i < plan->queue.count && planner->bits > budget; i++) {
        defer(planner, plan->queue.items[i]);
    }
    Holding *holding = planner->holding;
    int32_t kept = 0;
    for (int32_t i = 0; i < holding->entries.count; i++) {
        if (holding->entries.items[i].tick != 0) {
            holding->entries.items[kept++] = holding->entries.items[i];
        }
    }
    holding->entries.count = kept;
}

// Most entries are players who have not scored since, so a row of those is passed in one go.
// Returns how many there are from `first` on.
static int32_t pass_unchanged(Planner *planner, int32_t first) {
    const Catalog *catalog = planner->catalog;
    const Entry *entries = &catalog_newest(catalog)->entries.items[first];
    const Listing *listings = &catalog->listings.items[first];
    const Entry *bases = next_in_baseline(planner);
    const int32_t most =
        MIN(catalog->listings.count - first, planner->baseline->entries.count - planner->passed);
    const StageId stage = planner->viewer->count > 0 ? planner->viewer->eyes[0].stage : -1;
    int32_t count = 0;
    while (count < most && listings[count].public && listings[count].owner == NOBODY &&
           listings[count].stage == stage && bases[count].key == entries[count].key &&
           bases[count].tick >= listings[count].unchanged_since) {
        count++;
    }
    if (count > 0) {
        Holding *holding = planner->holding;
        LIST_RESERVE(holding->entries, holding->entries.count + count);
        memcpy(&holding->entries.items[holding->entries.count], entries,
               (size_t)count * sizeof *entries);
        holding->entries.count += count;
        planner->passed += count;
    }
    return count;
}

void plan_make(Plan *plan, Catalog *catalog, const Viewer *viewer, const Holding *baseline,
               int32_t budget, Holding *holding) {
    Planner planner = {plan, catalog, viewer, baseline, holding, 0, 0};
    plan->changes.count = 0;
    holding->tick = catalog->tick;
    holding->entries.count = 0;
    Sieve *sieve = &catalog->sieve;
    sieve_begin(sieve);
    for (int32_t i = 0; i < viewer->count; i++) {
        sieve_catch(sieve, viewer->eyes[i].player, viewer->eyes[i].sight);
    }
    for (int32_t i = sieve_next(sieve, 0); i < catalog->listings.count;) {
        const int32_t passed = pass_unchanged(&planner, i);
        if (passed == 0) {
            consider(&planner, i);
        }
        i = sieve_next(sieve, i + MAX(passed, 1));
    }
    remove_before(&planner, UINT32_MAX);
    if (planner.bits > budget) {
        trim_to(&planner, budget);
    }
}

void plan_release(Plan *plan) {
    free(plan->changes.items);
    free(plan->queue.items);
}
