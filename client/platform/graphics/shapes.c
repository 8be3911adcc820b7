#include "client/platform/graphics/shapes.h"

static const FillStyle flat = {0};

void shape_rect(Canvas *canvas, Rect area, Colour colour) {
    const float left = roundf(area.x);
    const float top = roundf(area.y);
    const Rect whole = {left, top, roundf(area.x + area.width) - left,
                        roundf(area.y + area.height) - top};
    if (whole.width > 0 && whole.height > 0) {
        canvas_rect(canvas, (FillStyle){.opaque = colour.alpha == 255}, whole, (Rect){0}, colour);
    }
}

int32_t shape_corner_steps(float radius) {
    const int32_t steps = ceil_to_int(sqrtf(fmaxf(radius, 0)) * 1.3F);
    return CLAMP(steps, 1, MAX_CORNER_STEPS);
}

static Vertex vertex_at(Vec2 centre, float angle, float radius, Colour colour) {
    return (Vertex){.position = vec2_add_scaled(centre, vec2_from_angle(angle), radius),
                    .colour = colour};
}

// The shape within `radius` of a box rotated by `angle`, whose corners are given clockwise from the
// top left.
static void trace_outline(const Vec2 corners[4], float angle, float radius, int32_t steps,
                          RoundedOutline *outline) {
    outline->middle = vec2_lerp(corners[0], corners[2], 0.5F);
    outline->count = 4 * (steps + 1) + 1;
    for (int32_t i = 0; i < outline->count; i++) {
        const int32_t corner = i / (steps + 1) % 4;
        const float quarters = 2 + (float)corner + (float)(i % (steps + 1)) / (float)steps;
        const Vec2 outward = vec2_from_angle(angle + quarters * HALF_TURN / 2);
        outline->solid[i] = vec2_add_scaled(corners[corner], outward, fmaxf(radius - 0.5F, 0));
        outline->faded[i] = vec2_add_scaled(corners[corner], outward, radius + 0.5F);
    }
}

static void fill_outline(Canvas *canvas, const RoundedOutline *outline, Colour colour) {
    const Colour clear = colour_fade(colour, 0);
    const Vertex middle = {outline->middle, .colour = colour};
    for (int32_t i = 1; i < outline->count; i++) {
        const Vertex edge[] = {{outline->solid[i - 1], .colour = colour},
                               {outline->faded[i - 1], .colour = clear},
                               {outline->faded[i], .colour = clear},
                               {outline->solid[i], .colour = colour}};
        canvas_triangle(canvas, flat, middle, edge[0], edge[3]);
        canvas_quad(canvas, flat, edge);
    }
}

static void list_corners(Rect area, Vec2 corners[4]) {
    corners[0] = (Vec2){area.x, area.y};
    corners[1] = (Vec2){area.x + area.width, area.y};
    corners[2] = (Vec2){area.x + area.width, area.y + area.height};
    corners[3] = (Vec2){area.x, area.y + area.height};
}

float shape_fitting_radius(Rect area, float radius) {
    return fminf(fmaxf(radius, 0.5F), fminf(area.width, area.height) / 2);
}

void shape_rounded_outline(Rect area, float radius, int32_t steps, RoundedOutline *outline) {
    Vec2 corners[4];
    list_corners(rect_grow(area, -radius), corners);
    trace_outline(corners, 0, radius, steps, outline);
}

void shape_rounded_rect(Canvas *canvas, Rect area, float radius, Colour colour) {
    if (!rect_is_empty(area)) {
        const float fitting = shape_fitting_radius(area, radius);
        RoundedOutline outline;
        shape_rounded_outline(area, fitting, shape_corner_steps(fitting), &outline);
        fill_outline(canvas, &outline, colour);
    }
}

void shape_circle(Canvas *canvas, Vec2 centre, float radius, Colour colour) {
    shape_line(canvas, centre, centre, 2 * radius, colour);
}

void shape_line(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour) {
    if (width > 0) {
        RoundedOutline outline;
        trace_outline((Vec2[]){from, to, to, from}, vec2_angle(vec2_sub(to, from)), width / 2,
                      shape_corner_steps(width / 2), &outline);
        fill_outline(canvas, &outline, colour);
    }
}

void shape_arc(Canvas *canvas, Vec2 centre, float radius, float width, float from_angle,
               float to_angle, Colour colour) {
    const float sweep = fminf(to_angle - from_angle, FULL_TURN);
    const int32_t steps = ceil_to_int((float)shape_corner_steps(radius) * sweep / (HALF_TURN / 2));
    const float solid = fmaxf(width / 2 - 0.5F, 0);
    const float radii[] = {radius - solid - 1, radius - solid, radius + solid, radius + solid + 1};
    const Colour colours[] = {colour_fade(colour, 0), colour, colour, colour_fade(colour, 0)};
    for (int32_t step = 0; step < steps; step++) {
        const float start = from_angle + sweep * (float)step / (float)steps;
        const float end = from_angle + sweep * (float)(step + 1) / (float)steps;
        for (int32_t band = 0; band < 3; band++) {
            canvas_quad(canvas, flat,
                        (Vertex[]){vertex_at(centre, start, radii[band], colours[band]),
                                   vertex_at(centre, start, radii[band + 1], colours[band + 1]),
                                   vertex_at(centre, end, radii[band + 1], colours[band + 1]),
                                   vertex_at(centre, end, radii[band], colours[band])});
        }
    }
}

void shape_vignette(Canvas *canvas, Rect area, float width, Colour outer, Colour inner) {
    Vec2 outside[4];
    Vec2 inside[4];
    list_corners(area, outside);
    list_corners(rect_grow(area, -fminf(width, fminf(area.width, area.height) / 2)), inside);
    for (int32_t i = 0; i < 4; i++) {
        const int32_t next = (i + 1) % 4;
        canvas_quad(canvas, flat,
                    (Vertex[]){{.position = outside[i], .colour = outer},
                               {.position = outside[next], .colour = outer},
                               {.position = inside[next], .colour = inner},
                               {.position = inside[i], .colour = inner}});
    }
}
