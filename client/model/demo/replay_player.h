// Plays the replay of a match's last kill in slow motion. It puts the replay's entities in the live
// model and its events on the live bus, so every viewport and the sound follow by themselves.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"
#include "shared/net/snapshot/replay_buffer.h"

// A zeroed one is ready.
typedef struct {
    int32_t serial; // of the ending that the rest is for
    Seconds waited;
    LIST(uint8_t) received;
    ReplayBuffer clip;
    State *before, *after; // around `step`
    double step;
    Tick published; // the last frame whose events were
} ReplayPlayer;

void replay_player_release(ReplayPlayer *player);

// The replay starts with the last chunk. One that cannot be read is left out.
void replay_player_receive(ReplayPlayer *player, const ReplayChunkMessage *chunk, Model *model);

// Once a frame, after the live entities have been added.
void replay_player_update(ReplayPlayer *player, Seconds passed, const RecordSchemas *schemas,
                          Model *model, EventBus *bus);
