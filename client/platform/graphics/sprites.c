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
    // Levels rasterised per update, which spreads a change of zoom over several frames.
    REQUEST_BUDGET = 8,
    GRADUAL_BUDGET = 4, // of sprites that nothing has drawn yet
    MAX_LOADS = 8,      // at once, so that sprites scrolled out of view do not delay the rest
};

typedef struct {
    AtlasEntry fill, silhouette;
    float scale; // pixels per unit; zero until it is made
} SpriteRaster;

typedef struct {
    ImageSource source;
    float outline;
    SpriteRaster rasters[LEVEL_COUNT];
    uint32_t cached_levels, requested_levels; // a bit per level

    // For a lazy sprite, whose source is the file scaled to `loaded_level`:
    char *path;
    Sprite placeholder;
    bool loading, failed;
    int32_t largest_drawn; // the highest level that a draw wanted since the last update, or -1
    int32_t loaded_level;  // the highest level that the image can give; -1 until it is loaded
} SpriteEntry;

// The worker's job.
typedef struct {
    int32_t index, level;
    const char *path;
    Vec2 size;
    Image image; // empty after a failure
    Error error;
} LoadJob;

struct Sprites {
    Canvas *canvas;
    uint32_t generation;
    Atlas atlas;
    LIST(SpriteEntry) entries;
    Worker *loader;
    int32_t loads; // not yet taken back
    bool in_background;
    float max_scale; // that a draw may ask for; 0 for any
};

// In pixels per unit.
static float scale_of(int32_t level, Vec2 size) {
    return fminf(exp2f((float)(level - UNIT_LEVEL) / LEVELS_PER_OCTAVE),
                 MAX_RASTER_SIDE / fmaxf(size.x, size.y));
}

static void run_load(void *job, void *context) {
    LoadJob *load = job;
    (void)context;
    ImageSource source;
    if (image_source_load(&source, load->path, load->size, &load->error)) {
        load->image = image_source_rasterise(&source, scale_of(load->level, load->size));
        image_source_release(&source);
    }
}

static void take_loads(Sprites *sprites) {
    for (LoadJob *load = worker_take(sprites->loader); load != NULL;
         load = worker_take(sprites->loader)) {
        SpriteEntry *entry = &sprites->entries.items[load->index];
        entry->loading = false;
        entry->failed = load->image.pixels == NULL;
        if (!entry->failed) {
            image_release(&entry->source.bitmap);
            entry->source.bitmap = load->image;
            entry->loaded_level = load->level;
        } else {
            log_alert("skipping a picture: %s", load->error.text);
        }
        sprites->loads--;
        free(load);
    }
}

static void start_load(Sprites *sprites, SpriteEntry *entry, int32_t level) {
    // A sprite that has no image yet takes priority over one that is only blurred.
    if (entry->loading || entry->failed ||
        sprites->loads >= (entry->loaded_level < 0 ? MAX_LOADS : 1)) {
        return;
    }
    LoadJob *load = NEW(LoadJob);
    *load = (LoadJob){(int32_t)(entry - sprites->entries.items), level, entry->path,
                      .size = entry->source.size};
    entry->loading = true;
    sprites->loads++;
    worker_post(sprites->loader, load);
    if (!sprites->in_background) {
        take_loads(sprites);
    }
}

