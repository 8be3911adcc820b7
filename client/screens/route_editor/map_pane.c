#include "client/screens/route_editor/map_pane.h"

#include "client/view/world/seat_context.h"

#define FIRST_ZOOM 0.6F
#define MIN_ZOOM 0.04F
#define MAX_ZOOM 2.5F
#define DETAIL_ZOOM 0.4F
#define PAN_SPEED 700.0F

static const Path *edited_path(const Route *route) {
    return &route_edited(route)->paths[route_key_tracks(route)->player];
}

static Vec2 world_point(const Route *route, int32_t step) {
    return vec2_of_fixed(path_point(edited_path(route), step).at);
}

// --- The camera

MapPane map_pane_make(const EditorView *view) {
    return (MapPane){.centre = world_point(view->route, view->playhead->step), .zoom = FIRST_ZOOM};
}

bool map_pane_is_zoomed_out(const MapPane *pane) {
    return pane->zoom < DETAIL_ZOOM;
}

void map_pane_zoom(MapPane *pane, float factor) {
    pane->zoom = CLAMP(pane->zoom * factor, MIN_ZOOM, MAX_ZOOM);
}

void map_pane_fit_route(MapPane *pane, const EditorView *view) {
    Vec2 low = world_point(view->route, 0);
    Vec2 high = low;
    for (int32_t step = 1; step <= route_steps(view->route); step++) {
        const Vec2 at = world_point(view->route, step);
        low = (Vec2){fminf(low.x, at.x), fminf(low.y, at.y)};
        high = (Vec2){fmaxf(high.x, at.x), fmaxf(high.y, at.y)};
    }
    const Rect room = rect_grow(pane->area, -24);
    pane->centre = vec2_lerp(low, high, 0.5F);
    pane->zoom = 1;
    map_pane_zoom(pane, fminf(room.width / fmaxf(high.x - low.x, room.width),
                              room.height / fmaxf(high.y - low.y, room.height)));
}

// Zoomed in, the tee stays near the middle. Zoomed out, the map moves as little as it can.
void map_pane_show_tee(MapPane *pane, const EditorView *view) {
    const Vec2 at = world_point(view->route, view->playhead->step);
    const float share = (map_pane_is_zoomed_out(pane) ? 0.49F : 0.22F) / pane->zoom;
    const Vec2 slack = {pane->area.width * share, pane->area.height * share};
    pane->centre.x = CLAMP(pane->centre.x, at.x - slack.x, at.x + slack.x);
    pane->centre.y = CLAMP(pane->centre.y, at.y - slack.y, at.y + slack.y);
}

void map_pane_update(MapPane *pane, const Map *map, Vec2 pan, float dt) {
    pane->centre = vec2_add_scaled(pane->centre, pan, PAN_SPEED * dt / pane->zoom);
    if (map != NULL) {
        pane->centre.x = CLAMP(pane->centre.x, 0, (float)(map->width * TILE_SIZE));
        pane->centre.y = CLAMP(pane->centre.y, 0, (float)(map->height * TILE_SIZE));
    }
    const Rect area = painter_to_pixels(&pane->painter, pane->area);
    Camera *camera = &pane->camera;
    *camera = (Camera){
        {roundf(area.x), roundf(area.y), ceilf(area.width), ceilf(area.height)}, pane->centre, 1};
    camera->fov = pane->zoom * pane->painter.unit / camera_window_scaling(camera);
}

// --- Where things are

Vec2 map_pane_point(const MapPane *pane, const EditorView *view, int32_t step) {
    return painter_from_pixel(&pane->painter,
                              camera_world_to_pixel(&pane->camera, world_point(view->route, step)));
}

// A run may be teleported back many times, and its retries would overlap. So when zoomed in, only
// the steps between the teleports before and after the playhead are highlighted.
StepRange map_pane_highlight(const MapPane *pane, const EditorView *view, const Path *path) {
    if (map_pane_is_zoomed_out(pane)) {
        return (StepRange){0, path->count - 1};
    }
    const int32_t step = MIN(view->playhead->step, path->count - 1);
    StepRange range = {step, step};
    while (range.first > 0 && !path->items[range.first].teleported) {
        range.first--;
    }
    while (range.last + 1 < path->count && !path->items[range.last + 1].teleported) {
        range.last++;
    }
    return range;
}

bool press_has_marker(const Press *press, const Route *route, StepRange highlight) {
    return press->start >= highlight.first && press->start <= highlight.last &&
           press->start < route_steps(route);
}

