#include "client/platform/graphics/sprites.h"

#include "client/platform/graphics/atlas.h"
#include "client/platform/graphics/image_source.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/worker.h"

#include <string.h>

enum {
    PAGE_SIDE = 2048,
    MAX_RASTER_SIDE = 1024,
    LEVELS_PER_OCTAVE = 3,
    UNIT_LEVEL = 6, // one pixel per unit
    LEVEL_COUNT = 19,
    // Wishes granted per prepare, which spreads a change of zoom over several frames.
    WISH_BUDGET = 8,
    GRADUAL_BUDGET = 4, // of sprites that nothing has drawn yet
    MOST_LOADS = 8,     // at once, so that what has scrolled out of sight does not hold up the rest
};

typedef struct {
    AtlasEntry fill, silhouette;
    float scale; // pixels per unit; zero until it is made
} Raster;

typedef struct {
    ImageSource source;
    float outline;
    Raster rasters[LEVEL_COUNT];
    uint32_t made, wished; // a bit per level

    // Of a lazy one, whose picture is the file scaled to `sharpest`:
    char *path;
    Sprite placeholder;
    bool loading, broken;
    int32_t largest_drawn; // the highest level that a draw wanted since the last update, or -1
    int32_t sharpest;      // the highest level that the picture can give; -1 until it is loaded
} Drawing;

// The worker's job.
typedef struct {
    int32_t index, level;
    const char *path;
    Vec2 size;
    Image image; // empty after a failure
    Error error;
} Load;

struct Sprites {
    Canvas *canvas;
    uint32_t generation;
    Atlas atlas;
    LIST(Drawing) drawings;
    Worker *loader;
    int32_t loads; // not yet taken back
    bool in_background;
};

// In pixels per unit.
static float scale_of(int32_t level, Vec2 size) {
    return fminf(exp2f((float)(level - UNIT_LEVEL) / LEVELS_PER_OCTAVE),
                 MAX_RASTER_SIDE / fmaxf(size.x, size.y));
}

static void run_load(void *job, void *context) {
    Load *load = job;
    (void)context;
    ImageSource source;
    if (image_source_load(&source, load->path, load->size, &load->error)) {
        load->image = image_source_rasterise(&source, scale_of(load->level, load->size));
        image_source_release(&source);
    }
}

static void take_loads(Sprites *sprites) {
    for (Load *load = worker_take(sprites->loader); load != NULL;
         load = worker_take(sprites->loader)) {
        Drawing *drawing = &sprites->drawings.items[load->index];
        drawing->loading = false;
        drawing->broken = load->image.pixels == NULL;
        if (!drawing->broken) {
            image_release(&drawing->source.bitmap);
            drawing->source.bitmap = load->image;
            drawing->sharpest = load->level;
        } else {
            log_alert("skipping a picture: %s", load->error.text);
        }
        sprites->loads--;
        free(load);
    }
}

static void start_load(Sprites *sprites, Drawing *drawing, int32_t level) {
    // A picture that does not show yet comes before one that is only blurred.
    if (drawing->loading || drawing->broken ||
        sprites->loads >= (drawing->sharpest < 0 ? MOST_LOADS : 1)) {
        return;
    }
    Load *load = NEW(Load);
    *load = (Load){(int32_t)(drawing - sprites->drawings.items), level, drawing->path,
                   .size = drawing->source.size};
    drawing->loading = true;
    sprites->loads++;
    worker_post(sprites->loader, load);
    if (!sprites->in_background) {
        take_loads(sprites);
    }
}

static void start_requested_loads(Sprites *sprites) {
    for (int32_t i = 0; i < sprites->drawings.count; i++) {
        Drawing *drawing = &sprites->drawings.items[i];
        if (drawing->largest_drawn > drawing->sharpest) {
            start_load(sprites, drawing, drawing->largest_drawn);
        }
        drawing->largest_drawn = -1;
    }
}

