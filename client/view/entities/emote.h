// Draws emote bubbles, and the wheel that emotes are chosen from. All sizes are in pixels.
#pragma once

#include "client/view/entities/emote_list.h"
#include "client/view/entities/entity_art.h"

#define EMOTE_SECONDS 2.0F
#define WHEEL_HUB 0.3F // of a wheel's radius

enum { NO_EMOTE = -1 };

// In a bubble `size` across whose tail ends at `tip`. It pops open at an `age` of 0 seconds and has
// closed by EMOTE_SECONDS.
void emote_draw_bubble(const EntityArt *art, int32_t emote, Vec2 tip, float size, float age);

// Every emote, clockwise from the top, within `radius`. `selected` may be NO_EMOTE.
void emote_wheel_draw(const EntityArt *art, Vec2 centre, float radius, int32_t selected);
