#include "client/view/map/mark_renderer.h"

#include "client/view/map/contour.h"
#include "client/view/map/mark_objects.h"
#include "shared/base/log.h"

#define SWITCH_SECONDS 0.2F // for a lever to swing, and a gate to open
#define TIME_CYCLE 600.0    // in seconds, in which every motion comes round a whole number of times
#define STACK_OFFSET 26.0F  // in units, between the emblems of one cell

enum {
    MAX_CELLS = 8192, // in a view, so that no map can make a frame take long
    // How far a mark's sprites reach, in tiles.
    CELL_REACH = 5,
    ANCHOR_REACH = MAX(REGION_PART_COLUMNS, REGION_PART_ROWS) / 2 + 1,
};

void mark_renderer_init(MarkRenderer *renderer, const Map *map) {
    *renderer = (MarkRenderer){.map = map};
    for (int32_t i = 0; i < MARK_NUMBERS; i++) {
        renderer->switches[i].off = map->settings.open_switches[i];
    }
}

void mark_renderer_release(MarkRenderer *renderer) {
    mark_art_destroy(renderer->art);
    mark_regions_release(&renderer->regions);
}

static void load(MarkRenderer *renderer, Canvas *canvas) {
    Error error;
    renderer->art = mark_art_create(canvas, &error);
    if (renderer->art == NULL) {
        log_alert("drawing %s without its doors and banners: %s", renderer->map->name, error.text);
    }
    renderer->regions = mark_regions_find(renderer->map);
    renderer->has_loaded = true;
}

void mark_renderer_update(MarkRenderer *renderer, Canvas *canvas, MarkDisplay display,
                          const Camera *camera, Seconds time) {
    const float swing =
        renderer->has_loaded ? (float)fabs(time - renderer->time) / SWITCH_SECONDS : 1;
    renderer->time = time;
    renderer->display = display;
    if (!renderer->has_loaded && (renderer->map->marks.kinds & ~display.hidden) != 0) {
        load(renderer, canvas);
    }
    if (renderer->art == NULL) {
        return;
    }
    mark_art_update(renderer->art, camera_scaling_factor(camera));
    for (int32_t i = 0; i < MARK_NUMBERS; i++) {
        const Switch *state = &renderer->switches[i];
        SwitchView *view = &renderer->switch_views[i];
        *view = (SwitchView){saturate(view->on + (state->off ? -swing : swing)),
                             (float)state->wait / STEPS_PER_SECOND};
    }
}

static MarkCell cell_of(const MarkRenderer *renderer, const Camera *camera, const Mark *mark) {
    const Map *map = renderer->map;
    const RegionCell *place = &renderer->regions.cells[mark - map->marks.all.items];
    const int32_t column = mark->cell % map->width;
    const int32_t row = mark->cell / map->width;
    return (MarkCell){.art = renderer->art,
                      .map = map,
                      .uses = &renderer->uses,
                      .mark = mark,
                      .region = &renderer->regions.regions.items[place->region],
                      .column = column,
                      .row = row,
                      .joins = place->joins,
                      .colour = mark_colour(mark),
                      .switch_view = renderer->switch_views[mark->number],
                      .transform = camera_transform(camera, cell_centre(column, row)),
                      .time = (float)fmod(renderer->time, TIME_CYCLE) +
                              3 * contour_noise((Vec2){(float)column, (float)row})};
}

// One pass over the marks in view.
typedef struct {
    const MarkRenderer *renderer;
    const Camera *camera;
    bool is_of_anchors;
    int32_t cells_left;
    const Mark *last_emblem;
} Pass;

// A mark that is painted only in walls, or only outside them, means nothing elsewhere.
static MarkDrawer *drawer_of(const Pass *pass, const Mark *mark) {
    const MarkRenderer *renderer = pass->renderer;
    const Map *map = renderer->map;
    const RaceTileStyle *style = race_tile_style(mark->kind);
    if (!mark_is_shown(renderer->display, mark->kind) ||
        (style->family != FAMILY_DOOR &&
         style->is_on_walls != tile_is_wall((Tile)map->tiles[mark->cell]))) {
        return NULL;
    }
    const MarkDrawers drawers = mark_drawers_of(style->family, renderer->display.is_plain);
    if (!pass->is_of_anchors) {
        return drawers.each_cell;
    }
    return renderer->regions.cells[mark - map->marks.all.items].is_anchor ? drawers.anchor : NULL;
}

static void draw_mark(Pass *pass, const Mark *mark) {
    MarkDrawer *draw = drawer_of(pass, mark);
    if (draw == NULL) {
        return;
    }
    MarkCell cell = cell_of(pass->renderer, pass->camera, mark);
    if (pass->is_of_anchors && mark_family_has_emblem(race_tile_style(mark->kind)->family)) {
        if (pass->last_emblem != NULL && pass->last_emblem->cell == mark->cell) {
            cell.transform = shifted(cell.transform, 0, -STACK_OFFSET);
        }
        pass->last_emblem = mark;
    }
    draw(&cell);
    pass->cells_left--;
}

static void draw_pass(Pass pass) {
    const Map *map = pass.renderer->map;
    const Rect view =
        rect_grow(camera_visible_world(pass.camera),
                  (float)(pass.is_of_anchors ? ANCHOR_REACH : CELL_REACH) * TILE_SIZE);
    const int32_t left = floor_to_int(view.x / TILE_SIZE);
    const int32_t right = floor_to_int((view.x + view.width) / TILE_SIZE);
    const int32_t bottom = MIN(ceil_to_int((view.y + view.height) / TILE_SIZE), map->height);
    const Mark *end = map->marks.all.items + map->marks.all.count;
    for (int32_t row = MAX(floor_to_int(view.y / TILE_SIZE), 0); row < bottom; row++) {
        const int32_t last = map_cell(map, right, row);
        for (const Mark *mark = map_marks(map, left, row).first;
             mark != NULL && mark != end && mark->cell <= last && pass.cells_left > 0; mark++) {
            draw_mark(&pass, mark);
        }
    }
}

void mark_renderer_draw(const MarkRenderer *renderer, const Camera *camera) {
    if (renderer->art != NULL) {
        canvas_push_clip(renderer->art->canvas, camera->viewport);
        draw_pass((Pass){renderer, camera, false, MAX_CELLS, NULL});
        draw_pass((Pass){renderer, camera, true, MAX_CELLS, NULL});
        canvas_pop_clip(renderer->art->canvas);
    }
}
