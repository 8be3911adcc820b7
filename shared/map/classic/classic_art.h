// The images that classic maps take from an installed Teeworlds or DDNet.
#pragma once

#include "shared/map/design.h"

// Reads the PNG file of a DESIGN_IMAGE_TEEWORLDS or DESIGN_IMAGE_DDNET, from its own game if that
// is installed and else from the other. Release `png->data` with free().
bool classic_art_read(const DesignImage *image, Bytes *png, Error *error);
