// The skins on disk, loaded. Private to this folder.
#pragma once

#include "base/memory.h"
#include "figures/animator.h"
#include "figures/skin.h"
#include "graphics/sprites.h"

enum { WARDROBE_MAX_SKINS = 256 };

// One skin folder, with the default's pieces wherever it has none of its own.
typedef struct {
    char name[SKIN_NAME_SIZE];
    Sprite parts[PART_COUNT]; // the eyes are in `faces`
    Sprite faces[FACE_COUNT];
    Sprite snout; // moves with the eyes, and is part of them when skins are mixed
    Colour colours[PART_COUNT];
    int32_t clips[CLIP_COUNT]; // indices into the wardrobe's animations
} Outfit;

typedef struct {
    LIST(Outfit) outfits;       // the default first
    LIST(Animation) animations; // a still one first
} Wardrobe;

// Fills a zeroed wardrobe. Release it even after a failure.
bool wardrobe_load(Wardrobe *wardrobe, Sprites *sprites, const char *user_skins, Error *error);
void wardrobe_release(Wardrobe *wardrobe);

// The outfit's index, or -1. Letter case counts only where two names differ in nothing else.
int32_t wardrobe_find(const Wardrobe *wardrobe, const char *name);
