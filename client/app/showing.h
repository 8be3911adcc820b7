// A demo on the screen: its model, its view and its sounds.
#pragma once

#include "client/screens/demo/demo_viewer.h"
#include "client/view/sound/sound_view.h"

// A zeroed one is none.
typedef struct {
    DemoPlayer *demo_player;
    DemoViewer *viewer;
    SoundView *sound_view;
} Showing;

// Takes over the demo. The rest must outlive the showing.
Showing showing_begin(Demo *demo, const RenderAssets *art, Prefs *prefs, Audio *audio);

// Leaves a zeroed one.
void showing_end(Showing *showing);
