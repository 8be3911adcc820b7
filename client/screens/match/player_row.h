// A player in a page's list.
#pragma once

#include "client/screens/page.h"

// Neither a bot nor someone at this screen.
bool player_is_other_person(const Model *model, PlayerId id);

void player_row_paint(const PageContext *context, Rect row, PlayerId id);
