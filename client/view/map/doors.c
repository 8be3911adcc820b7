#include "client/view/map/doors.h"

#include "client/platform/graphics/shapes.h"
#include "client/view/map/race_tile_style.h"
#include "shared/base/text.h"

// In world units.
#define BEAM_WIDTH 11.0F
#define POST_RADIUS 9.0F

enum { MAX_CELLS = 4096 }; // in a view, so that no map can make a frame take long

// Each is drawn for every cell before the next, so that the cells' beams join.
typedef enum { PASS_EDGE, PASS_GLOW, PASS_CORE, PASS_POST, PASS_COUNT } Pass;

// What a door's cell shows, in pixels.
typedef struct {
    Vec2 ends[4];
    int32_t end_count;
    bool has_post; // at the last end
    Vec2 centre;
    Colour colour;
    uint8_t number;
} DoorCell;

typedef LIST(DoorCell) DoorCells;

static bool has_door(const Map *map, int32_t column, int32_t row, uint8_t number) {
    const MarkSpan span = map_marks(map, column, row);
    const Mark *door = mark_span_find(span, MARK_DOOR);
    while (door != NULL && door != span.end && door->number != number) {
        door++;
    }
    return door != NULL && door != span.end && door->kind == MARK_DOOR;
}

// Beams meet at the middles of the cells' sides, which makes a staircase of cells a straight line.
static DoorCell door_cell_of(const Map *map, const Camera *camera, const Mark *door) {
    static const int32_t SIDES[4][2] = {{0, -1}, {0, 1}, {-1, 0}, {1, 0}};
    const int32_t column = door->cell % map->width;
    const int32_t row = door->cell / map->width;
    const Vec2 centre = {((float)column + 0.5F) * TILE_SIZE, ((float)row + 0.5F) * TILE_SIZE};
    const float half_tile = camera_scaling_factor(camera) * TILE_SIZE / 2;
    DoorCell cell = {.centre = camera_world_to_pixel(camera, centre),
                     .colour = race_tile_colour(door),
                     .number = door->number};
    for (int32_t i = 0; i < COUNT_OF(SIDES); i++) {
        if (has_door(map, column + SIDES[i][0], row + SIDES[i][1], door->number)) {
            const Vec2 direction = {(float)SIDES[i][0], (float)SIDES[i][1]};
            cell.ends[cell.end_count++] = vec2_add_scaled(cell.centre, direction, half_tile);
        }
    }
    cell.has_post = cell.end_count < 2;
    if (cell.end_count == 0) {
        cell.ends[cell.end_count++] = vec2_add(cell.centre, (Vec2){0, -half_tile});
    }
    if (cell.has_post) {
        cell.ends[cell.end_count++] = vec2_lerp(cell.ends[0], cell.centre, 1.7F);
    }
    return cell;
}

static void find_door_cells(const Map *map, const Camera *camera, DoorCells *cells) {
    const Rect view = rect_grow(camera_visible_world(camera), TILE_SIZE);
    const int32_t left = floor_to_int(view.x / TILE_SIZE);
    const int32_t right = floor_to_int((view.x + view.width) / TILE_SIZE);
    const int32_t bottom = MIN(ceil_to_int((view.y + view.height) / TILE_SIZE), map->height);
    const Mark *end = map->marks.all.items + map->marks.all.count;
    for (int32_t row = MAX(floor_to_int(view.y / TILE_SIZE), 0); row < bottom; row++) {
        const int32_t last = map_cell(map, right, row);
        for (const Mark *mark = map_marks(map, left, row).first;
             mark != end && mark->cell <= last && cells->count < MAX_CELLS; mark++) {
            if (mark->kind == MARK_DOOR) {
                *LIST_ADD(*cells) = door_cell_of(map, camera, mark);
            }
        }
    }
}

static void draw_beam(Canvas *canvas, const DoorCell *cell, Pass pass, Vec2 from, Vec2 to,
                      float scale, bool is_on) {
    static const float WIDTHS[] = {1, 0.72F, 0.28F};
    const Colour colours[] = {colour_mix(cell->colour, COLOUR_OUTLINE, 0.65F), cell->colour,
                              COLOUR_WHITE};
    if (is_on) {
        shape_line(canvas, from, to, BEAM_WIDTH * WIDTHS[pass] * scale, colours[pass]);
    } else if (pass == PASS_GLOW) {
        shape_line(canvas, vec2_lerp(from, to, 0.35F), vec2_lerp(from, to, 0.65F), 3 * scale,
                   colour_fade(cell->colour, 0.6F));
    }
}

static void draw_post(Canvas *canvas, Font *font, const DoorCell *cell, float scale) {
    const Vec2 at = cell->ends[cell->end_count - 1];
    shape_circle(canvas, at, (POST_RADIUS + 2) * scale, COLOUR_OUTLINE);
    shape_circle(canvas, at, POST_RADIUS * scale, cell->colour);
    if (cell->number != 0) {
        char text[sizeof "255"] = "";
        text_append(text, sizeof text, "%d", cell->number);
        font_draw(font, text, at,
                  (TextStyle){.size = (cell->number < 100 ? 13.0F : 9.0F) * scale,
                              .colour = COLOUR_OUTLINE,
                              .align = ALIGN_CENTRE});
    }
}

static void draw_cell(Canvas *canvas, const DoorCell *cell, Pass pass, float scale, bool is_on) {
    if (cell->end_count == 2) {
        draw_beam(canvas, cell, pass, cell->ends[0], cell->ends[1], scale, is_on);
        return;
    }
    for (int32_t i = 0; i < cell->end_count; i++) {
        draw_beam(canvas, cell, pass, cell->centre, cell->ends[i], scale, is_on);
    }
}

void doors_draw(Canvas *canvas, Font *font, const Map *map, const Camera *camera,
                const bool is_on[MARK_NUMBERS]) {
    if (map->marks.all.count == 0 || !marks_have(&map->marks, MARK_DOOR)) {
        return;
    }
    DoorCells cells = {0};
    find_door_cells(map, camera, &cells);
    const float scale = camera_scaling_factor(camera);
    for (Pass pass = PASS_EDGE; pass < PASS_COUNT; pass++) {
        for (int32_t i = 0; i < cells.count; i++) {
            const DoorCell *cell = &cells.items[i];
            if (pass != PASS_POST) {
                draw_cell(canvas, cell, pass, scale, is_on[cell->number]);
            } else if (cell->has_post) {
                draw_post(canvas, font, cell, scale);
            }
        }
    }
    free(cells.items);
}
