// The playback bar's track: the position, the marks over it, and the two trim handles under it.
#pragma once

#include "client/screens/demo/demo_timeline.h"
#include "client/ui/ui.h"

#define DEMO_TRACK_HEIGHT 58.0F

void demo_track_run(Ui *ui, Rect area, DemoTimeline *timeline);
