#include "shared/net/snapshot/snapshot_planner.h"

#include <string.h>

enum {
    UPDATE_OVERHEAD = 4, // bits, roughly
    CREATE_OVERHEAD = 24,
    NEWCOMER_WAIT = 4, // a new entity ranks with one that has waited this many ticks
};

typedef struct {
    SnapshotPlan *plan;
    SnapshotHistory *snapshot_history;
    const ClientInterest *interest;
    const ClientBaseline *baseline;
    ClientBaseline *holding;
    int32_t passed; // entries of the baseline
    int32_t bits;
} Planner;

static int32_t cost_of(const PlannedChange *change) {
    return change->delta.bits +
           (change->operation == OPERATION_CREATE ? CREATE_OVERHEAD : UPDATE_OVERHEAD);
}

static void add_change(Planner *planner, PlannedChange change) {
    change.baseline_index = planner->passed;
    change.held_index = planner->holding->entries.count;
    planner->passed += change.operation != OPERATION_CREATE;
    planner->bits += cost_of(&change);
    *LIST_ADD(planner->plan->changes) = change;
}

static const FrameEntry *next_in_baseline(const Planner *planner) {
    const ClientBaseline *baseline = planner->baseline;
    return planner->passed < baseline->entries.count ? &baseline->entries.items[planner->passed]
                                                     : NULL;
}

static void remove_next(Planner *planner, SnapshotOperation why) {
    add_change(planner, (PlannedChange){.operation = why, .patience = -1});
}

static void remove_before(Planner *planner, RecordKey key) {
    for (const FrameEntry *next = next_in_baseline(planner); next != NULL && next->key < key;
         next = next_in_baseline(planner)) {
        const bool lives =
            snapshot_frame_has(snapshot_history_newest(planner->snapshot_history), next->key);
        remove_next(planner, lives ? OPERATION_OUT_OF_VIEW : OPERATION_DESTROYED);
    }
}

static int64_t patience_of(const Planner *planner, RecordKey key,
                           const RecordVisibility *visibility, const FrameEntry *base) {
    const bool own = record_key_type(key) == RECORD_OWN_TEE;
    if (visibility->public || own) {
        return -1;
    }
    if (client_interest_owns(planner->interest, visibility->owner)) {
        return 0;
    }
    const int64_t waited =
        base != NULL ? planner->snapshot_history->tick - base->tick : NEWCOMER_WAIT;
    return 1 +
           client_interest_distance(planner->interest, visibility->position) / (waited * waited);
}

static void consider(Planner *planner, int32_t index) {
    SnapshotHistory *snapshot_history = planner->snapshot_history;
    const FrameEntry *entry = &snapshot_history_newest(snapshot_history)->entries.items[index];
    const RecordVisibility *visibility = &snapshot_history->visibility.items[index];
    remove_before(planner, entry->key);
    const FrameEntry *base = next_in_baseline(planner);
    base = base != NULL && base->key == entry->key ? base : NULL;
    const bool seen =
        client_interest_has_record(planner->interest, record_key_type(entry->key), visibility);
    // One that was deferred until its base left the catalog has to start afresh.
    if (base != NULL && (!seen || snapshot_history->tick - base->tick >= SNAPSHOT_HISTORY_TICKS)) {
        remove_next(planner, OPERATION_OUT_OF_VIEW);
        base = NULL;
    }
    if (!seen) {
        return;
    }
    if (base != NULL && base->tick >= visibility->unchanged_since) {
        planner->passed++;
    } else {
        add_change(planner,
                   (PlannedChange){.operation = base != NULL ? OPERATION_UPDATE : OPERATION_CREATE,
                                   .key = entry->key,
                                   .delta = snapshot_history_encode(snapshot_history, index, base),
                                   .patience = patience_of(planner, entry->key, visibility, base)});
    }
    *LIST_ADD(planner->holding->entries) = *entry;
}

