#include "client/mods/mod_painter.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/entities/icons.h"
#include "client/view/entities/tee_renderer.h"
#include "client/view/map/polygon.h"
#include "shared/mod/mod_text.h"

#include <string.h>

#define SLIVER_SHARE 0.125F // of its bounding box, which is all that a software renderer searches
#define OPAQUE_SHARE 0.05F  // of the viewport; below it, a new batch costs more than blending does
#define DARK_TEXT 90        // luma, below which a dark outline would blur the letters

static void use_units(ModPainter *painter, DrawList *list, Rect visible) {
    painter->list = list;
    painter->visible = visible;
    painter->scale = painter->view->camera.viewport.height / visible.height;
}

void mod_painter_use_world_units(ModPainter *painter, DrawList *list) {
    use_units(painter, list, camera_visible_world(&painter->view->camera));
}

void mod_painter_use_hud_units(ModPainter *painter, DrawList *list) {
    const Rect viewport = painter->view->camera.viewport;
    use_units(painter, list,
              (Rect){0, 0, MOD_HUD_HEIGHT * viewport.width / viewport.height, MOD_HUD_HEIGHT});
}

// --- Reading the arguments, in pixels

static Vec2 to_pixel(const ModPainter *painter, float x, float y) {
    const Rect viewport = painter->view->camera.viewport;
    return (Vec2){viewport.x + (x - painter->visible.x) * painter->scale,
                  viewport.y + (y - painter->visible.y) * painter->scale};
}

static Vec2 point_at(const ModPainter *painter, const ModArgument *xy) {
    return to_pixel(painter, xy[0].real, xy[1].real);
}

static Rect rect_at(const ModPainter *painter, const ModArgument *area) {
    const Vec2 corner = point_at(painter, area);
    return (Rect){corner.x, corner.y, area[2].real * painter->scale, area[3].real * painter->scale};
}

// --- Fuel

static float share_of_viewport(const ModPainter *painter, float pixels) {
    const Rect viewport = painter->view->camera.viewport;
    return pixels / (viewport.width * viewport.height);
}

static void charge_for_pixels(const ModPainter *painter, const ModCall *call, float pixels) {
    mod_call_charge(call, (int64_t)(share_of_viewport(painter, pixels) * MOD_SCREEN_FUEL /
                                    (float)painter->view_count));
}

// `batch` stands for the texture; NULL for none.
static void charge_for_batch(ModPainter *painter, const ModCall *call, const void *batch) {
    if (painter->batch != batch) {
        painter->batch = batch;
        mod_call_charge(call, MOD_BATCH_FUEL);
    }
}

// --- Polygons

// Renderers overflow on far corners, so it is clipped here. Returns the pixels to charge for.
static float add_polygon(const ModPainter *painter, FillStyle fill_style, const Vertex *corners,
                         int32_t count) {
    Polygon polygon;
    polygon.count = count;
    for (int32_t i = 0; i < count; i++) {
        const Vertex *corner = &corners[i];
        polygon.corners[i] = (PolygonVertex){
            {corner->position.x, corner->position.y, corner->uv.x, corner->uv.y, corner->colour.red,
             corner->colour.green, corner->colour.blue, corner->colour.alpha}};
    }
    const Rect viewport = painter->view->camera.viewport;
    Rect bounds = polygon_bounds(&polygon, ATTR_X);
    Vertex clipped[POLYGON_MAX_CORNERS];
    if (!rect_lies_within(bounds, viewport)) {
        polygon_clip(&polygon, ATTR_X, viewport);
        for (int32_t i = 0; i < polygon.count; i++) {
            const float *at = polygon.corners[i].at;
            clipped[i] = (Vertex){{at[ATTR_X], at[ATTR_Y]},
                                  polygon_vertex_colour(&polygon.corners[i]),
                                  {at[ATTR_U], at[ATTR_V]}};
        }
        corners = clipped;
        bounds = polygon_bounds(&polygon, ATTR_X);
    }
    if (polygon.count == 0) {
        return 0;
    }
    draw_list_add(painter->list,
                  (DrawCommand){DRAW_POLYGON, .polygon = {fill_style, polygon.count}}, corners,
                  sizeof(Vertex) * (size_t)polygon.count);
    return lerp(fabsf(polygon_area(&polygon, ATTR_X)), bounds.width * bounds.height, SLIVER_SHARE);
}

static void charge_for_shape(ModPainter *painter, const ModCall *call, const void *batch,
                             int32_t triangles, float pixels) {
    charge_for_batch(painter, call, batch);
    mod_call_charge(call, (int64_t)triangles * MOD_TRIANGLE_FUEL);
    charge_for_pixels(painter, call, pixels);
}