static void start_requested_loads(Sprites *sprites) {
    for (int32_t i = 0; i < sprites->entries.count; i++) {
        SpriteEntry *entry = &sprites->entries.items[i];
        if (entry->largest_drawn > entry->loaded_level) {
            start_load(sprites, entry, entry->largest_drawn);
        }
        entry->largest_drawn = -1;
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
    for (LoadJob *load = worker_take(sprites->loader); load != NULL;
         load = worker_take(sprites->loader)) {
        image_release(&load->image);
        free(load);
    }
    worker_destroy(sprites->loader);
    atlas_clear(&sprites->atlas, sprites->canvas);
    for (int32_t i = 0; i < sprites->entries.count; i++) {
        image_source_release(&sprites->entries.items[i].source);
        free(sprites->entries.items[i].path);
    }
    free(sprites->entries.items);
    free(sprites);
}

Sprite sprites_add(Sprites *sprites, const char *path, Vec2 size, float outline, Error *error) {
    ImageSource source;
    if (!image_source_load(&source, path, size, error)) {
        return 0;
    }
    *LIST_ADD(sprites->entries) =
        (SpriteEntry){.source = source, .outline = outline, .loaded_level = LEVEL_COUNT - 1};
    return sprites->entries.count;
}

Sprite sprites_add_lazy(Sprites *sprites, const char *path, Vec2 size, float outline,
                        Sprite placeholder, Error *error) {
    if (!image_source_check(path, error)) {
        return 0;
    }
    *LIST_ADD(sprites->entries) =
        (SpriteEntry){.source.size = size,
                      .outline = outline,
                      .path = memcpy(NEW_ARRAY(char, strlen(path) + 1), path, strlen(path) + 1),
                      .placeholder = placeholder,
                      .largest_drawn = -1,
                      .loaded_level = -1};
    return sprites->entries.count;
}

// Rounds up, mostly: shrinking a little looks better than stretching.
static int32_t level_for(float scale) {
    const int32_t level =
        UNIT_LEVEL + ceil_to_int(log2f(fmaxf(scale, 0.01F)) * LEVELS_PER_OCTAVE - 0.2F);
    return CLAMP(level, 0, LEVEL_COUNT - 1);
}

static bool rasterise(Sprites *sprites, SpriteEntry *entry, int32_t level) {
    const Vec2 size = entry->source.size;
    Image fill = image_source_rasterise(&entry->source, scale_of(level, size));
    SpriteRaster raster = {.scale = (float)fill.width / size.x};
    bool fits = atlas_add(&sprites->atlas, sprites->canvas, &fill, &raster.fill);
    if (fits && entry->outline > 0) {
        Image silhouette = image_silhouette(&fill, entry->outline * raster.scale);
        fits = atlas_add(&sprites->atlas, sprites->canvas, &silhouette, &raster.silhouette);
        raster.silhouette.area.x -= (float)(silhouette.width - fill.width) / 2;
        raster.silhouette.area.y -= (float)(silhouette.height - fill.height) / 2;
        image_release(&silhouette);
    }
    image_release(&fill);
    if (fits) {
        entry->rasters[level] = raster;
        entry->cached_levels |= 1U << level;
    }
    return fits;
}

static void clear_rasters(Sprites *sprites) {
    atlas_clear(&sprites->atlas, sprites->canvas);
    for (int32_t i = 0; i < sprites->entries.count; i++) {
        sprites->entries.items[i].cached_levels = 0;
    }
}

// Returns false if the atlas filled up.
static bool rasterise_missing(Sprites *sprites, int32_t first_level, int32_t first_budget) {
    int32_t budget = REQUEST_BUDGET;
    for (int32_t i = 0; i < sprites->entries.count; i++) {
        SpriteEntry *entry = &sprites->entries.items[i];
        if (entry->cached_levels == 0 && entry->path == NULL && first_budget-- > 0 &&
            !rasterise(sprites, entry, first_level)) {
            return false;
        }
        const uint32_t missing = entry->requested_levels & ~entry->cached_levels;
        entry->requested_levels = 0;
        for (int32_t level = 0; missing >> level != 0; level++) {
            if ((missing >> level & 1) != 0 && budget-- > 0 && !rasterise(sprites, entry, level)) {
                return false;
            }
        }
    }
    return true;
}

static void update(Sprites *sprites, float scale, int32_t first_budget) {
    take_loads(sprites);
    start_requested_loads(sprites);
    const bool lost = sprites->generation != canvas_generation(sprites->canvas);
    sprites->generation = canvas_generation(sprites->canvas);
    if (lost) {
        clear_rasters(sprites);
    }
    // A full atlas holds sizes that are no longer drawn, so it is cleared and refilled, at a lower
    // level if necessary.
    for (int32_t level = level_for(scale);
         level >= 0 && !rasterise_missing(sprites, level, first_budget); level--) {
        clear_rasters(sprites);
    }
}

void sprites_update(Sprites *sprites, float scale) {
    update(sprites, scale, INT32_MAX);
}

void sprites_update_gradually(Sprites *sprites, float scale) {
    update(sprites, scale, GRADUAL_BUDGET);
}

void sprites_limit_scale(Sprites *sprites, float max_scale) {
    sprites->max_scale = max_scale;
}

// Requests the level that `transform` needs, and returns the nearest cached one, or NULL.
static const SpriteRaster *choose_raster(Sprites *sprites, SpriteEntry *entry,
                                         Transform transform) {
    const float scale = fmaxf(vec2_length(transform.right), vec2_length(transform.down));
    const int32_t ideal =
        level_for(sprites->max_scale > 0 ? fminf(scale, sprites->max_scale) : scale);
    entry->largest_drawn = MAX(entry->largest_drawn, ideal);
    if (entry->loaded_level < 0) {
        return NULL;
    }
    const uint32_t wanted = (uint32_t)MIN(ideal, entry->loaded_level);
    entry->requested_levels |= 1U << wanted;
    if (entry->cached_levels == 0) {
        rasterise(sprites, entry, (int32_t)wanted);
    }
    for (uint32_t gap = 0; gap < LEVEL_COUNT; gap++) {
        if (wanted + gap < LEVEL_COUNT && (entry->cached_levels >> (wanted + gap) & 1) != 0) {
            return &entry->rasters[wanted + gap];
        }
        if (gap <= wanted && (entry->cached_levels >> (wanted - gap) & 1) != 0) {
            return &entry->rasters[wanted - gap];
        }
    }
    return NULL;
}

static void draw(Sprites *sprites, Sprite sprite, bool silhouette, Transform transform,
                 Colour colour) {
    assert(sprite >= 0 && sprite <= sprites->entries.count);
    if (sprite == 0 || colour.alpha == 0) {
        return;
    }
    SpriteEntry *entry = &sprites->entries.items[sprite - 1];
    const SpriteRaster *raster = choose_raster(sprites, entry, transform);
    if (raster == NULL && entry->placeholder != 0) {
        entry = &sprites->entries.items[entry->placeholder - 1];
        raster = choose_raster(sprites, entry, transform);
    }
    if (raster != NULL) {
        const Transform corner =
            transform_translate(transform, vec2_scale(entry->source.size, -0.5F));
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
