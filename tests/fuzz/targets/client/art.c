// Skins, animations, effects, themes and sound recipes: read, and then drawn or synthesised.
// Pictures are SDL_image's to parse, and are left whole.
#include "fuzz/target.h"

#include "audio/synth.h"
#include "figures/library.h"
#include "figures/particles.h"
#include "figures/tee.h"
#include "scenery/theme.h"
#include "support/process.h"

enum { SKIN, ANIMATION, EFFECT, THEME, RECIPE, TAG_COUNT };

static const char *const FILES[TAG_COUNT] = {"skins/new/skin.json", "a.ani", "a.eff",
                                             "theme/theme.json", "sound.json"};
static const Camera CAMERA = {{0, 0, 64, 36}, {0, 0}, 6};
static const char *paths[TAG_COUNT], *skins, *theme_folder;
static Sample picture;
static Canvas *canvas;
static Figures *figures;

static void draw_tee(void) {
    const TeeSkin skin = skin_resolve(figures, &(TeeLook){0}, TEAM_NONE);
    TeeAnimator animator;
    tee_animator_init(&animator, 1);
    tee_animator_wear(&animator, (Auras){.honours = 1});
    Particles *particles = particles_create(1);
    particles_burst(particles, figures, EFFECT_DEATH, (Burst){.amount = 2});
    for (int32_t frame = 0; frame < 3; frame++) {
        const TeeMotion motion = {.velocity = {90, 0}, .weapon = WEAPON_PISTOL, .grounded = true};
        tee_animator_update(&animator, &motion, 0.1F);
        tee_animator_poke(&animator, POKE_FIRED);
        particles_stream(particles, figures, EFFECT_DEATH, (Vec2){0}, (Vec2){9, 0}, 0.1F);
        particles_update(particles, 0.1F);
        figures_prepare(figures, 0.2F);
        tee_draw_weapon(figures, &CAMERA, &skin, &animator);
        tee_draw(figures, &CAMERA, &skin, &animator);
        particles_draw(particles, figures, &CAMERA);
        canvas_flush(canvas);
    }
    particles_destroy(particles);
}

static bool take_skin(void) {
    Wardrobe wardrobe = {0};
    Sprites *sprites = sprites_create(canvas);
    Error error;
    const bool worn =
        wardrobe_load(&wardrobe, sprites, skins, &error) && wardrobe_find(&wardrobe, "new") >= 0;
    wardrobe_release(&wardrobe);
    sprites_destroy(sprites);
    return worn;
}

// Both stand in for the shipped ones while a tee is drawn.
static bool take_animation_or_effect(int32_t tag) {
    Animation animation = {.duration = 1};
    Effect effect = {0};
    Error error;
    if (tag == ANIMATION ? !animation_load(&animation, paths[tag], &error)
                         : !effect_load(&effect, paths[tag], &error)) {
        return false;
    }
    for (int32_t i = 0; i < figures->wardrobe.animations.count; i++) {
        figures->wardrobe.animations.items[i] = animation;
    }
    figures->effects[EFFECT_DEATH] = figures->auras[AURA_WINNER] = effect;
    draw_tee();
    return true;
}

static bool take_theme(void) {
    Error error;
    Theme *theme = theme_load_folder(theme_folder, &error);
    const bool loaded = theme != NULL;
    theme_destroy(theme);
    return loaded;
}

static bool take_recipe(void) {
    static Recipe recipe;
    Error error;
    const bool loaded = recipe_load(&recipe, paths[RECIPE], &error);
    if (loaded && recipe_duration(&recipe) < 1) { // a longer one takes its time by right
        free(synth_render(&recipe, recipe.variants - 1).frames);
    }
    return loaded;
}

static bool run(const Sample *sample) {
    const int32_t tag = sample->items[0].tag % TAG_COUNT;
    part_save(&sample->items[0], paths[tag]);
    return tag == SKIN     ? take_skin()
           : tag == THEME  ? take_theme()
           : tag == RECIPE ? take_recipe()
                           : take_animation_or_effect(tag);
}

static void copy_theme_picture(const char *name, void *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    part_save(&picture.items[0], path);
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
        {RECIPE, "assets/sounds/pain.json"},
        {RECIPE, "assets/sounds/click.json"},
        {RECIPE, "assets/sounds/menu-tune.json"},
        {RECIPE, "assets/sounds/pickup-health.json"},
    };
    for (int32_t i = 0; i < COUNT_OF(SEEDS); i++) {
        sample_add_shipped(samples_add(seeds), SEEDS[i].tag, SEEDS[i].file);
    }
    Error error;
    for (int32_t tag = 0; tag < TAG_COUNT; tag++) {
        paths[tag] = scratch_path(FILES[tag]);
    }
    sample_add_shipped(&picture, 0, "assets/skins/fox/ears.svg");
    skins = scratch_path("skins");
    theme_folder = scratch_path("theme");
    folder_create(scratch_path("skins/new"), &error);
    folder_create(theme_folder, &error);
    char path[PATH_SIZE];
    char folder[PATH_SIZE];
    path_of_shipped(path, "assets/themes/meadow");
    snprintf(folder, sizeof folder, "%s", theme_folder);
    folder_visit(path, copy_theme_picture, folder);

    static SDL_Renderer *renderer;
    renderer = SDL_CreateSoftwareRenderer(
        SDL_CreateRGBSurfaceWithFormat(0, 64, 36, 32, SDL_PIXELFORMAT_RGB888));
    canvas = canvas_create(renderer);
    figures = figures_create(canvas, NULL, &error);
    assert(figures != NULL);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 200};
