#include "client/view/map/design_renderer.h"

#include "client/view/map/animated_quads.h"
#include "client/view/map/envelope.h"
#include "client/view/map/sky_gradient.h"
#include "client/view/map/terrain_renderer.h"
#include "shared/base/log.h"

// Each keeps a few screens of pixels.
enum { MAX_BAKED = 64 };

// Classic skies are drawn just large enough for this view.
#define SKY_FOV 1.35F
// Further out, a float no longer tells one pixel from the next.
#define MAX_TRAVEL 2e6F

typedef enum {
    STRATUM_BAKED,    // still layers, drawn as `patches` of `terrain`
    STRATUM_SKY,      // one such layer, which may do without `terrain`
    STRATUM_ANIMATED, // one layer of quads, drawn as `mesh`
} StratumKind;

typedef struct {
    LayerBaker layers;
    LayerDepth depth;
    StratumKind kind;
    TerrainRenderer terrain;
    LayerRects rects;
    TriangleMesh mesh;
} Stratum;

struct DesignRenderer {
    Canvas *canvas;
    const Design *design;
    MapTextures *textures;
    LIST(Stratum) list; // from the front
    LayerRects windows;
};

static bool is_animated(const DesignLayer *layer) {
    for (int32_t i = 0; layer->kind == LAYER_QUADS && i < layer->quads.count; i++) {
        const DesignQuad *quad = &layer->quads.items[i];
        if (quad->position.envelope != DESIGN_NONE || quad->colour.envelope != DESIGN_NONE) {
            return true;
        }
    }
    return false;
}

static StratumKind kind_of(const DesignLayer *layer, bool is_furthest) {
    if (is_animated(layer)) {
        return STRATUM_ANIMATED;
    }
    return is_furthest && sky_gradient_suits(layer) ? STRATUM_SKY : STRATUM_BAKED;
}

static bool has_parallax(const DesignLayer *layer, float x, float y) {
    return layer->parallax.x == x && layer->parallax.y == y;
}

static bool share_a_clip(const DesignLayer *a, const DesignLayer *b) {
    return a->is_clipped == b->is_clipped &&
           (!a->is_clipped || (a->clip.x == b->clip.x && a->clip.y == b->clip.y &&
                               a->clip.width == b->clip.width && a->clip.height == b->clip.height));
}

static bool bake_together(const DesignLayer *a, const DesignLayer *b) {
    return a->in_front == b->in_front && has_parallax(a, b->parallax.x, b->parallax.y) &&
           share_a_clip(a, b) && a->tint_envelope.envelope == DESIGN_NONE &&
           b->tint_envelope.envelope == DESIGN_NONE;
}

// It works from the front, so that a map over the limit loses its furthest layers.
static void gather(DesignRenderer *design_renderer) {
    const Design *design = design_renderer->design;
    LayerDepth behind = DEPTH_NEAR;
    int32_t baked = 0;
    for (int32_t i = design->layers.count - 1; i >= 0; i--) {
        const DesignLayer *layer = &design->layers.items[i];
        behind = layer->in_front || has_parallax(layer, 1, 1) ? behind : DEPTH_FAR;
        const Stratum stratum = {.layers = {design, design_renderer->textures, layer, 1},
                                 .depth = layer->in_front ? DEPTH_FRONT : behind,
                                 .kind = kind_of(layer, i == 0)};
        Stratum *last = design_renderer->list.count > 0
                            ? &design_renderer->list.items[design_renderer->list.count - 1]
                            : NULL;
        if (last != NULL && last->kind == STRATUM_BAKED && stratum.kind == STRATUM_BAKED &&
            bake_together(layer, last->layers.layers)) {
            last->layers.layers = layer;
            last->layers.count++;
        } else if (stratum.kind != STRATUM_BAKED || ++baked <= MAX_BAKED) {
            *LIST_ADD(design_renderer->list) = stratum;
        } else {
            log_alert("the design has over %d depths: its %d furthest layers are left out",
                      MAX_BAKED, i + 1);
            return;
        }
    }
}

DesignRenderer *design_renderer_create(Canvas *canvas, const Design *design,
                                       MapTextures *textures) {
    DesignRenderer *design_renderer = NEW(DesignRenderer);
    *design_renderer = (DesignRenderer){.canvas = canvas, .design = design, .textures = textures};
    gather(design_renderer);
    return design_renderer;
}

void design_renderer_release_textures(DesignRenderer *design_renderer) {
    for (int32_t i = 0; i < design_renderer->list.count; i++) {
        terrain_renderer_release(&design_renderer->list.items[i].terrain, design_renderer->canvas);
    }
    map_textures_unload(design_renderer->textures);
}

