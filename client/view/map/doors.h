// Doors, in the colours of their switches. An open one leaves a dotted line.
#pragma once

#include "client/view/map/mark_cell.h"

// One cell, as a gate of steel bars that opens from the middle, or as a plain beam.
MarkDrawer door_draw_bars, door_draw_beam;

// The number of its switch.
MarkDrawer door_draw_lock;
