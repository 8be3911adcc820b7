#include "client/view/map/mark_objects.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/map/doors.h"

// Heights, in units.
#define ARCH_HEIGHT 160.0F
#define POLE_HEIGHT 112.0F
#define JET_HEIGHT 112.0F
#define RING_SIZE 62.0F

#define UP_TO_RIGHT (HALF_TURN / 2) // turns a sprite that points up

// How much something that stands in the cell must shrink to fit under the ceiling.
static float scale_to_fit(const MarkCell *cell, float height) {
    int32_t tiles = 1;
    while ((float)(tiles * TILE_SIZE) < height && !mark_cell_has_wall(cell, 0, -tiles)) {
        tiles++;
    }
    return CLAMP((float)(tiles * TILE_SIZE) / height, 0.4F, 1.0F);
}

static void draw_emblem(const MarkCell *cell) {
    const bool is_small = cell->region->cell_count == 1;
    if (race_tile_picture(cell->mark).count > 0) {
        mark_cell_draw_badge(cell, resized(mark_cell_middle(cell), is_small ? 0.85F : 1));
    }
}

// --- Gates and banners

// For a cloth of that width, whose left edge is held at `hoist`.
static Transform waving(const MarkCell *cell, Transform hoist, float width) {
    hoist.right =
        vec2_add_scaled(vec2_scale(hoist.right, 0.96F + 0.04F * mark_cell_wave(cell, 1.3F)),
                        hoist.down, 0.07F * mark_cell_wave(cell, 0.65F));
    return shifted(hoist, width / 2 - 1, 0);
}

static void draw_gate(const MarkCell *cell) {
    const bool is_start = cell->mark->kind == MARK_START;
    const Colour flag = is_start ? colour_rgb(0x8CF0A8) : COLOUR_WHITE;
    if (!mark_cell_is_on_floor(cell)) {
        const Transform hoist = shifted(mark_cell_middle(cell), -HALF_TILE, 0);
        mark_cell_draw(cell, MARK_SPRITE_CHEQUERED_FLAG, waving(cell, resized(hoist, 1.3F), 44),
                       flag);
        return;
    }
    const Transform foot = resized(mark_cell_foot(cell), scale_to_fit(cell, ARCH_HEIGHT));
    for (int32_t side = -1; side <= 1; side += 2) {
        const Transform hoist = shifted(foot, 65 * (float)side, -128);
        mark_cell_draw(cell, MARK_SPRITE_CHEQUERED_FLAG,
                       waving(cell, transform_scale(hoist, 0.8F * (float)side, 0.8F), 44), flag);
    }
    mark_cell_draw(cell, MARK_SPRITE_ARCH, shifted(foot, 0, 1 - ARCH_HEIGHT / 2), COLOUR_WHITE);
    Transform banner = shifted(foot, 0, -139);
    banner.down = vec2_add_scaled(banner.down, banner.right, 0.04F * mark_cell_wave(cell, 0.5F));
    mark_cell_draw(cell, is_start ? MARK_SPRITE_START_BANNER : MARK_SPRITE_FINISH_BANNER,
                   shifted(banner, 0, 20), COLOUR_WHITE);
}

// On a pole, or else on the rope of the bunting.
static void draw_banner(const MarkCell *cell) {
    Transform hoist = shifted(mark_cell_middle(cell), -HALF_TILE, 0);
    if (mark_cell_is_on_floor(cell)) {
        const Transform foot = resized(shifted(mark_cell_foot(cell), 1 - HALF_TILE, 1),
                                       scale_to_fit(cell, POLE_HEIGHT));
        mark_cell_draw(cell, MARK_SPRITE_POLE, shifted(foot, 0, -POLE_HEIGHT / 2), COLOUR_WHITE);
        hoist = shifted(foot, 2, -82);
    }
    const bool is_timed = cell->mark->kind == MARK_WAYPOINT;
    const Transform cloth = waving(cell, hoist, 60);
    mark_cell_draw(cell, is_timed ? MARK_SPRITE_BANNER : MARK_SPRITE_PENNANT, cloth, cell->colour);
    mark_cell_draw_picture(
        cell, is_timed ? race_tile_picture(cell->mark) : number_picture(cell->mark->number),
        shifted(cloth, is_timed ? -5 : -11, 0));
}

// --- Ice and warmth

static void draw_switched_ice(const MarkCell *cell) {
    if (cell->mark->number != 0 && cell->switch_view.on > 0) {
        mark_cell_draw(cell, MARK_SPRITE_ICE_BLOCK, resized(cell->transform, cell->switch_view.on),
                       colour_mix(cell->colour, COLOUR_WHITE, 0.5F));
    }
}

