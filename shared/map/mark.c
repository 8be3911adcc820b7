#include "shared/map/mark.h"

#include "shared/base/hash.h"

static uint64_t sort_key(const Mark *mark) {
    return (uint64_t)mark->cell << 32 | (uint64_t)mark->kind << 24 | (uint64_t)mark->number << 16 |
           (uint64_t)mark->seconds << 8 | mark->ways;
}

static uint64_t speedup_key(const Mark *mark) {
    return (uint64_t)mark->accel << 32 | (uint64_t)mark->limit << 16 | mark->degrees;
}

int mark_compare(const Mark *a, const Mark *b) {
    const bool same_key = sort_key(a) == sort_key(b);
    const uint64_t first = same_key ? speedup_key(a) : sort_key(a);
    const uint64_t second = same_key ? speedup_key(b) : sort_key(b);
    int order = (first > second) - (first < second);
#define COMPARE(NAME, member, type) order = order != 0 ? order : a->member - b->member;
    LATER_MARK_FIELD_LIST(COMPARE)
    return order;
}

static int compare(const void *a, const void *b) {
    return mark_compare(a, b);
}

static void add_to_index(Marks *marks, const Mark *mark) {
    marks->kinds |= (MarkKindSet)1 << mark->kind;
    const bool is_exit = mark->kind == MARK_EXIT || mark->kind == MARK_CHECKPOINT_EXIT;
    if (is_exit && marks->exits.count < MAP_MAX_EXITS) {
        *LIST_ADD(marks->exits) = *mark;
    }
    if (mark->kind == MARK_SWITCH_ON || mark->kind == MARK_SWITCH_OFF) {
        marks->switch_count = MAX(marks->switch_count, mark->number + 1);
    }
}

void marks_finalise(Marks *marks) {
    Mark *all = marks->all.items;
    const int32_t count = marks->all.count;
    if (count > 0) {
        qsort(all, (size_t)count, sizeof *all, compare);
    }
    marks->all.count = marks->exits.count = marks->switch_count = 0;
    marks->kinds = 0;
    for (int32_t i = 0; i < count; i++) {
        if (i == 0 || compare(&all[i], &all[marks->all.count - 1]) != 0) {
            add_to_index(marks, &all[i]);
            all[marks->all.count++] = all[i];
        }
    }
}

void marks_copy(Marks *copy, const Marks *marks) {
    for (int32_t i = 0; i < marks->all.count; i++) {
        *LIST_ADD(copy->all) = marks->all.items[i];
        add_to_index(copy, &marks->all.items[i]);
    }
    copy->switch_count = marks->switch_count;
}

void marks_release(Marks *marks) {
    free(marks->all.items);
    free(marks->exits.items);
}

uint64_t marks_hash(uint64_t hash, const Marks *marks) {
    for (int32_t i = 0; i < marks->all.count; i++) {
        const Mark *mark = &marks->all.items[i];
        hash = hash_add(hash_add(hash, sort_key(mark)), speedup_key(mark));
#define VALUE(NAME, member, type) mark->member,
        const int32_t later[] = {LATER_MARK_FIELD_LIST(VALUE)};
        for (int32_t field = 0; field < COUNT_OF(later); field++) {
            if (later[field] != 0) {
                hash = hash_add(hash, (uint64_t)field << 32 | (uint32_t)later[field]);
            }
        }
    }
    return hash;
}

const char *mark_name(MarkKind kind) {
#define MARK_NAME(NAME, name, ...) #name,
    static const char *const NAMES[MARK_KIND_COUNT] = {MARK_LIST(MARK_NAME)};
    return NAMES[kind];
}
