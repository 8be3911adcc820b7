#include "scenery/mesh.h"

#include "scenery/polygon.h"

enum { MAX_PIECES = 1 << 16, MAX_OVERDRAW = 32 };

MeshBudget mesh_budget(Rect viewport) {
    return (MeshBudget){MAX_PIECES, MAX_OVERDRAW * viewport.width * viewport.height};
}

static bool has_room(const MeshBudget *budget) {
    return budget->pieces > 0 && budget->pixels > 0;
}

static Vertex vertex_of(const Corner *corner, Vec2 copy) {
    return (Vertex){{corner->at[AT_X], corner->at[AT_Y]},
                    corner_colour(corner),
                    {corner->at[AT_U] - copy.x, corner->at[AT_V] - copy.y}};
}

static void add_fan(Mesh *mesh, const Polygon *polygon, SDL_Texture *texture, Vec2 copy,
                    MeshBudget *budget) {
    const Corner *corners = polygon->corners;
    budget->pieces--;
    budget->pixels -= fabsf(polygon_area(polygon, AT_X));
    for (int32_t i = 2; i < polygon->count; i++) {
        *LIST_ADD(*mesh) = (Facet){texture,
                                   {vertex_of(&corners[0], copy), vertex_of(&corners[i - 1], copy),
                                    vertex_of(&corners[i], copy)}};
    }
}

// SDL cannot repeat a texture, so each copy is cut out, less its transparent border.
static void add_copies(Mesh *mesh, const Polygon *polygon, ArtTexture art, MeshBudget *budget) {
    const Rect uv = polygon_bounds(polygon, AT_U);
    const int32_t left = floor_to_int(uv.x);
    const int32_t top = floor_to_int(uv.y);
    const int32_t right = MAX(ceil_to_int(uv.x + uv.width), left + 1);
    const int32_t bottom = MAX(ceil_to_int(uv.y + uv.height), top + 1);
    for (int32_t y = top; y < bottom && has_room(budget); y++) {
        for (int32_t x = left; x < right && has_room(budget); x++) {
            const Vec2 copy = {(float)x, (float)y};
            Polygon piece = *polygon;
            polygon_cut(&piece, AT_U,
                        (Rect){copy.x + art.visible.x, copy.y + art.visible.y, art.visible.width,
                               art.visible.height});
            add_fan(mesh, &piece, art.texture, copy, budget);
        }
    }
}

static bool is_invisible(const Polygon *triangle) {
    const Corner *corners = triangle->corners;
    return corners[0].at[AT_ALPHA] + corners[1].at[AT_ALPHA] + corners[2].at[AT_ALPHA] < 1;
}

static void add_triangle(Mesh *mesh, const Polygon *triangle, int32_t image, const MeshView *view) {
    const Rect bounds = polygon_bounds(triangle, AT_X);
    for (int32_t i = 0; i < view->windows->count && has_room(view->budget); i++) {
        const Rect window = view->windows->items[i].area;
        if (rect_is_empty(rect_overlap(window, bounds))) {
            continue;
        }
        Polygon piece = *triangle;
        polygon_cut(&piece, AT_X, window);
        if (image == DESIGN_NONE) {
            add_fan(mesh, &piece, NULL, (Vec2){0}, view->budget);
        } else if (piece.count > 0) {
            const int32_t level = polygon_level(triangle, artwork_whole(view->artwork, image));
            const ArtTexture art = artwork_texture(view->artwork, image, level);
            if (art.texture != NULL) {
                add_copies(mesh, &piece, art, view->budget);
            }
        }
    }
}

void mesh_add_quads(Mesh *mesh, const DesignQuads *quads, const MeshView *view) {
    for (int32_t i = 0; i < quads->count && has_room(view->budget); i++) {
        const DesignQuad *quad = &quads->items[i];
        Polygon halves[2];
        polygon_split_quad(view->design, quad, view->place, view->tint, view->time, halves);
        for (int32_t half = 0; half < COUNT_OF(halves); half++) {
            if (!is_invisible(&halves[half])) {
                add_triangle(mesh, &halves[half], quad->image, view);
            }
        }
    }
}

void mesh_draw(const Mesh *mesh, Canvas *canvas) {
    for (int32_t i = 0; i < mesh->count; i++) {
        const Facet *facet = &mesh->items[i];
        canvas_triangle(canvas, (Paint){.texture = facet->texture}, facet->corners[0],
                        facet->corners[1], facet->corners[2]);
    }
}
