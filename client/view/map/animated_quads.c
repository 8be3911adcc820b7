#include "client/view/map/animated_quads.h"

#include "client/view/map/polygon.h"

enum { MAX_POLYGONS = 1 << 16, MAX_OVERDRAW = 32, MAX_CELLS = 1 << 20 };

QuadBudget animated_quads_budget(Rect viewport) {
    return (QuadBudget){MAX_POLYGONS, MAX_OVERDRAW * viewport.width * viewport.height, MAX_CELLS};
}

static int64_t milliseconds(Seconds time) {
    return (int64_t)floor(time * 1000);
}

static bool has_room(const QuadBudget *budget) {
    return budget->polygons > 0 && budget->pixels > 0;
}

static Vertex vertex_of(const PolygonVertex *corner, Vec2 copy) {
    return (Vertex){{corner->at[ATTR_X], corner->at[ATTR_Y]},
                    polygon_vertex_colour(corner),
                    {corner->at[ATTR_U] - copy.x, corner->at[ATTR_V] - copy.y}};
}

static void add_fan(TriangleMesh *mesh, const Polygon *polygon, SDL_Texture *texture, Vec2 copy,
                    QuadBudget *budget) {
    const PolygonVertex *corners = polygon->corners;
    budget->polygons--;
    budget->pixels -= fabsf(polygon_area(polygon, ATTR_X));
    for (int32_t i = 2; i < polygon->count; i++) {
        *LIST_ADD(*mesh) =
            (Triangle){texture,
                       {vertex_of(&corners[0], copy), vertex_of(&corners[i - 1], copy),
                        vertex_of(&corners[i], copy)}};
    }
}

// SDL cannot repeat a texture, so each copy is clipped out, without its transparent border.
static void add_copies(TriangleMesh *mesh, const Polygon *polygon, MapTexture texture,
                       QuadBudget *budget) {
    const Rect uv = polygon_bounds(polygon, ATTR_U);
    const int32_t left = floor_to_int(uv.x);
    const int32_t top = floor_to_int(uv.y);
    const int32_t right = MAX(ceil_to_int(uv.x + uv.width), left + 1);
    const int32_t bottom = MAX(ceil_to_int(uv.y + uv.height), top + 1);
    for (int32_t y = top; y < bottom && has_room(budget); y++) {
        for (int32_t x = left; x < right && has_room(budget); x++) {
            const Vec2 copy = {(float)x, (float)y};
            Polygon clipped = *polygon;
            polygon_clip(&clipped, ATTR_U,
                         (Rect){copy.x + texture.visible.x, copy.y + texture.visible.y,
                                texture.visible.width, texture.visible.height});
            add_fan(mesh, &clipped, texture.texture, copy, budget);
        }
    }
}

static bool is_invisible(const Polygon *triangle) {
    const PolygonVertex *corners = triangle->corners;
    return corners[0].at[ATTR_ALPHA] + corners[1].at[ATTR_ALPHA] + corners[2].at[ATTR_ALPHA] < 1;
}

static void add_triangle(TriangleMesh *mesh, const Polygon *triangle, MapPicture *picture,
                         const QuadContext *context) {
    const Rect bounds = polygon_bounds(triangle, ATTR_X);
    for (int32_t i = 0; i < context->visible_rects->count && has_room(context->budget); i++) {
        const Rect visible = context->visible_rects->items[i].area;
        if (rect_is_empty(rect_overlap(visible, bounds))) {
            continue;
        }
        Polygon clipped = *triangle;
        polygon_clip(&clipped, ATTR_X, visible);
        if (picture == NULL) {
            add_fan(mesh, &clipped, NULL, (Vec2){0}, context->budget);
        } else if (clipped.count > 0) {
            const int32_t level = polygon_mip_level(triangle, map_textures_mipmap(picture));
            const MapTexture texture = map_textures_get(context->textures, picture, level);
            if (texture.texture != NULL) {
                add_copies(mesh, &clipped, texture, context->budget);
            }
        }
    }
}

