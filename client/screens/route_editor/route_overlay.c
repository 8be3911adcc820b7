#include "client/screens/route_editor/route_overlay.h"

#include "client/screens/route_editor/track_style.h"
#include "client/ui/ui_icons.h"
#include "client/view/world/seat_context.h"

#define MIN_SEGMENT 4.0F
#define FAINT 0.3F

// --- Paths

typedef struct {
    const Path *path;
    StepRange steps;
    float width; // in UI units
    Colour colour;
    Camera camera;
    float unit;
} Polyline;

// Far cheaper than shape_line, whose round ends a path does not need.
static void draw_segment(Canvas *canvas, Vec2 from, Vec2 to, float width, Colour colour) {
    const Vec2 along = vec2_from_angle(vec2_angle(vec2_sub(to, from)));
    const Vec2 across = {-along.y, along.x};
    const float half = fmaxf(width / 2 - 0.5F, 0.25F);
    const float edges[] = {-half - 1, -half, half, half + 1};
    const Colour colours[] = {colour_fade(colour, 0), colour, colour, colour_fade(colour, 0)};
    const Vec2 start = vec2_add_scaled(from, along, -0.4F);
    const Vec2 end = vec2_add_scaled(to, along, 0.4F);
    for (int32_t i = 0; i < 3; i++) {
        canvas_quad(
            canvas, (FillStyle){0},
            (Vertex[]){{vec2_add_scaled(start, across, edges[i]), .colour = colours[i]},
                       {vec2_add_scaled(end, across, edges[i]), .colour = colours[i]},
                       {vec2_add_scaled(end, across, edges[i + 1]), .colour = colours[i + 1]},
                       {vec2_add_scaled(start, across, edges[i + 1]), .colour = colours[i + 1]}});
    }
}

static void draw_polyline(Canvas *canvas, const void *argument) {
    const Polyline *line = argument;
    const Path *path = line->path;
    const Camera *camera = &line->camera;
    const Rect visible = rect_grow(camera->viewport, 150 * line->unit);
    const int32_t end = MIN(line->steps.last, path->count - 1);
    Vec2 from =
        camera_world_to_pixel(camera, vec2_of_fixed(path_point(path, line->steps.first).at));
    for (int32_t step = line->steps.first + 1; step <= end; step++) {
        const Vec2 to = camera_world_to_pixel(camera, vec2_of_fixed(path->items[step].at));
        const bool teleported = path->items[step].teleported;
        if (teleported || step == end ||
            vec2_length(vec2_sub(to, from)) >= MIN_SEGMENT * line->unit) {
            if (!teleported && rect_contains(visible, to)) {
                draw_segment(canvas, from, to, line->width * line->unit, line->colour);
            }
            from = to;
        }
    }
}

static void paint_line(const UiPainter *painter, const MapPane *pane, const Path *path,
                       StepRange steps, float width, Colour colour) {
    const Polyline line = {path, steps, width, colour, pane->camera, painter->unit};
    painter_callback(painter, draw_polyline, &line, sizeof line);
}

static void paint_outlined_line(const UiPainter *painter, const MapPane *pane, const Path *path,
                                StepRange steps, float width, Colour colour) {
    paint_line(painter, pane, path, steps, width + 2.5F, COLOUR_OUTLINE);
    paint_line(painter, pane, path, steps, width, colour);
}

static void paint_path(const UiPainter *painter, const MapPane *pane, const EditorView *view,
                       const Path *path, float width, Colour colour) {
    const StepRange highlight = map_pane_highlight(pane, view, path);
    const Colour faint = colour_fade(colour, FAINT);
    paint_line(painter, pane, path, (StepRange){0, highlight.first}, 1.5F, faint);
    paint_line(painter, pane, path, (StepRange){highlight.last, INT32_MAX}, 1.5F, faint);
    paint_outlined_line(painter, pane, path, highlight, width, colour);
}

// --- Markers

static void paint_disc(const UiPainter *painter, Vec2 at, float radius, Colour colour) {
    painter_line(painter, at, at, 2 * (radius + 1.5F), COLOUR_OUTLINE);
    painter_line(painter, at, at, 2 * radius, colour);
}

