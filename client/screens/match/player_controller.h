// From a player's gestures to the controls of a seat.
#pragma once

#include "client/controls/input_state.h"
#include "client/model/net/session.h"

// Running, jumping, hook, fire and the choice of weapon. Any other gesture is ignored.
void player_controller_apply(Session *session, int32_t seat, ActionEvent action_event);

// Along `way`, unless that is too short to have a direction.
void player_controller_aim(Session *session, int32_t seat, Vec2 way);