void animated_quads_build(TriangleMesh *mesh, const DesignQuads *quads,
                          const QuadContext *context) {
    for (int32_t i = 0; i < quads->count && has_room(context->budget); i++) {
        const DesignQuad *quad = &quads->items[i];
        MapPicture *picture =
            map_textures_of_quad(context->textures, quad, milliseconds(context->time));
        Polygon halves[2];
        polygon_split_quad(context->design, quad, context->transform, context->tint, context->time,
                           halves);
        for (int32_t half = 0; half < COUNT_OF(halves); half++) {
            if (!is_invisible(&halves[half])) {
                add_triangle(mesh, &halves[half], picture, context);
            }
        }
    }
}

typedef struct {
    TriangleMesh *mesh;
    const QuadContext *context;
    int32_t x, y; // of the layers' origin, on the screen
} TileMesher;

// `part` of a tile that covers `whole`. It has a fifth corner, because SDL's software renderer
// draws two triangles that make a rectangle as a copy of whole texels, which cannot swap axes.
static Polygon tile_polygon(Rect whole, Rect part, uint8_t flips, Colour tint) {
    static const Vec2 CORNERS[] = {{0, 0}, {1, 0}, {1, 0.5F}, {1, 1}, {0, 1}};
    Polygon polygon = {.count = COUNT_OF(CORNERS)};
    for (int32_t i = 0; i < polygon.count; i++) {
        const float x = part.x + CORNERS[i].x * part.width;
        const float y = part.y + CORNERS[i].y * part.height;
        const Vec2 at = {(x - whole.x) / whole.width, (y - whole.y) / whole.height};
        const float across = (flips & CELL_FLIP_X) != 0 ? 1 - at.x : at.x;
        const float down = (flips & CELL_FLIP_Y) != 0 ? 1 - at.y : at.y;
        const bool swaps = (flips & CELL_SWAP_XY) != 0;
        polygon.corners[i] = (PolygonVertex){{x, y, swaps ? down : across, swaps ? across : down,
                                              tint.red, tint.green, tint.blue, tint.alpha}};
    }
    return polygon;
}

// It is clipped as a rectangle, so that its corners stay on whole pixels and no seam opens.
static void add_tile(DesignCell cell, PixelRect target, void *data) {
    const TileMesher *mesher = data;
    const QuadContext *context = mesher->context;
    const Rect whole = {(float)(mesher->x + target.x), (float)(mesher->y + target.y),
                        (float)target.width, (float)target.height};
    for (int32_t i = 0; i < context->visible_rects->count && has_room(context->budget); i++) {
        const Rect part = rect_overlap(context->visible_rects->items[i].area, whole);
        if (rect_is_empty(part)) {
            continue;
        }
        const Polygon polygon = tile_polygon(whole, part, cell.flags, context->tint);
        MapPicture *picture = map_textures_of_tile(context->textures, cell);
        const MapTexture texture = map_textures_get(
            context->textures, picture, polygon_mip_level(&polygon, map_textures_mipmap(picture)));
        if (texture.texture != NULL) {
            add_fan(mesher->mesh, &polygon, texture.texture, (Vec2){0}, context->budget);
        }
    }
}

void animated_tiles_build(TriangleMesh *mesh, const LayerBaker *layers, const Camera *camera,
                          float scale, bool includes_still, const QuadContext *context) {
    const Rect viewport = camera->viewport;
    const Vec2 origin = vec2_add_scaled(rect_centre(viewport), camera->centre, -scale);
    TileMesher mesher = {mesh, context, round_to_int(origin.x), round_to_int(origin.y)};
    const PixelRect area = {floor_to_int(viewport.x) - mesher.x,
                            floor_to_int(viewport.y) - mesher.y, ceil_to_int(viewport.width),
                            ceil_to_int(viewport.height)};
    const TileSearch search = {scale, area, milliseconds(context->time), includes_still,
                               &context->budget->cells};
    layer_baker_visit_tiles(layers, &search, add_tile, &mesher);
}

void animated_quads_draw(const TriangleMesh *mesh, Canvas *canvas) {
    for (int32_t i = 0; i < mesh->count; i++) {
        const Triangle *triangle = &mesh->items[i];
        canvas_triangle(canvas, (FillStyle){.texture = triangle->texture}, triangle->corners[0],
                        triangle->corners[1], triangle->corners[2]);
    }
}
