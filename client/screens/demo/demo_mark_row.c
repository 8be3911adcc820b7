#include "client/screens/demo/demo_mark_row.h"

#include "client/screens/time_text.h"
#include "client/ui/widgets.h"
#include "shared/base/text.h"

#include <math.h>

#define SPACING 8.0F // of marks that lie closer, only the most important shows
#define REACH 8.0F   // of the pointer

enum { MAX_SHOWN = 512, TIP_SIZE = 2 * NAME_SIZE + 64 };

typedef struct {
    const DemoMarks *marks;
    PlayerId followed;
    Seconds length;
    Rect area;
} MarkRow;

static bool is_by_followed(const MarkRow *row, const DemoMark *mark) {
    return row->followed != NOBODY && mark->player == row->followed;
}

static bool is_death_of_followed(const MarkRow *row, const DemoMark *mark) {
    return row->followed != NOBODY && mark->victim == row->followed;
}

static int32_t importance(const MarkRow *row, int32_t index) {
    if (index == NO_DEMO_MARK) {
        return 0;
    }
    const DemoMark *mark = &row->marks->items[index];
    return 1 + 4 * is_by_followed(row, mark) + 2 * (mark->kind != DEMO_MARK_KILL) +
           is_death_of_followed(row, mark);
}

static Vec2 place_of(const MarkRow *row, int32_t index) {
    const float share = saturate((float)(row->marks->items[index].time / row->length));
    return (Vec2){row->area.x + share * row->area.width, rect_centre(row->area).y};
}

static void paint_shape(const UiPainter *painter, DemoMarkKind kind, Vec2 at, float radius,
                        Colour colour) {
    const float left = at.x - radius;
    const float right = at.x + radius;
    const float top = at.y - radius;
    const float bottom = at.y + radius;
    if (kind == DEMO_MARK_KILL) {
        painter_line(painter, (Vec2){left, top}, (Vec2){right, bottom}, radius / 2, colour);
        painter_line(painter, (Vec2){left, bottom}, (Vec2){right, top}, radius / 2, colour);
    } else if (kind == DEMO_MARK_CAPTURE) {
        painter_line(painter, (Vec2){at.x, top}, (Vec2){at.x, bottom + 1}, 2, colour);
        painter_panel(painter, (Rect){at.x, top - 1, radius * 1.6F, radius * 1.2F}, 1, colour);
    } else {
        const float side = (2 * radius + 2) / 3;
        for (int32_t square = 0; square < 9; square += 2) {
            const int32_t line = square / 3;
            painter_panel(painter,
                          (Rect){left - 1 + (float)(square % 3) * side,
                                 top - 1 + (float)line * side, side, side},
                          0, colour);
        }
    }
}

static void paint_mark(const UiPainter *painter, const MarkRow *row, int32_t index) {
    const DemoMark *mark = &row->marks->items[index];
    const bool is_own = is_by_followed(row, mark);
    const Colour colour = is_own                            ? COLOUR_GOLD
                          : is_death_of_followed(row, mark) ? COLOUR_ALARM
                                                            : COLOUR_MUTED;
    const float radius = (mark->kind == DEMO_MARK_KILL ? 3.0F : 4.5F) + (is_own ? 2.5F : 0);
    paint_shape(painter, mark->kind, place_of(row, index), radius, colour);
}

static void describe(const DemoMark *mark, char text[TIP_SIZE]) {
    demo_time_text(text, TIP_SIZE, mark->time);
    text_append(text, TIP_SIZE, "  ");
    if (mark->kind == DEMO_MARK_CAPTURE) {
        text_append(text, TIP_SIZE, "%s captured the flag", mark->name);
    } else if (mark->kind == DEMO_MARK_FINISH && mark->lap_ns > 0) {
        text_append(text, TIP_SIZE, "%s finished in %s", mark->name,
                    lap_time_text(mark->lap_ns).text);
    } else if (mark->kind == DEMO_MARK_FINISH) {
        text_append(text, TIP_SIZE, "%s finished", mark->name);
    } else if (mark->player != NOBODY) {
        text_append(text, TIP_SIZE, "%s killed %s", mark->name, mark->victim_name);
    } else {
        text_append(text, TIP_SIZE, "%s died", mark->victim_name);
    }
}

static void paint_tooltip(const Ui *ui, const MarkRow *row, int32_t index) {
    char text[TIP_SIZE] = "";
    describe(&row->marks->items[index], text);
    const TextStyle style = {15, COLOUR_WHITE, .align = ALIGN_CENTRE};
    const float width = fminf(painter_measure(&ui->painter, text, style) + 24, row->area.width);
    const Vec2 at = place_of(row, index);
    const Rect box = {CLAMP(at.x - width / 2, row->area.x, rect_right(row->area) - width),
                      row->area.y - 38, width, 28};
    painter_line(&ui->painter, (Vec2){at.x, rect_bottom(box)}, (Vec2){at.x, row->area.y}, 2,
                 COLOUR_WHITE);
    painter_panel(&ui->painter, box, 8, COLOUR_SHEET);
    ui_label(ui, box, text, style);
}

// Gives each cell of the row its most important mark, or NO_DEMO_MARK.
static void choose_shown(const MarkRow *row, int32_t *shown, int32_t cells) {
    for (int32_t cell = 0; cell < cells; cell++) {
        shown[cell] = NO_DEMO_MARK;
    }
    for (int32_t i = 0; i < row->marks->count; i++) {
        const int32_t cell =
            (int32_t)fmin(row->marks->items[i].time / row->length * cells, cells - 1);
        shown[cell] = importance(row, i) > importance(row, shown[cell]) ? i : shown[cell];
    }
}

void demo_mark_row_run(Ui *ui, Rect area, DemoTimeline *timeline) {
    const MarkRow row = {demo_scan_marks(timeline->scan),
                         demo_player_model(timeline->player)->seats[0].player,
                         fmax(demo_player_position(timeline->player)->length, TICK_SECONDS), area};
    int32_t shown[MAX_SHOWN];
    const int32_t cells = CLAMP(floor_to_int(area.width / SPACING), 1, MAX_SHOWN);
    choose_shown(&row, shown, cells);
    const WidgetState widget = ui_widget(ui, inset(area, -REACH), "marks");
    int32_t pointed = NO_DEMO_MARK;
    float nearest = REACH;
    for (int32_t cell = 0; cell < cells; cell++) {
        if (shown[cell] == NO_DEMO_MARK) {
            continue;
        }
        paint_mark(&ui->painter, &row, shown[cell]);
        const float distance = fabsf(place_of(&row, shown[cell]).x - ui->pointer.x);
        if (widget.hovered && distance < nearest) {
            nearest = distance;
            pointed = shown[cell];
        }
    }
    if (pointed != NO_DEMO_MARK && widget.activated) {
        demo_timeline_jump_to(timeline, pointed);
    }
    const int32_t explained = pointed != NO_DEMO_MARK ? pointed : timeline->jumped_to;
    if (explained != NO_DEMO_MARK) {
        paint_tooltip(ui, &row, explained);
    }
}
