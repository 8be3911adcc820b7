// The commands that a DDNet map carries for its server.
#pragma once

#include "shared/map/classic/classic_file.h"
#include "shared/map/classic/classic_tunings.h"

// What they have set. Large: keep it on the heap, zeroed.
typedef struct {
    ClassicTunings zones[MARK_NUMBERS];
    int32_t turret_range, dragger_range; // 0 for the usual
} ClassicCommands;

// Fills `commands` and the map's settings. A command that DDNet obeys and Hookline does not is
// listed as unsupported, and any other is ignored.
void classic_commands_read(ClassicFile *file, ClassicCommands *commands, Map *map);

// Gives the map's machines their speeds and ranges. Call map_finalise before and after it.
void classic_commands_apply_to_machines(const ClassicCommands *commands, Map *map);
