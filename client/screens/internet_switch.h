// Who may join a hosted game over the internet: for the Host page and the host's panel.
#pragma once

#include "client/screens/page.h"

// Cuts from the top of `rest` a heading, the three choices, and what the choice does or how it is
// going.
void internet_switch(const PageContext *context, Rect *rest);
