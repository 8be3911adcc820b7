// One match on the bracket page: both sides with their scores, at any size.
#pragma once

#include "client/screens/page_stack.h"

// A running game's card is a button, with which a spectator goes to watch it.
void bracket_card_run(const PageContext *context, Rect area, int32_t index);

// An entrant's portraits, if there is room, and their name, which shrinks or wraps to fit.
void bracket_paint_entrant(const PageContext *context, Rect area, int32_t index, Colour colour);

// For a member who may have left.
TeeSkin bracket_member_skin(const PageContext *context, const EntrantMember *member);

// Whether one of the players at this screen belongs to it.
bool bracket_entrant_is_local(const Model *model, int32_t entrant);
