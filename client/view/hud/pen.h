// Drawing in HUD units from the viewport's top left. A unit is a pixel at 1280 x 720, and every
// viewport is at least PEN_LEAST_WIDTH by PEN_LEAST_HEIGHT of them.
#pragma once

#include "figures/icons.h"
#include "figures/tee.h"
#include "session/bus.h"
#include "view/art.h"

enum { PEN_LEAST_WIDTH = 800, PEN_LEAST_HEIGHT = 480 };

#define COLOUR_PANEL ((Colour){27, 22, 38, 178})
#define COLOUR_SHEET ((Colour){27, 22, 38, 240}) // behind much text
#define COLOUR_MUTED ((Colour){186, 184, 204, 255})
#define COLOUR_GOLD ((Colour){255, 210, 63, 255})
#define COLOUR_ALARM ((Colour){255, 92, 92, 255})
#define COLOUR_AHEAD ((Colour){96, 226, 138, 255})

Colour pace_colour(Pace pace);

typedef struct {
    const Art *art;
    Transform to_pixels;
    float unit; // in pixels
    Rect area;  // the whole viewport
} Pen;

// `scale` is in percent, and is followed as far as the least size allows.
Pen pen_for(const Art *art, Rect viewport, int32_t scale);

Vec2 pen_to_pixel(const Pen *pen, Vec2 point);
Vec2 pen_from_pixel(const Pen *pen, Vec2 pixel);
Rect pen_to_pixels(const Pen *pen, Rect area);

void pen_panel(const Pen *pen, Rect area, float radius, Colour colour);
void pen_icon(const Pen *pen, Icon icon, Vec2 centre, float size, Colour tint);
void pen_weapon(const Pen *pen, Weapon weapon, Vec2 centre, float size, Colour tint);
void pen_portrait(const Pen *pen, const TeeSkin *skin, Face face, Vec2 centre, float size);

// As font_draw and font_measure.
float pen_text(const Pen *pen, const char *text, Vec2 at, TextStyle style);
float pen_measure(const Pen *pen, const char *text, TextStyle style);
float pen_number(const Pen *pen, int32_t number, Vec2 at, TextStyle style);

// Every digit takes the same room, so that a running clock stands still.
void pen_digits(const Pen *pen, const char *text, Vec2 at, TextStyle style);

// Copies to `line` what fits into the style's max_width, breaking between words where it can, and
// returns the rest of `text`. It always makes progress.
const char *pen_wrap(const Pen *pen, const char *text, TextStyle style, char *line, size_t size);

// A key's label on a key cap, whose left edge or right edge is at `at`. Returns the width.
float pen_key(const Pen *pen, const char *label, Vec2 at, Align align, float opacity);

// A key cap, unless the label is empty, and then what it does. Returns how far on the next goes.
float pen_tip(const Pen *pen, const char *label, const char *meaning, Vec2 at);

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
