#include "client/platform/graphics/canvas.h"

#include "shared/base/log.h"
#include "shared/base/memory.h"

// llvmpipe fills an upright quad much faster than two triangles, but notices them only in a short
// batch of nothing but quads.
enum { BATCH_VERTICES = 6 * 256, MAX_CLIPS = 8 };

// The order of a window's own pixels, which the software renderer copies fastest.
#define TEXTURE_FORMAT SDL_PIXELFORMAT_ARGB8888

struct Canvas {
    SDL_Renderer *renderer;
    bool software;
    uint32_t generation;
    FillStyle fill_style;
    Colour tint;
    SDL_Vertex vertices[BATCH_VERTICES];
    int32_t vertex_count;
    SDL_Rect clips[MAX_CLIPS];
    int32_t clip_count;
};

Canvas *canvas_create(SDL_Renderer *renderer) {
    Canvas *canvas = NEW(Canvas);
    canvas->renderer = renderer;
    canvas->tint = COLOUR_WHITE;
    SDL_RendererInfo info;
    canvas->software =
        SDL_GetRendererInfo(renderer, &info) == 0 && (info.flags & SDL_RENDERER_SOFTWARE) != 0;
    return canvas;
}

void canvas_destroy(Canvas *canvas) {
    free(canvas);
}

// SDL takes an empty clip rectangle to mean none at all.
static bool is_clipped_away(const Canvas *canvas) {
    return canvas->clip_count > 0 && SDL_RectEmpty(&canvas->clips[canvas->clip_count - 1]);
}

void canvas_flush(Canvas *canvas) {
    if (canvas->vertex_count > 0 && !is_clipped_away(canvas)) {
        const SDL_BlendMode mode =
            canvas->fill_style.opaque ? SDL_BLENDMODE_NONE : SDL_BLENDMODE_BLEND;
        if (canvas->fill_style.texture != NULL) {
            SDL_SetTextureBlendMode(canvas->fill_style.texture, mode);
        }
        SDL_SetRenderDrawBlendMode(canvas->renderer, mode);
        SDL_RenderGeometry(canvas->renderer, canvas->fill_style.texture, canvas->vertices,
                           canvas->vertex_count, NULL, 0);
    }
    canvas->vertex_count = 0;
}

void canvas_set_tint(Canvas *canvas, Colour tint) {
    canvas->tint = tint;
}

static Colour tinted(const Canvas *canvas, Colour colour) {
    return colour_equal(canvas->tint, COLOUR_WHITE) ? colour : colour_tint(colour, canvas->tint);
}

static void add_vertex(Canvas *canvas, Vertex vertex) {
    const Colour colour = tinted(canvas, vertex.colour);
    // One coordinate a rounding error past the edge would fail the whole batch.
    canvas->vertices[canvas->vertex_count++] =
        (SDL_Vertex){{vertex.position.x, vertex.position.y},
                     {colour.red, colour.green, colour.blue, colour.alpha},
                     {saturate(vertex.uv.x), saturate(vertex.uv.y)}};
}

void canvas_triangle(Canvas *canvas, FillStyle fill_style, Vertex a, Vertex b, Vertex c) {
    fill_style.opaque &= canvas->tint.alpha == 255;
    if (fill_style.texture != canvas->fill_style.texture ||
        fill_style.opaque != canvas->fill_style.opaque) {
        canvas_flush(canvas);
        canvas->fill_style = fill_style;
    } else if (canvas->vertex_count == BATCH_VERTICES) {
        canvas_flush(canvas);
        SDL_RenderFlush(canvas->renderer); // or SDL would join it to the next
    }
    add_vertex(canvas, a);
    add_vertex(canvas, b);
    add_vertex(canvas, c);
}

void canvas_quad(Canvas *canvas, FillStyle fill_style, const Vertex corners[4]) {
    canvas_triangle(canvas, fill_style, corners[0], corners[1], corners[2]);
    canvas_triangle(canvas, fill_style, corners[0], corners[2], corners[3]);
}

void canvas_rect(Canvas *canvas, FillStyle fill_style, Rect area, Rect uv, Colour colour) {
    const Vec2 far = {area.x + area.width, area.y + area.height};
    const Vec2 far_uv = {uv.x + uv.width, uv.y + uv.height};
    canvas_quad(canvas, fill_style,
                (Vertex[]){{{area.x, area.y}, colour, {uv.x, uv.y}},
                           {{far.x, area.y}, colour, {far_uv.x, uv.y}},
                           {far, colour, far_uv},
                           {{area.x, far.y}, colour, {uv.x, far_uv.y}}});
}

// The software renderer filters a rotated copy but not a triangle. A copy cannot shear, which is
// slight in anything drawn here.
static void draw_rotated_copy(Canvas *canvas, SDL_Texture *texture, Rect uv, Transform transform,
                              Colour colour) {
    canvas_flush(canvas);
    int width = 0;
    int height = 0;
    if (is_clipped_away(canvas) || SDL_QueryTexture(texture, NULL, NULL, &width, &height) != 0) {
        return;
    }
    const SDL_Rect source = {round_to_int(uv.x * (float)width), round_to_int(uv.y * (float)height),
                             round_to_int(uv.width * (float)width),
                             round_to_int(uv.height * (float)height)};
    const Vec2 centre = transform_apply(transform, (Vec2){0.5F, 0.5F});
    const Vec2 size = {vec2_length(transform.right), vec2_length(transform.down)};
    const int32_t left = round_to_int(centre.x - size.x / 2);
    const int32_t top = round_to_int(centre.y - size.y / 2);
    const SDL_Rect target = {left, top, round_to_int(centre.x + size.x / 2) - left,
                             round_to_int(centre.y + size.y / 2) - top};
    const bool mirrored =
        transform.right.x * transform.down.y < transform.right.y * transform.down.x;
    SDL_SetTextureBlendMode(texture, SDL_BLENDMODE_BLEND);
    SDL_SetTextureColorMod(texture, colour.red, colour.green, colour.blue);
    SDL_SetTextureAlphaMod(texture, colour.alpha);
    SDL_RenderCopyEx(canvas->renderer, texture, &source, &target,
                     (double)(vec2_angle(transform.right) / DEGREE), NULL,
                     mirrored ? SDL_FLIP_VERTICAL : SDL_FLIP_NONE);
}

