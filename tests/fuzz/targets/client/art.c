// Skins, animations, effects, themes and sound patches: read, and then drawn or synthesised.
// SDL_image parses the images, so they are not mutated.
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"
#include "tests/fuzz/target.h"

#include "client/platform/audio/synth.h"
#include "client/view/entities/entity_art.h"
#include "client/view/entities/entity_art_internal.h"
#include "client/view/entities/particle_system.h"
#include "client/view/entities/skin_search.h"
#include "client/view/entities/tee_renderer.h"
#include "client/view/map/theme.h"
#include "tests/support/process.h"

enum { SKIN, ANIMATION, EFFECT, THEME, PATCH, TAG_COUNT };

static const char *const FILES[TAG_COUNT] = {"skins/new/skin.json", "a.ani", "a.eff",
                                             "theme/theme.json", "sound.json"};
static const Camera CAMERA = {{0, 0, 64, 36}, {0, 0}, 6};
static const char *paths[TAG_COUNT], *skins, *theme_folder;
static Sample image_file;
static Canvas *canvas;
static EntityArt *entity_art;

static void draw_tee(void) {
    const TeeSkin skin = skin_resolve(entity_art, &(TeeLook){0}, TEAM_NONE);
    TeeAnimator animator;
    tee_animator_init(&animator, 1);
    tee_animator_set_auras(&animator, (Auras){.honours = 1});
    ParticleSystem *particles = particle_system_create(1);
    particle_system_burst(particles, effect_of_kind(entity_art, NULL, EFFECT_DEATH),
                          (ParticleBurst){.amount = 2});
    for (int32_t frame = 0; frame < 3; frame++) {
        const TeeMotion motion = {.velocity = {90, 0}, .weapon = WEAPON_PISTOL, .grounded = true};
        tee_animator_update(&animator, &motion, 0.1F);
        tee_animator_trigger(&animator, TRIGGER_FIRED);
        particle_system_stream(particles, effect_of_kind(entity_art, NULL, EFFECT_DEATH), (Vec2){0},
                               (Vec2){9, 0}, 0.1F);
        particle_system_update(particles, 0.1F);
        entity_art_update(entity_art, 0.2F);
        tee_draw_weapon(entity_art, &CAMERA, &skin, &animator);
        tee_draw(entity_art, &CAMERA, &skin, &animator);
        particle_system_draw(particles, entity_art, &CAMERA);
        canvas_flush(canvas);
    }
    particle_system_destroy(particles);
}

static bool load_skin(void) {
    Sprites *sprites = sprites_create(canvas);
    SkinLibrary library = {.sprites = sprites};
    Error error;
    if (skin_search_shipped(&library, &error)) {
        skin_search_folder(&library, skins, SKIN_FROM_PLAYER);
    }
    const bool worn = skin_library_find(&library, "new") >= 0;
    skin_library_release(&library);
    sprites_destroy(sprites);
    return worn;
}

// Both stand in for the shipped ones while a tee is drawn.
static bool load_animation_or_effect(int32_t tag) {
    Animation animation = {.duration = 1};
    Effect effect = {0};
    Error error;
    if (tag == ANIMATION ? !animation_load(&animation, paths[tag], &error)
                         : !effect_load(&effect, paths[tag], &error)) {
        return false;
    }
    for (int32_t i = 0; i < entity_art->library.animations.count; i++) {
        entity_art->library.animations.items[i] = animation;
    }
    entity_art->effects[EFFECT_DEATH] = entity_art->auras[AURA_WINNER] = effect;
    draw_tee();
    return true;
}

static bool load_theme(void) {
    Error error;
    Theme *theme = theme_load_folder(theme_folder, &error);
    const bool loaded = theme != NULL;
    theme_destroy(theme);
    return loaded;
}

static bool load_patch(void) {
    static SynthPatch patch;
    Error error;
    const bool loaded = synth_patch_load(&patch, paths[PATCH], &error);
    if (loaded && synth_patch_duration(&patch) < 1) { // a longer one is expected to be slow
        free(synth_render(&patch, patch.variants - 1).frames);
    }
    return loaded;
}

static bool run(const Sample *sample) {
    const int32_t tag = sample->items[0].tag % TAG_COUNT;
    part_save(&sample->items[0], paths[tag]);
    return tag == SKIN    ? load_skin()
           : tag == THEME ? load_theme()
           : tag == PATCH ? load_patch()
                          : load_animation_or_effect(tag);
}

static void copy_theme_image(const char *name, void *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    part_save(&image_file.items[0], path);
}

static void prepare(Samples *seeds) {
    static const struct {
        int32_t tag;
        const char *file;
    } SEEDS[] = {
        {SKIN, "assets/skins/fox/skin.json"},
        {ANIMATION, "assets/skins/default/run.ani"},
        {ANIMATION, "assets/skins/default/fire-hammer.ani"},
        {EFFECT, "assets/effects/explosion.eff"},
        {EFFECT, "assets/effects/auras/godlike.eff"},
        {EFFECT, "assets/effects/auras/invisible.eff"},
        {THEME, "assets/themes/meadow/theme.json"},
        {PATCH, "assets/sounds/pain.json"},
        {PATCH, "assets/sounds/click.json"},
        {PATCH, "assets/music/menu/tune.json"},
        {PATCH, "assets/music/themes/meadow/ambience.json"},
        {PATCH, "assets/sounds/pickup-health.json"},
    };
    for (int32_t i = 0; i < COUNT_OF(SEEDS); i++) {
        sample_add_shipped(samples_add(seeds), SEEDS[i].tag, SEEDS[i].file);
    }
    Error error;
    for (int32_t tag = 0; tag < TAG_COUNT; tag++) {
        paths[tag] = scratch_path(FILES[tag]);
    }
    sample_add_shipped(&image_file, 0, "assets/skins/fox/ears.svg");
    skins = scratch_path("skins");
    theme_folder = scratch_path("theme");
    folder_create(scratch_path("skins/new"), &error);
    folder_create(theme_folder, &error);
    char path[PATH_SIZE];
    char folder[PATH_SIZE];
    path_of_shipped(path, "assets/themes/meadow");
    snprintf(folder, sizeof folder, "%s", theme_folder);
    folder_visit(path, copy_theme_image, folder);

    static SDL_Renderer *renderer;
    renderer = SDL_CreateSoftwareRenderer(
        SDL_CreateRGBSurfaceWithFormat(0, 64, 36, 32, SDL_PIXELFORMAT_RGB888));
    canvas = canvas_create(renderer);
    entity_art = entity_art_create(canvas, NULL, &error);
    assert(entity_art != NULL);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 200};
