// The images, sounds and effects that a client part has named. A worker decodes and synthesises
// them, and until it has, they draw and play nothing.
#pragma once

#include "client/mods/client_limits.h"
#include "client/mods/mod_image.h"
#include "client/platform/audio/synth.h"
#include "client/platform/graphics/canvas.h"
#include "client/view/entities/effect.h"
#include "shared/base/worker.h"
#include "shared/mod/mod_call.h"

typedef struct {
    const ModFile *file;
    SDL_Texture *texture;  // NULL until it is ready
    ModImage image;        // without its sheet
    SoundVariants samples; // none until it is ready
    Effect *effect;
} ModAsset;

typedef LIST(ModAsset *) ModAssetList;

// Set the first two, which are borrowed, and zero the rest. It must not move.
typedef struct {
    const Mod *mod;
    Canvas *canvas;
    ModAssetList images, sounds, effects;
    Worker *worker;           // NULL until there is work
    ImageBudget image_budget; // the worker's
    float sound_seconds;
    uint32_t generation;
} ModAssets;

// Stop its sounds first.
void mod_assets_release(ModAssets *assets);

// Handles load_image, load_sound and load_effect. A file that is named again keeps its number.
void mod_assets_load(ModAssets *assets, ModCall *call);

// Events: takes what the worker has finished, and makes textures. With `waits`, that is everything.
// It fails if an image cannot be decoded.
bool mod_assets_update(ModAssets *assets, bool waits, Error *error);

// The asset that a call's first argument names. NULL after a trap.
const ModAsset *mod_asset_of(const ModAssetList *list, const ModCall *call);
