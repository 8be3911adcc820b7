// DDNet's tunings, which count in ticks of 1/50 s, as Hookline's.
#pragma once

#include "shared/map/map.h"

enum { CLASSIC_MAX_TUNINGS = 48 };

// What a map's commands have set for one zone. A zeroed one has DDNet's defaults.
typedef struct {
    bool is_set[CLASSIC_MAX_TUNINGS];
    double values[CLASSIC_MAX_TUNINGS];
} ClassicTunings;

// Like DDNet, it ignores a name that it does not know.
void classic_tunings_set(ClassicTunings *tunings, const char *name, double value);

// Gives the map's zone those that differ from the defaults. A value past Hookline's limits is
// listed as unsupported.
void classic_tunings_convert(const ClassicTunings *tunings, Map *map, uint8_t zone);

// Sets the speed of a freeze bullet that starts in that zone.
void classic_tunings_apply_to_bullet(const ClassicTunings *tunings, Map *map, Mark *bullet);
