// What floats over a living tee: its name, and a bubble for an emote or an absence.
#pragma once

#include "view/art.h"
#include "view/cast.h"

void tags_draw(const Art *art, const Camera *camera, const Outlook *outlook, const SeenTee *tee,
               const Actor *actor);
