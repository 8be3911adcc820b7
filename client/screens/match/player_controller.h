// Turns a player's actions and aim into a seat's input.
#pragma once

#include "client/controls/input_state.h"
#include "client/model/net/session.h"

// Running, jumping, hook, fire and weapon selection. Other actions are ignored.
void player_controller_apply(Session *session, int32_t seat, ActionEvent action_event);

// Ignores a `direction` that is almost zero.
void player_controller_aim(Session *session, int32_t seat, Vec2 direction);
