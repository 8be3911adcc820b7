#include "shared/net/snapshot/snapshot_planner.h"

#include <string.h>

enum {
    UPDATE_OVERHEAD = 4, // bits, roughly
    CREATE_OVERHEAD = 24,
    NEW_ENTITY_WAIT = 4, // a new entity ranks like one that has been deferred this many ticks
};

typedef struct {
    SnapshotPlan *plan;
    SnapshotHistory *history;
    const ClientInterest *interest;
    const ClientBaseline *baseline;
    ClientBaseline *result;
    int32_t consumed; // how many of the baseline's entries have been handled
    int32_t bits;
} Planner;

static int32_t cost_of(const PlannedChange *change) {
    return change->delta.bits +
           (change->operation == OPERATION_CREATE ? CREATE_OVERHEAD : UPDATE_OVERHEAD);
}

static void add_change(Planner *planner, PlannedChange change) {
    change.baseline_index = planner->consumed;
    change.result_index = planner->result->entries.count;
    planner->consumed += change.operation != OPERATION_CREATE;
    planner->bits += cost_of(&change);
    *LIST_ADD(planner->plan->changes) = change;
}

static const FrameEntry *next_in_baseline(const Planner *planner) {
    const ClientBaseline *baseline = planner->baseline;
    return planner->consumed < baseline->entries.count ? &baseline->entries.items[planner->consumed]
                                                       : NULL;
}

static void remove_next(Planner *planner, SnapshotOperation why) {
    add_change(planner, (PlannedChange){.operation = why, .defer_rank = -1});
}

static void remove_before(Planner *planner, RecordKey key) {
    for (const FrameEntry *next = next_in_baseline(planner); next != NULL && next->key < key;
         next = next_in_baseline(planner)) {
        const bool exists =
            snapshot_frame_has(snapshot_history_newest(planner->history), next->key);
        remove_next(planner, exists ? OPERATION_OUT_OF_VIEW : OPERATION_DESTROYED);
    }
}

static int64_t defer_rank_of(const Planner *planner, RecordKey key,
                             const RecordVisibility *visibility, const FrameEntry *base) {
    const bool own = record_key_type(key) == RECORD_OWN_TEE;
    if (visibility->public || own) {
        return -1;
    }
    if (client_interest_owns(planner->interest, visibility->owner)) {
        return 0;
    }
    const int64_t waited = base != NULL ? planner->history->tick - base->tick : NEW_ENTITY_WAIT;
    return 1 +
           client_interest_distance(planner->interest, visibility->position) / (waited * waited);
}

static void consider(Planner *planner, int32_t index) {
    SnapshotHistory *history = planner->history;
    const FrameEntry *entry = &snapshot_history_newest(history)->entries.items[index];
    const RecordVisibility *visibility = &history->visibility.items[index];
    remove_before(planner, entry->key);
    const FrameEntry *base = next_in_baseline(planner);
    base = base != NULL && base->key == entry->key ? base : NULL;
    const bool seen =
        client_interest_has_record(planner->interest, record_key_type(entry->key), visibility);
    // An entity that was deferred until its base left the history is removed and created again.
    if (base != NULL && (!seen || history->tick - base->tick >= SNAPSHOT_HISTORY_TICKS)) {
        remove_next(planner, OPERATION_OUT_OF_VIEW);
        base = NULL;
    }
    if (!seen) {
        return;
    }
    if (base != NULL && base->tick >= visibility->unchanged_since) {
        planner->consumed++;
    } else {
        add_change(
            planner,
            (PlannedChange){.operation = base != NULL ? OPERATION_UPDATE : OPERATION_CREATE,
                            .key = entry->key,
                            .delta = snapshot_history_encode(history, index, base),
                            .defer_rank = defer_rank_of(planner, entry->key, visibility, base)});
    }
    *LIST_ADD(planner->result->entries) = *entry;
}

