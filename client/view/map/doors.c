#include "client/view/map/doors.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/map/race_tile_style.h"
#include "shared/base/text.h"

// In world units.
#define BEAM_WIDTH 11.0F
#define POST_RADIUS 9.0F

enum { MOST_CELLS = 4096 }; // in a view, so that no map can make a frame take long

// Each is drawn for every cell before the next, so that the cells' pieces join.
typedef enum { PASS_EDGE, PASS_GLOW, PASS_CORE, PASS_POST, PASS_COUNT } Pass;

// What a door's cell shows, in pixels.
typedef struct {
    Vec2 ends[4];
    int32_t end_count;
    bool has_post; // at the last end
    Vec2 centre;
    Colour colour;
    uint8_t number;
} Link;

typedef LIST(Link) Links;

static bool has_door(const Map *map, int32_t column, int32_t row, uint8_t number) {
    const MarkSpan span = map_marks(map, column, row);
    const Mark *door = mark_span_find(span, MARK_DOOR);
    while (door != NULL && door != span.end && door->number != number) {
        door++;
    }
    return door != NULL && door != span.end && door->kind == MARK_DOOR;
}

// Beams meet at the middles of the cells' sides, which makes a staircase of cells a straight line.
static Link link_of(const Map *map, const Camera *camera, const Mark *door) {
    static const int32_t SIDES[4][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    const int32_t column = door->cell % map->width;
    const int32_t row = door->cell / map->width;
    const Vec2 centre = {((float)column + 0.5F) * TILE_SIZE, ((float)row + 0.5F) * TILE_SIZE};
    const float reach = camera_scaling_factor(camera) * TILE_SIZE / 2;
    Link link = {.centre = camera_world_to_pixel(camera, centre),
                 .colour = race_tile_colour(door),
                 .number = door->number};
    for (int32_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (has_door(map, column + SIDES[i][0], row + SIDES[i][1], door->number)) {
            const Vec2 way = {(float)SIDES[i][0], (float)SIDES[i][1]};
            link.ends[link.end_count++] = vec2_add_scaled(link.centre, way, reach);
        }
    }
    link.has_post = link.end_count < 2;
    if (link.end_count == 0) {
        link.ends[link.end_count++] = vec2_add(link.centre, (Vec2){0, -reach});
    }
    if (link.has_post) {
        link.ends[link.end_count++] = vec2_lerp(link.ends[0], link.centre, 1.7F);
    }
    return link;
}

static void find_links(const Map *map, const Camera *camera, Links *links) {
    const Rect view = rect_grow(camera_visible_world(camera), TILE_SIZE);
    const int32_t left = floor_to_int(view.x / TILE_SIZE);
    const int32_t right = floor_to_int((view.x + view.width) / TILE_SIZE);
    const int32_t bottom = MIN(ceil_to_int((view.y + view.height) / TILE_SIZE), map->height);
    const Mark *end = map->marks.all.items + map->marks.all.count;
    for (int32_t row = MAX(floor_to_int(view.y / TILE_SIZE), 0); row < bottom; row++) {
        const int32_t last = map_cell(map, right, row);
        for (const Mark *mark = map_marks(map, left, row).first;
             mark != end && mark->cell <= last && links->count < MOST_CELLS; mark++) {
            if (mark->kind == MARK_DOOR) {
                *LIST_ADD(*links) = link_of(map, camera, mark);
            }
        }
    }
}

static void draw_beam(Canvas *canvas, const Link *link, Pass pass, Vec2 from, Vec2 to, float scale,
                      bool is_on) {
    static const float WIDTHS[] = {1, 0.72F, 0.28F};
    const Colour colours[] = {colour_mix(link->colour, COLOUR_OUTLINE, 0.65F), link->colour,
                              COLOUR_WHITE};
    if (is_on) {
        shape_line(canvas, from, to, BEAM_WIDTH * WIDTHS[pass] * scale, colours[pass]);
    } else if (pass == PASS_GLOW) {
        shape_line(canvas, vec2_lerp(from, to, 0.35F), vec2_lerp(from, to, 0.65F), 3 * scale,
                   colour_fade(link->colour, 0.6F));
    }
}

static void draw_post(Canvas *canvas, Font *font, const Link *link, float scale) {
    const Vec2 at = link->ends[link->end_count - 1];
    shape_circle(canvas, at, (POST_RADIUS + 2) * scale, COLOUR_OUTLINE);
    shape_circle(canvas, at, POST_RADIUS * scale, link->colour);
    if (link->number != 0) {
        char text[sizeof "255"] = "";
        text_append(text, sizeof text, "%d", link->number);
        font_draw(font, text, at,
                  (TextStyle){.size = (link->number < 100 ? 13.0F : 9.0F) * scale,
                              .colour = COLOUR_OUTLINE,
                              .align = ALIGN_CENTRE});
    }
}

static void draw_link(Canvas *canvas, const Link *link, Pass pass, float scale, bool is_on) {
    if (link->end_count == 2) {
        draw_beam(canvas, link, pass, link->ends[0], link->ends[1], scale, is_on);
        return;
    }
    for (int32_t i = 0; i < link->end_count; i++) {
        draw_beam(canvas, link, pass, link->centre, link->ends[i], scale, is_on);
    }
}

void doors_draw(Canvas *canvas, Font *font, const Map *map, const Camera *camera,
                const bool is_on[MARK_NUMBERS]) {
    if (map->marks.all.count == 0 || !marks_have(&map->marks, MARK_DOOR)) {
        return;
    }
    Links links = {0};
    find_links(map, camera, &links);
    const float scale = camera_scaling_factor(camera);
    for (Pass pass = PASS_EDGE; pass < PASS_COUNT; pass++) {
        for (int32_t i = 0; i < links.count; i++) {
            const Link *link = &links.items[i];
            if (pass != PASS_POST) {
                draw_link(canvas, link, pass, scale, is_on[link->number]);
            } else if (link->has_post) {
                draw_post(canvas, font, link, scale);
            }
        }
    }
    free(links.items);
}
