// Plays a part of a demo off the screen, at a fixed frame rate in the demo's own time, and gives
// each frame's pixels and sound.
#pragma once

#include "client/mods/mod_runner.h"
#include "client/platform/audio/pcm.h"
#include "client/platform/graphics/render_target.h"
#include "client/screens/app_action.h"
#include "shared/replay/demo/demo_reader.h"

typedef struct DemoRenderer DemoRenderer;

typedef struct {
    int32_t width, height;
    int32_t rate; // frames a second; it must divide SAMPLE_RATE
} FrameFormat;

// Everything is borrowed, and must outlive the renderer, as must the demo.
typedef struct {
    const ExportRequest *request;
    const RenderAssets *art;
    const Prefs *prefs;
    RenderTarget *target; // frames are drawn into it
    FrameFormat format;
    bool has_sound;
} DemoRendererSetup;

DemoRenderer *demo_renderer_create(const Demo *demo, const DemoRendererSetup *setup);
void demo_renderer_destroy(DemoRenderer *renderer); // takes NULL

// False while the sounds are being synthesised.
bool demo_renderer_is_ready(const DemoRenderer *renderer);

// Goes to the first frame, which there always is. Call it once.
bool demo_renderer_begin(DemoRenderer *renderer, const ModChoices *mods, Error *error);

// Goes on by one frame, or past the end.
bool demo_renderer_advance(DemoRenderer *renderer, const ModChoices *mods, Error *error);
bool demo_renderer_has_ended(const DemoRenderer *renderer);

// From 0 at the first frame to 1 at the end.
float demo_renderer_progress(const DemoRenderer *renderer);

// The present frame's pixels, valid until the next call, or NULL on failure.
const Image *demo_renderer_draw(DemoRenderer *renderer, Error *error);

// The sound from this frame to the next, whatever the player's volume. Call it once a frame, if
// there is sound.
const Pcm *demo_renderer_mix(DemoRenderer *renderer);