static void paint_aim_line(const UiPainter *painter, Vec2 from, Vec2 to, Colour colour) {
    painter_line(painter, from, to, 5, COLOUR_OUTLINE);
    painter_line(painter, from, to, 2.5F, colour);
}

static void paint_marker(const UiPainter *painter, const MapPane *pane, Vec2 at, KeyTrack track,
                         Angle aim) {
    const KeyTrackStyle style = track_style(track);
    if (!rect_contains(rect_grow(pane->area, 30), at)) {
        return;
    }
    if (map_pane_is_zoomed_out(pane)) {
        paint_disc(painter, at, 2.5F, style.colour);
        return;
    }
    if (key_track_is_aimed(track)) {
        paint_aim_line(painter, at, point_at_aim(at, aim, 2.5F * MARKER_RADIUS), style.colour);
    }
    paint_disc(painter, at, MARKER_RADIUS - 1, style.colour);
    painter_text(painter, style.letter, at, (TextStyle){10, COLOUR_OUTLINE, .align = ALIGN_CENTRE});
}

static void paint_markers(const UiPainter *painter, const MapPane *pane, const EditorView *view,
                          StepRange highlight) {
    for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
        const Presses *presses = route_presses(view->route, track);
        for (int32_t i = 0; i < presses->count; i++) {
            const Press *press = &presses->items[i];
            if (press_has_marker(press, view->route, highlight)) {
                paint_marker(painter, pane, map_pane_point(pane, view, press->start), track,
                             press->aim);
            }
        }
    }
    if (!run_is_finished(route_edited(view->route)->run)) {
        const Vec2 end = map_pane_point(pane, view, route_steps(view->route));
        paint_disc(painter, end, MARKER_RADIUS, COLOUR_ALARM);
        painter_ui_icon(painter, UI_ICON_CROSS, end, 11, COLOUR_OUTLINE);
    }
}

void route_overlay_paint_paths(const UiPainter *painter, const MapPane *pane,
                               const EditorView *view) {
    const Route *route = view->route;
    const PlayerId player = route_key_tracks(route)->player;
    const Path *paths = route_edited(route)->paths;
    FOR_EACH_ID (id, *route_team(route)) {
        if (id != player) {
            paint_path(painter, pane, view, &paths[id], 1.5F, colour_rgb(0xB9ABF0));
        }
    }
    if (route_is_edited(route)) {
        paint_path(painter, pane, view, &route_original(route)->paths[player], 1.5F, COLOUR_WHITE);
    }
    paint_path(painter, pane, view, &paths[player], 2.5F, COLOUR_GOLD);
    const StepRange highlight = map_pane_highlight(pane, view, &paths[player]);
    const Press *press = selection_press(view->selection, route);
    if (press != NULL) {
        const StepRange held = {MAX(press->start, highlight.first),
                                MIN(press->end, highlight.last)};
        paint_outlined_line(painter, pane, &paths[player], held, 5,
                            track_style(view->selection->id.track).colour);
    }
    paint_markers(painter, pane, view, highlight);
}

void route_overlay_paint_handles(const UiPainter *painter, const MapPane *pane,
                                 const EditorView *view) {
    if (map_pane_is_zoomed_out(pane)) { // the tee itself is too small to see
        paint_disc(painter, map_pane_point(pane, view, view->playhead->step), 5, COLOUR_WHITE);
    }
    Vec2 handle;
    if (map_pane_find_aim_handle(pane, view, &handle)) {
        const Selection *selection = view->selection;
        const Press *press = selection_press(selection, view->route);
        const bool lit = selection->handle == HANDLE_AIM || map_pane_points_at_handle(pane, handle);
        const Colour colour = lit ? COLOUR_WHITE : track_style(selection->id.track).colour;
        const Vec2 marker = map_pane_point(pane, view, press->start);
        paint_aim_line(painter, point_at_aim(marker, press->aim, 18), handle, colour);
        paint_disc(painter, handle, 9, colour);
        paint_disc(painter, handle, 3.5F, colour);
    }
}
