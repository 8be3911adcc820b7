// The ways on from the tutorial: skipping a step, and the match that it ends in.
#pragma once

#include "client/screens/page.h"
#include "client/view/world/seat_context.h"

// For the match's menu.
void tutorial_exits_run_buttons(const PageContext *context, Rect row,
                                const SeatContext *seat_context);

// Asks for that match once the tutorial is over.
void tutorial_exits_leave_when_over(const Model *model, int32_t seat, AppActions *actions);
