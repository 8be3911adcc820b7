// The border that separates a player from any background: a dark band, and a white one around it.
// In a team there is a band of its colour inside them, which is spiked for red and smooth for
// blue. Private to this folder.
#pragma once

#include "client/view/entities/part_layer.h"

// Around the `count` parts together. `body` is the body's transform.
void tee_rim_draw(const EntityArt *art, Team team, Transform body, const PartLayer *parts,
                  int32_t count);

// An aura's rim around this one, for a part that the aura has enlarged. In a team it takes the
// team's colour, or it could look like the other team's.
void tee_rim_draw_aura(const EntityArt *art, Team team, const PartLayer *part, Colour colour);
