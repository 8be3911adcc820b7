#include "client/view/map/layer_baker.h"

#include "client/view/map/raster.h"

enum {
    MAX_OVERDRAW = 128,       // so that no map can make a frame take minutes
    MAX_COORDINATE = 1 << 29, // pixels or cells: two of them still fit in an integer
};

// One layer being painted. Units are the layer's own.
typedef struct {
    const LayerBaker *baker;
    Raster *raster; // NULL when only visiting tiles
    PixelRect area;
    int64_t *budget;
    double scale, offset_x, offset_y;
    Colour tint;
    int64_t time_ms;
    bool wants_still, wants_animated; // of the tiles
} LayerContext;

static int32_t floor_clamped(double value) {
    return (int32_t)floor(CLAMP(value, -MAX_COORDINATE, MAX_COORDINATE));
}

// Each edge is rounded by itself, so that neighbours share it.
static PixelRect to_pixels(const LayerContext *context, double left, double top, double right,
                           double bottom) {
    const int32_t x = floor_clamped((left + context->offset_x) * context->scale + 0.5);
    const int32_t y = floor_clamped((top + context->offset_y) * context->scale + 0.5);
    return (PixelRect){x, y, floor_clamped((right + context->offset_x) * context->scale + 0.5) - x,
                       floor_clamped((bottom + context->offset_y) * context->scale + 0.5) - y};
}

// The cells of a grid that lie within `margin` units of the area.
static PixelRect cells_near(const LayerContext *context, DesignPoint size, double margin) {
    const PixelRect area = context->area;
    const double left = area.x / context->scale - context->offset_x - margin;
    const double top = area.y / context->scale - context->offset_y - margin;
    const double right = left + area.width / context->scale + 2 * margin;
    const double bottom = top + area.height / context->scale + 2 * margin;
    const int32_t column = floor_clamped(left / (double)size.x);
    const int32_t row = floor_clamped(top / (double)size.y);
    return (PixelRect){column, row, floor_clamped(right / (double)size.x) + 1 - column,
                       floor_clamped(bottom / (double)size.y) + 1 - row};
}

// Keeps a range of cells within the first `limit`.
static void clamp_range(int32_t *first, int32_t *count, int32_t limit) {
    const int32_t end = MIN(*first + *count, limit);
    *first = MAX(*first, 0);
    *count = end - *first;
}

static PixelRect cell_pixels(const LayerContext *context, DesignPoint size, int32_t column,
                             int32_t row) {
    return to_pixels(context, column * (double)size.x, row * (double)size.y,
                     (column + 1) * (double)size.x, (row + 1) * (double)size.y);
}

// How far a tile sticks out of its cell. A rounding error must not count, or it would open a seam.
static double overhang(int32_t pixels, float pixel_size, float cell_size) {
    const float excess = (float)pixels * pixel_size - cell_size;
    return pixel_size == 0 || fabsf(excess) < 0.01F ? 0 : (double)excess;
}

static PixelRect tile_pixels(const LayerContext *context, const DesignTiles *tiles, DesignCell cell,
                             int32_t column, int32_t row) {
    const DesignImage *image = &context->baker->design->images.items[cell.image];
    const DesignPoint size = tiles->cell_size;
    const DesignPoint pixel = tiles->pixel_size;
    const bool swaps = (cell.flags & CELL_SWAP_XY) != 0;
    const double x = image->tile_offset_x * (double)pixel.x;
    const double y = image->tile_offset_y * (double)pixel.y;
    const double wider = overhang(swaps ? image->tile_height : image->tile_width, pixel.x, size.x);
    const double taller = overhang(swaps ? image->tile_width : image->tile_height, pixel.y, size.y);
    return to_pixels(context, column * (double)size.x + x, row * (double)size.y + y - taller,
                     (column + 1) * (double)size.x + x + wider, (row + 1) * (double)size.y + y);
}

static void visit_tiles(const LayerContext *context, const DesignTiles *tiles, TileVisitor *visit,
                        void *data) {
    const MapTextures *textures = context->baker->textures;
    const double pixel = (double)MAX(tiles->pixel_size.x, tiles->pixel_size.y);
    PixelRect cells =
        cells_near(context, tiles->cell_size, pixel * map_textures_tile_extent(textures));
    if (!tiles->repeats_edges) {
        clamp_range(&cells.x, &cells.width, tiles->width);
        clamp_range(&cells.y, &cells.height, tiles->height);
    }
    for (int32_t row = cells.y; row<cells.y + cells.height && * context->budget> 0; row++) {
        const int32_t start = CLAMP(row, 0, tiles->height - 1) * tiles->width;
        int32_t run = cell_runs_find(&tiles->cells, start + CLAMP(cells.x, 0, tiles->width - 1));
        for (int32_t column = cells.x; column < cells.x + cells.width && (*context->budget)-- > 0;
             column++) {
            const DesignCell cell =
                cell_runs_next(&tiles->cells, &run, start + CLAMP(column, 0, tiles->width - 1));
            if (!cell_is_filled(cell)) {
                continue;
            }
            const Design *design = context->baker->design;
            const bool is_animated = design_find_animation(design, cell) != NULL;
            if (is_animated ? context->wants_animated : context->wants_still) {
                const DesignCell shown =
                    is_animated ? design_cell_at_time(design, cell, context->time_ms) : cell;
                visit(shown, tile_pixels(context, tiles, shown, column, row), data);
            }
        }
    }
}

