#include "client/view/entities/team_mark.h"

#include "client/view/entities/entity_art_internal.h"

void team_mark_draw(const EntityArt *art, Team team, Transform transform, Colour colour) {
    if (team == TEAM_RED || team == TEAM_BLUE) {
        entity_sprite_draw(art, team == TEAM_RED ? SPRITE_RED_MARK : SPRITE_BLUE_MARK, transform,
                           colour);
    }
}
