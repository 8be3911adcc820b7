// The noises that follow straight from an event: weapons, hooks, jumps, pickups and confirmations.
#pragma once

#include "sim/event.h"
#include "sounds/hearing.h"

// Ignores any other event.
void deeds_hear(const Model *model, const Event *event, Noises *noises);
