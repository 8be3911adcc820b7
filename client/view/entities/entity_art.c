#include "client/view/entities/entity_art.h"

#include "client/view/entities/entity_art_internal.h"

#include "client/view/entities/emote_list.h"
#include "shared/base/file.h"
#include "shared/base/log.h"

static bool load_sprite(EntityArt *entity_art, const char *folder, const char *name, float outline,
                        Sprite *sprite, Error *error) {
    char path[PATH_SIZE];
    path_of_shipped(path, "assets/sprites/%s%s.svg", folder, name);
    *sprite = sprites_add(entity_art->sprites, path, (Vec2){0}, outline, error);
    return *sprite != 0;
}

static bool load_sprites(EntityArt *entity_art, Error *error) {
#define ART_ROW(name, file, outline) {file, outline},
    static const struct {
        const char *file;
        float outline;
    } art[] = {ART_LIST(ART_ROW)};
#undef ART_ROW
    bool loaded = true;
    for (int32_t i = 0; loaded && i < ART_COUNT; i++) {
        loaded = load_sprite(entity_art, "", art[i].file, art[i].outline,
                             &entity_art->fixed_sprites[i], error);
    }
    for (Weapon weapon = WEAPON_HAMMER; loaded && weapon < WEAPON_COUNT; weapon++) {
        const char *name = weapon_name(weapon);
        loaded =
            load_sprite(entity_art, "weapons/", name, 2, &entity_art->weapons[weapon], error) &&
            load_sprite(entity_art, "crosshairs/", name, 1.4F, &entity_art->crosshairs[weapon],
                        error);
    }
    entity_art->crosshairs[WEAPON_NONE] = entity_art->crosshairs[WEAPON_HAMMER];
    for (int32_t i = 0; loaded && i < PARTICLE_SHAPE_COUNT; i++) {
        loaded = load_sprite(entity_art, "particles/", particle_shape_names[i], 2,
                             &entity_art->particles[i], error);
    }
    for (int32_t i = 0; loaded && i < EMOTE_COUNT; i++) {
        loaded =
            load_sprite(entity_art, "emotes/", emote_name(i), 1.5F, &entity_art->emotes[i], error);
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

static void load_effects(EntityArt *entity_art) {
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        load_effect(&entity_art->effects[kind], "", effect_name(kind));
    }
    for (Aura aura = AURA_WINNER; aura < AURA_COUNT; aura++) {
        load_effect(&entity_art->auras[aura], "auras/", aura_name(aura));
    }
}

EntityArt *entity_art_create(Canvas *canvas, const char *user_skins, Error *error) {
    EntityArt *entity_art = NEW(EntityArt);
    entity_art->canvas = canvas;
    entity_art->sprites = sprites_create(canvas);
    if (!load_sprites(entity_art, error) ||
        !skin_library_load(&entity_art->library, entity_art->sprites, user_skins, error)) {
        entity_art_destroy(entity_art);
        return NULL;
    }
    load_effects(entity_art);
    return entity_art;
}

void entity_art_destroy(EntityArt *entity_art) {
    if (entity_art != NULL) {
        skin_library_release(&entity_art->library);
        sprites_destroy(entity_art->sprites);
        free(entity_art);
    }
}

void entity_art_load_in_background(EntityArt *entity_art) {
    sprites_load_in_background(entity_art->sprites);
}

void entity_art_update(EntityArt *entity_art, float scale) {
    sprites_update(entity_art->sprites, scale);
}

void entity_art_update_gradually(EntityArt *entity_art, float scale) {
    sprites_update_gradually(entity_art->sprites, scale);
}

Canvas *entity_art_canvas(const EntityArt *entity_art) {
    return entity_art->canvas;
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
