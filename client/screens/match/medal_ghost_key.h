// The key that races the next medal's ghost.
#pragma once

#include "client/controls/bindings.h"
#include "client/model/race/race_session.h"

// Call it for each press, of any action. After a finished lap it also restarts the seat's race.
void medal_ghost_key_press(RaceSession *race, Session *session, int32_t seat, Action action);
