#include "client/platform/graphics/sprites.h"

#include "client/platform/graphics/atlas.h"
#include "client/platform/graphics/image_source.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/worker.h"

#define FILL 0.0F
#define SILHOUETTE (-1.0F)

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
    // Beyond this many loaded pixels, the lazy sprites that have not been drawn lately are
    // unloaded.
    MAX_LOADED_PIXELS = 16 << 20,
    UPDATES_UNTIL_UNUSED = 30,
    MAX_GROWN = 5, // distances for each raster
};

typedef struct {
    float distance; // in units; zero until it is made
    AtlasEntry shape;
} GrownShape;

typedef struct {
    AtlasEntry fill, silhouette;
    GrownShape grown[MAX_GROWN];
    float scale; // pixels per unit; zero until it is made
} SpriteRaster;

typedef struct {
    ImageSource source;
    float outline;
    SpriteRaster *rasters;                    // for each level; NULL until one is made
    uint32_t cached_levels, requested_levels; // a bit per level
    bool is_active;                           // it is in the list of those
    uint32_t drawn_in;                        // the number of the last update before a draw

    // For a cell, whose source is only a size:
    Sprite sheet;
    const SheetCell *cell;
    bool is_measured;
    Colour main_colour;
    float coverage;

    // For a lazy sprite, whose source is the file scaled to `loaded_level`:
    char *path;
    Sprite placeholder;
    bool is_sheet, loading, failed;
    int32_t largest_drawn; // the highest level that a draw wanted since the last update, or -1
    int32_t loaded_level;  // the highest level that the image can give; -1 until it is loaded
} SpriteEntry;

// The worker's job.
typedef struct {
    int32_t index, level;
    const char *path;
    Vec2 size;
    bool is_sheet;
    Image image; // empty after a failure
    Error error;
} LoadJob;

struct Sprites {
    Canvas *canvas;
    uint32_t generation;
    Atlas atlas;
    LIST(SpriteEntry) entries;
    LIST(int32_t) active; // the entries that an update looks at: lazy ones only once drawn
    uint32_t updates;
    int64_t loaded_pixels; // of lazy sprites
    Worker *loader;
    int32_t loads; // not yet taken back
    bool in_background;
    bool is_full;    // a grown shape did not fit in the atlas
    float max_scale; // that a draw may ask for; 0 for any
};

// In pixels per unit.
static float scale_of(int32_t level, Vec2 size) {
    return fminf(exp2f((float)(level - UNIT_LEVEL) / LEVELS_PER_OCTAVE),
                 MAX_RASTER_SIDE / fmaxf(size.x, size.y));
}

static SpriteEntry *entry_of(const Sprites *sprites, Sprite sprite) {
    assert(sprite > 0 && sprite <= sprites->entries.count);
    return &sprites->entries.items[sprite - 1];
}

// The entry that has its pixels.
static SpriteEntry *source_of(const Sprites *sprites, SpriteEntry *entry) {
    return entry->sheet != 0 ? entry_of(sprites, entry->sheet) : entry;
}

static void mark_drawn(Sprites *sprites, SpriteEntry *entry) {
    entry->drawn_in = sprites->updates;
    if (!entry->is_active) {
        entry->is_active = true;
        *LIST_ADD(sprites->active) = (int32_t)(entry - sprites->entries.items);
    }
}

// A sheet shrinks only to a power of two, so that its cells keep whole pixels.
static void load_sheet(LoadJob *load) {
    Image sheet;
    if (!sprite_sheet_load(load->path, &sheet, &load->error)) {
        return;
    }
    const float width = exp2f(ceilf(log2f(load->size.x * scale_of(load->level, load->size))));
    if ((float)sheet.width * (float)sheet.height <= width * width) {
        load->image = sheet;
        load->level = LEVEL_COUNT - 1;
    } else {
        load->image = image_resize(&sheet, round_to_int(width),
                                   round_to_int(width * load->size.y / load->size.x));
        image_release(&sheet);
    }
}

