#include "client/view/hud/minimap.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/icons.h"
#include "client/view/map/race_tile_style.h"

#define MOST_TILES_ACROSS 160.0F
#define OPACITY 0.85F
// As fractions of the minimap's height.
#define ROUNDING 0.1F
#define DOT_RADIUS 0.036F
#define FLAG_SIZE 0.2F
#define MARGIN 0.09F

// The argument of the draw list's callback.
typedef struct {
    const Minimap *minimap;
    const EntityArt *art;
    Vec2 corner; // in pixels
    const SeatContext *seat_context;
    const TeeViews *tee_views;
} MinimapCommand;

static const uint32_t tile_colours[TILE_COUNT] = {[TILE_AIR] = 0x262A44,
                                                  [TILE_SOLID] = 0x8D93B3,
                                                  [TILE_UNHOOKABLE] = 0x5B7CB8,
                                                  [TILE_DEATH] = 0xE0475A,
                                                  [TILE_FREEZE] = 0x3D6C94};

// The scroll offset on one axis, in pixels. A map that fits is centred; any other stops at its
// edges.
static float start_of(float map_length, float length, float focus) {
    return roundf(map_length <= length ? (map_length - length) / 2
                                       : CLAMP(focus - length / 2, 0.0F, map_length - length));
}

// An open tile is tinted by its first shown mark, lightened because the minimap's background is
// dark. Machines may be anywhere, and are left out.
static Colour colour_at(const Map *map, MarkDisplay marks, int32_t column, int32_t row) {
    const Tile tile = map_tile(map, column, row);
    const bool is_hidden = tile == TILE_FREEZE && !mark_is_shown(marks, RACE_TILE_STYLE_FREEZE);
    const Colour plain = colour_rgb(tile_colours[is_hidden ? TILE_AIR : tile]);
    MarkSpan span = map_marks(map, column, row);
    while (span.first != span.end && !mark_is_shown(marks, span.first->kind)) {
        span.first++;
    }
    if (span.first == span.end || !tile_is_open(tile) || mark_is_machine(span.first->kind)) {
        return plain;
    }
    const int32_t kind = span.first->kind;
    const Colour tint =
        colour_mix(mark_colour(span.first), COLOUR_WHITE, kind == MARK_FINISH ? 1 : 0.2F);
    return colour_mix(plain, tint, 0.3F + 0.7F * race_tile_style(kind)->opacity);
}

static bool colours_equal(Colour a, Colour b) {
    return a.red == b.red && a.green == b.green && a.blue == b.blue;
}

static void draw_terrain(const Minimap *minimap, Canvas *canvas, const Map *map) {
    const float side = minimap->scale * TILE_SIZE;
    const Vec2 corner = minimap->corner;
    const int32_t right = ceil_to_int((corner.x + (float)minimap->terrain.width) / side);
    const int32_t bottom = ceil_to_int((corner.y + (float)minimap->terrain.height) / side);
    for (int32_t row = floor_to_int(corner.y / side); row < bottom; row++) {
        const float top = roundf((float)row * side);
        const float height = roundf((float)(row + 1) * side) - top;
        for (int32_t column = floor_to_int(corner.x / side); column < right;) {
            const Colour colour = colour_at(map, minimap->marks, column, row);
            const float left = roundf((float)column * side);
            while (column < right &&
                   colours_equal(colour_at(map, minimap->marks, column, row), colour)) {
                column++;
            }
            const Rect run = {left - corner.x, top - corner.y, roundf((float)column * side) - left,
                              height};
            shape_rect(canvas, run, colour);
        }
    }
}

