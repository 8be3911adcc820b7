// Everything that is drawn over the world during a match.
#pragma once

#include "race/racing.h"
#include "view/journal.h"
#include "view/minimap.h"
#include "view/senses.h"
#include "view/surroundings.h"
#include "view/viewpoint.h"

#define EMOTE_WHEEL_RADIUS 170.0F // in HUD units

// All that an item may know in this frame.
typedef struct {
    const Pen *pen;
    const Layout *layout;
    const Outlook *outlook;
    const Camera *camera;
    const Viewpoint *viewpoint;
    const Cast *cast;
    const Journal *journal;
    const Senses *senses;
    const Minimap *minimap;
    const Racer *racer; // NULL unless the seat takes part in a race
    const Surroundings *surroundings;
    Seconds time;
} Hud;

void hud_draw(const Hud *hud);

// Fills a viewport that has no player in it.
void hud_draw_vacancy(const Pen *pen, const char *words);
