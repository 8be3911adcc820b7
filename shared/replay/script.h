// All that players did on one stage, step by step, as it was applied.
#pragma once

#include "base/memory.h"
#include "sim/command.h"

enum { MAX_STROKES = 1 << 21 };

// A player, with all that the rules know of them.
typedef struct {
    PlayerId id;
    Player player;
    Tee tee;
} Entrant;

typedef LIST(Entrant) Entrants;

typedef enum {
    STROKE_INPUT,  // holds until the player's next: see stroke_input
    STROKE_ARRIVE, // value: an index in `arrivals`
    STROKE_LEAVE,
    STROKE_TEAM,   // value: as for COMMAND_TEAM
    STROKE_STANCE, // value: as for COMMAND_STANCE
    STROKE_RESTART,
    STROKE_KIND_COUNT,
} StrokeKind;

typedef struct {
    int32_t step; // how many were taken before it acts
    uint8_t kind, player;
    int64_t value;
} Stroke;

// A zeroed one is empty.
typedef struct {
    LIST(Stroke) strokes; // in order
    Entrants arrivals;
} Script;

Stroke stroke_of_input(int32_t step, PlayerId player, const Input *input);
Input stroke_input(const Stroke *stroke);

// The command that a stroke of any kind but input and arrival stands for.
Command stroke_command(const Stroke *stroke);

// False for a command that cannot change a lap.
bool stroke_of_command(int32_t step, Command command, Stroke *stroke);

// Appends `from`'s strokes from number `first` on, made `earlier` steps earlier, as far as they
// then come before step `end`. Those of players outside `only` are left out, unless it is NULL.
void script_append(Script *to, const Script *from, int32_t first, int32_t earlier, int32_t end,
                   const IdSet *only);

void script_release(Script *script);
