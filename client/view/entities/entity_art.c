#include "client/view/entities/entity_art.h"

#include "client/view/entities/entity_art_internal.h"
#include "shared/base/folder.h"
#include "shared/base/system_paths.h"

#include "client/view/entities/emote_list.h"
#include "client/view/entities/skin_search.h"
#include "shared/base/log.h"

static bool load_sprite(EntityArt *art, const char *folder, const char *name, float outline,
                        Sprite *sprite, Error *error) {
    char path[PATH_SIZE];
    path_of_shipped(path, "assets/sprites/%s%s.svg", folder, name);
    *sprite = sprites_add(art->sprites, path, (Vec2){0}, outline, error);
    return *sprite != 0;
}

static bool load_sprites(EntityArt *art, Error *error) {
#define SPRITE_ROW(name, file, outline) {file, outline},
    static const struct {
        const char *file;
        float outline;
    } rows[] = {SPRITE_LIST(SPRITE_ROW)};
#undef SPRITE_ROW
    bool loaded = true;
    for (int32_t i = 0; loaded && i < SPRITE_COUNT; i++) {
        loaded = load_sprite(art, "", rows[i].file, rows[i].outline, &art->fixed_sprites[i], error);
    }
    for (Weapon weapon = WEAPON_HAMMER; loaded && weapon < WEAPON_COUNT; weapon++) {
        const char *name = weapon_name(weapon);
        loaded = load_sprite(art, "weapons/", name, 2, &art->weapons[weapon], error) &&
                 load_sprite(art, "crosshairs/", name, 1.4F, &art->crosshairs[weapon], error);
    }
    art->crosshairs[WEAPON_NONE] = art->crosshairs[WEAPON_HAMMER];
    for (int32_t i = 0; loaded && i < PARTICLE_SHAPE_COUNT; i++) {
        loaded =
            load_sprite(art, "particles/", particle_shape_names[i], 2, &art->particles[i], error);
    }
    for (int32_t i = 0; loaded && i < EMOTE_COUNT; i++) {
        loaded = load_sprite(art, "emotes/", emote_name(i), 1.5F, &art->emotes[i], error);
    }
    return loaded && tile_icon_sprites_load(&art->tile_icons, art->sprites, error);
}

static void load_effect(Effect *effect, const char *folder, const char *name) {
    char path[PATH_SIZE];
    path_of_shipped(path, "assets/effects/%s%s.eff", folder, name);
    Error error;
    if (!path_match_case(path, path, &error) || !effect_load(effect, path, &error)) {
        log_alert("skipping an effect: %s", error.text);
    }
}

static void load_effects(EntityArt *art) {
    for (EffectKind kind = 0; kind < EFFECT_COUNT; kind++) {
        load_effect(&art->effects[kind], "", effect_name(kind));
    }
    for (Aura aura = AURA_WINNER; aura < AURA_COUNT; aura++) {
        load_effect(&art->auras[aura], "auras/", aura_name(aura));
    }
}

EntityArt *entity_art_create(Canvas *canvas, const char *user_skins, Error *error) {
    EntityArt *art = NEW(EntityArt);
    art->canvas = canvas;
    art->team_palette = team_palette_at(0);
    art->sprites = sprites_create(canvas);
    art->library.sprites = art->sprites;
    if (!load_sprites(art, error) || !skin_search_shipped(&art->library, error)) {
        entity_art_destroy(art);
        return NULL;
    }
    load_effects(art);
    if (user_skins != NULL) {
        entity_art_add_skins(art, user_skins);
    }
    return art;
}

void entity_art_add_installed_skins(EntityArt *art) {
    skin_search_installed(&art->library);
}

void entity_art_add_skins(EntityArt *art, const char *user_skins) {
    skin_search_folder(&art->library, user_skins, SKIN_FROM_PLAYER);
}

void entity_art_destroy(EntityArt *art) {
    if (art != NULL) {
        skin_library_release(&art->library);
        sprites_destroy(art->sprites);
        free(art);
    }
}

void entity_art_load_in_background(EntityArt *art) {
    sprites_load_in_background(art->sprites);
}

void entity_art_wait(EntityArt *art) {
    sprites_wait(art->sprites);
}

void entity_art_update(EntityArt *art, float scale) {
    sprites_update(art->sprites, scale);
}

void entity_art_update_gradually(EntityArt *art, float scale) {
    sprites_update_gradually(art->sprites, scale);
}

void entity_art_limit_scale(const EntityArt *art, float max_scale) {
    sprites_limit_scale(art->sprites, max_scale);
}

Canvas *entity_art_canvas(const EntityArt *art) {
    return art->canvas;
}

Colour weapon_colour(Weapon weapon) {
    static const uint32_t colours[] = {
        [WEAPON_NONE] = 0xFFFFFF,    [WEAPON_HAMMER] = 0xE9EEF5,  [WEAPON_PISTOL] = 0xFFD23F,
        [WEAPON_SHOTGUN] = 0xFF8A2B, [WEAPON_GRENADE] = 0xF2434F, [WEAPON_LASER] = 0x35D6FF,
        [WEAPON_PULLER] = 0x62EE7C,  [WEAPON_NINJA] = 0xC07BFF};
    ASSERT_ROWS(colours, WEAPON_COUNT);
    return colour_rgb(colours[weapon]);
}

Colour team_colour(const EntityArt *art, Team team) {
    return team == TEAM_NONE         ? COLOUR_WHITE
           : team == TEAM_SPECTATORS ? colour_rgb(0xB9BFCC)
                                     : colour_rgb(team_colour_info(art, team)->rgb);
}

Colour team_name_colour(const EntityArt *art, Team team) {
    return colour_mix(team_colour(art, team), COLOUR_WHITE, 0.45F);
}

void entity_art_set_team_palette(EntityArt *art, const TeamPalette *palette) {
    art->library.revision += palette != art->team_palette;
    art->team_palette = palette;
}

const TeamColour *team_colour_info(const EntityArt *art, Team team) {
    return team == TEAM_RED ? &art->team_palette->red : &art->team_palette->blue;
}
