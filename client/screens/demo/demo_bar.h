// The controls under a demo. They are the mouse's; keys and pads go straight to the viewer.
#pragma once

#include "client/screens/page.h"

// Its context's `screen` is the DemoViewer.
extern const Page DEMO_BAR_PAGE;