Vec2 point_at_aim(Vec2 from, Angle aim, float distance) {
    return vec2_add_scaled(from, vec2_from_angle((float)angle_to_radians(aim)), distance);
}

bool map_pane_find_aim_handle(const MapPane *pane, const EditorView *view, Vec2 *handle) {
    const Press *press = selection_press(view->selection, view->route);
    if (press == NULL || !key_track_is_aimed(view->selection->id.track) ||
        !route_is_editable(view->route)) {
        return false;
    }
    *handle =
        point_at_aim(map_pane_point(pane, view, press->start), press->aim, AIM_HANDLE_DISTANCE);
    return true;
}

static float pointer_distance(const MapPane *pane, Vec2 at) {
    return vec2_length(vec2_sub(pane->pointer, at));
}

bool map_pane_points_at_handle(const MapPane *pane, Vec2 handle) {
    return pointer_distance(pane, handle) <= 2 * MARKER_RADIUS;
}

// --- The mouse

// Selects the nearest marker, or else seeks to the nearest point of the path.
static void click(const MapPane *pane, const EditorView *view, EditCommands *commands) {
    const StepRange highlight = map_pane_highlight(pane, view, edited_path(view->route));
    float nearest = MARKER_RADIUS + 2;
    PressId found = {.index = NO_PRESS};
    for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
        const Presses *presses = route_presses(view->route, track);
        for (int32_t i = 0; i < presses->count; i++) {
            const Press *press = &presses->items[i];
            const float distance = pointer_distance(pane, map_pane_point(pane, view, press->start));
            if (press_has_marker(press, view->route, highlight) && distance <= nearest) {
                nearest = distance;
                found = (PressId){track, i};
            }
        }
    }
    if (found.index != NO_PRESS) {
        commands_add_go_to_press(commands, view, found);
        return;
    }
    int32_t goal = -1;
    for (int32_t step = highlight.first; step <= highlight.last; step++) {
        const float distance = pointer_distance(pane, map_pane_point(pane, view, step));
        if (distance <= nearest) {
            nearest = distance;
            goal = step;
        }
    }
    if (goal >= 0) {
        commands_add(commands, (EditCommand){EDIT_SEEK, .value = goal});
    }
}

static void begin_drag(MapPane *pane, const EditorView *view, EditCommands *commands) {
    Vec2 handle;
    pane->dragged_from = pane->pointer;
    if (map_pane_find_aim_handle(pane, view, &handle) && map_pane_points_at_handle(pane, handle)) {
        pane->drag = MAP_DRAG_AIM;
        commands_add(commands, (EditCommand){EDIT_GRAB, .handle = HANDLE_AIM});
    } else {
        pane->drag = MAP_DRAG_PAN;
        click(pane, view, commands);
    }
}

static void continue_drag(MapPane *pane, const EditorView *view, EditCommands *commands) {
    const Vec2 moved = vec2_sub(pane->pointer, pane->dragged_from);
    pane->dragged_from = pane->pointer;
    if (pane->drag == MAP_DRAG_PAN) {
        pane->centre = vec2_add_scaled(pane->centre, moved, -1 / pane->zoom);
    } else if (pane->drag == MAP_DRAG_AIM && view->selection->handle == HANDLE_AIM &&
               vec2_length(moved) > 0) {
        const Press *press = selection_press(view->selection, view->route);
        const Vec2 aim = vec2_sub(pane->pointer, map_pane_point(pane, view, press->start));
        commands_add(commands, (EditCommand){EDIT_SET_VALUE, .value = angle_from_direction(
                                                                 (double)aim.x, (double)aim.y)});
    }
}

static void zoom_at_pointer(MapPane *pane, float notches) {
    const Vec2 offset = vec2_sub(pane->pointer, rect_centre(pane->area));
    const float before = pane->zoom;
    map_pane_zoom(pane, powf(ZOOM_STEP, notches));
    pane->centre = vec2_add_scaled(pane->centre, offset, 1 / before - 1 / pane->zoom);
}

EditCommands map_pane_input(MapPane *pane, const EditorView *view, const Ui *ui) {
    EditCommands commands = {0};
    pane->painter = ui->painter;
    pane->pointer = ui->pointer;
    if (ui->disabled) {
        return commands;
    }
    const bool over = ui->input.pointing && rect_contains(pane->area, ui->pointer);
    if (over && ui->input.pressed) {
        begin_drag(pane, view, &commands);
    }
    if (over && ui->input.wheel != 0) {
        zoom_at_pointer(pane, ui->input.wheel);
    }
    continue_drag(pane, view, &commands);
    return commands;
}
