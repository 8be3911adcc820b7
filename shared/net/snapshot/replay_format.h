// A replay buffer as bytes, for the network. It has the snapshots' coding, with each frame as a
// delta against the one before. It is never stored.
#pragma once

#include "shared/net/snapshot/replay_buffer.h"

enum { MAX_REPLAY_TICKS = 4 * TICKS_PER_SECOND, MAX_REPLAY_ENTRIES = 1024 };

// Writes all its frames, which must lie within MAX_REPLAY_TICKS. The stream fails if they do not
// fit.
void replay_format_write(BitStream *stream, const ReplayBuffer *buffer,
                         const RecordSchemas *schemas);

// Replaces what `buffer` holds. Release it even if the stream fails.
void replay_format_read(BitStream *stream, ReplayBuffer *buffer, const RecordSchemas *schemas);
