// The input log: every change of input and every command on one stage, step by step.
#pragma once

#include "shared/base/memory.h"
#include "shared/sim/command.h"

enum { MAX_INPUT_CHANGES = 1 << 21 };

// A player's whole state.
typedef struct {
    PlayerId id;
    Player player;
    Tee tee;
} RecordedPlayer;

typedef LIST(RecordedPlayer) RecordedPlayers;

typedef enum {
    INPUT_CHANGE_CONTROLS, // holds until the player's next: see input_change_to_input
    INPUT_CHANGE_ARRIVE,   // value: an index in `arrivals`
    INPUT_CHANGE_LEAVE,
    INPUT_CHANGE_TEAM,   // value: as for COMMAND_TEAM
    INPUT_CHANGE_STANCE, // value: as for COMMAND_STANCE
    INPUT_CHANGE_RESTART,
    INPUT_CHANGE_KIND_COUNT,
} InputChangeKind;

typedef struct {
    int32_t step; // how many were taken before it acts
    uint8_t kind;
    CompactId player;
    int64_t value;
} InputChange;

// A zeroed one is empty.
typedef struct {
    LIST(InputChange) changes; // in order
    RecordedPlayers arrivals;
} InputLog;

InputChange input_change_from_input(int32_t step, PlayerId player, const Input *input);
Input input_change_to_input(const InputChange *change);

// For any kind but INPUT_CHANGE_CONTROLS and INPUT_CHANGE_ARRIVE.
Command input_change_to_command(const InputChange *change);

// False for a command that cannot change a lap.
bool input_change_from_command(int32_t step, Command command, InputChange *change);

// Appends `from`'s changes from number `first` on, moved `earlier` steps earlier, up to step `end`.
// Those of players outside `only` are left out, unless it is NULL.
void input_log_append(InputLog *to, const InputLog *from, int32_t first, int32_t earlier,
                      int32_t end, const IdSet *only);

void input_log_release(InputLog *input_log);
