// Hooks, pickups and shots. `time` is any clock that runs steadily.
#pragma once

#include "client/view/entities/entity_art.h"

#define BEAM_SECONDS 0.3F // that a beam takes to fade

// From the tee's centre to the hook's tip.
void hook_draw(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 tip);
void hook_draw_tinted(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 tip, Colour tint);

// `weapon` matters only for a PICKUP_WEAPON. Pickups bob, out of step with their neighbours.
void pickup_draw(const EntityArt *art, const Camera *camera, PickupKind kind, Weapon weapon,
                 Vec2 position, Seconds time);
void pickup_draw_tinted(const EntityArt *art, const Camera *camera, PickupKind kind, Weapon weapon,
                        Vec2 position, Seconds time, Colour tint);

// A bullet, a pellet or a grenade, according to the weapon that fired it.
void projectile_draw(const EntityArt *art, const Camera *camera, Weapon weapon, Vec2 position,
                     Vec2 velocity, Seconds time);

// One straight segment of a laser's or a puller's beam. `fade` runs from 0, just fired, to 1, gone.
void beam_draw(const EntityArt *art, const Camera *camera, Weapon weapon, Vec2 from, Vec2 to,
               float fade);

// From a dragger to the tee that it holds.
void dragger_beam_draw(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 to,
                       Colour colour, Seconds time);

// A freeze laser's. While it is off it is a faint dashed line.
void freeze_beam_draw(const EntityArt *art, const Camera *camera, Vec2 from, Vec2 to, bool is_on,
                      Seconds time);
