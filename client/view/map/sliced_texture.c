#include "client/view/map/sliced_texture.h"

#include "client/view/map/occlusion_grid.h"

static void slice_image(SlicedTexture *sliced, const Image *image) {
    sliced->coverages = NEW_ARRAY(uint8_t, sliced->columns * sliced->rows);
    BlockSummary *blocks = NEW_ARRAY(BlockSummary, sliced->columns);
    for (int32_t row = 0; row < sliced->rows; row++) {
        for (int32_t column = 0; column < sliced->columns; column++) {
            blocks[column] = block_summary(image, column, row);
            sliced->coverages[row * sliced->columns + column] = (uint8_t)blocks[column].coverage;
        }
        image_slices_add_row(&sliced->slices, blocks, sliced->columns, row);
    }
    free(blocks);
}

SlicedTexture sliced_texture_create(const Image *image, SDL_Texture *texture, int32_t x,
                                    int32_t y) {
    SlicedTexture sliced = {.width = image->width,
                            .height = image->height,
                            .columns = (image->width + BLOCK_SIDE - 1) / BLOCK_SIDE,
                            .rows = (image->height + BLOCK_SIDE - 1) / BLOCK_SIDE};
    slice_image(&sliced, image);
    int width = 0;
    int height = 0;
    if (sliced.slices.count > 0 && SDL_QueryTexture(texture, NULL, NULL, &width, &height) == 0) {
        texture_update(texture, image, x, y);
        sliced.texture = texture;
        sliced.uv = (Rect){
            ((float)x + TEXEL_EPSILON) / (float)width, ((float)y + TEXEL_EPSILON) / (float)height,
            (float)image->width / (float)width, (float)image->height / (float)height};
    }
    return sliced;
}

void sliced_texture_release(SlicedTexture *sliced) {
    free(sliced->coverages);
    free(sliced->slices.items);
    *sliced = (SlicedTexture){0};
}

Coverage sliced_texture_coverage(const SlicedTexture *sliced, Rect area, Rect cell) {
    if (sliced->texture == NULL) {
        return COVERAGE_EMPTY;
    }
    const Vec2 side = {BLOCK_SIDE * area.width / (float)sliced->width,
                       BLOCK_SIDE * area.height / (float)sliced->height};
    const PixelRect blocks =
        grid_cells_under(cell, (Vec2){area.x, area.y}, side, sliced->columns, sliced->rows);
    if (blocks.width <= 0 || blocks.height <= 0) {
        return COVERAGE_EMPTY;
    }
    const Coverage first = sliced->coverages[blocks.y * sliced->columns + blocks.x];
    for (int32_t row = blocks.y; row < blocks.y + blocks.height; row++) {
        for (int32_t column = blocks.x; column < blocks.x + blocks.width; column++) {
            if (sliced->coverages[row * sliced->columns + column] != first) {
                return COVERAGE_PARTIAL;
            }
        }
    }
    return first;
}
