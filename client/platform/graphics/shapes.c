#include "client/platform/graphics/shapes.h"

enum { MAX_CORNER_STEPS = 16 };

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

// Enough steps to a quarter turn for the chords to stay within a fifth of a pixel.
static int32_t corner_steps(float radius) {
    const int32_t steps = ceil_to_int(sqrtf(fmaxf(radius, 0)) * 1.3F);
    return CLAMP(steps, 1, MAX_CORNER_STEPS);
}

static Vertex vertex_at(Vec2 centre, float angle, float radius, Colour colour) {
    return (Vertex){.position = vec2_add_scaled(centre, vec2_from_angle(angle), radius),
                    .colour = colour};
}

// The shape within `radius` of a box rotated by `angle`, whose corners are given clockwise from the
// top left. Its last pixel fades out, for anti-aliasing.
static void fill_rounded(Canvas *canvas, const Vec2 corners[4], float angle, float radius,
                         Colour colour) {
    const Colour clear = colour_fade(colour, 0);
    const Vertex middle = {.position = vec2_lerp(corners[0], corners[2], 0.5F), .colour = colour};
    const int32_t steps = corner_steps(radius);
    Vertex last_solid = middle;
    Vertex last_faded = middle;
    for (int32_t i = 0; i <= 4 * (steps + 1); i++) {
        const int32_t corner = i / (steps + 1) % 4;
        const float quarters = 2 + (float)corner + (float)(i % (steps + 1)) / (float)steps;
        const float toward = angle + quarters * HALF_TURN / 2;
        const Vertex solid = vertex_at(corners[corner], toward, fmaxf(radius - 0.5F, 0), colour);
        const Vertex faded = vertex_at(corners[corner], toward, radius + 0.5F, clear);
        if (i > 0) {
            canvas_triangle(canvas, flat, middle, last_solid, solid);
            canvas_quad(canvas, flat, (Vertex[]){last_solid, last_faded, faded, solid});
        }
        last_solid = solid;
        last_faded = faded;
    }
}

static void list_corners(Rect area, Vec2 corners[4]) {
    corners[0] = (Vec2){area.x, area.y};
    corners[1] = (Vec2){area.x + area.width, area.y};
    corners[2] = (Vec2){area.x + area.width, area.y + area.height};
    corners[3] = (Vec2){area.x, area.y + area.height};
}

void shape_rounded_rect(Canvas *canvas, Rect area, float radius, Colour colour) {
    if (area.width <= 0 || area.height <= 0) {
        return;
    }
    const float fitting = fminf(fmaxf(radius, 0.5F), fminf(area.width, area.height) / 2);
    Vec2 corners[4];
    list_corners(rect_grow(area, -fitting), corners);
    fill_rounded(canvas, corners, 0, fitting, colour);
}

void shape_circle(Canvas *canvas, Vec2 centre, float radius, Colour colour) {
    shape_line(canvas, centre, centre, 2 * radius, colour);
}

void shape_line(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour) {
    if (width > 0) {
        fill_rounded(canvas, (Vec2[]){from, to, to, from}, vec2_angle(vec2_sub(to, from)),
                     width / 2, colour);
    }
}

void shape_arc(Canvas *canvas, Vec2 centre, float radius, float width, float from_angle,
               float to_angle, Colour colour) {
    const float sweep = fminf(to_angle - from_angle, FULL_TURN);
    const int32_t steps = ceil_to_int((float)corner_steps(radius) * sweep / (HALF_TURN / 2));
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