// Its edges are rounded to whole pixels, so that neighbours meet on every renderer.
static void fill_gradient(ModPainter *painter, const ModCall *call, Colour top, Colour bottom) {
    const ModArgument *area = call->arguments;
    const Vec2 near = point_at(painter, area);
    const Vec2 far = to_pixel(painter, area[0].real + area[2].real, area[1].real + area[3].real);
    const Rect whole = {roundf(near.x), roundf(near.y), roundf(far.x) - roundf(near.x),
                        roundf(far.y) - roundf(near.y)};
    const Rect shown = rect_overlap(whole, painter->view->camera.viewport);
    const float pixels = rect_is_empty(shown) ? 0 : shown.width * shown.height;
    if (pixels > 0) {
        const float right = shown.x + shown.width;
        const float lower = shown.y + shown.height;
        const Colour from = colour_mix(top, bottom, (shown.y - whole.y) / whole.height);
        const Colour to = colour_mix(top, bottom, (lower - whole.y) / whole.height);
        const bool is_opaque = top.alpha == 255 && bottom.alpha == 255 &&
                               share_of_viewport(painter, pixels) > OPAQUE_SHARE;
        ModLayers *layers = painter->view->layers;
        if (is_opaque && painter->list != &layers->background &&
            layers->cover_count < MOD_MAX_COVERS) {
            layers->covers[layers->cover_count++] = shown;
        }
        add_polygon(painter, (FillStyle){.opaque = is_opaque},
                    (Vertex[]){{{shown.x, shown.y}, .colour = from},
                               {{right, shown.y}, .colour = from},
                               {{right, lower}, .colour = to},
                               {{shown.x, lower}, .colour = to}},
                    4);
    }
    charge_for_shape(painter, call, NULL, 2, pixels);
}

static void fill_rounded(ModPainter *painter, const ModCall *call, Rect area, float radius,
                         Colour colour) {
    const Rect viewport = painter->view->camera.viewport;
    if (rect_is_empty(area) || rect_is_empty(rect_overlap(area, viewport))) {
        return;
    }
    const float fitting = fminf(fmaxf(radius, 0), fminf(area.width, area.height) / 2);
    const int32_t steps = shape_corner_steps(fitting * MOD_HUD_HEIGHT / viewport.height);
    RoundedOutline outline;
    shape_rounded_outline(area, shape_fitting_radius(area, radius), steps, &outline);
    const Colour clear = colour_fade(colour, 0);
    float pixels = 0;
    for (int32_t i = 1; i < outline.count; i++) {
        const Vertex edge[] = {{outline.solid[i - 1], .colour = colour},
                               {outline.faded[i - 1], .colour = clear},
                               {outline.faded[i], .colour = clear},
                               {outline.solid[i], .colour = colour}};
        pixels += add_polygon(painter, (FillStyle){0},
                              (Vertex[]){{outline.middle, .colour = colour}, edge[0], edge[3]}, 3);
        add_polygon(painter, (FillStyle){0}, edge, 4);
    }
    charge_for_shape(painter, call, NULL, 3 * outline.count, pixels);
}

static void fill_circle(ModPainter *painter, const ModCall *call) {
    const Vec2 centre = point_at(painter, call->arguments);
    const float radius = call->arguments[2].real * painter->scale;
    fill_rounded(painter, call, rect_grow((Rect){centre.x, centre.y, 0, 0}, radius), radius,
                 colour_of_rgba(call->arguments[3].colour));
}

static void fill_triangle(ModPainter *painter, const ModCall *call) {
    const bool is_gradient = call->import == MOD_IMPORT_fill_gradient_triangle;
    const ModArgument *xy = call->arguments;
    Vertex corners[3];
    for (int32_t i = 0; i < COUNT_OF(corners); i++, xy += is_gradient ? 3 : 2) {
        const uint32_t rgba = is_gradient ? xy[2].colour : call->arguments[6].colour;
        corners[i] = (Vertex){point_at(painter, xy), .colour = colour_of_rgba(rgba)};
    }
    charge_for_shape(painter, call, NULL, 1, add_polygon(painter, (FillStyle){0}, corners, 3));
}

static void tint_backdrop(ModLayers *layers, Colour colour) {
    const float strength = (float)colour.alpha / 255;
    colour.alpha = 255;
    layers->backdrop_tint =
        colour_tint(mod_layers_backdrop_tint(layers), colour_mix(COLOUR_WHITE, colour, strength));
}

