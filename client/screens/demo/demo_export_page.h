// The sheet over a demo that asks which part to export, and as what. It takes keys and pads.
#pragma once

#include "client/screens/page.h"

// Its context's `screen` is the DemoViewer.
extern const Page DEMO_EXPORT_PAGE;
