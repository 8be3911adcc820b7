// Tonight's standings, as a table and as the page /match/standings.
#pragma once

#include "client/screens/page.h"

// Cuts a heading and that many rows from `rest`. The last gives way to a local player who would be
// left out. A `compact` table leaves out the matches played.
void standings_table_paint(const PageContext *context, Rect *rest, int32_t rows, float row_height,
                           bool compact);
