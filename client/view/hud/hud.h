// Everything that is drawn over the world during a match.
#pragma once

#include "input/desk.h"
#include "view/cast.h"
#include "view/hud/pen.h"
#include "view/journal.h"
#include "view/senses.h"
#include "view/viewpoint.h"

// All that an item may know in this frame.
typedef struct {
    const Pen *pen;
    const Outlook *outlook;
    const Camera *camera;
    const Viewpoint *viewpoint;
    const Cast *cast;
    const Journal *journal;
    const Senses *senses;
    const Desk *desk;
    Vec2 pointer; // in HUD units
    bool shows_scoreboard;
    Seconds time;
} Hud;

void hud_draw(const Hud *hud);
