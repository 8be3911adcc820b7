#include "client/view/map/layer_baker.h"

#include "client/view/map/raster.h"

enum {
    MAX_OVERDRAW = 128, // so that no map can make a frame take minutes
    FAR_AWAY = 1 << 29, // pixels or cells: two of them still fit in an integer
};

// One layer being painted. Units are the layer's own.
typedef struct {
    const LayerBaker *baker;
    Raster *raster;
    double scale, offset_x, offset_y;
    Colour tint;
} Brush;

static int32_t whole_part(double value) {
    return (int32_t)floor(CLAMP(value, -FAR_AWAY, FAR_AWAY));
}

// Each edge is rounded by itself, so that neighbours share it.
static PixelRect to_pixels(const Brush *brush, double left, double top, double right,
                           double bottom) {
    const int32_t x = whole_part((left + brush->offset_x) * brush->scale + 0.5);
    const int32_t y = whole_part((top + brush->offset_y) * brush->scale + 0.5);
    return (PixelRect){x, y, whole_part((right + brush->offset_x) * brush->scale + 0.5) - x,
                       whole_part((bottom + brush->offset_y) * brush->scale + 0.5) - y};
}

// The cells of a grid that lie within `reach` units of the raster.
static PixelRect cells_near(const Brush *brush, DesignPoint size, double reach) {
    const PixelRect area = brush->raster->area;
    const double left = area.x / brush->scale - brush->offset_x - reach;
    const double top = area.y / brush->scale - brush->offset_y - reach;
    const double right = left + area.width / brush->scale + 2 * reach;
    const double bottom = top + area.height / brush->scale + 2 * reach;
    const int32_t column = whole_part(left / (double)size.x);
    const int32_t row = whole_part(top / (double)size.y);
    return (PixelRect){column, row, whole_part(right / (double)size.x) + 1 - column,
                       whole_part(bottom / (double)size.y) + 1 - row};
}

// Keeps a range of cells within the first `limit`.
static void confine(int32_t *first, int32_t *count, int32_t limit) {
    const int32_t end = MIN(*first + *count, limit);
    *first = MAX(*first, 0);
    *count = end - *first;
}

static PixelRect cell_pixels(const Brush *brush, DesignPoint size, int32_t column, int32_t row) {
    return to_pixels(brush, column * (double)size.x, row * (double)size.y,
                     (column + 1) * (double)size.x, (row + 1) * (double)size.y);
}

// How far a tile sticks out of its cell. A rounding error must not count, or it would open a seam.
static double overhang(int32_t pixels, float pixel_size, float cell_size) {
    const float excess = (float)pixels * pixel_size - cell_size;
    return pixel_size == 0 || fabsf(excess) < 0.01F ? 0 : (double)excess;
}

static PixelRect tile_pixels(const Brush *brush, const DesignTiles *tiles, DesignCell cell,
                             int32_t column, int32_t row) {
    const DesignImage *image = &brush->baker->design->images.items[cell.image];
    const DesignPoint size = tiles->cell_size;
    const DesignPoint pixel = tiles->pixel_size;
    const bool swaps = (cell.flags & CELL_SWAP_XY) != 0;
    const double x = image->tile_offset_x * (double)pixel.x;
    const double y = image->tile_offset_y * (double)pixel.y;
    const double wider = overhang(swaps ? image->tile_height : image->tile_width, pixel.x, size.x);
    const double taller = overhang(swaps ? image->tile_width : image->tile_height, pixel.y, size.y);
    return to_pixels(brush, column * (double)size.x + x, row * (double)size.y + y - taller,
                     (column + 1) * (double)size.x + x + wider, (row + 1) * (double)size.y + y);
}

static void paint_tiles(const Brush *brush, const DesignTiles *tiles) {
    Raster *raster = brush->raster;
    MapTextures *textures = brush->baker->textures;
    const double pixel = (double)MAX(tiles->pixel_size.x, tiles->pixel_size.y);
    PixelRect cells =
        cells_near(brush, tiles->cell_size, pixel * map_textures_tile_extent(textures));
    if (!tiles->repeats_edges) {
        confine(&cells.x, &cells.width, tiles->width);
        confine(&cells.y, &cells.height, tiles->height);
    }
    const Texel tint = texel_of(brush->tint);
    for (int32_t row = cells.y; row < cells.y + cells.height && raster->budget > 0; row++) {
        const int32_t start = CLAMP(row, 0, tiles->height - 1) * tiles->width;
        for (int32_t column = cells.x; column < cells.x + cells.width && raster->budget-- > 0;
             column++) {
            const DesignCell cell = tiles->cells[start + CLAMP(column, 0, tiles->width - 1)];
            if ((cell.flags & CELL_FILLED) != 0) {
                raster_blit(raster, map_textures_tile_mipmap(textures, cell),
                            tile_pixels(brush, tiles, cell, column, row), cell.flags, tint);
            }
        }
    }
}

static void paint_picture(const Brush *brush, const DesignPicture *picture) {
    PixelRect copies = cells_near(brush, picture->size, 0);
    if (!picture->repeats_x) {
        confine(&copies.x, &copies.width, 1);
    }
    if (!picture->repeats_y) {
        confine(&copies.y, &copies.height, 1);
    }
    for (int32_t row = copies.y; row < copies.y + copies.height; row++) {
        for (int32_t column = copies.x;
             column < copies.x + copies.width && brush->raster->budget-- > 0; column++) {
            raster_blit(brush->raster,
                        map_textures_image_mipmap(brush->baker->textures, picture->image),
                        cell_pixels(brush, picture->size, column, row), 0, texel_of(brush->tint));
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

static void paint_quads(const Brush *brush, const DesignQuads *quads) {
    const LayerBaker *baker = brush->baker;
    const PixelRect units = cells_near(brush, (DesignPoint){1, 1}, 1);
    const Transform place =
        transform_translate(transform_at((Vec2){0}, (float)brush->scale),
                            (Vec2){(float)brush->offset_x, (float)brush->offset_y});
    for (int32_t i = 0; i < quads->count && brush->raster->budget > 0; i++) {
        const DesignQuad *quad = &quads->items[i];
        if (quad_touches(quad, units)) {
            const Mipmap *mipmap = quad->image != DESIGN_NONE
                                       ? map_textures_image_mipmap(baker->textures, quad->image)
                                       : NULL;
            Polygon halves[2];
            polygon_split_quad(baker->design, quad, place, brush->tint, 0, halves);
            raster_polygon(brush->raster, &halves[0], mipmap);
            raster_polygon(brush->raster, &halves[1], mipmap);
        }
    }
}

Image layer_baker_paint(const LayerBaker *baker, float scale, PixelRect area) {
    Raster raster = {mip_level_create(area.width, area.height), area,
                     (int64_t)MAX_OVERDRAW * area.width * area.height};
    for (int32_t i = 0; i < baker->count && raster.budget > 0; i++) {
        const DesignLayer *layer = &baker->layers[i];
        const DesignColour tint = layer->tint;
        const Brush brush = {baker,
                             &raster,
                             (double)scale,
                             (double)layer->offset.x,
                             (double)layer->offset.y,
                             {tint.red, tint.green, tint.blue, tint.alpha}};
        if (layer->kind == LAYER_TILES) {
            paint_tiles(&brush, &layer->tiles);
        } else if (layer->kind == LAYER_PICTURE) {
            paint_picture(&brush, &layer->picture);
        } else {
            paint_quads(&brush, &layer->quads);
        }
    }
    const Image image = mip_level_to_image(&raster.level);
    free(raster.level.texels);
    return image;
}
