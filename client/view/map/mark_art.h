// The sprites in assets/sprites/marks. Those that are white take a mark's colour.
#pragma once

#include "client/view/map/tile_icon_sprites.h"

// clang-format off
#define MARK_SPRITE_LIST(X) \
    X(ARCH, "arch") X(START_BANNER, "start-banner") X(FINISH_BANNER, "finish-banner") \
    X(CHEQUERED_FLAG, "chequered-flag") X(POLE, "pole") X(BANNER, "banner") X(PENNANT, "pennant") \
    X(LOGS, "logs") X(BRAZIER, "brazier") X(FLAME, "flame") X(GUST, "gust") X(VENT, "vent") \
    X(JET, "jet") X(OPENING, "opening") X(SWIRL, "swirl") X(RING, "ring") X(EMITTER, "emitter") \
    X(LAMP, "lamp") X(BADGE, "badge") X(SWITCH_BOX, "switch-box") X(LEVER, "lever") \
    X(PAD, "pad") X(GATE, "gate") X(GATE_BAND, "gate-band") X(BARRIER, "barrier") \
    X(ROLLER_BARRIER, "roller-barrier") X(ICE_BLOCK, "ice-block") X(COIL, "coil") \
    X(SPRING_PLATE, "spring-plate")
// clang-format on

#define MARK_SPRITE_ID(NAME, file) MARK_SPRITE_##NAME,
typedef enum { MARK_SPRITE_LIST(MARK_SPRITE_ID) MARK_SPRITE_COUNT } MarkSprite;
#undef MARK_SPRITE_ID

typedef struct {
    Canvas *canvas;
    Sprites *sprites;
    Sprite parts[MARK_SPRITE_COUNT];
    TileIconSprites icons;
} MarkArt;

MarkArt *mark_art_create(Canvas *canvas, Error *error);
void mark_art_destroy(MarkArt *art);

// Call once a frame, before drawing at `scale` pixels to a unit.
void mark_art_update(MarkArt *art, float scale);
