// One mark in view, with all that its family needs to draw it, and the helpers that families share.
#pragma once

#include "client/view/map/contour.h"
#include "client/view/map/mark_art.h"
#include "client/view/map/mark_regions.h"
#include "client/view/map/mark_uses.h"

typedef struct {
    float on;           // eases between 0 and 1
    float seconds_left; // until it flips back; 0 if it stays
} SwitchView;

typedef struct {
    const MarkArt *art;
    const Map *map;
    const MarkUses *uses;
    const Mark *mark;
    const MarkRegion *region;
    int32_t column, row;
    uint8_t joins; // as in RegionCell
    Colour colour;
    SwitchView switch_view; // of the switch that has the mark's number
    Transform transform;    // from units around the cell's centre to pixels
    float time;             // in seconds, out of step with other cells
} MarkCell;

typedef void MarkDrawer(const MarkCell *cell);

static inline Transform shifted(Transform transform, float x, float y) {
    return transform_translate(transform, (Vec2){x, y});
}

static inline Transform resized(Transform transform, float scale) {
    return transform_scale(transform, scale, scale);
}

static inline void mark_cell_draw(const MarkCell *cell, MarkSprite sprite, Transform transform,
                                  Colour tint) {
    sprite_draw(cell->art->sprites, cell->art->parts[sprite], transform, tint);
}

static inline void mark_cell_draw_picture(const MarkCell *cell, TilePicture picture,
                                          Transform transform) {
    tile_icon_sprites_draw(&cell->art->icons, &picture, transform, COLOUR_WHITE);
}

static inline bool mark_cell_has_wall(const MarkCell *cell, int32_t across, int32_t down) {
    return tile_is_wall(map_tile(cell->map, cell->column + across, cell->row + down));
}

static inline bool mark_cell_is_on_floor(const MarkCell *cell) {
    return mark_cell_has_wall(cell, 0, 1);
}

// Swings from -1 to 1, `rate` times a second.
static inline float mark_cell_wave(const MarkCell *cell, float rate) {
    return sinf(cell->time * rate * FULL_TURN);
}

// For an anchor: the middle of its part of the region, along each axis on which the cell touches
// it.
static inline Transform mark_cell_middle(const MarkCell *cell) {
    const Vec2 off = vec2_sub(rect_centre(mark_region_part(cell->region, cell->column, cell->row)),
                              cell_centre(cell->column, cell->row));
    return shifted(cell->transform, fabsf(off.x) <= HALF_TILE ? off.x : 0,
                   fabsf(off.y) <= HALF_TILE ? off.y : 0);
}

// Likewise, but at the bottom edge of the cell.
static inline Transform mark_cell_foot(const MarkCell *cell) {
    Transform foot = shifted(cell->transform, 0, HALF_TILE);
    foot.origin.x = mark_cell_middle(cell).origin.x;
    return foot;
}

// The mark's picture on a round plate.
static inline void mark_cell_draw_badge(const MarkCell *cell, Transform transform) {
    mark_cell_draw(cell, MARK_SPRITE_BADGE, transform,
                   colour_mix(cell->colour, COLOUR_WHITE, 0.2F));
    mark_cell_draw_picture(cell, race_tile_picture(cell->mark), resized(transform, 0.92F));
}
