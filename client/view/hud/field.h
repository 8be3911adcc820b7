// The line being typed, in chat and in the console.
#pragma once

#include "input/text_field.h"
#include "view/hud/pen.h"

#define FIELD_HEIGHT 28.0F

// Along the bottom of `place`.
Rect field_box(Rect place);

void field_draw(const Pen *pen, Rect box, const char *prompt, const TextField *field, Colour colour,
                Seconds time);
