// The stages besides the main one, and who is on them. Snapshots hold only a client's own stages.
#pragma once

#include "shared/net/transport/bit_stream.h"
#include "shared/sim/state.h"

typedef struct {
    bool open;
    bool under_way;   // a race team's clock runs, so only spectators can come
    uint8_t lock;     // a StageLock
    uint8_t mode;     // a Mode's id
    uint8_t practice; // a Practice
} ListedStage;

typedef struct {
    uint8_t stage;
    bool spectating, visitor; // as in Player. Both are false on the main stage
} StagePlace;

// All zero while only the main stage is open.
typedef struct {
    ListedStage stages[MAX_STAGES];
    StagePlace players[MAX_PLAYERS];
} StageList;

void stage_list_make(StageList *list, const State *state);
void stage_list_code(BitStream *stream, StageList *list);