void canvas_sprite(Canvas *canvas, SDL_Texture *texture, Rect uv, Transform transform,
                   Colour colour) {
    static const Vec2 square[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    if (canvas->software) {
        draw_rotated_copy(canvas, texture, uv, transform, tinted(canvas, colour));
        return;
    }
    Vertex corners[4];
    for (int32_t i = 0; i < 4; i++) {
        corners[i] = (Vertex){transform_apply(transform, square[i]),
                              colour,
                              {uv.x + square[i].x * uv.width, uv.y + square[i].y * uv.height}};
    }
    canvas_quad(canvas, (FillStyle){.texture = texture}, corners);
}

void canvas_push_clip(Canvas *canvas, Rect area) {
    assert(canvas->clip_count < MAX_CLIPS);
    canvas_flush(canvas);
    const int32_t left = round_to_int(area.x);
    const int32_t top = round_to_int(area.y);
    const SDL_Rect wanted = {left, top, round_to_int(area.x + area.width) - left,
                             round_to_int(area.y + area.height) - top};
    SDL_Rect *clip = &canvas->clips[canvas->clip_count++];
    *clip = wanted;
    if (canvas->clip_count > 1 && !SDL_IntersectRect(&wanted, clip - 1, clip)) {
        *clip = (SDL_Rect){0};
    }
    SDL_RenderSetClipRect(canvas->renderer, clip);
}

void canvas_pop_clip(Canvas *canvas) {
    assert(canvas->clip_count > 0);
    canvas_flush(canvas);
    canvas->clip_count--;
    SDL_RenderSetClipRect(canvas->renderer,
                          canvas->clip_count > 0 ? &canvas->clips[canvas->clip_count - 1] : NULL);
}

void texture_update(SDL_Texture *texture, const Image *image, int32_t x, int32_t y) {
    const int32_t pitch = image->width * (int32_t)sizeof(Colour);
    Image converted = image_create(image->width, image->height);
    SDL_ConvertPixels(image->width, image->height, SDL_PIXELFORMAT_RGBA32, image->pixels, pitch,
                      TEXTURE_FORMAT, converted.pixels, pitch);
    SDL_UpdateTexture(texture, &(SDL_Rect){x, y, image->width, image->height}, converted.pixels,
                      pitch);
    image_release(&converted);
}

bool canvas_read_pixels(Canvas *canvas, Image *image, Error *error) {
    canvas_flush(canvas);
    const SDL_Rect all = {0, 0, image->width, image->height};
    return SDL_RenderReadPixels(canvas->renderer, &all, SDL_PIXELFORMAT_RGBA32, image->pixels,
                                image->width * (int32_t)sizeof(Colour)) == 0 ||
           FAIL(error, "cannot read the screen: %s", SDL_GetError());
}

static SDL_Texture *create_texture(Canvas *canvas, SDL_TextureAccess access, int32_t width,
                                   int32_t height, bool smooth) {
    SDL_Texture *texture =
        SDL_CreateTexture(canvas->renderer, TEXTURE_FORMAT, (int)access, width, height);
    if (texture == NULL) {
        log_alert("cannot make a %d x %d texture: %s", width, height, SDL_GetError());
        return NULL;
    }
    SDL_SetTextureScaleMode(texture, smooth ? SDL_ScaleModeLinear : SDL_ScaleModeNearest);
    return texture;
}

SDL_Texture *canvas_create_blank_texture(Canvas *canvas, int32_t width, int32_t height,
                                         bool smooth) {
    return create_texture(canvas, SDL_TEXTUREACCESS_STATIC, width, height, smooth);
}

SDL_Texture *canvas_create_target(Canvas *canvas, int32_t width, int32_t height) {
    return create_texture(canvas, SDL_TEXTUREACCESS_TARGET, width, height, true);
}

bool canvas_set_target(Canvas *canvas, SDL_Texture *target) {
    assert(canvas->clip_count == 0);
    canvas_flush(canvas);
    return SDL_SetRenderTarget(canvas->renderer, target) == 0;
}

SDL_Texture *canvas_create_texture(Canvas *canvas, const Image *image, bool smooth) {
    SDL_Texture *texture = canvas_create_blank_texture(canvas, image->width, image->height, smooth);
    if (texture != NULL) {
        texture_update(texture, image, 0, 0);
    }
    return texture;
}

void canvas_destroy_texture(Canvas *canvas, SDL_Texture *texture) {
    if (texture == NULL) {
        return;
    }
    if (canvas->fill_style.texture == texture) {
        canvas_flush(canvas);
        canvas->fill_style.texture = NULL;
    }
    SDL_DestroyTexture(texture);
}

uint32_t canvas_generation(const Canvas *canvas) {
    return canvas->generation;
}

void canvas_lose_textures(Canvas *canvas) {
    canvas->generation++;
}