// A campfire or a brazier. One that thaws only some freeze has an emblem in its flame.
static void draw_fire(const MarkCell *cell) {
    const bool stands = mark_cell_is_on_floor(cell);
    const Transform base =
        stands ? shifted(mark_cell_foot(cell), 0, -6) : shifted(mark_cell_middle(cell), 0, 12);
    Transform flame = resized(base, stands ? 1 : 0.8F);
    flame.down = vec2_add_scaled(vec2_scale(flame.down, 1 + 0.08F * mark_cell_wave(cell, 2.7F)),
                                 flame.right, 0.1F * mark_cell_wave(cell, 1.7F));
    mark_cell_draw(cell, MARK_SPRITE_FLAME, shifted(flame, 0, -19), COLOUR_WHITE);
    mark_cell_draw(cell, stands ? MARK_SPRITE_LOGS : MARK_SPRITE_BRAZIER, base, COLOUR_WHITE);
    if (cell->mark->kind != MARK_UNFREEZE) {
        const bool has_room = (cell->joins & WAY_UP) != 0;
        mark_cell_draw_badge(cell, has_room ? shifted(base, 0, -58)
                                            : resized(shifted(base, 0, -8), 0.7F));
    }
}

// --- Wind and springs

// From the middle of the cell, with x along the mark's direction.
static Transform heading_of(const MarkCell *cell) {
    return transform_rotate(cell->transform, (float)cell->mark->degrees * DEGREE);
}

static void draw_geyser(const MarkCell *cell) {
    const Transform foot = shifted(cell->transform, 0, HALF_TILE);
    const float reach = fminf((float)(cell->region->rows * TILE_SIZE), 1.5F * JET_HEIGHT);
    const float height = reach / JET_HEIGHT * (0.88F + 0.12F * mark_cell_wave(cell, 1.1F));
    const Transform jet = transform_scale(
        transform_rotate(shifted(foot, 0, -6), (float)cell->mark->degrees * DEGREE + UP_TO_RIGHT),
        fminf(0.35F + 0.7F * height, 1.1F), height);
    mark_cell_draw(cell, MARK_SPRITE_JET, shifted(jet, 0, -JET_HEIGHT / 2),
                   colour_fade(COLOUR_WHITE, 0.85F));
    mark_cell_draw(cell, MARK_SPRITE_VENT, shifted(foot, 0, -7), COLOUR_WHITE);
}

// Wind that blows up from a floor comes out of geysers. The larger it is, the fewer cells have a
// gust.
static void draw_wind(const MarkCell *cell) {
    const int32_t across = cell->column - cell->region->left;
    const int32_t down = cell->row - cell->region->top;
    const bool is_rising = abs(cell->mark->degrees - 270) <= 60;
    if (is_rising && mark_cell_is_on_floor(cell) && across % 2 == cell->region->columns / 2 % 2) {
        draw_geyser(cell);
    }
    const bool is_large = cell->region->cell_count > 40;
    if (cell->region->cell_count <= 3) {
        mark_cell_draw(cell, MARK_SPRITE_GUST,
                       resized(shifted(heading_of(cell), 2 * mark_cell_wave(cell, 1.5F), 0), 0.7F),
                       COLOUR_WHITE);
    } else if (is_large ? (across + 3 * down) % 5 == 0 : (across + down) % 2 == 0) {
        const float age = fraction(cell->time * 1.5F);
        mark_cell_draw(cell, MARK_SPRITE_GUST,
                       resized(shifted(heading_of(cell), 30 * (age - 0.6F), 0), 0.85F),
                       colour_fade(COLOUR_WHITE, 2 * sinf(age * HALF_TURN)));
    }
}

// Wind that does more than push says so.
static void draw_wind_emblem(const MarkCell *cell) {
    if (race_tile_picture(cell->mark).layers[0].icon != TILE_ICON_CHEVRONS) {
        draw_emblem(cell);
    }
}

// It stands on the side of the cell that it throws away from, and leans the way that it throws.
static void draw_spring(const MarkCell *cell) {
    if (mark_cell_has_wall(cell, 0, 0)) {
        return;
    }
    const float angle = (float)cell->mark->degrees * DEGREE + UP_TO_RIGHT;
    const bool stands = mark_cell_is_on_floor(cell) && cosf(angle) > 0.1F;
    const float base_angle = stands ? 0 : roundf(angle / UP_TO_RIGHT) * UP_TO_RIGHT;
    const Transform base = shifted(transform_rotate(cell->transform, base_angle), 0, HALF_TILE);
    const float bounce =
        mark_uses_bounce(cell->uses, mark_region_part(cell->region, cell->column, cell->row));
    const float length = 22 * (1 + 1.3F * bounce);
    const Transform coil = transform_rotate(shifted(base, 0, -3), angle - base_angle);
    mark_cell_draw(cell, MARK_SPRITE_COIL,
                   transform_scale(shifted(coil, 0, -length / 2), 0.9F, length / 26), COLOUR_WHITE);
    mark_cell_draw(cell, MARK_SPRITE_EMITTER, transform_scale(shifted(base, 0, -4), 0.95F, 0.7F),
                   COLOUR_WHITE);
    mark_cell_draw(cell, MARK_SPRITE_SPRING_PLATE, shifted(coil, 0, -length - 2), cell->colour);
}

