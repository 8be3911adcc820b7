// The path's costs are those of a tee at rest. One that a spring has thrown is judged and steered
// from the top of its flight instead.
#pragma once

#include "server/bots/bot_context.h"

typedef struct {
    Vec2d top;
    int32_t steps; // until then
} SpringFlight;

// For a tee that is not rising from a spring, this is its own place and 0 steps.
SpringFlight spring_flight_of(const BotContext *bot, const Tee *tee);
