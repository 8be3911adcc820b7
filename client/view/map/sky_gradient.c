#include "client/view/map/sky_gradient.h"

#include "client/view/map/polygon.h"

enum {
    COLUMNS = 16,
    ROWS = 9,
    MAX_STEP = 2, // of a channel, from one column to the next
};

// The colours at the corners of the grid's cells.
typedef struct {
    Colour at[ROWS + 1][COLUMNS + 1];
} ColourGrid;

bool sky_gradient_can_draw(const DesignLayer *layer) {
    return layer->kind == LAYER_QUADS && layer->quads.count == 1 &&
           layer->quads.items[0].image == DESIGN_NONE &&
           !cell_is_filled(layer->quads.items[0].tile) && layer->parallax.x == 0 &&
           layer->parallax.y == 0;
}

// Twice the signed area that the point makes with an edge.
static float edge_function(const PolygonVertex *from, const PolygonVertex *to, Vec2 point) {
    return (from->at[ATTR_X] - point.x) * (to->at[ATTR_Y] - point.y) -
           (from->at[ATTR_Y] - point.y) * (to->at[ATTR_X] - point.x);
}

// Transparent outside the triangle.
static Colour colour_in(const Polygon *triangle, Vec2 point) {
    const PolygonVertex *corners = triangle->corners;
    const float whole = edge_function(&corners[0], &corners[1],
                                      (Vec2){corners[2].at[ATTR_X], corners[2].at[ATTR_Y]});
    PolygonVertex mixed = {0};
    for (int32_t i = 0; i < 3; i++) {
        const float weight =
            whole != 0 ? edge_function(&corners[(i + 1) % 3], &corners[(i + 2) % 3], point) / whole
                       : -1;
        if (!(weight > -0.0001F)) {
            return (Colour){0};
        }
        for (VertexAttribute channel = ATTR_RED; channel <= ATTR_ALPHA; channel++) {
            mixed.at[channel] += weight * corners[i].at[channel];
        }
    }
    return polygon_vertex_colour(&mixed);
}

static Vec2 grid_point(Rect area, int32_t column, int32_t row) {
    return (Vec2){area.x + roundf(area.width * (float)column / COLUMNS),
                  area.y + roundf(area.height * (float)row / ROWS)};
}

static bool are_close(Colour a, Colour b) {
    return abs(a.red - b.red) <= MAX_STEP && abs(a.green - b.green) <= MAX_STEP &&
           abs(a.blue - b.blue) <= MAX_STEP;
}

static bool sample(const Polygon halves[2], Rect area, ColourGrid *grid) {
    for (int32_t row = 0; row <= ROWS; row++) {
        Colour *colours = grid->at[row];
        for (int32_t column = 0; column <= COLUMNS; column++) {
            const Vec2 point = grid_point(area, column, row);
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

static Coverage probe_area(const void *area, Rect cell) {
    const Rect shown = rect_overlap(cell, *(const Rect *)area);
    return shown.width < cell.width || shown.height < cell.height ? COVERAGE_PARTIAL
                                                                  : COVERAGE_OPAQUE;
}

bool sky_gradient_lay_out(const Design *design, const DesignLayer *layer, const Camera *camera,
                          LayerStyle style, OcclusionGrid *occlusion, LayerRects *rects) {
    const Colour tint = {layer->tint.red, layer->tint.green, layer->tint.blue, layer->tint.alpha};
    Polygon halves[2];
    polygon_split_quad(design, &layer->quads.items[0],
                       camera_transform(camera, (Vec2){layer->offset.x, layer->offset.y}),
                       colour_tint(tint, style.tint), 0, halves);
    ColourGrid grid;
    if (!sample(halves, style.clip, &grid)) {
        return false;
    }
    for (int32_t i = 0; i < ROWS * COLUMNS; i++) {
        const int32_t column = i % COLUMNS;
        const int32_t row = i / COLUMNS;
        const Vec2 low = grid_point(style.clip, column, row);
        const Vec2 size = vec2_sub(grid_point(style.clip, column + 1, row + 1), low);
        const Colour *top = &grid.at[row][column];
        const Colour *bottom = &grid.at[row + 1][column];
        layer_rects_add_gradient(rects, occlusion, (Rect){low.x, low.y, size.x, size.y},
                                 colour_mix(top[0], top[1], 0.5F),
                                 colour_mix(bottom[0], bottom[1], 0.5F));
    }
    occlusion_grid_hide(occlusion, style.clip, probe_area, &style.clip);
    return true;
}