static int by_falling_patience(const void *a, const void *b) {
    const PlannedChange *first = *(const PlannedChange *const *)a;
    const PlannedChange *second = *(const PlannedChange *const *)b;
    if (first->patience != second->patience) {
        return first->patience > second->patience ? -1 : 1;
    }
    return first->key < second->key ? -1 : 1;
}

static void defer(Planner *planner, PlannedChange *change) {
    FrameEntry *held = &planner->holding->entries.items[change->held_index];
    planner->bits -= cost_of(change);
    if (change->operation == OPERATION_CREATE) {
        change->withheld = true;
        held->tick = 0;
    } else {
        change->operation = OPERATION_DEFERRED;
        change->delta.bits = 0;
        planner->bits += 2 * UPDATE_OVERHEAD;
        *held = planner->baseline->entries.items[change->baseline_index];
    }
}

static void trim_to(Planner *planner, int32_t budget) {
    SnapshotPlan *plan = planner->plan;
    plan->queue.count = 0;
    LIST_RESERVE(plan->queue, plan->changes.count + 1);
    for (int32_t i = 0; i < plan->changes.count; i++) {
        if (plan->changes.items[i].patience >= 0) {
            plan->queue.items[plan->queue.count++] = &plan->changes.items[i];
        }
    }
    qsort(plan->queue.items, (size_t)plan->queue.count, sizeof(PlannedChange *),
          by_falling_patience);
    for (int32_t i = 0; i < plan->queue.count && planner->bits > budget; i++) {
        defer(planner, plan->queue.items[i]);
    }
    ClientBaseline *holding = planner->holding;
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
    const SnapshotHistory *snapshot_history = planner->snapshot_history;
    const FrameEntry *entries = &snapshot_history_newest(snapshot_history)->entries.items[first];
    const RecordVisibility *listings = &snapshot_history->visibility.items[first];
    const FrameEntry *bases = next_in_baseline(planner);
    const int32_t most = MIN(snapshot_history->visibility.count - first,
                             planner->baseline->entries.count - planner->passed);
    const StageId stage = planner->interest->count > 0 ? planner->interest->areas[0].stage : -1;
    int32_t count = 0;
    while (count < most && listings[count].public && listings[count].owner == NOBODY &&
           listings[count].stage == stage && bases[count].key == entries[count].key &&
           bases[count].tick >= listings[count].unchanged_since) {
        count++;
    }
    if (count > 0) {
        ClientBaseline *holding = planner->holding;
        LIST_RESERVE(holding->entries, holding->entries.count + count);
        memcpy(&holding->entries.items[holding->entries.count], entries,
               (size_t)count * sizeof *entries);
        holding->entries.count += count;
        planner->passed += count;
    }
    return count;
}

void snapshot_plan_make(SnapshotPlan *plan, SnapshotHistory *snapshot_history,
                        const ClientInterest *interest, const ClientBaseline *baseline,
                        int32_t budget, ClientBaseline *holding) {
    Planner planner = {plan, snapshot_history, interest, baseline, holding, 0, 0};
    plan->changes.count = 0;
    holding->tick = snapshot_history->tick;
    holding->entries.count = 0;
    InterestIndex *interest_index = &snapshot_history->interest_index;
    interest_index_begin_query(interest_index);
    for (int32_t i = 0; i < interest->count; i++) {
        interest_index_query(interest_index, interest->areas[i].player, interest->areas[i].view);
    }
    for (int32_t i = interest_index_next(interest_index, 0);
         i < snapshot_history->visibility.count;) {
        const int32_t passed = pass_unchanged(&planner, i);
        if (passed == 0) {
            consider(&planner, i);
        }
        i = interest_index_next(interest_index, i + MAX(passed, 1));
    }
    remove_before(&planner, UINT32_MAX);
    if (planner.bits > budget) {
        trim_to(&planner, budget);
    }
}

void snapshot_plan_release(SnapshotPlan *plan) {
    free(plan->changes.items);
    free(plan->queue.items);
}
