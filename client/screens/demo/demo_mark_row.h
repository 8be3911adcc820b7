// The row of marks over the playback bar's track. A kill is a cross, a capture a flag, and a finish
// a chequered square. Pointing at one says who it was, and a click jumps to it.
#pragma once

#include "client/screens/demo/demo_timeline.h"
#include "client/ui/ui.h"

// `area` spans the demo's length.
void demo_mark_row_run(Ui *ui, Rect area, DemoTimeline *timeline);
