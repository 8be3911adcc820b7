// The line being typed, in chat and in the console.
#pragma once

#include "client/platform/input/text_field.h"
#include "client/ui/ui_painter.h"

#define TEXT_LINE_HEIGHT 28.0F

// Along the bottom of `place`.
Rect text_line_box(Rect place);

void text_line_draw(const UiPainter *painter, Rect box, const char *prompt, const TextField *field,
                    Colour colour, Seconds time);
