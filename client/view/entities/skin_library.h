// The skins on disk, loaded. Private to this folder.
#pragma once

#include "client/platform/graphics/sprites.h"
#include "client/view/entities/skin_part.h"
#include "client/view/entities/tee_animator.h"
#include "shared/base/memory.h"

enum { SKIN_LIBRARY_MAX_SKINS = 256 };

// One skin folder, with the default's images wherever it has none of its own.
typedef struct {
    char name[SKIN_NAME_SIZE];
    Sprite parts[PART_COUNT]; // the eyes are in `faces`
    Sprite faces[FACE_COUNT];
    Sprite snout; // moves with the eyes, and is part of them when skins are mixed
    Colour colours[PART_COUNT];
    int32_t clips[CLIP_COUNT]; // indices into the library's animations
} LoadedSkin;

typedef struct {
    LIST(LoadedSkin) skins;     // the default first
    LIST(Animation) animations; // an empty one first
} SkinLibrary;

// Fills a zeroed library. Release it even after a failure.
bool skin_library_load(SkinLibrary *library, Sprites *sprites, const char *user_skins,
                       Error *error);
void skin_library_release(SkinLibrary *library);

// The skin's index, or -1. Letter case counts only where two names differ in nothing else.
int32_t skin_library_find(const SkinLibrary *library, const char *name);
