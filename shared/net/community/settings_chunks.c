#include "shared/net/community/settings_chunks.h"

#include <string.h>

int32_t settings_chunk_count(const SealedSettings *sealed) {
    return MAX(1, (sealed->size + SETTINGS_CHUNK_SIZE - 1) / SETTINGS_CHUNK_SIZE);
}

SettingsChunk settings_chunk(const SealedSettings *sealed, int32_t revision, int32_t index) {
    SettingsChunk chunk = {revision, sealed->size, .offset = index * SETTINGS_CHUNK_SIZE};
    memcpy(chunk.data, sealed->bytes + chunk.offset, (size_t)settings_chunk_size(&chunk));
    return chunk;
}

ChunksStatus settings_receiver_add(SettingsReceiver *receiver, const SettingsChunk *chunk) {
    if (chunk->offset == 0) {
        receiver->revision = chunk->revision;
        receiver->sealed.size = chunk->total;
    } else if (chunk->offset != receiver->received || chunk->total != receiver->sealed.size ||
               chunk->revision != receiver->revision) {
        return CHUNKS_OUT_OF_ORDER;
    }
    memcpy(receiver->sealed.bytes + chunk->offset, chunk->data, (size_t)settings_chunk_size(chunk));
    receiver->received = chunk->offset + settings_chunk_size(chunk);
    return receiver->received == chunk->total ? CHUNKS_COMPLETE : CHUNKS_INCOMPLETE;
}
