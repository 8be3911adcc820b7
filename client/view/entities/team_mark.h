// The shapes that tell the teams apart without colour: a triangle for red, and two bars for blue.
#pragma once

#include "client/view/entities/entity_art.h"

#define TEAM_MARK_SIDE 10.0F // units, with its outline

// Draws nothing for any other team.
void team_mark_draw(const EntityArt *art, Team team, Transform transform, Colour colour);
