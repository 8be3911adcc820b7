// The valid fields and positions of marks. Every map reader checks them here.
#pragma once

#include "shared/map/map.h"

typedef enum {
    MARK_FIELD_NUMBER,
    MARK_FIELD_SECONDS,
    MARK_FIELD_WAYS,
    MARK_FIELD_DEGREES,
    MARK_FIELD_LIMIT,
    MARK_FIELD_ACCEL,
    MARK_FIELD_COUNT
} MarkField;

// All 0 for a field that the kind does not use.
typedef struct {
    int32_t min, max, default_value;
} MarkRange;

MarkRange mark_range(MarkKind kind, MarkField field);
const char *mark_field_name(MarkField field);
const char *mark_way_name(int32_t way);
int32_t mark_get(const Mark *mark, MarkField field);

// Every field has its default value.
Mark mark_default(MarkKind kind);

// Fails outside the field's range, and names it.
bool mark_set(Mark *mark, MarkField field, double value, Error *error);

// Fails outside the map and past its limit. Call marks_finalise after the last.
bool mark_add(Map *map, Mark mark, Error *error);

// Call it after marks_finalise. Exits must be outside walls and within their limit, and each
// teleporter needs one.
bool marks_check(const Map *map, Error *error);

// Removes what marks_check would refuse, and lists it as unsupported.
void marks_remove_invalid(Map *map);
