// The valid fields and positions of marks. Every map reader checks them here.
#pragma once

#include "shared/map/map.h"
#include "shared/map/property.h"

#define MARK_FIELD_ID(NAME, ...) MARK_FIELD_##NAME,
typedef enum { MARK_FIELD_LIST(MARK_FIELD_ID) MARK_FIELD_COUNT } MarkField;
#undef MARK_FIELD_ID

// All 0 for a field that the kind does not use.
typedef struct {
    int32_t min, max, default_value;
} MarkRange;

MarkRange mark_range(MarkKind kind, MarkField field);
const char *mark_field_name(MarkField field);
Property mark_property(MarkKind kind, MarkField field);
const char *mark_way_name(int32_t way);
int32_t mark_get(const Mark *mark, MarkField field);

// Whether marks of that kind had the field in the first released formats.
bool mark_field_is_original(MarkKind kind, MarkField field);

// Every field has its default value.
Mark mark_default(MarkKind kind);

// Fails outside the field's range, and names it.
bool mark_set(Mark *mark, MarkField field, double value, Error *error);

// Fails outside the map and past its limit. Call map_finalise after the last.
bool mark_add(Map *map, Mark mark, Error *error);

// Call it after map_finalise. Exits must be within their limit and, except under DDNet's rules,
// outside walls. Each teleporter needs one. Portals must be in pairs, and outside walls.
bool marks_check(const Map *map, Error *error);

// Removes what marks_check would refuse. Only surplus exits are listed as unsupported, since a
// teleporter without an exit does nothing in DDNet either.
void marks_remove_invalid(Map *map);
