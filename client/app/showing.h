// A demo on the screen: its model, its view and its sounds.
#pragma once

#include "match/theatre.h"
#include "sounds/sounds.h"

// A zeroed one is none.
typedef struct {
    Screening *screening;
    Theatre *theatre;
    Sounds *sounds;
} Showing;

// Takes over the demo. The rest must outlive the showing.
Showing showing_begin(Demo *demo, const Art *art, Prefs *prefs, Audio *audio);

// Leaves a zeroed one.
void showing_end(Showing *showing);
