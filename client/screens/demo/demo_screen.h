// A demo on the stack of screens: its player, its view, its sounds and the bar of controls.
#pragma once

#include "client/platform/audio/audio.h"
#include "client/screens/demo/demo_viewer.h"
#include "client/screens/screen.h"
#include "shared/replay/demo/demo_reader.h"

typedef struct DemoScreen DemoScreen;

extern const ScreenType DEMO_SCREEN;

// Takes over the demo. The rest must outlive the screen; with NULL for `audio` it is silent.
Screen demo_screen_create(Demo *demo, const RenderAssets *art, Prefs *prefs, Audio *audio);

DemoViewer *demo_screen_viewer(const DemoScreen *screen);
