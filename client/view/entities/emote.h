// The emotes, and the wheel that they are chosen from. An emote is a number below EMOTE_COUNT, and
// all measures are pixels.
#pragma once

#include "client/view/entities/entity_art.h"
#include "client/view/entities/tee_animator.h"
#include "shared/sim/command.h"

#define EMOTE_SECONDS 2.0F

enum { NO_EMOTE = -1 };

// Its file's name, less ".svg".
const char *emote_name(int32_t emote);

// What the tee's face does meanwhile.
Face emote_face(int32_t emote);

// In a bubble `size` across whose tail ends at `tip`. It pops open at an `age` of 0 seconds and has
// closed by EMOTE_SECONDS.
void emote_draw_bubble(const EntityArt *entity_art, int32_t emote, Vec2 tip, float size, float age);

// Every emote, clockwise from the top, within `radius`. `selected` may be NO_EMOTE.
void emote_wheel_draw(const EntityArt *entity_art, Vec2 centre, float radius, int32_t selected);

// The emote that lies toward `offset` from the wheel's centre, or NO_EMOTE within its hub.
int32_t emote_wheel_pick(Vec2 offset, float radius);
