// The images, envelopes, tile layers and quad layers that a classic map is drawn with.
#pragma once

#include "shared/map/classic/classic_layer.h"

// Fills an empty design. What is damaged or past a limit is left out.
void classic_design_read(ClassicFile *file, const ClassicLayers *layers, Design *design);
