// The system's fonts in order of preference, opened when a character first needs them.
#pragma once

#include "base/error.h"

#include <SDL_ttf.h>

typedef struct Typefaces Typefaces;

// Fails if the system has no usable font at all.
Typefaces *typefaces_create(Error *error);
void typefaces_destroy(Typefaces *typefaces);

// The first font that has `character`, or else the preferred one, set to `size` pixels. It is
// borrowed until the next call.
TTF_Font *typefaces_find(Typefaces *typefaces, uint32_t character, int32_t size);
