// The still part of each family of marks: the ice, glow or field that shows exactly where it acts.
#pragma once

#include "client/view/map/mark_area.h"

// NULL if nothing of it is still.
MarkShader *mark_shader_of(const RaceTileStyle *style, bool is_plain);
