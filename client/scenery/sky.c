#include "scenery/sky.h"

#include "scenery/polygon.h"

enum {
    COLUMNS = 16,
    ROWS = 9,
    MAX_STEP = 2, // of a channel, from one column to the next
};

// The colours where the pieces of the mosaic meet.
typedef struct {
    Colour at[ROWS + 1][COLUMNS + 1];
} Lattice;

bool sky_is_plain(const DesignLayer *layer) {
    return layer->kind == LAYER_QUADS && layer->quads.count == 1 &&
           layer->quads.items[0].image == DESIGN_NONE && layer->parallax.x == 0 &&
           layer->parallax.y == 0;
}

// Twice the signed area that the point makes with an edge.
static float leverage(const Corner *from, const Corner *to, Vec2 point) {
    return (from->at[AT_X] - point.x) * (to->at[AT_Y] - point.y) -
           (from->at[AT_Y] - point.y) * (to->at[AT_X] - point.x);
}

// Transparent outside the triangle.
static Colour colour_in(const Polygon *triangle, Vec2 point) {
    const Corner *corners = triangle->corners;
    const float whole =
        leverage(&corners[0], &corners[1], (Vec2){corners[2].at[AT_X], corners[2].at[AT_Y]});
    Corner mixed = {0};
    for (int32_t i = 0; i < 3; i++) {
        const float share =
            whole != 0 ? leverage(&corners[(i + 1) % 3], &corners[(i + 2) % 3], point) / whole : -1;
        if (!(share > -0.0001F)) {
            return (Colour){0};
        }
        for (Attribute channel = AT_RED; channel <= AT_ALPHA; channel++) {
            mixed.at[channel] += share * corners[i].at[channel];
        }
    }
    return corner_colour(&mixed);
}

static Vec2 lattice_point(Rect area, int32_t column, int32_t row) {
    return (Vec2){area.x + roundf(area.width * (float)column / COLUMNS),
                  area.y + roundf(area.height * (float)row / ROWS)};
}

static bool are_close(Colour a, Colour b) {
    return abs(a.red - b.red) <= MAX_STEP && abs(a.green - b.green) <= MAX_STEP &&
           abs(a.blue - b.blue) <= MAX_STEP;
}

static bool sample(const Polygon halves[2], Rect area, Lattice *lattice) {
    for (int32_t row = 0; row <= ROWS; row++) {
        Colour *colours = lattice->at[row];
        for (int32_t column = 0; column <= COLUMNS; column++) {
            const Vec2 point = lattice_point(area, column, row);
            colours[column] =
                colour_over(colour_in(&halves[1], point), colour_in(&halves[0], point));
            if (colours[column].alpha != 255 ||
                (column > 0 && !are_close(colours[column - 1], colours[column]))) {
                return false;
            }
        }
    }
    return true;
}

static Fill probe_area(const void *area, Rect cell) {
    const Rect shown = rect_overlap(cell, *(const Rect *)area);
    return shown.width < cell.width || shown.height < cell.height ? FILL_PARTIAL : FILL_OPAQUE;
}

bool sky_lay_out(const Design *design, const DesignLayer *layer, const Camera *camera,
                 Finish finish, Cover *cover, Patches *patches) {
    const Colour tint = {layer->tint.red, layer->tint.green, layer->tint.blue, layer->tint.alpha};
    Polygon halves[2];
    polygon_split_quad(design, &layer->quads.items[0],
                       camera_transform(camera, (Vec2){layer->offset.x, layer->offset.y}),
                       colour_tint(tint, finish.tint), 0, halves);
    Lattice lattice;
    if (!sample(halves, finish.clip, &lattice)) {
        return false;
    }
    for (int32_t i = 0; i < ROWS * COLUMNS; i++) {
        const int32_t column = i % COLUMNS;
        const int32_t row = i / COLUMNS;
        const Vec2 low = lattice_point(finish.clip, column, row);
        const Vec2 size = vec2_sub(lattice_point(finish.clip, column + 1, row + 1), low);
        const Colour *top = &lattice.at[row][column];
        const Colour *bottom = &lattice.at[row + 1][column];
        patches_add_gradient(patches, cover, (Rect){low.x, low.y, size.x, size.y},
                             colour_mix(top[0], top[1], 0.5F),
                             colour_mix(bottom[0], bottom[1], 0.5F));
    }
    cover_hide(cover, finish.clip, probe_area, &finish.clip);
    return true;
}
