// The wait for a map to host, a demo or a run. Cancelling it asks for APP_CLOSE_SCREEN.
#pragma once

#include "client/screens/screen.h"

extern const ScreenType LOADING_SCREEN;
