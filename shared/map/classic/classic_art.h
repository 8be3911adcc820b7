// The external images of classic maps: files in a `mapres` folder.
#pragma once

#include "shared/map/design.h"
#include "shared/map/map_files.h"

// Reads the PNG file of an external image from an installed Teeworlds or DDNet: from its own game
// if that has it, and else from the other. Release `png->data` with free().
bool classic_art_read(const DesignImage *image, Bytes *png, Error *error);

// Gives each external image its file, so that it is sent with the map: from `mapres` beside the
// map, which `visitor` is told of, or else as above. One that is not found stays without.
void classic_art_embed(Design *design, const char *map_path, FileVisitor visitor);