// --- Portals

// A swirl that turns, around a dark middle, in an oval of that size. Without a GPU, only a round
// sprite can turn.
static void draw_swirl(const MarkCell *cell, Transform middle, Vec2 size) {
    const Transform oval = transform_scale(middle, size.x / RING_SIZE, size.y / RING_SIZE);
    const Transform round = resized(middle, fminf(size.x, size.y) / RING_SIZE);
    mark_cell_draw(cell, MARK_SPRITE_OPENING, oval, cell->colour);
    mark_cell_draw(cell, MARK_SPRITE_SWIRL, transform_rotate(round, -cell->time * HALF_TURN),
                   colour_mix(cell->colour, COLOUR_WHITE, 0.5F));
    mark_cell_draw(cell, MARK_SPRITE_OPENING, resized(middle, 0.4F),
                   colour_mix(cell->colour, COLOUR_OUTLINE, 0.3F));
    mark_cell_draw(cell, MARK_SPRITE_RING, oval, colour_mix(cell->colour, COLOUR_WHITE, 0.25F));
}

// One for tees shows the number of its exit. The others show their picture.
static void draw_teleporter(const MarkCell *cell) {
    const int32_t narrowest = MIN(cell->region->columns, cell->region->rows);
    const Transform middle = mark_cell_middle(cell);
    const float size = narrowest > 1 ? 60 : 42;
    draw_swirl(cell, middle, (Vec2){size, size});
    const bool is_for_tees = race_tile_style(cell->mark->kind)->icon == TILE_ICON_SWIRL;
    mark_cell_draw_picture(
        cell, is_for_tees ? number_picture(cell->mark->number) : race_tile_picture(cell->mark),
        resized(middle, 0.85F));
}

// It swells when a tee passes.
static float swell_of(const MarkCell *cell, Rect part) {
    return 1 + 0.3F * mark_uses_bounce(cell->uses, rect_grow(part, TILE_SIZE));
}

// An empty ring, in the colour and with the number of what leads there.
static void draw_exit(const MarkCell *cell) {
    const Rect part = mark_region_part(cell->region, cell->column, cell->row);
    const float lift = mark_cell_is_on_floor(cell) ? -11 : 0;
    const Transform middle =
        resized(shifted(mark_cell_middle(cell), 0, lift), 0.85F * swell_of(cell, part));
    mark_cell_draw(cell, MARK_SPRITE_RING, middle, colour_mix(cell->colour, COLOUR_WHITE, 0.25F));
    const Transform top = shifted(middle, 0, -30);
    mark_cell_draw(cell, MARK_SPRITE_BADGE, resized(top, 0.62F), cell->colour);
    mark_cell_draw_picture(cell, number_picture(cell->mark->number), resized(top, 0.85F));
}

// An oval that fills its region.
static void draw_oval(const MarkCell *cell) {
    const Rect part = mark_region_part(cell->region, cell->column, cell->row);
    const Transform middle = mark_cell_middle(cell);
    draw_swirl(cell, resized(middle, swell_of(cell, part)),
               (Vec2){fmaxf(part.width, 50), fmaxf(part.height, 50)});
    mark_cell_draw_picture(cell, number_picture(cell->mark->number), middle);
}

// --- Switches

