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
#define MAX_CAMERA_OFFSET 2e6F

typedef enum {
    GROUP_BAKED, // static layers, drawn as `rects` of `terrain`
    GROUP_SKY,   // one such layer, drawn as gradients if possible
    GROUP_MESH,  // one layer, drawn as `mesh`: animated quads, or any past MAX_BAKED
} GroupKind;

typedef struct {
    LayerBaker layers;
    LayerDepth depth;
    GroupKind kind;
    bool has_animated_tiles; // in its front layer, drawn as `mesh` over the rest
    TerrainRenderer terrain;
    LayerRects rects;
    TriangleMesh mesh;
} LayerGroup;

struct DesignRenderer {
    Canvas *canvas;
    const Design *design;
    MapTextures *textures;
    LIST(LayerGroup) groups; // from the front
    LayerRects visible_rects;
};

static bool has_animated_quads(const Design *design, const DesignLayer *layer) {
    for (int32_t i = 0; layer->kind == LAYER_QUADS && i < layer->quads.count; i++) {
        const DesignQuad *quad = &layer->quads.items[i];
        if (quad->position.envelope != DESIGN_NONE || quad->colour.envelope != DESIGN_NONE ||
            design_find_animation(design, quad->tile) != NULL) {
            return true;
        }
    }
    return false;
}

static bool has_animated_tiles(const Design *design, const DesignLayer *layer) {
    const bool may_have = layer->kind == LAYER_TILES && design->animations.count > 0;
    for (int32_t i = 0; may_have && i < layer->tiles.cells.count; i++) {
        if (design_find_animation(design, layer->tiles.cells.items[i].cell) != NULL) {
            return true;
        }
    }
    return false;
}