static void paint_tile(DesignCell cell, PixelRect target, void *data) {
    const LayerContext *context = data;
    raster_blit(context->raster,
                map_textures_mipmap(map_textures_of_tile(context->baker->textures, cell)), target,
                cell.flags, texel_of(context->tint));
}

void layer_baker_visit_tiles(const LayerBaker *baker, const TileSearch *search, TileVisitor *visit,
                             void *data) {
    const DesignLayer *layer = &baker->layers[baker->count - 1];
    const LayerContext context = {.baker = baker,
                                  .area = search->area,
                                  .budget = search->budget,
                                  .scale = (double)search->scale,
                                  .offset_x = (double)layer->offset.x,
                                  .offset_y = (double)layer->offset.y,
                                  .time_ms = search->time_ms,
                                  .wants_still = search->includes_still,
                                  .wants_animated = true};
    visit_tiles(&context, &layer->tiles, visit, data);
}

static void paint_image_layer(const LayerContext *context, const DesignPicture *picture) {
    PixelRect copies = cells_near(context, picture->size, 0);
    if (!picture->repeats_x) {
        clamp_range(&copies.x, &copies.width, 1);
    }
    if (!picture->repeats_y) {
        clamp_range(&copies.y, &copies.height, 1);
    }
    for (int32_t row = copies.y; row < copies.y + copies.height; row++) {
        for (int32_t column = copies.x;
             column < copies.x + copies.width && context->raster->budget-- > 0; column++) {
            raster_blit(context->raster,
                        map_textures_mipmap(
                            map_textures_of_image(context->baker->textures, picture->image)),
                        cell_pixels(context, picture->size, column, row), 0,
                        texel_of(context->tint));
        }
    }
}

static bool quad_touches(const DesignQuad *quad, PixelRect units) {
    const DesignPoint *at = quad->corners;
    return MAX(MAX(at[0].x, at[1].x), MAX(at[2].x, at[3].x)) >= (float)units.x &&
           MAX(MAX(at[0].y, at[1].y), MAX(at[2].y, at[3].y)) >= (float)units.y &&
           MIN(MIN(at[0].x, at[1].x), MIN(at[2].x, at[3].x)) <= (float)(units.x + units.width) &&
           MIN(MIN(at[0].y, at[1].y), MIN(at[2].y, at[3].y)) <= (float)(units.y + units.height);
}

static void paint_quads(const LayerContext *context, const DesignQuads *quads) {
    const LayerBaker *baker = context->baker;
    const PixelRect units = cells_near(context, (DesignPoint){1, 1}, 1);
    const Transform transform =
        transform_translate(transform_at((Vec2){0}, (float)context->scale),
                            (Vec2){(float)context->offset_x, (float)context->offset_y});
    for (int32_t i = 0; i < quads->count && context->raster->budget > 0; i++) {
        const DesignQuad *quad = &quads->items[i];
        if (quad_touches(quad, units)) {
            const Mipmap *mipmap =
                map_textures_mipmap(map_textures_of_quad(baker->textures, quad, 0));
            Polygon halves[2];
            polygon_split_quad(baker->design, quad, transform, context->tint, 0, halves);
            raster_polygon(context->raster, &halves[0], mipmap);
            raster_polygon(context->raster, &halves[1], mipmap);
        }
    }
}

Image layer_baker_paint(const LayerBaker *baker, float scale, PixelRect area) {
    Raster raster = {mip_level_create(area.width, area.height), area,
                     (int64_t)MAX_OVERDRAW * area.width * area.height};
    for (int32_t i = 0; i < baker->count && raster.budget > 0; i++) {
        const DesignLayer *layer = &baker->layers[i];
        const DesignColour tint = layer->tint;
        LayerContext context = {baker,
                                &raster,
                                area,
                                &raster.budget,
                                (double)scale,
                                (double)layer->offset.x,
                                (double)layer->offset.y,
                                .tint = {tint.red, tint.green, tint.blue, tint.alpha},
                                .wants_still = true};
        if (layer->kind == LAYER_TILES) {
            visit_tiles(&context, &layer->tiles, paint_tile, &context);
        } else if (layer->kind == LAYER_PICTURE) {
            paint_image_layer(&context, &layer->picture);
        } else {
            paint_quads(&context, &layer->quads);
        }
    }
    const Image image = mip_level_to_image(&raster.level);
    free(raster.level.texels);
    return image;
}
