#include "client/screens/route_editor/timeline_painter.h"

#include "client/screens/route_editor/track_style.h"
#include "client/ui/widgets.h"
#include "client/view/entities/icons.h"
#include "shared/sim/race.h"
#include "shared/units/units.h"

#include <string.h>

#define LABEL_WIDTH 70.0F

typedef struct {
    const TimelinePane *pane;
    const EditorView *view;
    const UiPainter *painter;
    const EntityArt *entity_art;
    const Run *run; // the edited one
    Rect grid;
} TimelinePainter;

// In pixels.
typedef struct {
    const EntityArt *entity_art;
    Weapon weapon; // WEAPON_NONE for the finish flag
    Vec2 centre;
    float size;
} TimelineIcon;

static void draw_icon(Canvas *canvas, const void *argument) {
    (void)canvas;
    const TimelineIcon *icon = argument;
    if (icon->weapon != WEAPON_NONE) {
        icon_draw_weapon(icon->entity_art, icon->weapon, icon->centre, icon->size, COLOUR_WHITE);
    } else {
        icon_draw(icon->entity_art, ICON_FLAG, icon->centre, icon->size, 0, COLOUR_OUTLINE);
    }
}

static void paint_icon(const TimelinePainter *timeline, Weapon weapon, Vec2 centre, float size) {
    const UiPainter *painter = timeline->painter;
    const TimelineIcon icon = {timeline->entity_art, weapon, painter_to_pixel(painter, centre),
                               size * painter->unit};
    painter_callback(painter, draw_icon, &icon, sizeof icon);
}

// --- The ruler

static void paint_grid_line(const TimelinePainter *timeline, float step, float top, Colour colour) {
    const Rect grid = timeline->grid;
    const float width = fmaxf(1, 1 / timeline->painter->unit);
    painter_solid_rect(
        timeline->painter,
        (Rect){timeline_pane_x(timeline->pane, step), grid.y + top, width, grid.height - top - 4},
        colour);
}

static int32_t steps_between_labels(const TimelinePainter *timeline) {
    static const int32_t CHOICES[] = {3, 6, 15, 30, 60, 120, 300, 600, 1800, 3600, 18000, 108000};
    int32_t at = 0;
    while (at + 1 < COUNT_OF(CHOICES) &&
           (float)CHOICES[at] * timeline->grid.width / timeline->pane->shown < LABEL_WIDTH) {
        at++;
    }
    return CHOICES[at];
}

// Whether a split's tag would cover a label that begins at `x`.
static bool is_under_split(const TimelinePainter *timeline, float x) {
    const Run *run = timeline->run;
    bool covered = false;
    for (int32_t i = 0; i < run->split_count; i++) {
        const float offset = timeline_pane_x(timeline->pane, (float)run_split_moment(run, i)) - x;
        covered |= offset > -8 && offset < 52;
    }
    return covered;
}

static void paint_ruler(const TimelinePainter *timeline) {
    const TimelinePane *pane = timeline->pane;
    const RouteSimulation *simulation = route_edited(timeline->view->route);
    const int32_t pitch = steps_between_labels(timeline);
    const int32_t last = ceil_to_int(pane->first + pane->shown);
    for (int32_t step = (int32_t)pane->first; pitch <= 6 && step <= last; step++) {
        paint_grid_line(timeline, (float)step, RULER_HEIGHT, colour_fade(COLOUR_WHITE, 0.05F));
    }
    for (int32_t step = MAX((int32_t)pane->first - 1, 0) / pitch * pitch; step <= last;
         step += pitch) {
        const float at = (float)step + (float)timeline->run->start_ns / STEP_NS;
        const float x = timeline_pane_x(pane, at);
        LapText label =
            lap_time_text(steps_to_ns(MAX(step + route_simulation_added(simulation, step + 1), 0)));
        label.text[strlen(label.text) - (pitch < STEPS_PER_SECOND ? 1 : 4)] = '\0';
        paint_grid_line(timeline, at, 6, colour_fade(COLOUR_WHITE, 0.14F));
        if (!is_under_split(timeline, x)) {
            painter_text(timeline->painter, label.text,
                         (Vec2){x + 5, timeline->grid.y + RULER_HEIGHT / 2},
                         (TextStyle){12, .colour = COLOUR_MUTED});
        }
    }
}

static void paint_splits(const TimelinePainter *timeline) {
    const Run *run = timeline->run;
    for (const Split *split = run->splits; split < run->splits + run->split_count; split++) {
        const float step = (float)run_split_moment(run, (int32_t)(split - run->splits));
        const Vec2 at = {timeline_pane_x(timeline->pane, step),
                         timeline->grid.y + RULER_HEIGHT / 2};
        paint_grid_line(timeline, step, RULER_HEIGHT / 2, colour_fade(COLOUR_GOLD, 0.6F));
        painter_panel(timeline->painter, rect_around(at, 20, 16), 5, COLOUR_GOLD);
        if (split->waypoint == FINISH_LINE) {
            paint_icon(timeline, WEAPON_NONE, at, 14);
        } else {
            painter_number(timeline->painter, split->waypoint, at,
                           (TextStyle){12, COLOUR_OUTLINE, .align = ALIGN_CENTRE});
        }
    }
}

// --- The tracks

