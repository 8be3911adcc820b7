#include "client/platform/graphics/font.h"

#include "client/platform/graphics/atlas.h"
#include "client/platform/graphics/font_fallback.h"
#include "client/platform/graphics/grapheme.h"
#include "client/platform/graphics/image_source.h"
#include "shared/base/hash.h"
#include "shared/base/memory.h"

#include <string.h>

enum { PAGE_SIDE = 2048, CACHE_SLOTS = 8192, MIN_SIZE = 4, MAX_SIZE = 400 };

// The pixels that a glyph counts as, however small: most of its cost is then FreeType's own.
enum { LEAST_GLYPH_PIXELS = 1024 };

#define ELLIPSIS "\xE2\x80\xA6"
#define CAPITAL_HEIGHT 0.7F // of the em
#define USUAL_ADVANCE 0.6F  // likewise

// Areas are relative to the pen position, on the baseline.
typedef struct {
    uint64_t key; // zero for a free slot
    AtlasEntry fill, outline;
    float advance;
} Glyph;

struct Font {
    Canvas *canvas;
    FontFallback *fallback;
    uint32_t generation;
    Atlas atlas;
    Glyph glyphs[CACHE_SLOTS];
    int32_t glyph_count;
    FontLimits limits;
    bool is_limited;     // and `fallback` is borrowed
    int64_t pixels_left; // for new glyphs
    Glyph blank;         // for one that has to wait
};

Font *font_create(Canvas *canvas, Error *error) {
    FontFallback *fallback = font_fallback_create(error);
    if (fallback == NULL) {
        return NULL;
    }
    Font *font = NEW(Font);
    font->canvas = canvas;
    font->fallback = fallback;
    font->atlas.side = PAGE_SIDE;
    font->limits.max_size = MAX_SIZE;
    return font;
}

Font *font_create_limited(const Font *base, FontLimits limits) {
    Font *font = NEW(Font);
    font->canvas = base->canvas;
    font->fallback = base->fallback;
    font->atlas.side = PAGE_SIDE;
    font->limits = limits;
    font->is_limited = true;
    font->pixels_left = limits.pixels_per_update;
    return font;
}

void font_destroy(Font *font) {
    if (font != NULL) {
        atlas_clear(&font->atlas, font->canvas);
        if (!font->is_limited) {
            font_fallback_destroy(font->fallback);
        }
        free(font);
    }
}

static void clear_cache(Font *font) {
    atlas_clear(&font->atlas, font->canvas);
    memset(font->glyphs, 0, sizeof font->glyphs);
    font->glyph_count = 0;
}

void font_update(Font *font) {
    font->pixels_left = MIN(font->pixels_left, 0) + font->limits.pixels_per_update;
    if (font->generation != canvas_generation(font->canvas)) {
        font->generation = canvas_generation(font->canvas);
        clear_cache(font);
    }
}

static bool add_to_atlas(Font *font, const Image *image, Vec2 pen, AtlasEntry *entry) {
    const bool fits = atlas_add(&font->atlas, font->canvas, image, entry);
    entry->area.x -= pen.x;
    entry->area.y -= pen.y;
    return fits;
}

// Returns false if the atlas is full.
static bool render_glyph(Font *font, const Grapheme *grapheme, int32_t size, Glyph *glyph) {
    TTF_Font *face = font_fallback_find(font->fallback, grapheme->first, size);
#if SDL_TTF_VERSION_ATLEAST(2, 20, 0)
    TTF_SetFontScriptName(face, grapheme->script != NULL ? grapheme->script : "Zyyy");
    TTF_SetFontDirection(face, grapheme->right_to_left ? TTF_DIRECTION_RTL : TTF_DIRECTION_LTR);
#endif
    Image fill = image_from_surface(
        TTF_RenderUTF8_Blended(face, grapheme->text, (SDL_Color){255, 255, 255, 255}));
    int left = 0;
    int top = 0;
    int advance = fill.width;
    if (grapheme->script == NULL) {
        TTF_GlyphMetrics32(face, grapheme->first, &left, NULL, NULL, &top, &advance);
    }
    glyph->advance = (float)advance;
    font->pixels_left -= MAX(fill.width * fill.height, LEAST_GLYPH_PIXELS);
    // SDL_ttf moves a glyph that would stick out of the left or the top of its line.
    const Vec2 pen = {(float)MAX(-left, 0), (float)MAX(TTF_FontAscent(face), top)};

    const float thickness = 0.6F + (float)size * 0.06F;
    const Vec2 outline_pen = {pen.x + ceilf(thickness), pen.y + ceilf(thickness)};
    Image outline = image_silhouette(&fill, thickness);
    const bool fits = add_to_atlas(font, &fill, pen, &glyph->fill) &&
                      add_to_atlas(font, &outline, outline_pen, &glyph->outline);
    image_release(&outline);
    image_release(&fill);
    return fits;
}

