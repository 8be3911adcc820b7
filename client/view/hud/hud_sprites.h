// The game's sprites as draw list commands, for the HUD and the menus. Positions are centres, and
// all measures are UI units. icons.h says what each `size` means.
#pragma once

#include "client/storage/prefs.h"
#include "client/ui/ui_painter.h"
#include "client/view/entities/icons.h"
#include "client/view/entities/tee_renderer.h"
#include "shared/replay/run/medal.h"

void hud_icon(const UiPainter *painter, const EntityArt *art, Icon icon, Vec2 centre, float size,
              Colour tint);
void hud_rotated_icon(const UiPainter *painter, const EntityArt *art, Icon icon, Vec2 centre,
                      float size, float angle, Colour tint);
void hud_weapon(const UiPainter *painter, const EntityArt *art, Weapon weapon, Vec2 centre,
                float size, Colour tint);
void hud_crosshair(const UiPainter *painter, const EntityArt *art, Weapon weapon, Vec2 centre,
                   CrosshairPrefs look);

// One that is not won is only its shape. Not for MEDAL_NONE.
void hud_medal(const UiPainter *painter, const EntityArt *art, Medal medal, bool is_won,
               Vec2 centre, float size);

// A race mark's picture.
void hud_mark(const UiPainter *painter, const EntityArt *art, const Mark *mark, Vec2 centre,
              float size);

// The skin is copied.
void hud_portrait(const UiPainter *painter, const EntityArt *art, const TeeSkin *skin, Face face,
                  Vec2 centre, float size);

// `selected` may be NO_EMOTE.
void hud_emote_wheel(const UiPainter *painter, const EntityArt *art, Vec2 centre, float radius,
                     int32_t selected);