static void paint_bar(const TimelinePainter *timeline, KeyTrack track, const Press *press,
                      bool selected) {
    const UiPainter *painter = timeline->painter;
    const EditHandle handle = timeline->view->selection->handle;
    const Rect bar = timeline_pane_bar(timeline->pane, track, press);
    if (selected) {
        painter_panel(painter, rect_grow(bar, 2.5F), 5,
                      handle == HANDLE_WHOLE ? COLOUR_GOLD : COLOUR_WHITE);
        painter_panel(painter, rect_grow(bar, 0.8F), 4, COLOUR_OUTLINE);
    }
    painter_panel(painter, bar, 3, track_style(track).colour);
    if (track == TRACK_WEAPON && press->weapon != WEAPON_NONE) {
        paint_icon(timeline, press->weapon, rect_centre(bar), 13);
    } else if (key_track_is_aimed(track) && bar.width > 18) {
        const Vec2 hub = {bar.x + 9, rect_centre(bar).y};
        const Vec2 direction = vec2_from_angle((float)angle_to_radians(press->aim));
        painter_line(painter, hub, hub, 5, COLOUR_OUTLINE);
        painter_line(painter, hub, vec2_add_scaled(hub, direction, 6), 1.8F, COLOUR_OUTLINE);
    }
    if (selected && (handle == HANDLE_START || handle == HANDLE_END)) {
        const Vec2 edge = {handle == HANDLE_START ? bar.x : rect_right(bar), rect_centre(bar).y};
        painter_panel(painter, rect_around(edge, 5, bar.height + 8), 2, COLOUR_GOLD);
    }
}

static void paint_bars(const TimelinePainter *timeline, KeyTrack track) {
    const TimelinePane *pane = timeline->pane;
    const Presses *presses = route_presses(timeline->view->route, track);
    const Press *selected = selection_press(timeline->view->selection, timeline->view->route);
    float drawn_to = -UI_ROW;
    for (int32_t i = presses_from(presses, (int32_t)pane->first);
         i < presses->count && (float)presses->items[i].start < pane->first + pane->shown; i++) {
        // Hidden bars are skipped, since thousands may overlap when zoomed out.
        const Press *press = &presses->items[i];
        const float right = rect_right(timeline_pane_bar(pane, track, press));
        if (right > drawn_to + 1 || press == selected) {
            paint_bar(timeline, track, press, press == selected);
            drawn_to = right;
        }
    }
}

// It also dims the steps past the run's end.
static void paint_playhead(const TimelinePainter *timeline) {
    const UiPainter *painter = timeline->painter;
    const Rect grid = timeline->grid;
    const float x = timeline_pane_x(timeline->pane, (float)timeline->view->playhead->step);
    const float end = fmaxf(timeline_pane_x(timeline->pane, (float)timeline->run->steps), grid.x);
    painter_solid_rect(
        painter,
        (Rect){end, grid.y + RULER_HEIGHT, rect_right(grid) - end, grid.height - RULER_HEIGHT - 4},
        colour_fade(COLOUR_WELL, 0.6F));
    painter_solid_rect(painter, (Rect){x - 1, grid.y + 4, 2, grid.height - 8}, COLOUR_WHITE);
    painter_panel(painter, rect_around((Vec2){x, grid.y + 9}, 9, 13), 4, COLOUR_WHITE);
}

static void paint_scroll_bar(const TimelinePainter *timeline) {
    const TimelinePane *pane = timeline->pane;
    const Rect bar = timeline_pane_scroll_bar(pane);
    const float span = fmaxf((float)route_span(timeline->view->route), pane->shown);
    const float width = fmaxf(bar.width * pane->shown / span, 16);
    const float share = pane->first / fmaxf(span - pane->shown, 1);
    painter_panel(timeline->painter, bar, 4, colour_fade(COLOUR_WHITE, 0.08F));
    painter_panel(
        timeline->painter, (Rect){bar.x + share * (bar.width - width), bar.y, width, bar.height}, 4,
        pane->drag == TIMELINE_DRAG_SCROLL_BAR ? COLOUR_GOLD : colour_fade(COLOUR_WHITE, 0.4F));
}

static void paint_background(const TimelinePane *pane, KeyTrack current, const Ui *ui) {
    const Rect all = pane->area;
    if (pane->shows_focus) {
        painter_panel(&ui->painter, rect_grow(all, 2), UI_RADIUS + 2, COLOUR_MUTED);
    }
    painter_panel(&ui->painter, all, UI_RADIUS, COLOUR_WELL);
    for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
        const KeyTrackStyle style = track_style(track);
        const Rect bars = timeline_pane_row(pane, track);
        const Rect row = {all.x + 4, bars.y, all.width - 4 - UI_GAP, bars.height};
        if (track == current || track % 2 == 0) {
            painter_panel(&ui->painter, row, 4, track == current ? COLOUR_TILE : COLOUR_OUTLINE);
        }
        ui_label(ui, inset(row, 6), style.name, (TextStyle){13, .colour = style.colour});
    }
}

void timeline_paint(const TimelinePane *pane, const EditorView *view, const Ui *ui,
                    const EntityArt *entity_art) {
    const TimelinePainter timeline = {pane,
                                      view,
                                      &ui->painter,
                                      entity_art,
                                      route_edited(view->route)->run,
                                      timeline_pane_grid(pane)};
    paint_background(pane, view->selection->id.track, ui);
    painter_push_clip(&ui->painter, inset(timeline.grid, -3));
    paint_ruler(&timeline);
    paint_splits(&timeline);
    for (KeyTrack track = 0; track < TRACK_COUNT; track++) {
        paint_bars(&timeline, track);
    }
    paint_playhead(&timeline);
    painter_pop_clip(&ui->painter);
    paint_scroll_bar(&timeline);
}
