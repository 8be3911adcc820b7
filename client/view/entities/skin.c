#include "client/view/entities/skin.h"

#include "client/view/entities/entity_art_internal.h"

static void apply_team_colours(TeeSkin *skin) {
    const Colour team = team_colour(skin->team);
    skin->colours[PART_BODY] = team;
    skin->colours[PART_EARS] = team;
    skin->colours[PART_HANDS] = team;
    skin->colours[PART_MARKING] = colour_mix(team, COLOUR_WHITE, 0.45F);
    skin->colours[PART_FEET] = colour_mix(team, COLOUR_WHITE, 0.6F);
    // Whatever the player chose, the rest must not look like the other team.
    skin->colours[PART_EYES] = COLOUR_WHITE;
    skin->colours[PART_DECORATION] = colour_mix(team, COLOUR_WHITE, 0.4F);
}

TeeSkin skin_resolve(const EntityArt *art, const TeeLook *look, Team team) {
    const SkinLibrary *library = &art->library;
    const int32_t base = skin_library_find(library, look->skin);
    TeeSkin skin = {.base = MAX(base, 0), .team = team};
    for (SkinPart part = 0; part < PART_COUNT; part++) {
        const int32_t source = skin_library_find(library, look->parts[part]);
        skin.sources[part] = source >= 0 ? source : skin.base;
        skin.colours[part] = look->colours[part].alpha != 0
                                 ? look->colours[part]
                                 : library->skins.items[skin.sources[part]].colours[part];
        skin.colours[part].alpha = 255;
    }
    if (team == TEAM_RED || team == TEAM_BLUE) {
        apply_team_colours(&skin);
    }
    return skin;
}

int32_t skin_count(const EntityArt *art) {
    return art->library.skins.count;
}

const char *skin_name(const EntityArt *art, int32_t index) {
    assert(index >= 0 && index < skin_count(art));
    return art->library.skins.items[index].name;
}
