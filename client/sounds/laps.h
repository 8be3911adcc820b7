// The sounds of a race: its lines, teleporters and switches.
#pragma once

#include "session/bus.h"
#include "sounds/hearing.h"

// Takes any event, or NOTICE_PACE.
void laps_hear(const Model *model, const Notice *notice, Noises *noises);
