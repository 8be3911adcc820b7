#include "client/view/entities/tee_rim.h"

// How far each band reaches from a part's fill, in units. The part's outline covers the first 2.
typedef struct {
    float white, dark, team;
} RimWidths;

static const RimWidths PLAIN = {6.2F, 3.6F, 0}, IN_TEAM = {9.8F, 7.2F, 4.8F};

static bool has_team_band(Team team) {
    return team == TEAM_RED || team == TEAM_BLUE;
}

void tee_rim_draw(const EntityArt *art, Team team, Transform body, const PartLayer *parts,
                  int32_t count) {
    const RimWidths widths = has_team_band(team) ? IN_TEAM : PLAIN;
    const struct {
        float reach;
        Colour colour;
    } bands[] = {{widths.white, COLOUR_WHITE},
                 {widths.dark, COLOUR_OUTLINE},
                 {widths.team, team_colour(art, team)}};
    const Sprite spikes = team == TEAM_RED ? art->fixed_sprites[SPRITE_RED_RIM] : 0;
    for (int32_t band = 0; band < COUNT_OF(bands) && bands[band].reach > 0; band++) {
        sprite_draw_grown(art->sprites, spikes, bands[band].reach - widths.team, body,
                          bands[band].colour);
        for (int32_t i = 0; i < count; i++) {
            sprite_draw_grown(art->sprites, parts[i].picture.fill, bands[band].reach,
                              parts[i].transform, bands[band].colour);
        }
    }
}

void tee_rim_draw_aura(const EntityArt *art, Team team, const PartLayer *part, Colour colour) {
    if (has_team_band(team)) {
        colour = colour_fade(team_colour(art, team), (float)colour.alpha / 255);
    }
    sprite_draw_grown(art->sprites, part->picture.fill,
                      has_team_band(team) ? IN_TEAM.white : IN_TEAM.dark, part->transform, colour);
}
