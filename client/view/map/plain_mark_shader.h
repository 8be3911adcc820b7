// A tinted area with its style's pattern: what lies under a plain symbol, and a panel on a wall.
#pragma once

#include "client/view/map/mark_area.h"

MarkShader plain_mark_shade;
