#include "client/view/entities/skin.h"

#include "client/view/entities/entity_art_internal.h"

static const LoadedSkin *skin_at(const EntityArt *art, int32_t index) {
    assert(index >= 0 && index < skin_count(art));
    return &art->library.skins.items[index];
}

static SkinFormat format_of(const EntityArt *art, const TeeSkin *skin, SkinPart part) {
    return skin_at(art, skin->sources[part])->parts[part].format;
}

// A 0.7 marking keeps its opacity.
static void tint(TeeSkin *skin, SkinPart part, Colour colour) {
    colour.alpha = skin->colours[part].alpha;
    skin->colours[part] = colour;
    skin->uses_grey[part] = true;
}

static void apply_fallback_colours(const TeeLook *look, TeeSkin *skin) {
    static const SkinPart PARTS[] = {PART_BODY, PART_EARS, PART_HANDS, PART_FEET};
    for (int32_t i = 0; i < COUNT_OF(PARTS); i++) {
        const Colour colour = PARTS[i] == PART_FEET ? look->fallback_feet : look->fallback_body;
        if (colour.alpha != 0 && skin->sources[PARTS[i]] == 0) {
            tint(skin, PARTS[i], colour);
        }
    }
}

// In a sheet, the eyes and hands are drawn to match the body.
static bool follows_body(const EntityArt *art, const TeeSkin *skin, SkinPart part) {
    return (part == PART_EYES || part == PART_HANDS) &&
           format_of(art, skin, part) == SKIN_FORMAT_SHEET;
}

static void apply_team_colours(const EntityArt *art, TeeSkin *skin) {
    const Colour team = team_colour(art, skin->team);
    tint(skin, PART_BODY, team);
    tint(skin, PART_EARS, team);
    tint(skin, PART_HANDS, team);
    tint(skin, PART_MARKING, colour_mix(team, COLOUR_WHITE, 0.45F));
    tint(skin, PART_FEET, colour_mix(team, COLOUR_WHITE, 0.6F));
    // Whatever the player chose, the rest must not look like the other team.
    tint(skin, PART_DECORATION, colour_mix(team, COLOUR_WHITE, 0.4F));
    // A 0.7 skin's eyes may be drawn in white, and be black only by their tint.
    const Colour own = skin_at(art, skin->sources[PART_EYES])->colours[PART_EYES];
    const uint8_t grey = (uint8_t)((own.red + own.green + own.blue) / 3);
    tint(skin, PART_EYES,
         follows_body(art, skin, PART_EYES)                  ? team
         : format_of(art, skin, PART_EYES) == SKIN_FORMAT_07 ? (Colour){grey, grey, grey, 255}
                                                             : COLOUR_WHITE);
}

TeeSkin skin_resolve(const EntityArt *art, const TeeLook *look, Team team) {
    const int32_t base = skin_find(art, look->skin);
    TeeSkin skin = {.base = MAX(base, 0), .team = team};
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        const int32_t source = skin_find(art, look->parts[part]);
        skin.sources[part] = source >= 0 ? source : skin.base;
        skin.colours[part] = skin_at(art, skin.sources[part])->colours[part];
        skin.uses_grey[part] = skin_at(art, skin.sources[part])->uses_grey[part];
    }
    if (base < 0) {
        apply_fallback_colours(look, &skin);
    }
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        if (look->colours[part].alpha != 0) {
            tint(&skin, part, look->colours[part]);
        } else if (look->colours[PART_BODY].alpha != 0 && follows_body(art, &skin, part)) {
            tint(&skin, part, look->colours[PART_BODY]);
        }
    }
    if (team == TEAM_RED || team == TEAM_BLUE) {
        apply_team_colours(art, &skin);
    }
    return skin;
}

Colour skin_main_colour(const EntityArt *art, const TeeSkin *skin, SkinPart part) {
    const PartArt *part_art = &skin_at(art, skin->sources[part])->parts[part];
    if (!part_is_classic(part_art) || skin->uses_grey[part] || part_art->plain.fill == 0) {
        return skin->colours[part];
    }
    return sprite_main_colour(art->sprites, part_art->plain.fill);
}

int32_t skin_count(const EntityArt *art) {
    return art->library.skins.count;
}

int32_t skin_shipped_count(const EntityArt *art) {
    return art->library.shipped_count;
}

const char *skin_id(const EntityArt *art, int32_t index) {
    return skin_at(art, index)->id;
}

const char *skin_title(const EntityArt *art, int32_t index) {
    return skin_at(art, index)->title;
}

SkinOrigin skin_origin(const EntityArt *art, int32_t index) {
    return skin_at(art, index)->origin;
}

int32_t skin_find(const EntityArt *art, const char *id) {
    return skin_library_find(&art->library, id);
}

uint32_t skin_revision(const EntityArt *art) {
    return art->library.revision;
}