// Each side fades out over a pixel. A line thinner than one is that much fainter.
static void draw_line(ModPainter *painter, const ModCall *call) {
    const Vec2 from = point_at(painter, call->arguments);
    const Vec2 to = point_at(painter, call->arguments + 2);
    const float width = call->arguments[4].real * painter->scale;
    const Vec2 along = vec2_sub(to, from);
    const float length = vec2_length(along);
    if (width <= 0 || length < 0.01F) {
        return;
    }
    const Vec2 across = {-along.y / length, along.x / length};
    const Colour colour = colour_fade(colour_of_rgba(call->arguments[5].colour), width);
    const float solid = fmaxf(width / 2 - 0.5F, 0);
    const float offsets[] = {-solid - 1, -solid, solid, solid + 1};
    const Colour colours[] = {colour_fade(colour, 0), colour, colour, colour_fade(colour, 0)};
    float pixels = 0;
    for (int32_t band = 0; band < 3; band++) {
        const float near = offsets[band];
        const float far = offsets[band + 1];
        const Vertex corners[] = {
            {vec2_add_scaled(from, across, near), .colour = colours[band]},
            {vec2_add_scaled(to, across, near), .colour = colours[band]},
            {vec2_add_scaled(to, across, far), .colour = colours[band + 1]},
            {vec2_add_scaled(from, across, far), .colour = colours[band + 1]}};
        const float band_pixels = far > near ? add_polygon(painter, (FillStyle){0}, corners, 4) : 0;
        pixels = fmaxf(pixels, band_pixels);
    }
    charge_for_shape(painter, call, NULL, 6, pixels);
}

