// Appends to a draw list, in UI units from the viewport's top left. A unit is a pixel at 1280 x
// 720, and every viewport is at least UI_LEAST_WIDTH by UI_LEAST_HEIGHT of them.
#pragma once

#include "client/ui/draw_list.h"

enum { UI_LEAST_WIDTH = 800, UI_LEAST_HEIGHT = 480 };

#define COLOUR_PANEL ((Colour){27, 22, 38, 178})
#define COLOUR_SHEET ((Colour){27, 22, 38, 240}) // behind much text
#define COLOUR_MUTED ((Colour){186, 184, 204, 255})
#define COLOUR_GOLD ((Colour){255, 210, 63, 255})
#define COLOUR_ALARM ((Colour){255, 92, 92, 255})
#define COLOUR_DANGER ((Colour){255, 128, 122, 255}) // the same, for words on a dark panel
#define COLOUR_AHEAD ((Colour){96, 226, 138, 255})

typedef struct {
    DrawList *list;
    Font *font;
    Transform to_pixels;
    float unit; // in pixels
    Rect area;  // the whole viewport
} UiPainter;

// `scale` is in percent, and is followed as far as the least size allows.
UiPainter painter_make(DrawList *list, Font *font, Rect viewport, int32_t scale);

// With units of that many pixels, whatever room that leaves.
UiPainter painter_with_unit(DrawList *list, Font *font, Rect viewport, float unit);

// For the same viewport, with units that many times as large.
UiPainter painter_scaled(const UiPainter *painter, float scale);

Vec2 painter_to_pixel(const UiPainter *painter, Vec2 point);
Vec2 painter_from_pixel(const UiPainter *painter, Vec2 pixel);
Rect painter_to_pixels(const UiPainter *painter, Rect area);

void painter_panel(const UiPainter *painter, Rect area, float radius, Colour colour);

// Snapped to whole pixels, so that thin lines stay sharp. painter_panel smooths edges.
void painter_solid_rect(const UiPainter *painter, Rect area, Colour colour);
void painter_line(const UiPainter *painter, Vec2 from, Vec2 to, float width, Colour colour);
void painter_sprite(const UiPainter *painter, SDL_Texture *texture, Rect area, Rect uv);

// Clips nest, and each must be popped.
void painter_push_clip(const UiPainter *painter, Rect area);
void painter_pop_clip(const UiPainter *painter);

// Fades all that is drawn until the matching pop. Opacities nest 3 deep, and multiply.
void painter_push_opacity(const UiPainter *painter, float opacity);
void painter_pop_opacity(const UiPainter *painter);

// The callback draws in pixels, with a copy of the argument.
void painter_callback(const UiPainter *painter, DrawCallback *callback, const void *argument,
                      size_t size);

// Each returns the width.
float painter_text(const UiPainter *painter, const char *text, Vec2 at, TextStyle style);
float painter_measure(const UiPainter *painter, const char *text, TextStyle style);
float painter_number(const UiPainter *painter, int32_t number, Vec2 at, TextStyle style);

// Every digit takes the same room, so that a running clock stands still.
void painter_digits(const UiPainter *painter, const char *text, Vec2 at, TextStyle style);

// Copies to `line` what fits into the style's max_width, breaking between words where it can, and
// returns the rest of `text`. It always makes progress.
const char *painter_wrap(const UiPainter *painter, const char *text, TextStyle style, char *line,
                         size_t size);

// A key's label on a key cap, whose left edge or right edge is at `at`. Returns the width.
float painter_key_cap(const UiPainter *painter, const char *label, Vec2 at, Align align,
                      float opacity);

// A key cap, unless the label is empty, and then what it does. Returns how far on the next goes.
float painter_key_hint(const UiPainter *painter, const char *label, const char *meaning, Vec2 at);

// Solid for most of `life`, and then fading out.
static inline float opacity_at(Seconds age, Seconds life) {
    return saturate((float)(life - age) / 0.4F);
}

static inline float rect_right(Rect rect) {
    return rect.x + rect.width;
}

static inline float rect_bottom(Rect rect) {
    return rect.y + rect.height;
}

static inline Rect rect_around(Vec2 centre, float width, float height) {
    return (Rect){centre.x - width / 2, centre.y - height / 2, width, height};
}