static GroupKind kind_of(const Design *design, const DesignLayer *layer, bool is_furthest) {
    if (has_animated_quads(design, layer)) {
        return GROUP_MESH;
    }
    return is_furthest && sky_gradient_can_draw(layer) ? GROUP_SKY : GROUP_BAKED;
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

// It works from the front, so that the layers which are past the limit are the most hidden.
static void group_layers(DesignRenderer *renderer) {
    const Design *design = renderer->design;
    LayerDepth behind = DEPTH_NEAR;
    int32_t baked = 0;
    int32_t left_out = 0;
    for (int32_t i = design->layers.count - 1; i >= 0; i--) {
        const DesignLayer *layer = &design->layers.items[i];
        behind = layer->in_front || has_parallax(layer, 1, 1) ? behind : DEPTH_FAR;
        LayerGroup group = {.layers = {design, renderer->textures, layer, 1},
                            .depth = layer->in_front ? DEPTH_FRONT : behind,
                            .kind = kind_of(design, layer, i == 0),
                            .has_animated_tiles = has_animated_tiles(design, layer)};
        LayerGroup *last =
            renderer->groups.count > 0 ? &renderer->groups.items[renderer->groups.count - 1] : NULL;
        if (last != NULL && last->layers.layers == layer + 1 && last->kind == GROUP_BAKED &&
            group.kind == GROUP_BAKED && !group.has_animated_tiles &&
            bake_together(layer, last->layers.layers)) {
            last->layers.layers = layer;
            last->layers.count++;
        } else if (group.kind != GROUP_BAKED || ++baked <= MAX_BAKED) {
            *LIST_ADD(renderer->groups) = group;
        } else if (layer->kind != LAYER_PICTURE) {
            group.kind = GROUP_MESH;
            *LIST_ADD(renderer->groups) = group;
        } else {
            left_out++;
        }
    }
    if (left_out > 0) {
        log_alert("the design has over %d depths: %d of its image layers are left out", MAX_BAKED,
                  left_out);
    }
}

DesignRenderer *design_renderer_create(Canvas *canvas, const Design *design,
                                       MapTextures *textures) {
    DesignRenderer *renderer = NEW(DesignRenderer);
    *renderer = (DesignRenderer){.canvas = canvas, .design = design, .textures = textures};
    group_layers(renderer);
    return renderer;
}

void design_renderer_release_textures(DesignRenderer *renderer) {
    for (int32_t i = 0; i < renderer->groups.count; i++) {
        terrain_renderer_release(&renderer->groups.items[i].terrain, renderer->canvas);
    }
    map_textures_unload(renderer->textures);
}

void design_renderer_destroy(DesignRenderer *renderer) {
    if (renderer == NULL) {
        return;
    }
    design_renderer_release_textures(renderer);
    for (int32_t i = 0; i < renderer->groups.count; i++) {
        free(renderer->groups.items[i].rects.items);
        free(renderer->groups.items[i].mesh.items);
    }
    free(renderer->groups.items);
    free(renderer->visible_rects.items);
    free(renderer);
}

// The camera with the layer's parallax applied.
static Camera camera_for(const DesignLayer *layer, const Camera *camera) {
    const Vec2 centre = {camera->centre.x * layer->parallax.x,
                         camera->centre.y * layer->parallax.y};
    return (Camera){camera->viewport,
                    {CLAMP(centre.x, -MAX_CAMERA_OFFSET, MAX_CAMERA_OFFSET),
                     CLAMP(centre.y, -MAX_CAMERA_OFFSET, MAX_CAMERA_OFFSET)},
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

static void build_mesh(DesignRenderer *renderer, LayerGroup *group, const Camera *camera,
                       Seconds time, Rect clip, const OcclusionGrid *occlusion,
                       QuadBudget *budget) {
    const DesignLayer *layer = &group->layers.layers[group->layers.count - 1];
    renderer->visible_rects.count = 0;
    layer_rects_add_gradient(&renderer->visible_rects, occlusion, clip, COLOUR_WHITE, COLOUR_WHITE);
    const QuadContext context = {
        renderer->design,
        renderer->textures,
        time,
        camera_transform(camera, (Vec2){layer->offset.x, layer->offset.y}),
        envelope_tint(renderer->design, layer->tint_envelope, time, layer->tint),
        &renderer->visible_rects,
        budget};
    if (layer->kind == LAYER_TILES) {
        animated_tiles_build(&group->mesh, &group->layers, camera,
                             terrain_renderer_scale(&group->terrain, camera),
                             group->kind == GROUP_MESH, &context);
    } else {
        animated_quads_build(&group->mesh, &layer->quads, &context);
    }
}

static void lay_out(DesignRenderer *renderer, LayerGroup *group, const Camera *camera, Seconds time,
                    OcclusionGrid *occlusion, QuadBudget *budget) {
    const DesignLayer *layer = group->layers.layers;
    const Camera layer_camera = camera_for(layer, camera);
    // A baked layer's own tint is in its pixels already.
    const LayerStyle style = {
        clip_on_screen(layer, camera),
        envelope_tint(renderer->design, layer->tint_envelope, time,
                      group->kind == GROUP_MESH ? layer->tint : DESIGN_WHITE)};
    group->rects.count = group->mesh.count = 0;
    if (rect_is_empty(style.clip) || style.tint.alpha == 0) {
        return;
    }
    if (group->kind == GROUP_SKY && sky_gradient_lay_out(renderer->design, layer, &layer_camera,
                                                         style, occlusion, &group->rects)) {
        return;
    }
    const bool is_baked = group->kind != GROUP_MESH;
    if (is_baked) {
        terrain_renderer_update(&group->terrain, renderer->canvas,
                                (ChunkSource){.baker = &group->layers}, &layer_camera);
    }
    if (!is_baked || group->has_animated_tiles) {
        build_mesh(renderer, group, &layer_camera, time, style.clip, occlusion, budget);
    }
    if (is_baked) {
        terrain_renderer_lay_out(&group->terrain, &layer_camera, style, occlusion, &group->rects);
    }
}

void design_renderer_update(DesignRenderer *renderer, LayerDepth depth, const Camera *camera,
                            Seconds time, OcclusionGrid *occlusion) {
    QuadBudget budget = animated_quads_budget(camera->viewport);
    for (int32_t i = 0; i < renderer->groups.count; i++) {
        if (renderer->groups.items[i].depth == depth) {
            lay_out(renderer, &renderer->groups.items[i], camera, time, occlusion, &budget);
        }
    }
}

void design_renderer_draw(const DesignRenderer *renderer, LayerDepth depth) {
    for (int32_t i = renderer->groups.count - 1; i >= 0; i--) {
        const LayerGroup *group = &renderer->groups.items[i];
        if (group->depth == depth) {
            layer_rects_draw(&group->rects, renderer->canvas);
            animated_quads_draw(&group->mesh, renderer->canvas);
        }
    }
}
