// A skin of any format, as it is drawn. Private to this folder.
#pragma once

#include "client/platform/graphics/sprites.h"
#include "client/view/entities/effect.h"
#include "client/view/entities/skin_id.h"
#include "client/view/entities/skin_origin.h"
#include "shared/sim/command.h"

typedef struct {
    Sprite fill;
    Sprite outline; // a classic part's; the game draws that of our own
} PartPicture;

// One part. Our own are tinted as they are, and classic ones through a grey copy.
typedef struct {
    SkinFormat format;
    PartPicture plain, grey; // the eyes' are those of FACE_NORMAL
    Sprite shading[2];       // of a 0.7 body, drawn over the marking
} PartArt;

typedef struct {
    Sprite plain[FACE_COUNT], grey[FACE_COUNT];
    Sprite snout; // moves with the eyes, and is part of them when skins are mixed
} FaceArt;

// The effects that a skin has its own files for; the rest are NULL.
typedef struct {
    Effect *effects[EFFECT_COUNT], *auras[AURA_COUNT];
} SkinEffects;

// It has the default's images wherever it has none of its own.
typedef struct {
    char id[SKIN_NAME_SIZE];
    uint32_t id_hash;
    char *title;
    SkinOrigin origin;
    PartArt parts[PART_COUNT];
    FaceArt faces;
    Colour colours[PART_COUNT];
    bool uses_grey[PART_COUNT]; // with those colours
    int32_t clips[CLIP_COUNT];  // indices into the library's animations
    const SkinEffects *effects; // the library's; may be NULL
} LoadedSkin;

static inline bool part_is_classic(const PartArt *part) {
    return part->format != SKIN_FORMAT_FOLDER;
}
