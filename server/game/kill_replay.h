// Finds the kill or capture that ended a match, and cuts its replay from the server's buffer.
#pragma once

#include "server/game/game.h"
#include "shared/net/snapshot/replay_buffer.h"

enum {
    HIGHLIGHT_OLDEST_TICKS = 5 * TICKS_PER_SECOND,
    REPLAY_TICKS_BEFORE = 3 * TICKS_PER_SECOND / 2,
    REPLAY_TICKS_AFTER = TICKS_PER_SECOND / 2,
    KILL_REPLAY_BUFFER_TICKS = HIGHLIGHT_OLDEST_TICKS + REPLAY_TICKS_BEFORE + 2,
};

// For a match that has just ended: its last capture if there was one lately, or else its last kill.
Highlight kill_replay_find(const ReplayBuffer *buffer, const Game *game, StageId stage);

// Whether the buffer has all that follows the highlight.
bool kill_replay_is_recorded(const ReplayBuffer *buffer, const Highlight *highlight);

// What happened near the highlight, in replay_format.h's form. Free the data. Its size is 0 if that
// cannot be had.
Bytes kill_replay_cut(const ReplayBuffer *buffer, const RecordSchemas *schemas, const Game *game,
                      StageId stage, const Highlight *highlight);
