// From a player's gestures to the controls of a seat.
#pragma once

#include "input/hands.h"
#include "session/session.h"

// Running, jumping, hook, fire and the choice of weapon. Any other gesture is ignored.
void steer(Session *session, int32_t seat, Gesture gesture);

// Along `way`, unless that is too short to have a direction.
void steer_aim(Session *session, int32_t seat, Vec2 way);
