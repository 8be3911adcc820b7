// The size of a picture, from its file's header alone: a small file can unpack to a huge picture.
#pragma once

#include "shared/base/file.h"

// Fails for anything but PNG and JPEG.
bool image_read_size(Bytes file, int32_t *width, int32_t *height);
