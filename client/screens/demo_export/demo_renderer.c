#include "client/screens/demo_export/demo_renderer.h"

#include "client/platform/audio/mixer.h"
#include "client/screens/demo/demo_viewer.h"
#include "client/view/sound/game_audio.h"

// It plays from this long before the part, so that the smoke, messages and sounds that last into it
// are there, and the banner that greets a new viewer has gone.
static const Seconds PRE_ROLL = 5;
static const Seconds TIME_EPSILON = 1e-4;

// Sprites and skins get their right size a few frames after they are first drawn.
enum { WARM_UP_DRAWS = 4 };

struct DemoRenderer {
    DemoRendererSetup setup;
    Prefs prefs; // a copy, since a viewer may change it
    DemoPlayer *player;
    DemoViewer *viewer;
    SoundBank *bank; // NULL without sound, like the mixer
    Mixer *mixer;
    int64_t frames; // so far, which gives the viewer its time
    Image pixels;
    Pcm sound;
};

static void play_on_mixer(void *mixer, SoundCue cue) {
    mixer_play(mixer, cue);
}

static void stop_on_mixer(void *mixer, const struct SoundVariants *samples) {
    mixer_stop(mixer, samples);
}

// A video has no music, so that it can be cut and joined.
static CueSink create_mixer(DemoRenderer *renderer) {
    const SoundList sounds = game_sound_list();
    renderer->bank = sound_bank_create(&sounds);
    renderer->mixer = mixer_create(renderer->bank, NULL);
    renderer->sound.count = SAMPLE_RATE / renderer->setup.format.rate;
    renderer->sound.frames = NEW_ARRAY(PcmFrame, renderer->sound.count);
    return (CueSink){play_on_mixer, renderer->mixer, stop_on_mixer};
}

DemoRenderer *demo_renderer_create(const Demo *demo, const DemoRendererSetup *setup) {
    DemoRenderer *renderer = NEW(DemoRenderer);
    renderer->setup = *setup;
    renderer->prefs = *setup->prefs;
    renderer->pixels = image_create(setup->format.width, setup->format.height);
    renderer->player = demo_player_create(demo_open_again(demo));
    renderer->viewer = demo_viewer_create(renderer->player, setup->art, &renderer->prefs,
                                          setup->has_sound ? create_mixer(renderer) : (CueSink){0});
    demo_viewer_hide_bar(renderer->viewer);
    if (setup->request->followed != NOBODY) {
        demo_player_follow(renderer->player, setup->request->followed);
    }
    demo_player_free_camera(renderer->player, setup->request->free_camera);
    return renderer;
}

void demo_renderer_destroy(DemoRenderer *renderer) {
    if (renderer == NULL) {
        return;
    }
    demo_viewer_destroy(renderer->viewer);
    demo_player_destroy(renderer->player);
    if (renderer->mixer != NULL) {
        mixer_destroy(renderer->mixer);
        sound_bank_destroy(renderer->bank);
    }
    image_release(&renderer->pixels);
    free(renderer->sound.frames);
    free(renderer);
}

bool demo_renderer_is_ready(const DemoRenderer *renderer) {
    return renderer->bank == NULL || sound_bank_finished(renderer->bank);
}

static Seconds position_of(const DemoRenderer *renderer) {
    return demo_player_position(renderer->player)->position;
}

// Damage that is found while playing makes the demo shorter.
static Seconds end_of(const DemoRenderer *renderer) {
    return fmin(renderer->setup.request->to, demo_player_position(renderer->player)->length);
}

static bool update(DemoRenderer *renderer, const ModChoices *mods, Error *error) {
    const DemoRendererSetup *setup = &renderer->setup;
    if (!demo_viewer_load(renderer->viewer, mods, error)) {
        return false;
    }
    demo_viewer_wait_for_map(renderer->viewer);
    entity_art_wait(setup->art->entity_art);
    if (setup->request->free_camera) {
        demo_viewer_place_camera(renderer->viewer, vec2_of(setup->request->camera_centre));
    }
    demo_viewer_update(renderer->viewer,
                       (Rect){0, 0, (float)setup->format.width, (float)setup->format.height}, 1,
                       (Seconds)renderer->frames / setup->format.rate);
    return true;
}

bool demo_renderer_advance(DemoRenderer *renderer, const ModChoices *mods, Error *error) {
    renderer->frames++;
    return update(renderer, mods, error);
}

bool demo_renderer_begin(DemoRenderer *renderer, const ModChoices *mods, Error *error) {
    const Seconds from = renderer->setup.request->from;
    const double rate = renderer->setup.format.rate;
    demo_player_seek(renderer->player, from - floor(fmin(from, PRE_ROLL) * rate) / rate);
    bool going = update(renderer, mods, error);
    while (going && position_of(renderer) < from - TIME_EPSILON &&
           !demo_renderer_has_ended(renderer)) {
        if (renderer->mixer != NULL) {
            demo_renderer_mix(renderer);
        }
        going = demo_renderer_advance(renderer, mods, error);
    }
    for (int32_t i = 0; going && i < WARM_UP_DRAWS; i++) {
        going = demo_renderer_draw(renderer, error) != NULL && update(renderer, mods, error);
    }
    return going;
}

bool demo_renderer_has_ended(const DemoRenderer *renderer) {
    return position_of(renderer) > end_of(renderer) - TIME_EPSILON;
}

float demo_renderer_progress(const DemoRenderer *renderer) {
    const Seconds from = renderer->setup.request->from;
    const double share =
        (position_of(renderer) - from) / fmax(end_of(renderer) - from, TIME_EPSILON);
    return (float)CLAMP(share, 0, 1);
}

const Image *demo_renderer_draw(DemoRenderer *renderer, Error *error) {
    const DemoRendererSetup *setup = &renderer->setup;
    Canvas *canvas = setup->art->canvas;
    font_update(setup->art->font);
    if (!render_target_begin(setup->target, canvas, setup->format.width, setup->format.height,
                             (Colour){0})) {
        error_set(error, "the graphics driver cannot draw frames of %d x %d pixels",
                  setup->format.width, setup->format.height);
        return NULL;
    }
    demo_viewer_draw(renderer->viewer, canvas);
    const bool is_read = canvas_read_pixels(canvas, &renderer->pixels, error);
    render_target_end(canvas);
    return is_read ? &renderer->pixels : NULL;
}

const Pcm *demo_renderer_mix(DemoRenderer *renderer) {
    mixer_render(renderer->mixer, renderer->sound.frames, renderer->sound.count);
    return &renderer->sound;
}
