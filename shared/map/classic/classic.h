// The .map files of Teeworlds and DDNet.
#pragma once

#include "shared/map/map.h"

enum { CLASSIC_MAX_FILE_BYTES = 128 << 20 };

// Whether the bytes begin as a classic map does.
bool classic_has_signature(const uint8_t *data, size_t size);

// The bytes may be hostile, and are borrowed for the call. An error names the layer and the cause,
// but not the file.
Map *classic_read(const uint8_t *data, size_t size, const char *name, Error *error);
