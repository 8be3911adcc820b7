#include "client/platform/graphics/atlas.h"

// Each image has two pixels of transparent padding. The inner one is drawn, which smooths the edges
// of a rotated sprite, and the outer one keeps filtering from sampling a neighbour.
enum { DRAWN_MARGIN = 1, MARGIN = 2 };

static bool add_page(Atlas *atlas, Canvas *canvas) {
    if (atlas->page_count == ATLAS_MAX_PAGES) {
        return false;
    }
    SDL_Texture *page = canvas_create_blank_texture(canvas, atlas->side, atlas->side, true);
    if (page == NULL) {
        return false;
    }
    atlas->pages[atlas->page_count++] = page;
    atlas->shelf_x = atlas->shelf_y = atlas->shelf_height = 0;
    return true;
}

static bool allocate_rect(Atlas *atlas, Canvas *canvas, SDL_Rect *slot) {
    if (atlas->shelf_x + slot->w > atlas->side) {
        atlas->shelf_y += atlas->shelf_height;
        atlas->shelf_x = atlas->shelf_height = 0;
    }
    if ((atlas->page_count == 0 || atlas->shelf_y + slot->h > atlas->side) &&
        !add_page(atlas, canvas)) {
        return false;
    }
    slot->x = atlas->shelf_x;
    slot->y = atlas->shelf_y;
    atlas->shelf_x += slot->w;
    atlas->shelf_height = MAX(atlas->shelf_height, slot->h);
    return true;
}

static Rect to_rect(int32_t x, int32_t y, int32_t width, int32_t height) {
    return (Rect){(float)x, (float)y, (float)width, (float)height};
}

bool atlas_add(Atlas *atlas, Canvas *canvas, const Image *image, AtlasEntry *entry) {
    *entry = (AtlasEntry){0};
    const PixelRect bounds = image_bounds(image);
    SDL_Rect slot = {0, 0, bounds.width + 2 * MARGIN, bounds.height + 2 * MARGIN};
    if (bounds.width == 0 || slot.w > atlas->side || slot.h > atlas->side) {
        return true;
    }
    if (!allocate_rect(atlas, canvas, &slot)) {
        return false;
    }
    Image padded =
        image_crop(image, (PixelRect){bounds.x - MARGIN, bounds.y - MARGIN, slot.w, slot.h});
    image_bleed(&padded);
    entry->texture = atlas->pages[atlas->page_count - 1];
    texture_update(entry->texture, &padded, slot.x, slot.y);
    image_release(&padded);

    const Rect drawn = rect_grow(to_rect(slot.x, slot.y, slot.w, slot.h), DRAWN_MARGIN - MARGIN);
    const float texel = 1 / (float)atlas->side;
    entry->uv = (Rect){drawn.x * texel, drawn.y * texel, drawn.width * texel, drawn.height * texel};
    entry->area = rect_grow(to_rect(bounds.x, bounds.y, bounds.width, bounds.height), DRAWN_MARGIN);
    return true;
}

void atlas_clear(Atlas *atlas, Canvas *canvas) {
    for (int32_t i = 0; i < atlas->page_count; i++) {
        canvas_destroy_texture(canvas, atlas->pages[i]);
    }
    *atlas = (Atlas){.side = atlas->side};
}

void atlas_draw(Canvas *canvas, const AtlasEntry *entry, Transform transform, Colour colour) {
    if (entry->texture != NULL && colour.alpha != 0) {
        const Transform corner =
            transform_translate(transform, (Vec2){entry->area.x, entry->area.y});
        canvas_sprite(canvas, entry->texture, entry->uv,
                      transform_scale(corner, entry->area.width, entry->area.height), colour);
    }
}
