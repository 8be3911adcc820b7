// What the parts of a RaceSession work with. The RaceSession owns or borrows all of it.
#pragma once

#include "client/model/net/session.h"
#include "client/storage/run_io.h"
#include "client/storage/run_library.h"

typedef struct {
    Session *session;
    const Model *model;
    RunLibrary *library;
    RunIo *run_io;
    const Map *map; // NULL until a local player races on the model's map
    uint64_t map_hash;
} RaceContext;

// For the current map and tunings.
LeaderboardKey race_context_board(const RaceContext *context, int32_t runners);

// Publishes a MODEL_EVENT_SPLIT for the seat's player.
void race_context_announce(const RaceContext *context, int32_t seat, SplitComparison comparison);