static void run_load(void *job, void *context) {
    LoadJob *load = job;
    (void)context;
    ImageSource source;
    if (load->is_sheet) {
        load_sheet(load);
    } else if (image_source_load(&source, load->path, load->size, &load->error)) {
        load->image = image_source_rasterise(&source, scale_of(load->level, load->size));
        image_source_release(&source);
    }
}

static void set_bitmap(Sprites *sprites, SpriteEntry *entry, Image image, int32_t level) {
    Image *bitmap = &entry->source.bitmap;
    sprites->loaded_pixels += image.width * image.height - bitmap->width * bitmap->height;
    image_release(bitmap);
    *bitmap = image;
    entry->loaded_level = level;
}

static void take_loads(Sprites *sprites) {
    for (LoadJob *load = worker_take(sprites->loader); load != NULL;
         load = worker_take(sprites->loader)) {
        SpriteEntry *entry = &sprites->entries.items[load->index];
        entry->loading = false;
        entry->failed = load->image.pixels == NULL;
        if (!entry->failed) {
            set_bitmap(sprites, entry, load->image, load->level);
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
                      .size = entry->source.size, .is_sheet = entry->is_sheet};
    entry->loading = true;
    sprites->loads++;
    worker_post(sprites->loader, load);
    if (!sprites->in_background) {
        take_loads(sprites);
    }
}

static void start_requested_loads(Sprites *sprites) {
    for (int32_t i = 0; i < sprites->active.count; i++) {
        SpriteEntry *entry = &sprites->entries.items[sprites->active.items[i]];
        if (entry->largest_drawn > entry->loaded_level) {
            start_load(sprites, entry, entry->largest_drawn);
        }
        entry->largest_drawn = -1;
    }
}

static void unload_unused(Sprites *sprites) {
    int32_t kept = 0;
    for (int32_t i = 0; i < sprites->active.count; i++) {
        SpriteEntry *entry = &sprites->entries.items[sprites->active.items[i]];
        const SpriteEntry *source = source_of(sprites, entry);
        if (source->path == NULL || source->loading ||
            sprites->updates - source->drawn_in < UPDATES_UNTIL_UNUSED) {
            sprites->active.items[kept++] = sprites->active.items[i];
            continue;
        }
        set_bitmap(sprites, entry, (Image){0}, -1);
        free(entry->rasters);
        entry->rasters = NULL;
        entry->cached_levels = entry->requested_levels = 0;
        entry->is_active = false;
    }
    sprites->active.count = kept;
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

void sprites_wait(Sprites *sprites) {
    worker_finish(sprites->loader);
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
        free(sprites->entries.items[i].rasters);
    }
    free(sprites->entries.items);
    free(sprites->active.items);
    free(sprites);
}

Sprite sprites_add(Sprites *sprites, const char *path, Vec2 size, float outline, Error *error) {
    ImageSource source;
    if (!image_source_load(&source, path, size, error)) {
        return 0;
    }
    *LIST_ADD(sprites->entries) =
        (SpriteEntry){.source = source, .outline = outline, .loaded_level = LEVEL_COUNT - 1};
    mark_drawn(sprites, entry_of(sprites, sprites->entries.count));
    return sprites->entries.count;
}

static Sprite add_lazy(Sprites *sprites, const char *path, SpriteEntry entry) {
    entry.path = memory_copy_text(path);
    entry.largest_drawn = entry.loaded_level = -1;
    *LIST_ADD(sprites->entries) = entry;
    return sprites->entries.count;
}

Sprite sprites_add_lazy(Sprites *sprites, const char *path, Vec2 size, float outline,
                        Sprite placeholder, Error *error) {
    const SpriteEntry entry = {.source.size = size, .outline = outline, .placeholder = placeholder};
    return image_source_check(path, error) ? add_lazy(sprites, path, entry) : 0;
}

Sprite sprites_add_sheet(Sprites *sprites, const char *path, Vec2 size) {
    return add_lazy(sprites, path, (SpriteEntry){.source.size = size, .is_sheet = true});
}

Sprite sprites_add_cell(Sprites *sprites, Sprite sheet, const SheetCell *cell) {
    *LIST_ADD(sprites->entries) = (SpriteEntry){.source.size = sheet_cell_size(cell),
                                                .outline = cell->outline,
                                                .sheet = sheet,
                                                .cell = cell,
                                                .main_colour = COLOUR_WHITE,
                                                .coverage = 1,
                                                .largest_drawn = -1,
                                                .loaded_level = -1};
    return sprites->entries.count;
}

Colour sprite_main_colour(const Sprites *sprites, Sprite cell) {
    return entry_of(sprites, cell)->main_colour;
}

float sprite_coverage(const Sprites *sprites, Sprite cell) {
    return entry_of(sprites, cell)->coverage;
}

// Rounds up, mostly: shrinking a little looks better than stretching.
static int32_t level_for(float scale) {
    const int32_t level =
        UNIT_LEVEL + ceil_to_int(log2f(fmaxf(scale, 0.01F)) * LEVELS_PER_OCTAVE - 0.2F);
    return CLAMP(level, 0, LEVEL_COUNT - 1);
}

static Image make_fill(const Sprites *sprites, SpriteEntry *entry, int32_t level) {
    const ImageSource *source = &source_of(sprites, entry)->source;
    const float scale = scale_of(level, entry->source.size);
    return entry->cell != NULL ? sprite_sheet_cut(&source->bitmap, entry->cell, scale)
                               : image_source_rasterise(source, scale);
}

// `radius` is in pixels. Returns false if the atlas is full.
static bool add_silhouette(Sprites *sprites, const Image *fill, float radius, AtlasEntry *added) {
    Image silhouette = image_silhouette(fill, radius);
    const bool fits = atlas_add(&sprites->atlas, sprites->canvas, &silhouette, added);
    added->area.x -= (float)(silhouette.width - fill->width) / 2;
    added->area.y -= (float)(silhouette.height - fill->height) / 2;
    image_release(&silhouette);
    return fits;
}

static bool rasterise(Sprites *sprites, SpriteEntry *entry, int32_t level) {
    const Vec2 size = entry->source.size;
    Image fill = make_fill(sprites, entry, level);
    if (entry->cell != NULL && !entry->is_measured) {
        entry->is_measured = true;
        entry->coverage = image_coverage(&fill);
        entry->main_colour = image_main_colour(&fill);
    }
    SpriteRaster raster = {.scale = (float)fill.width / size.x};
    bool fits = atlas_add(&sprites->atlas, sprites->canvas, &fill, &raster.fill);
    if (fits && entry->outline > 0) {
        fits = add_silhouette(sprites, &fill, entry->outline * raster.scale, &raster.silhouette);
    }
    image_release(&fill);
    if (fits) {
        if (entry->rasters == NULL) {
            entry->rasters = NEW_ARRAY(SpriteRaster, LEVEL_COUNT);
        }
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
    sprites->is_full = false;
}

// Returns false if the atlas filled up.
static bool rasterise_missing(Sprites *sprites, int32_t first_level, int32_t first_budget) {
    int32_t budget = REQUEST_BUDGET;
    for (int32_t i = 0; i < sprites->active.count; i++) {
        SpriteEntry *entry = &sprites->entries.items[sprites->active.items[i]];
        const bool is_lazy = source_of(sprites, entry)->path != NULL;
        if (entry->cached_levels == 0 && !is_lazy && first_budget-- > 0 &&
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
    sprites->updates++;
    if (sprites->loaded_pixels > MAX_LOADED_PIXELS) {
        unload_unused(sprites);
    }
    const bool lost = sprites->generation != canvas_generation(sprites->canvas);
    sprites->generation = canvas_generation(sprites->canvas);
    if (lost || sprites->is_full) {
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

// Requests the pixels that `transform` needs. Returns the nearest level that can be made now, or
// -1.
static int32_t request_level(Sprites *sprites, SpriteEntry *entry, Transform transform) {
    const float scale = fmaxf(vec2_length(transform.right), vec2_length(transform.down));
    const int32_t ideal =
        level_for(sprites->max_scale > 0 ? fminf(scale, sprites->max_scale) : scale);
    SpriteEntry *source = source_of(sprites, entry);
    mark_drawn(sprites, entry);
    mark_drawn(sprites, source);
    source->largest_drawn = MAX(source->largest_drawn, ideal);
    return MIN(ideal, source->loaded_level);
}

bool sprite_request(Sprites *sprites, Sprite sprite, Transform transform) {
    return sprite == 0 || request_level(sprites, entry_of(sprites, sprite), transform) >= 0;
}

// Requests the level that `transform` needs, and returns the nearest cached one, or NULL.
static SpriteRaster *choose_raster(Sprites *sprites, SpriteEntry *entry, Transform transform) {
    const int32_t level = request_level(sprites, entry, transform);
    if (level < 0) {
        return NULL;
    }
    const uint32_t wanted = (uint32_t)level;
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

// Made when it is first drawn, since few sprites and sizes need one.
static const AtlasEntry *grown_shape(Sprites *sprites, SpriteEntry *entry, SpriteRaster *raster,
                                     float distance) {
    GrownShape *grown = raster->grown;
    while (grown->distance != 0 && grown->distance != distance) {
        grown++;
        assert(grown < raster->grown + MAX_GROWN);
    }
    if (grown->distance == 0) {
        const int32_t level = (int32_t)(raster - entry->rasters);
        Image fill = make_fill(sprites, entry, level);
        grown->distance = distance;
        if (!add_silhouette(sprites, &fill, distance * fmaxf(raster->scale, sqrtf(raster->scale)),
                            &grown->shape)) {
            sprites->is_full = true;
        }
        image_release(&fill);
    }
    return &grown->shape;
}

// `growth` is FILL, SILHOUETTE or a distance.
static void draw(Sprites *sprites, Sprite sprite, float growth, Transform transform,
                 Colour colour) {
    if (sprite == 0 || colour.alpha == 0) {
        return;
    }
    SpriteEntry *entry = entry_of(sprites, sprite);
    SpriteRaster *raster = choose_raster(sprites, entry, transform);
    if (raster == NULL && entry->placeholder != 0) {
        entry = entry_of(sprites, entry->placeholder);
        raster = choose_raster(sprites, entry, transform);
    }
    if (raster != NULL) {
        const Transform corner =
            transform_translate(transform, vec2_scale(entry->source.size, -0.5F));
        const AtlasEntry *shape = growth == FILL ? &raster->fill
                                  : growth == SILHOUETTE
                                      ? &raster->silhouette
                                      : grown_shape(sprites, entry, raster, growth);
        atlas_draw(sprites->canvas, shape,
                   transform_scale(corner, 1 / raster->scale, 1 / raster->scale), colour);
    }
}

void sprite_draw(Sprites *sprites, Sprite sprite, Transform transform, Colour tint) {
    draw(sprites, sprite, FILL, transform, tint);
}

void sprite_draw_silhouette(Sprites *sprites, Sprite sprite, Transform transform, Colour colour) {
    draw(sprites, sprite, SILHOUETTE, transform, colour);
}

void sprite_draw_grown(Sprites *sprites, Sprite sprite, float distance, Transform transform,
                       Colour colour) {
    assert(distance >= 0);
    draw(sprites, sprite, distance, transform, colour);
}

void sprite_draw_outlined(Sprites *sprites, Sprite sprite, Transform transform, Colour tint) {
    draw(sprites, sprite, SILHOUETTE, transform,
         colour_fade(COLOUR_OUTLINE, (float)tint.alpha / 255));
    draw(sprites, sprite, FILL, transform, tint);
}