Sprites *sprites_create(Canvas *canvas) {
    Sprites *sprites = NEW(Sprites);
    sprites->canvas = canvas;
    sprites->atlas.side = PAGE_SIDE;
    sprites->loader = worker_create(NULL, run_load, NULL);
    return sprites;
}

void sprites_load_in_background(Sprites *sprites) {
    worker_destroy(sprites->loader);
    sprites->loader = worker_create("pictures", run_load, NULL);
    sprites->in_background = true;
}

void sprites_destroy(Sprites *sprites) {
    if (sprites == NULL) {
        return;
    }
    worker_cancel(sprites->loader);
    for (Load *load = worker_take(sprites->loader); load != NULL;
         load = worker_take(sprites->loader)) {
        image_release(&load->image);
        free(load);
    }
    worker_destroy(sprites->loader);
    atlas_clear(&sprites->atlas, sprites->canvas);
    for (int32_t i = 0; i < sprites->drawings.count; i++) {
        image_source_release(&sprites->drawings.items[i].source);
        free(sprites->drawings.items[i].path);
    }
    free(sprites->drawings.items);
    free(sprites);
}

Sprite sprites_add(Sprites *sprites, const char *path, Vec2 size, float outline, Error *error) {
    ImageSource source;
    if (!image_source_load(&source, path, size, error)) {
        return 0;
    }
    *LIST_ADD(sprites->drawings) =
        (Drawing){.source = source, .outline = outline, .sharpest = LEVEL_COUNT - 1};
    return sprites->drawings.count;
}

Sprite sprites_add_lazy(Sprites *sprites, const char *path, Vec2 size, float outline,
                        Sprite placeholder, Error *error) {
    if (!image_source_check(path, error)) {
        return 0;
    }
    *LIST_ADD(sprites->drawings) =
        (Drawing){.source.size = size,
                  .outline = outline,
                  .path = memcpy(NEW_ARRAY(char, strlen(path) + 1), path, strlen(path) + 1),
                  .placeholder = placeholder,
                  .largest_drawn = -1,
                  .sharpest = -1};
    return sprites->drawings.count;
}

// Rounds up, mostly: shrinking a little looks better than stretching.
static int32_t level_for(float scale) {
    const int32_t level =
        UNIT_LEVEL + ceil_to_int(log2f(fmaxf(scale, 0.01F)) * LEVELS_PER_OCTAVE - 0.2F);
    return CLAMP(level, 0, LEVEL_COUNT - 1);
}

static bool make_raster(Sprites *sprites, Drawing *drawing, int32_t level) {
    const Vec2 size = drawing->source.size;
    Image fill = image_source_rasterise(&drawing->source, scale_of(level, size));
    Raster raster = {.scale = (float)fill.width / size.x};
    bool fits = atlas_add(&sprites->atlas, sprites->canvas, &fill, &raster.fill);
    if (fits && drawing->outline > 0) {
        Image silhouette = image_silhouette(&fill, drawing->outline * raster.scale);
        fits = atlas_add(&sprites->atlas, sprites->canvas, &silhouette, &raster.silhouette);
        raster.silhouette.area.x -= (float)(silhouette.width - fill.width) / 2;
        raster.silhouette.area.y -= (float)(silhouette.height - fill.height) / 2;
        image_release(&silhouette);
    }
    image_release(&fill);
    if (fits) {
        drawing->rasters[level] = raster;
        drawing->made |= 1U << level;
    }
    return fits;
}

static void forget_rasters(Sprites *sprites) {
    atlas_clear(&sprites->atlas, sprites->canvas);
    for (int32_t i = 0; i < sprites->drawings.count; i++) {
        sprites->drawings.items[i].made = 0;
    }
}

