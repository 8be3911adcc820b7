// Whoever keeps the times of a session's races. A zeroed one is nobody.
#pragma once

#include "shared/net/protocol/message.h"

typedef struct {
    void (*on_message)(void *context,
                       const Message *message); // MESSAGE_LAP or MESSAGE_RUN_TRANSFER
    // Each step whose inputs have been sent, with the events of its first prediction: NULL if it
    // had none.
    void (*on_step)(void *context, uint32_t step, const Input inputs[MAX_SEATS],
                    const Events *events);
    void *context;
} RaceHooks;
