// The design's part of a packed map.
#pragma once

#include "shared/map/design.h"
#include "shared/map/packer.h"

// A reader passes a zeroed design, and releases it even after a failure.
void pack_design(Packer *packer, Design *design);
