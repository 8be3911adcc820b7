// Splits sealed settings into messages, and joins them again.
#pragma once

#include "shared/net/community/community_message.h"

// At least one.
int32_t settings_chunk_count(const SealedSettings *sealed);
SettingsChunk settings_chunk(const SealedSettings *sealed, int32_t revision, int32_t index);

typedef enum { CHUNKS_INCOMPLETE, CHUNKS_COMPLETE, CHUNKS_OUT_OF_ORDER } ChunksStatus;

// A zeroed one is ready, and a first chunk starts it again.
typedef struct {
    int32_t revision, received;
    SealedSettings sealed;
} SettingsReceiver;

ChunksStatus settings_receiver_add(SettingsReceiver *receiver, const SettingsChunk *chunk);
