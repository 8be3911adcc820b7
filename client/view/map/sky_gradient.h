// Draws a design's sky as a grid of vertical gradients. Most designs begin with one large gradient
// quad, and this costs far less than its triangles or a texture of it would.
#pragma once

#include "client/platform/graphics/camera.h"
#include "client/view/map/layer_rects.h"
#include "shared/map/design.h"

// Whether the layer is one quad with no image, which stays where it is on the screen.
bool sky_gradient_can_draw(const DesignLayer *layer);

// Adds such a layer behind all that came before. `camera` looks at the layer's own units. Returns
// false, and adds nothing, if it is not opaque all over the clip, or the grid's edges would be
// visible.
bool sky_gradient_lay_out(const Design *design, const DesignLayer *layer, const Camera *camera,
                          LayerStyle style, OcclusionGrid *occlusion, LayerRects *rects);
