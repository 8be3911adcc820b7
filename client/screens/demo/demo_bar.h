// The controls under a demo. They are the mouse's; keys and pads go straight to the viewer.
#pragma once

#include "client/screens/demo/demo_viewer.h"
#include "client/screens/page.h"

// Its context's `screen` is the DemoViewer.
extern const Page DEMO_BAR_PAGE;

// The same within another page, unless the bar is hidden.
void demo_bar_run(const PageContext *context, Rect screen);
