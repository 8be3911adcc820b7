// The system's fonts in order of preference, opened when a character first needs them.
#pragma once

#include "shared/base/error.h"

#include <SDL_ttf.h>

typedef struct FontFallback FontFallback;

// Fails if the system has no usable font at all.
FontFallback *font_fallback_create(Error *error);
void font_fallback_destroy(FontFallback *fallback);

// The first font that has `character`, or else the preferred one, set to `size` pixels. It is
// borrowed until the next call.
TTF_Font *font_fallback_find(FontFallback *fallback, uint32_t character, int32_t size);