// Returns false if the atlas filled up.
static bool make_missing(Sprites *sprites, int32_t first_level, int32_t first_budget) {
    int32_t budget = WISH_BUDGET;
    for (int32_t i = 0; i < sprites->drawings.count; i++) {
        Drawing *drawing = &sprites->drawings.items[i];
        if (drawing->made == 0 && drawing->path == NULL && first_budget-- > 0 &&
            !make_raster(sprites, drawing, first_level)) {
            return false;
        }
        const uint32_t missing = drawing->wished & ~drawing->made;
        drawing->wished = 0;
        for (int32_t level = 0; missing >> level != 0; level++) {
            if ((missing >> level & 1) != 0 && budget-- > 0 &&
                !make_raster(sprites, drawing, level)) {
                return false;
            }
        }
    }
    return true;
}

static void prepare(Sprites *sprites, float scale, int32_t first_budget) {
    take_loads(sprites);
    start_requested_loads(sprites);
    const bool lost = sprites->generation != canvas_generation(sprites->canvas);
    sprites->generation = canvas_generation(sprites->canvas);
    if (lost) {
        forget_rasters(sprites);
    }
    // A full atlas holds sizes that are no longer drawn, so it starts again, coarser if it must.
    for (int32_t level = level_for(scale);
         level >= 0 && !make_missing(sprites, level, first_budget); level--) {
        forget_rasters(sprites);
    }
}

void sprites_update(Sprites *sprites, float scale) {
    prepare(sprites, scale, INT32_MAX);
}

void sprites_update_gradually(Sprites *sprites, float scale) {
    prepare(sprites, scale, GRADUAL_BUDGET);
}

// Notes the level that `transform` wants and returns the nearest made, or NULL if there is none.
static const Raster *choose_raster(Sprites *sprites, Drawing *drawing, Transform transform) {
    const int32_t ideal =
        level_for(fmaxf(vec2_length(transform.right), vec2_length(transform.down)));
    drawing->largest_drawn = MAX(drawing->largest_drawn, ideal);
    if (drawing->sharpest < 0) {
        return NULL;
    }
    const uint32_t wanted = (uint32_t)MIN(ideal, drawing->sharpest);
    drawing->wished |= 1U << wanted;
    if (drawing->made == 0) {
        make_raster(sprites, drawing, (int32_t)wanted);
    }
    for (uint32_t gap = 0; gap < LEVEL_COUNT; gap++) {
        if (wanted + gap < LEVEL_COUNT && (drawing->made >> (wanted + gap) & 1) != 0) {
            return &drawing->rasters[wanted + gap];
        }
        if (gap <= wanted && (drawing->made >> (wanted - gap) & 1) != 0) {
            return &drawing->rasters[wanted - gap];
        }
    }
    return NULL;
}

static void draw(Sprites *sprites, Sprite sprite, bool silhouette, Transform transform,
                 Colour colour) {
    assert(sprite >= 0 && sprite <= sprites->drawings.count);
    if (sprite == 0 || colour.alpha == 0) {
        return;
    }
    Drawing *drawing = &sprites->drawings.items[sprite - 1];
    const Raster *raster = choose_raster(sprites, drawing, transform);
    if (raster == NULL && drawing->placeholder != 0) {
        drawing = &sprites->drawings.items[drawing->placeholder - 1];
        raster = choose_raster(sprites, drawing, transform);
    }
    if (raster != NULL) {
        const Transform corner =
            transform_translate(transform, vec2_scale(drawing->source.size, -0.5F));
        atlas_draw(sprites->canvas, silhouette ? &raster->silhouette : &raster->fill,
                   transform_scale(corner, 1 / raster->scale, 1 / raster->scale), colour);
    }
}

void sprite_draw(Sprites *sprites, Sprite sprite, Transform transform, Colour tint) {
    draw(sprites, sprite, false, transform, tint);
}

void sprite_draw_silhouette(Sprites *sprites, Sprite sprite, Transform transform, Colour colour) {
    draw(sprites, sprite, true, transform, colour);
}

void sprite_draw_outlined(Sprites *sprites, Sprite sprite, Transform transform, Colour tint) {
    draw(sprites, sprite, true, transform, colour_fade(COLOUR_OUTLINE, (float)tint.alpha / 255));
    draw(sprites, sprite, false, transform, tint);
}
