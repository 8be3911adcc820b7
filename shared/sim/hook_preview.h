// Where a tee's hook would land if it were fired now, found by stepping a copy of the tee.
#pragma once

#include "shared/sim/event.h"
#include "shared/sim/requests.h"
#include "shared/sim/tee_grid.h"
#include "shared/sim/tuning.h"

typedef enum {
    HOOK_TARGET_NOTHING,
    HOOK_TARGET_ROCK,
    HOOK_TARGET_UNHOOKABLE,
    HOOK_TARGET_TEE,
} HookTarget;

enum { MAX_HOOK_SEGMENTS = 4 };

typedef struct {
    HookTarget target;
    PlayerId tee;  // for HOOK_TARGET_TEE
    int32_t count; // more than 1 if it passes teleporters
    StepMove segments[MAX_HOOK_SEGMENTS];
} HookPreview;

// Large: keep it on the heap, zeroed.
typedef struct {
    State state;
    TeeGrid grid;
    Requests requests;
    Events events;
} HookPreviewScene;

// Empties the scene, and gives it the time, the mode and the switches of that stage.
void hook_preview_begin(HookPreviewScene *scene, const State *state, StageId stage);

// Adds a tee of that stage, once.
void hook_preview_add_tee(HookPreviewScene *scene, PlayerId id, const Player *player,
                          const Tee *tee);

// The tee, which must be solid, goes on with the keys and the aim of its `input`. The others stay
// where they are. It uses up the scene.
HookPreview hook_preview(HookPreviewScene *scene, const Map *map, const Rules *rules, PlayerId id);
