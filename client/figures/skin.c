#include "figures/library.h"

static void wear_team_colours(TeeSkin *skin) {
    const Colour team = team_colour(skin->team);
    skin->colours[PART_BODY] = team;
    skin->colours[PART_EARS] = team;
    skin->colours[PART_HANDS] = team;
    skin->colours[PART_MARKING] = colour_mix(team, COLOUR_WHITE, 0.45F);
    skin->colours[PART_FEET] = colour_mix(team, COLOUR_WHITE, 0.6F);
    // Whatever the player chose, the rest must not pass for the other team.
    skin->colours[PART_EYES] = COLOUR_WHITE;
    skin->colours[PART_DECORATION] = colour_mix(team, COLOUR_WHITE, 0.4F);
}

TeeSkin skin_resolve(const Figures *figures, const TeeLook *look, Team team) {
    const Wardrobe *wardrobe = &figures->wardrobe;
    const int32_t base = wardrobe_find(wardrobe, look->skin);
    TeeSkin skin = {.base = MAX(base, 0), .team = team};
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        const int32_t source = wardrobe_find(wardrobe, look->parts[part]);
        skin.sources[part] = source >= 0 ? source : skin.base;
        skin.colours[part] = look->colours[part].alpha != 0
                                 ? look->colours[part]
                                 : wardrobe->outfits.items[skin.sources[part]].colours[part];
        skin.colours[part].alpha = 255;
    }
    if (team == TEAM_RED || team == TEAM_BLUE) {
        wear_team_colours(&skin);
    }
    return skin;
}

int32_t skin_count(const Figures *figures) {
    return figures->wardrobe.outfits.count;
}

const char *skin_name(const Figures *figures, int32_t index) {
    assert(index >= 0 && index < skin_count(figures));
    return figures->wardrobe.outfits.items[index].name;
}

const char *skin_part_name(SkinPart part) {
    static const char *const names[PART_COUNT] = {"body",       "ears",  "eyes", "marking",
                                                  "decoration", "hands", "feet"};
    return names[part];
}
