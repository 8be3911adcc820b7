// Paints the podium, its confetti and the awards. `age` is how long each has been showing.
#pragma once

#include "client/screens/page.h"
#include "client/view/world/seat_context.h"

void podium_paint(const PageContext *context, const SeatContext *seat_context, Rect area,
                  Seconds age);

// Over the painter's whole area, for the first few seconds.
void podium_confetti_paint(const UiPainter *painter, Seconds age);

// From the top of `area`, one after another.
void podium_awards_paint(const PageContext *context, Rect area, Seconds age);