// While the switch is as this mark sets it, the box is lit, and the lever thrown or the pad down.
// A timer runs round the dial, and counts down in it.
static void draw_switch(const MarkCell *cell) {
    const SwitchView view = cell->switch_view;
    const float set = cell->mark->kind == MARK_SWITCH_ON ? view.on : 1 - view.on;
    const Transform box = mark_cell_is_on_floor(cell)
                              ? shifted(resized(mark_cell_foot(cell), 1.15F), 0, -19)
                              : mark_cell_middle(cell);
    const Colour lamp = colour_mix(colour_rgb(0xC3C8DB), cell->colour, set);
    if (cell->mark->held && cell->mark->seconds == 0) {
        mark_cell_draw(cell, MARK_SPRITE_PAD, shifted(box, 0, lerp(-27, -18, set)), cell->colour);
    } else {
        const Transform pivot = transform_rotate(shifted(box, 0, -8), lerp(-0.7F, 0.7F, set));
        mark_cell_draw(cell, MARK_SPRITE_LEVER, shifted(pivot, 0, -22), cell->colour);
    }
    mark_cell_draw(cell, MARK_SPRITE_SWITCH_BOX, box, COLOUR_WHITE);
    const float scale = vec2_length(box.right);
    if (set < 0.5F || cell->mark->seconds == 0 || view.seconds_left == 0) {
        TilePicture picture = race_tile_picture(cell->mark);
        picture.layers[0].tint = lamp;
        mark_cell_draw_picture(cell, picture, box);
        return;
    }
    const float share = saturate(view.seconds_left / (float)cell->mark->seconds);
    shape_arc(cell->art->canvas, box.origin, 13.5F * scale, 5 * scale, -HALF_TURN / 2,
              share * FULL_TURN - HALF_TURN / 2, lamp);
    const int32_t seconds = MIN(ceil_to_int(view.seconds_left), cell->mark->seconds);
    mark_cell_draw_picture(cell, number_picture(seconds), resized(box, 0.85F));
}

// --- Barriers and fields

// A rail on each outer side from which a tee is stopped. One that is no ground has rollers on top.
static void draw_barrier(const MarkCell *cell) {
    static const uint8_t SIDES[] = {WAY_UP, WAY_RIGHT, WAY_DOWN, WAY_LEFT};
    for (int32_t i = 0; i < COUNT_OF(SIDES); i++) {
        const uint8_t way = SIDES[(i + 2) % COUNT_OF(SIDES)];
        if ((cell->mark->ways & way) != 0 && (cell->joins & SIDES[i]) == 0) {
            const bool rolls = cell->mark->not_ground && way == WAY_DOWN;
            mark_cell_draw(
                cell, rolls ? MARK_SPRITE_ROLLER_BARRIER : MARK_SPRITE_BARRIER,
                shifted(transform_rotate(cell->transform, (float)i * UP_TO_RIGHT), 0, -4),
                COLOUR_WHITE);
        }
    }
}

// At both ends of the region's longer side.
static void draw_emitters(const MarkCell *cell) {
    const MarkRegion *region = cell->region;
    const bool is_upright = region->rows >= region->columns;
    const int32_t along = is_upright ? cell->row - region->top : cell->column - region->left;
    const int32_t last = MAX(region->rows, region->columns) - 1;
    if (last > 0 && (along == 0 || along == last)) {
        const float angle = (is_upright ? 0 : -UP_TO_RIGHT) + (along == 0 ? HALF_TURN : 0);
        const Transform end = shifted(transform_rotate(cell->transform, angle), 0, 11);
        mark_cell_draw(cell, MARK_SPRITE_LAMP, shifted(end, 0, -4),
                       colour_mix(cell->colour, COLOUR_WHITE, 0.35F));
        mark_cell_draw(cell, MARK_SPRITE_EMITTER, end, COLOUR_WHITE);
    }
}

MarkDrawers mark_drawers_of(MarkFamily family, bool is_plain) {
    static const MarkDrawers DRAWERS[FAMILY_COUNT] = {
        [FAMILY_GATE] = {NULL, draw_gate},
        [FAMILY_BANNER] = {NULL, draw_banner},
        [FAMILY_ICE] = {draw_switched_ice, draw_emblem},
        [FAMILY_CRYSTAL] = {draw_switched_ice, draw_emblem},
        [FAMILY_SLUSH] = {draw_switched_ice, draw_emblem},
        [FAMILY_WARMTH] = {NULL, draw_fire},
        [FAMILY_WIND] = {draw_wind, draw_wind_emblem},
        [FAMILY_SPRING] = {draw_spring, NULL},
        [FAMILY_PORTAL] = {NULL, draw_teleporter},
        [FAMILY_EXIT] = {NULL, draw_exit},
        [FAMILY_OVAL] = {NULL, draw_oval},
        [FAMILY_SWITCH] = {NULL, draw_switch},
        [FAMILY_DOOR] = {door_draw_bars, door_draw_lock},
        [FAMILY_BARRIER] = {draw_barrier, NULL},
        [FAMILY_FIELD] = {draw_emitters, draw_emblem},
        [FAMILY_ZONE] = {NULL, draw_emblem},
        [FAMILY_PANEL] = {NULL, draw_emblem}};
    if (is_plain) {
        return family == FAMILY_DOOR ? (MarkDrawers){door_draw_beam, door_draw_lock}
                                     : (MarkDrawers){0};
    }
    return DRAWERS[family];
}