static Glyph *find_slot(Font *font, uint64_t key) {
    size_t slot = (key >> 1) % CACHE_SLOTS;
    while (font->glyphs[slot].key != 0 && font->glyphs[slot].key != key) {
        slot = (slot + 1) % CACHE_SLOTS;
    }
    return &font->glyphs[slot];
}

// The result is valid until the next call.
static const Glyph *find_glyph(Font *font, const Grapheme *grapheme, float exact_size) {
    const int32_t size = CLAMP(round_to_int(exact_size), MIN_SIZE, font->limits.max_size);
    const uint64_t key =
        hash_bytes((uint64_t)size << 40, grapheme->text, strlen(grapheme->text)) | 1;
    const Glyph *cached = find_slot(font, key);
    if (cached->key == key) {
        return cached;
    }
    if (font->is_limited && font->pixels_left <= 0) {
        font->blank.advance = USUAL_ADVANCE * (float)size;
        return &font->blank;
    }
    Glyph glyph = {.key = key};
    if (font->glyph_count >= CACHE_SLOTS / 2 || !render_glyph(font, grapheme, size, &glyph)) {
        clear_cache(font);
        render_glyph(font, grapheme, size, &glyph);
    }
    font->glyph_count++;
    Glyph *slot = find_slot(font, key);
    *slot = glyph;
    return slot;
}

// Text beyond the largest size is that size's glyphs, enlarged by this.
static float zoom_of(const Font *font, float size) {
    return fmaxf(size / (float)font->limits.max_size, 1);
}

// The start of a text, and its width.
typedef struct {
    const char *end;
    float width;
} Span;

static Span fit_span(Font *font, const char *text, float size, float limit) {
    Span span = {text, 0};
    Grapheme grapheme;
    while (grapheme_next(&text, &grapheme)) {
        const float width =
            span.width + find_glyph(font, &grapheme, size)->advance * zoom_of(font, size);
        if (width > limit) {
            break;
        }
        span = (Span){text, width};
    }
    return span;
}

typedef struct {
    Span kept;
    Span ellipsis; // empty if all of the text was kept
} Line;

static Line lay_out(Font *font, const char *text, TextStyle style) {
    const Span all =
        fit_span(font, text, style.size, style.max_width > 0 ? style.max_width : INFINITY);
    if (*all.end == '\0') {
        return (Line){.kept = all};
    }
    const Span ellipsis = fit_span(font, ELLIPSIS, style.size, style.max_width);
    return (Line){fit_span(font, text, style.size, style.max_width - ellipsis.width), ellipsis};
}

static void draw_grapheme(Font *font, const Grapheme *grapheme, TextStyle style, bool outline,
                          Vec2 *pen) {
    const Glyph *glyph = find_glyph(font, grapheme, style.size);
    const float zoom = zoom_of(font, style.size);
    const Colour outline_colour = colour_fade(COLOUR_OUTLINE, (float)style.colour.alpha / 255);
    atlas_draw(font->canvas, outline ? &glyph->outline : &glyph->fill, transform_at(*pen, zoom),
               outline ? outline_colour : style.colour);
    pen->x += glyph->advance * zoom;
}

static void draw_line(Font *font, const char *text, Line line, TextStyle style, bool outline,
                      Vec2 pen) {
    Grapheme grapheme;
    while (text < line.kept.end && grapheme_next(&text, &grapheme)) {
        draw_grapheme(font, &grapheme, style, outline, &pen);
    }
    const char *ellipsis = ELLIPSIS;
    if (line.ellipsis.width > 0 && grapheme_next(&ellipsis, &grapheme)) {
        draw_grapheme(font, &grapheme, style, outline, &pen);
    }
}

float font_draw(Font *font, const char *text, Vec2 at, TextStyle style) {
    static const float align_offsets[] = {
        [ALIGN_LEFT] = 0, [ALIGN_CENTRE] = 0.5F, [ALIGN_RIGHT] = 1};
    const Line line = lay_out(font, text, style);
    const float width = line.kept.width + line.ellipsis.width;
    const Vec2 pen = {roundf(at.x - width * align_offsets[style.align]),
                      roundf(at.y + style.size * CAPITAL_HEIGHT / 2)};
    if (style.outline) {
        draw_line(font, text, line, style, true, pen);
    }
    draw_line(font, text, line, style, false, pen);
    return width;
}

float font_measure(Font *font, const char *text, TextStyle style) {
    const Line line = lay_out(font, text, style);
    return line.kept.width + line.ellipsis.width;
}

size_t font_fit(Font *font, const char *text, TextStyle style, float width) {
    return (size_t)(fit_span(font, text, style.size, width).end - text);
}
