#include "scenery/strata.h"

#include "base/log.h"
#include "scenery/envelope.h"
#include "scenery/mesh.h"
#include "scenery/sky.h"
#include "scenery/terrain.h"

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
    Bake layers;
    Depth depth;
    StratumKind kind;
    Terrain terrain;
    Patches patches;
    Mesh mesh;
} Stratum;

struct Strata {
    Canvas *canvas;
    const Design *design;
    Artwork *artwork;
    LIST(Stratum) list; // from the front
    Patches windows;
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
    return is_furthest && sky_is_plain(layer) ? STRATUM_SKY : STRATUM_BAKED;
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
static void gather(Strata *strata) {
    const Design *design = strata->design;
    Depth behind = DEPTH_NEAR;
    int32_t baked = 0;
    for (int32_t i = design->layers.count - 1; i >= 0; i--) {
        const DesignLayer *layer = &design->layers.items[i];
        behind = layer->in_front || has_parallax(layer, 1, 1) ? behind : DEPTH_FAR;
        const Stratum stratum = {.layers = {design, strata->artwork, layer, 1},
                                 .depth = layer->in_front ? DEPTH_FRONT : behind,
                                 .kind = kind_of(layer, i == 0)};
        Stratum *last = strata->list.count > 0 ? &strata->list.items[strata->list.count - 1] : NULL;
        if (last != NULL && last->kind == STRATUM_BAKED && stratum.kind == STRATUM_BAKED &&
            bake_together(layer, last->layers.layers)) {
            last->layers.layers = layer;
            last->layers.count++;
        } else if (stratum.kind != STRATUM_BAKED || ++baked <= MAX_BAKED) {
            *LIST_ADD(strata->list) = stratum;
        } else {
            log_alert("the design has over %d depths: its %d furthest layers are left out",
                      MAX_BAKED, i + 1);
            return;
        }
    }
}

Strata *strata_create(Canvas *canvas, const Design *design, Error *error) {
    Artwork *artwork = artwork_create(canvas, design, error);
    if (artwork == NULL) {
        return NULL;
    }
    Strata *strata = NEW(Strata);
    *strata = (Strata){.canvas = canvas, .design = design, .artwork = artwork};
    gather(strata);
    return strata;
}

void strata_release_textures(Strata *strata) {
    for (int32_t i = 0; i < strata->list.count; i++) {
        terrain_release(&strata->list.items[i].terrain, strata->canvas);
    }
    artwork_release_textures(strata->artwork);
}

void strata_destroy(Strata *strata) {
    if (strata == NULL) {
        return;
    }
    strata_release_textures(strata);
    for (int32_t i = 0; i < strata->list.count; i++) {
        free(strata->list.items[i].patches.items);
        free(strata->list.items[i].mesh.items);
    }
    artwork_destroy(strata->artwork);
    free(strata->list.items);
    free(strata->windows.items);
    free(strata);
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

static void lay_out(Strata *strata, Stratum *stratum, const Camera *camera, Seconds time,
                    Cover *cover, MeshBudget *budget) {
    const DesignLayer *layer = stratum->layers.layers;
    const Camera own = camera_for(layer, camera);
    // A baked layer's own tint is in its pixels already.
    const Finish finish = {
        clip_on_screen(layer, camera),
        envelope_tint(strata->design, layer->tint_envelope, time,
                      stratum->kind == STRATUM_ANIMATED ? layer->tint : DESIGN_WHITE)};
    stratum->patches.count = stratum->mesh.count = 0;
    if (rect_is_empty(finish.clip) || finish.tint.alpha == 0) {
        return;
    }
    if (stratum->kind == STRATUM_SKY &&
        sky_lay_out(strata->design, layer, &own, finish, cover, &stratum->patches)) {
        return;
    }
    if (stratum->kind != STRATUM_ANIMATED) {
        terrain_prepare(&stratum->terrain, strata->canvas, (Subject){.bake = &stratum->layers},
                        &own);
        terrain_lay_out(&stratum->terrain, &own, finish, cover, &stratum->patches);
        return;
    }
    strata->windows.count = 0;
    patches_add_gradient(&strata->windows, cover, finish.clip, COLOUR_WHITE, COLOUR_WHITE);
    const Transform place = camera_transform(&own, (Vec2){layer->offset.x, layer->offset.y});
    mesh_add_quads(&stratum->mesh, &layer->quads,
                   &(MeshView){strata->design, strata->artwork, time, place, finish.tint,
                               &strata->windows, budget});
}

void strata_lay_out(Strata *strata, Depth depth, const Camera *camera, Seconds time, Cover *cover) {
    MeshBudget budget = mesh_budget(camera->viewport);
    for (int32_t i = 0; i < strata->list.count; i++) {
        if (strata->list.items[i].depth == depth) {
            lay_out(strata, &strata->list.items[i], camera, time, cover, &budget);
        }
    }
}

void strata_draw(const Strata *strata, Depth depth) {
    for (int32_t i = strata->list.count - 1; i >= 0; i--) {
        const Stratum *stratum = &strata->list.items[i];
        if (stratum->depth == depth) {
            patches_draw(&stratum->patches, strata->canvas);
            mesh_draw(&stratum->mesh, strata->canvas);
        }
    }
}
