#include "figures/library.h"

#include "base/file.h"
#include "base/log.h"

static bool load_sprite(Figures *figures, const char *folder, const char *name, float outline,
                        Sprite *sprite, Error *error) {
    char path[PATH_SIZE];
    path_of_shipped(path, "assets/sprites/%s%s.svg", folder, name);
    *sprite = sprites_add(figures->sprites, path, (Vec2){0}, outline, error);
    return *sprite != 0;
}

static bool load_sprites(Figures *figures, Error *error) {
#define ART_ROW(name, file, outline) {file, outline},
    static const struct {
        const char *file;
        float outline;
    } art[] = {ART_LIST(ART_ROW)};
#undef ART_ROW
    bool loaded = true;
    for (int32_t i = 0; loaded && i < ART_COUNT; i++) {
        loaded = load_sprite(figures, "", art[i].file, art[i].outline, &figures->art[i], error);
    }
    for (Weapon weapon = WEAPON_HAMMER; loaded && weapon < WEAPON_COUNT; weapon++) {
        const char *name = weapon_name(weapon);
        loaded =
            load_sprite(figures, "weapons/", name, 2, &figures->weapons[weapon], error) &&
            load_sprite(figures, "crosshairs/", name, 1.4F, &figures->crosshairs[weapon], error);
    }
    figures->crosshairs[WEAPON_NONE] = figures->crosshairs[WEAPON_HAMMER];
    for (int32_t i = 0; loaded && i < PARTICLE_SHAPE_COUNT; i++) {
        loaded = load_sprite(figures, "particles/", particle_shape_names[i], 2,
                             &figures->particles[i], error);
    }
    for (int32_t i = 0; loaded && i < EMOTE_COUNT; i++) {
        loaded = load_sprite(figures, "emotes/", emote_name(i), 1.5F, &figures->emotes[i], error);
    }
    return loaded;
}

static void load_effect(Effect *effect, const char *folder, const char *name) {
    char path[PATH_SIZE];
    path_of_shipped(path, "assets/effects/%s%s.eff", folder, name);
    Error error;
    if (!path_match_case(path, path, &error) || !effect_load(effect, path, &error)) {
        log_alert("skipping an effect: %s", error.text);
    }
}

static void load_effects(Figures *figures) {
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        load_effect(&figures->effects[kind], "", effect_name(kind));
    }
    for (Aura aura = AURA_WINNER; aura < AURA_COUNT; aura++) {
        load_effect(&figures->auras[aura], "auras/", aura_name(aura));
    }
}

Figures *figures_create(Canvas *canvas, const char *user_skins, Error *error) {
    Figures *figures = NEW(Figures);
    figures->canvas = canvas;
    figures->sprites = sprites_create(canvas);
    if (!load_sprites(figures, error) ||
        !wardrobe_load(&figures->wardrobe, figures->sprites, user_skins, error)) {
        figures_destroy(figures);
        return NULL;
    }
    load_effects(figures);
    return figures;
}

void figures_destroy(Figures *figures) {
    if (figures != NULL) {
        wardrobe_release(&figures->wardrobe);
        sprites_destroy(figures->sprites);
        free(figures);
    }
}

void figures_load_in_background(Figures *figures) {
    sprites_load_in_background(figures->sprites);
}

void figures_prepare(Figures *figures, float scale) {
    sprites_prepare(figures->sprites, scale);
}

void figures_prepare_gradually(Figures *figures, float scale) {
    sprites_prepare_gradually(figures->sprites, scale);
}

Colour weapon_colour(Weapon weapon) {
    static const uint32_t colours[] = {
        [WEAPON_NONE] = 0xFFFFFF,    [WEAPON_HAMMER] = 0xE9EEF5,  [WEAPON_PISTOL] = 0xFFD23F,
        [WEAPON_SHOTGUN] = 0xFF8A2B, [WEAPON_GRENADE] = 0xF2434F, [WEAPON_LASER] = 0x35D6FF,
        [WEAPON_PULLER] = 0x62EE7C,  [WEAPON_NINJA] = 0xC07BFF};
    ASSERT_ROWS(colours, WEAPON_COUNT);
    return colour_rgb(colours[weapon]);
}

Colour team_colour(Team team) {
    static const uint32_t colours[TEAM_COUNT] = {[TEAM_NONE] = 0xFFFFFF,
                                                 [TEAM_RED] = 0xFF5252,
                                                 [TEAM_BLUE] = 0x459BFF,
                                                 [TEAM_SPECTATORS] = 0xB9BFCC};
    return colour_rgb(colours[team]);
}