void minimap_update(Minimap *minimap, Canvas *canvas, const Map *map, MarkDisplay marks, Vec2 size,
                    Vec2 focus) {
    const int32_t width = MAX(round_to_int(size.x), 1);
    const int32_t height = MAX(round_to_int(size.y), 1);
    const Vec2 pixels = {(float)width, (float)height};
    const Vec2 world = {(float)(map->width * TILE_SIZE), (float)(map->height * TILE_SIZE)};
    const float scale = fmaxf(fminf(pixels.x / world.x, pixels.y / world.y),
                              pixels.x / (MOST_TILES_ACROSS * TILE_SIZE));
    const Vec2 corner = {start_of(world.x * scale, pixels.x, focus.x * scale),
                         start_of(world.y * scale, pixels.y, focus.y * scale)};
    if (render_target_is_valid(&minimap->terrain, canvas, width, height) &&
        corner.x == minimap->corner.x && corner.y == minimap->corner.y &&
        marks.hidden == minimap->marks.hidden) {
        return;
    }
    minimap->scale = scale;
    minimap->corner = corner;
    minimap->marks = marks;
    if (render_target_begin(&minimap->terrain, canvas, width, height, COLOUR_OUTLINE)) {
        draw_terrain(minimap, canvas, map);
        render_target_end(canvas);
    }
}

// From the world to pixels. Positions outside the minimap are clamped to its edge.
static Vec2 locate(const Minimap *minimap, Rect area, Vec2d place) {
    const Vec2 point = vec2_sub(vec2_scale(vec2_of(place), minimap->scale), minimap->corner);
    const float margin = MARGIN * area.height;
    return (Vec2){area.x + CLAMP(point.x, margin, area.width - margin),
                  area.y + CLAMP(point.y, margin, area.height - margin)};
}

// The model lists local tees first, and they belong on top.
static void draw_tees(Canvas *canvas, const MinimapCommand *command, Rect area) {
    const SeatContext *seat_context = command->seat_context;
    const float radius = fmaxf(DOT_RADIUS * area.height, 1.5F);
    for (int32_t i = seat_context->model->tees.count - 1; i >= 0; i--) {
        const VisibleTee *tee = &seat_context->model->tees.items[i];
        const TeeView *tee_view = tee_views_find_tee(command->tee_views, tee);
        if (tee_view != NULL && tee_view->alive &&
            tee_visibility(command->art, &tee_view->skin, &tee_view->animator) > 0) {
            const Vec2 at = locate(command->minimap, area, tee->position);
            const bool own = tee->id == seat_context->self;
            shape_circle(canvas, at, radius * (own ? 2.0F : 1.4F), COLOUR_OUTLINE);
            shape_circle(canvas, at, radius * (own ? 1.6F : 0), COLOUR_WHITE);
            shape_circle(canvas, at, radius,
                         skin_main_colour(command->art, &tee_view->skin, PART_BODY));
        }
    }
}

static void draw_minimap(Canvas *canvas, const void *argument) {
    const MinimapCommand *command = argument;
    const Minimap *minimap = command->minimap;
    const SeatContext *seat_context = command->seat_context;
    const RenderTarget *terrain = &minimap->terrain;
    if (terrain->texture == NULL) {
        return;
    }
    const Rect area = {roundf(command->corner.x), roundf(command->corner.y), (float)terrain->width,
                       (float)terrain->height};
    const float rounding = ROUNDING * area.height;
    const float border = ceilf(rounding / 5);
    shape_rounded_rect(canvas, rect_grow(area, border), rounding + border,
                       colour_fade(COLOUR_OUTLINE, OPACITY));
    render_target_draw(terrain, canvas, area, rounding, colour_fade(COLOUR_WHITE, OPACITY));
    for (int32_t i = 0; i < seat_context->model->flags.count; i++) {
        const VisibleFlag *flag = &seat_context->model->flags.items[i];
        const float size = FLAG_SIZE * area.height;
        if (flag->stage == seat_context->stage_id) {
            const Vec2 foot = locate(minimap, area, flag->position);
            icon_draw(command->art, ICON_FLAG, vec2_add(foot, (Vec2){size / 5, -size / 6}), size, 0,
                      seat_context_flag_colour(seat_context, command->art, flag->index));
        }
    }
    draw_tees(canvas, command, area);
}

void minimap_draw(const Minimap *minimap, const UiPainter *painter, const EntityArt *art,
                  Vec2 corner, const SeatContext *seat_context, const TeeViews *tee_views) {
    const MinimapCommand command = {minimap, art, painter_to_pixel(painter, corner), seat_context,
                                    tee_views};
    painter_callback(painter, draw_minimap, &command, sizeof command);
}

void minimap_release(Minimap *minimap, Canvas *canvas) {
    render_target_release(&minimap->terrain, canvas);
}
