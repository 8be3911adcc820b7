#include "client/view/map/doors.h"

#include "client/platform/graphics/shapes.h"

#define BEAM_WIDTH 11.0F // in units

// A straight piece of a door, in units from its cell's centre.
typedef struct {
    Vec2 from, to;
    bool starts_door, ends_door;
} Segment;

typedef void SegmentDrawer(const MarkCell *cell, Segment segment);

// Segments meet at the middles of the cells' sides, which makes a staircase of cells a straight
// line.
static void draw_segments(const MarkCell *cell, SegmentDrawer *draw) {
    static const Vec2 SIDES[] = {{-HALF_TILE, 0}, {HALF_TILE, 0}, {0, -HALF_TILE}, {0, HALF_TILE}};
    Vec2 ends[COUNT_OF(SIDES)] = {SIDES[2]};
    int32_t count = 0;
    for (int32_t i = 0; i < COUNT_OF(SIDES); i++) {
        if ((cell->joins >> i & 1) != 0) {
            ends[count++] = SIDES[i];
        }
    }
    if (count <= 2) {
        draw(cell, (Segment){ends[0], count == 2 ? ends[1] : vec2_scale(ends[0], -1), count == 0,
                             count < 2});
    }
    for (int32_t i = 0; count > 2 && i < count; i++) {
        draw(cell, (Segment){.from = ends[i]});
    }
}

static void draw_line(const MarkCell *cell, Segment segment, float share, float width,
                      Colour colour) {
    const Vec2 from = transform_apply(cell->transform, segment.from);
    const Vec2 to = transform_apply(cell->transform, segment.to);
    shape_line(cell->art->canvas, vec2_lerp(to, from, (1 + share) / 2),
               vec2_lerp(from, to, (1 + share) / 2), width * vec2_length(cell->transform.right),
               colour);
}

static void draw_dot(const MarkCell *cell, Segment segment) {
    draw_line(cell, segment, 0.3F, 3, colour_fade(cell->colour, 0.6F));
}

// Its middle, with y along it.
static Transform frame_of(const MarkCell *cell, Segment segment) {
    return transform_rotate(
        transform_translate(cell->transform, vec2_lerp(segment.from, segment.to, 0.5F)),
        vec2_angle(vec2_sub(segment.to, segment.from)) - HALF_TURN / 2);
}

static void draw_posts(const MarkCell *cell, Segment segment) {
    for (int32_t end = 0; end < segment.starts_door + segment.ends_door; end++) {
        const Transform post =
            shifted(transform_rotate(frame_of(cell, segment), (float)end * HALF_TURN), 0, 10);
        mark_cell_draw(cell, MARK_SPRITE_LAMP, shifted(post, 0, -5), cell->colour);
        mark_cell_draw(cell, MARK_SPRITE_EMITTER, resized(post, 1.15F), COLOUR_WHITE);
    }
}

static bool is_shut_here(const MarkCell *cell) {
    const MarkRegion *region = cell->region;
    const float along =
        region->rows >= region->columns
            ? ((float)(cell->row - region->top) + 0.5F) / (float)region->rows
            : ((float)(cell->column - region->left) + 0.5F) / (float)region->columns;
    return 2 * fabsf(along - 0.5F) >= 1 - cell->switch_view.on;
}

static void draw_bars(const MarkCell *cell, Segment segment) {
    if (is_shut_here(cell)) {
        const Transform frame = frame_of(cell, segment);
        const float length = vec2_length(vec2_sub(segment.to, segment.from)) / TILE_SIZE;
        mark_cell_draw(cell, MARK_SPRITE_GATE, transform_scale(frame, 1, length), COLOUR_WHITE);
        mark_cell_draw(cell, MARK_SPRITE_GATE_BAND, frame,
                       colour_mix(cell->colour, colour_rgb(0x8791AD), 0.25F));
    } else {
        draw_dot(cell, segment);
    }
    draw_posts(cell, segment);
}

// Rectangles, so that the cells' beams join.
static void draw_beam(const MarkCell *cell, Segment segment) {
    static const float WIDTHS[] = {1, 0.72F, 0.28F};
    const Colour colours[] = {colour_mix(cell->colour, COLOUR_OUTLINE, 0.65F), cell->colour,
                              COLOUR_WHITE};
    const Transform frame = frame_of(cell, segment);
    const float end = vec2_length(vec2_sub(segment.to, segment.from)) / 2;
    for (int32_t i = 0; is_shut_here(cell) && i < COUNT_OF(WIDTHS); i++) {
        const float side = BEAM_WIDTH * WIDTHS[i] / 2;
        const Vec2 corners[] = {{-side, -end}, {side, -end}, {side, end}, {-side, end}};
        Vertex vertices[COUNT_OF(corners)];
        for (int32_t j = 0; j < COUNT_OF(corners); j++) {
            vertices[j] = (Vertex){transform_apply(frame, corners[j]), .colour = colours[i]};
        }
        canvas_quad(cell->art->canvas, (FillStyle){0}, vertices);
    }
    if (!is_shut_here(cell)) {
        draw_dot(cell, segment);
    }
    draw_posts(cell, segment);
}

void door_draw_bars(const MarkCell *cell) {
    draw_segments(cell, draw_bars);
}

void door_draw_beam(const MarkCell *cell) {
    draw_segments(cell, draw_beam);
}

void door_draw_lock(const MarkCell *cell) {
    if (cell->mark->number != 0) {
        const Transform lock =
            resized(mark_cell_middle(cell), lerp(0.55F, 0.9F, cell->switch_view.on));
        mark_cell_draw(cell, MARK_SPRITE_BADGE, lock, cell->colour);
        mark_cell_draw_picture(cell, number_picture(cell->mark->number), resized(lock, 1.2F));
    }
}
