// Callbacks for race timing. NULL callbacks are skipped.
#pragma once

#include "shared/net/protocol/message.h"

typedef struct {
    void (*on_message)(void *context,
                       const Message *message); // MESSAGE_LAP or MESSAGE_RUN_TRANSFER
    // Called once for each step whose inputs were sent, with the events of its first prediction, or
    // NULL if it was never predicted. Paused steps are left out, and `step` is as state_game_step.
    void (*on_step)(void *context, uint32_t step, const Input inputs[MAX_SEATS],
                    const Events *events);
    void *context;
} RaceCallbacks;