// A negative width or height mirrors it.
static void draw_image(ModPainter *painter, const ModCall *call) {
    static const Vec2 SQUARE[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    const ModAsset *asset = mod_asset_of(&painter->assets->images, call);
    if (asset == NULL || asset->texture == NULL) {
        return;
    }
    const Rect area = rect_at(painter, call->arguments + 1);
    const Transform transform = transform_scale(
        transform_rotate(transform_at(rect_centre(area), 1), call->arguments[5].real), area.width,
        area.height);
    const Rect uv = mod_image_level(&asset->image, (Vec2){fabsf(area.width), fabsf(area.height)});
    Vertex corners[COUNT_OF(SQUARE)];
    for (int32_t i = 0; i < COUNT_OF(SQUARE); i++) {
        corners[i] = (Vertex){transform_apply(transform, vec2_sub(SQUARE[i], (Vec2){0.5F, 0.5F})),
                              colour_of_rgba(call->arguments[6].colour),
                              {uv.x + SQUARE[i].x * uv.width, uv.y + SQUARE[i].y * uv.height}};
    }
    const float pixels = add_polygon(painter, (FillStyle){.texture = asset->texture}, corners, 4);
    charge_for_shape(painter, call, asset, 2, pixels);
}

// --- Text

static float measure_text(const ModPainter *painter, const ModCall *call, const char *text,
                          float size) {
    const bool is_paid = mod_call_charge(call, MOD_GLYPH_FUEL * (int64_t)strlen(text));
    return is_paid && size > 0 ? font_measure(painter->art->font, text, (TextStyle){.size = size})
                               : 0;
}

static void read_text_width(const ModPainter *painter, ModCall *call) {
    char text[MOD_TEXT_SIZE];
    mod_text_format(text, sizeof text, call->arguments[0].text);
    call->result.f32 = measure_text(painter, call, text, call->arguments[1].real * painter->scale) /
                       painter->scale;
}

static bool draw_text(ModPainter *painter, const ModCall *call) {
    char text[MOD_TEXT_SIZE];
    mod_text_format(text, sizeof text, call->arguments[0].text);
    const int32_t length = (int32_t)strlen(text);
    if (painter->text_bytes + length > MOD_MAX_TEXT_BYTES) {
        painter->text_bytes = MOD_MAX_TEXT_BYTES + 1;
        return false;
    }
    painter->text_bytes += length;

    const Rect viewport = painter->view->camera.viewport;
    const Vec2 at = point_at(painter, call->arguments + 1);
    const Colour colour = colour_of_rgba(call->arguments[5].colour);
    const TextStyle style = {fminf(call->arguments[3].real * painter->scale, viewport.height),
                             colour, (Align)call->arguments[4].number,
                             .outline = colour_lightness(colour) > DARK_TEXT};
    const float width = measure_text(painter, call, text, style.size);
    const Rect reach = {at.x - width, at.y - style.size, 2 * width, 2 * style.size};
    if (!rect_is_empty(rect_overlap(reach, viewport))) {
        draw_list_add(painter->list,
                      (DrawCommand){DRAW_TEXT, .text = {painter->art->font, at, style}}, text,
                      (size_t)length + 1);
        charge_for_batch(painter, call, painter->art->font);
        charge_for_pixels(painter, call, (float)length * style.size * style.size);
    }
    return true;
}

// --- The game's sprites

typedef struct {
    const EntityArt *art;
    Weapon weapon; // WEAPON_NONE for a tee
    TeeSkin skin;
    Vec2 centre;
    float size;
    Colour tint;
} SpriteDraw;

static void draw_sprite(Canvas *canvas, const void *argument) {
    (void)canvas; // the art has its own reference to it
    const SpriteDraw *draw = argument;
    entity_art_limit_scale(draw->art, MOD_MAX_SPRITE_SCALE);
    if (draw->weapon != WEAPON_NONE) {
        icon_draw_weapon(draw->art, draw->weapon, draw->centre, draw->size, draw->tint);
    } else {
        tee_draw_portrait(draw->art, &draw->skin, FACE_NORMAL, draw->centre, draw->size);
    }
    entity_art_limit_scale(draw->art, 0);
}

static void add_sprite(ModPainter *painter, const ModCall *call, SpriteDraw draw) {
    enum { OVERDRAW = 6 }; // its parts and their outlines, over the square of its size
    const Rect viewport = painter->view->camera.viewport;
    draw.art = painter->art->entity_art;
    draw.centre = point_at(painter, call->arguments + 1);
    draw.size = fminf(call->arguments[3].real * painter->scale, viewport.height);
    if (draw.size > 0 && rect_contains(rect_grow(viewport, 2 * draw.size), draw.centre)) {
        draw_list_add(painter->list, (DrawCommand){DRAW_CALLBACK, .callback = draw_sprite}, &draw,
                      sizeof draw);
        painter->batch = draw.art;
        mod_call_charge(call, MOD_SPRITE_FUEL);
        charge_for_pixels(painter, call, OVERDRAW * draw.size * draw.size);
    }
}

static void draw_tee(ModPainter *painter, const ModCall *call) {
    const int32_t id = call->arguments[0].number;
    const TeeViews *tee_views = painter->view->tee_views;
    const TeeView *tee_view =
        tee_views != NULL && id < MAX_PLAYERS ? tee_views_find(tee_views, id) : NULL;
    if (tee_view != NULL) {
        add_sprite(painter, call, (SpriteDraw){.skin = tee_view->skin});
    }
}

const char *mod_painter_draw(ModPainter *painter, ModCall *call) {
    const ModArgument *arguments = call->arguments;
    if (call->import == MOD_IMPORT_text_width) {
        read_text_width(painter, call);
        return NULL;
    }
    if (painter->list == NULL) {
        mod_call_trap(call, "it is only for draw_background, draw_foreground and draw_hud");
        return NULL;
    }
    if (painter->draws == MOD_MAX_DRAWS) {
        return "draws";
    }
    painter->draws++;
    switch (call->import) {
    case MOD_IMPORT_fill_rect:
    case MOD_IMPORT_fill_gradient:
        fill_gradient(
            painter, call, colour_of_rgba(arguments[4].colour),
            colour_of_rgba(arguments[call->import == MOD_IMPORT_fill_rect ? 4 : 5].colour));
        break;
    case MOD_IMPORT_fill_rounded_rect:
        fill_rounded(painter, call, rect_at(painter, arguments), arguments[4].real * painter->scale,
                     colour_of_rgba(arguments[5].colour));
        break;
    case MOD_IMPORT_fill_circle:
        fill_circle(painter, call);
        break;
    case MOD_IMPORT_fill_triangle:
    case MOD_IMPORT_fill_gradient_triangle:
        fill_triangle(painter, call);
        break;
    case MOD_IMPORT_tint_backdrop:
        tint_backdrop(painter->view->layers, colour_of_rgba(arguments[0].colour));
        break;
    case MOD_IMPORT_draw_line:
        draw_line(painter, call);
        break;
    case MOD_IMPORT_draw_text:
        return draw_text(painter, call) ? NULL : "letters of text";
    case MOD_IMPORT_draw_image:
        draw_image(painter, call);
        break;
    case MOD_IMPORT_draw_weapon:
        add_sprite(painter, call,
                   (SpriteDraw){.weapon = (Weapon)arguments[0].number,
                                .tint = colour_of_rgba(arguments[4].colour)});
        break;
    default:
        assert(call->import == MOD_IMPORT_draw_tee);
        draw_tee(painter, call);
    }
    return NULL;
}