void design_renderer_destroy(DesignRenderer *design_renderer) {
    if (design_renderer == NULL) {
        return;
    }
    design_renderer_release_textures(design_renderer);
    for (int32_t i = 0; i < design_renderer->list.count; i++) {
        free(design_renderer->list.items[i].rects.items);
        free(design_renderer->list.items[i].mesh.items);
    }
    free(design_renderer->list.items);
    free(design_renderer->windows.items);
    free(design_renderer);
}

// What looks at the layer's own units as `camera` looks at the world's.
static Camera camera_for(const DesignLayer *layer, const Camera *camera) {
    const Vec2 centre = {camera->centre.x * layer->parallax.x,
                         camera->centre.y * layer->parallax.y};
    return (Camera){
        camera->viewport,
        {CLAMP(centre.x, -MAX_TRAVEL, MAX_TRAVEL), CLAMP(centre.y, -MAX_TRAVEL, MAX_TRAVEL)},
        has_parallax(layer, 0, 0) ? fmaxf(camera->fov, SKY_FOV) : camera->fov};
}

static Rect clip_on_screen(const DesignLayer *layer, const Camera *camera) {
    if (!layer->is_clipped) {
        return camera->viewport;
    }
    const DesignBox box = layer->clip;
    const Vec2 low = camera_world_to_pixel(camera, (Vec2){box.x, box.y});
    const Vec2 high = camera_world_to_pixel(camera, (Vec2){box.x + box.width, box.y + box.height});
    return rect_overlap(camera->viewport,
                        (Rect){roundf(low.x), roundf(low.y), roundf(high.x) - roundf(low.x),
                               roundf(high.y) - roundf(low.y)});
}

static void lay_out(DesignRenderer *design_renderer, Stratum *stratum, const Camera *camera,
                    Seconds time, OcclusionGrid *occlusion, QuadBudget *budget) {
    const DesignLayer *layer = stratum->layers.layers;
    const Camera own = camera_for(layer, camera);
    // A baked layer's own tint is in its pixels already.
    const LayerStyle style = {
        clip_on_screen(layer, camera),
        envelope_tint(design_renderer->design, layer->tint_envelope, time,
                      stratum->kind == STRATUM_ANIMATED ? layer->tint : DESIGN_WHITE)};
    stratum->rects.count = stratum->mesh.count = 0;
    if (rect_is_empty(style.clip) || style.tint.alpha == 0) {
        return;
    }
    if (stratum->kind == STRATUM_SKY && sky_gradient_lay_out(design_renderer->design, layer, &own,
                                                             style, occlusion, &stratum->rects)) {
        return;
    }
    if (stratum->kind != STRATUM_ANIMATED) {
        terrain_renderer_update(&stratum->terrain, design_renderer->canvas,
                                (ChunkSource){.baker = &stratum->layers}, &own);
        terrain_renderer_lay_out(&stratum->terrain, &own, style, occlusion, &stratum->rects);
        return;
    }
    design_renderer->windows.count = 0;
    layer_rects_add_gradient(&design_renderer->windows, occlusion, style.clip, COLOUR_WHITE,
                             COLOUR_WHITE);
    const Transform place = camera_transform(&own, (Vec2){layer->offset.x, layer->offset.y});
    animated_quads_build(&stratum->mesh, &layer->quads,
                         &(QuadContext){design_renderer->design, design_renderer->textures, time,
                                        place, style.tint, &design_renderer->windows, budget});
}

void design_renderer_update(DesignRenderer *design_renderer, LayerDepth depth, const Camera *camera,
                            Seconds time, OcclusionGrid *occlusion) {
    QuadBudget budget = animated_quads_budget(camera->viewport);
    for (int32_t i = 0; i < design_renderer->list.count; i++) {
        if (design_renderer->list.items[i].depth == depth) {
            lay_out(design_renderer, &design_renderer->list.items[i], camera, time, occlusion,
                    &budget);
        }
    }
}

void design_renderer_draw(const DesignRenderer *design_renderer, LayerDepth depth) {
    for (int32_t i = design_renderer->list.count - 1; i >= 0; i--) {
        const Stratum *stratum = &design_renderer->list.items[i];
        if (stratum->depth == depth) {
            layer_rects_draw(&stratum->rects, design_renderer->canvas);
            animated_quads_draw(&stratum->mesh, design_renderer->canvas);
        }
    }
}