static int by_defer_rank(const void *a, const void *b) {
    const PlannedChange *first = *(const PlannedChange *const *)a;
    const PlannedChange *second = *(const PlannedChange *const *)b;
    if (first->defer_rank != second->defer_rank) {
        return first->defer_rank > second->defer_rank ? -1 : 1;
    }
    return first->key < second->key ? -1 : 1;
}

static void defer(Planner *planner, PlannedChange *change) {
    FrameEntry *kept_entry = &planner->result->entries.items[change->result_index];
    planner->bits -= cost_of(change);
    if (change->operation == OPERATION_CREATE) {
        change->withheld = true;
        kept_entry->tick = 0;
    } else {
        change->operation = OPERATION_DEFERRED;
        change->delta.bits = 0;
        planner->bits += 2 * UPDATE_OVERHEAD;
        *kept_entry = planner->baseline->entries.items[change->baseline_index];
    }
}

static void trim_to(Planner *planner, int32_t budget) {
    SnapshotPlan *plan = planner->plan;
    plan->queue.count = 0;
    LIST_RESERVE(plan->queue, plan->changes.count + 1);
    for (int32_t i = 0; i < plan->changes.count; i++) {
        if (plan->changes.items[i].defer_rank >= 0) {
            plan->queue.items[plan->queue.count++] = &plan->changes.items[i];
        }
    }
    qsort(plan->queue.items, (size_t)plan->queue.count, sizeof(PlannedChange *), by_defer_rank);
    for (int32_t i = 0; i < plan->queue.count && planner->bits > budget; i++) {
        defer(planner, plan->queue.items[i]);
    }
    ClientBaseline *result = planner->result;
    int32_t kept = 0;
    for (int32_t i = 0; i < result->entries.count; i++) {
        if (result->entries.items[i].tick != 0) {
            result->entries.items[kept++] = result->entries.items[i];
        }
    }
    result->entries.count = kept;
}

// A fast path for runs of unchanged player records, which are most of a frame. Returns how many it
// has handled from `first` on.
static int32_t skip_unchanged(Planner *planner, int32_t first) {
    const SnapshotHistory *history = planner->history;
    const FrameEntry *entries = &snapshot_history_newest(history)->entries.items[first];
    const RecordVisibility *visibility = &history->visibility.items[first];
    const FrameEntry *bases = next_in_baseline(planner);
    const int32_t most = MIN(history->visibility.count - first,
                             planner->baseline->entries.count - planner->consumed);
    const StageId stage = planner->interest->count > 0 ? planner->interest->areas[0].stage : -1;
    int32_t count = 0;
    while (count < most && visibility[count].public && visibility[count].owner == NOBODY &&
           visibility[count].stage == stage && bases[count].key == entries[count].key &&
           bases[count].tick >= visibility[count].unchanged_since) {
        count++;
    }
    if (count > 0) {
        ClientBaseline *result = planner->result;
        LIST_RESERVE(result->entries, result->entries.count + count);
        memcpy(&result->entries.items[result->entries.count], entries,
               (size_t)count * sizeof *entries);
        result->entries.count += count;
        planner->consumed += count;
    }
    return count;
}

void snapshot_plan_make(SnapshotPlan *plan, SnapshotHistory *history,
                        const ClientInterest *interest, const ClientBaseline *baseline,
                        int32_t budget, ClientBaseline *result) {
    Planner planner = {plan, history, interest, baseline, result, 0, 0};
    plan->changes.count = 0;
    result->tick = history->tick;
    result->entries.count = 0;
    InterestIndex *interest_index = &history->interest_index;
    interest_index_begin_query(interest_index);
    for (int32_t i = 0; i < interest->count; i++) {
        interest_index_query(interest_index, interest->areas[i].player, interest->areas[i].view);
    }
    for (int32_t i = interest_index_next(interest_index, 0); i < history->visibility.count;) {
        const int32_t consumed = skip_unchanged(&planner, i);
        if (consumed == 0) {
            consider(&planner, i);
        }
        i = interest_index_next(interest_index, i + MAX(consumed, 1));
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
