// A choice of one colour from two rows of swatches, or of none.
#pragma once

#include "client/ui/widgets.h"

#define COLOUR_SWATCHES_HEIGHT 68.0F

// `rgba` is 0xRRGGBBAA, or 0 for none, which is the first swatch. Every swatch has the same `id`.
// Returns whether one was chosen.
bool colour_swatches(Ui *ui, Rect area, const char *id, uint32_t *rgba);
