// The buttons and figures around the chart and the timeline.
#include "client/screens/route_editor/editor_state.h"

#include "client/platform/graphics/shapes.h"
#include "shared/base/text.h"
#include "shared/units/units.h"

#include <stdio.h>

#define SPLIT_ROW 17.0F

enum { SLOWEST = 3 };

// It stays a stop while it can do nothing, so that the focus does not jump.
static bool tool(Ui *ui, Rect area, const char *label, bool usable) {
    const WidgetState widget = ui_tile(ui, area, usable ? COLOUR_TILE : COLOUR_OUTLINE);
    ui_label(ui, inset(area, 4), label,
             (TextStyle){15, usable ? COLOUR_WHITE : COLOUR_LILAC, .align = ALIGN_CENTRE});
    return widget.activated && usable;
}

// --- Above

static void run_mate_button(RouteEditor *editor, Rect area) {
    const Run *run = route_original(editor->route)->run;
    const PlayerId chosen = route_key_tracks(editor->route)->player;
    const IdList *team = route_team(editor->route);
    int32_t number = 0;
    FOR_EACH_ID (id, *team) {
        number += id <= chosen && id != run->runner;
    }
    char label[CHAT_SIZE];
    if (chosen == run->runner || (team->count == 2 && run->teammates[0] != '\0')) {
        snprintf(label, sizeof label, "Keys: %s",
                 chosen == run->runner ? run->profile.name : run->teammates);
    } else {
        snprintf(label, sizeof label, "Keys: mate %d", number);
    }
    if (tool(editor->ui, area, label, true)) {
        choose_next_mate(editor);
    }
}

void header_run(RouteEditor *editor) {
    Ui *ui = editor->ui;
    const Route *route = editor->route;
    const Run *run = route_original(route)->run;
    Rect rest = editor->panes.header;
    if (ui_icon_button(ui, cut_left(&rest, rest.height), UI_ICON_LEFT, COLOUR_WHITE)) {
        try_to_leave(editor);
    }
    if (can_edit(editor)) {
        Rect buttons = cut_right(&rest, SIDE_WIDTH + 2 * (66 + UI_GAP));
        if (route_team(route)->count > 1) {
            run_mate_button(editor, cut_right(&rest, 150));
        }
        if (tool(ui, cut_left(&buttons, 66), "Undo", route_can_undo(route))) {
            undo_edit(editor);
        }
        if (tool(ui, cut_left(&buttons, 66), "Redo", route_can_redo(route))) {
            redo_edit(editor);
        }
        editor->wish.save |= ui_button(ui, buttons, "Save as a ghost",
                                       route_is_unsaved(route) ? BUTTON_MAIN : BUTTON_PLAIN);
    }
    rest = inset(rest, 4);
    cut_left(&rest, ui_label(ui, rest, run->map_name, (TextStyle){23, .colour = COLOUR_WHITE}) + 6);
    char note[2 * CHAT_SIZE];
    snprintf(note, sizeof note, "%s%s  ·  %.8s", route_is_unsaved(route) ? "unsaved  ·  " : "",
             run->profile.name, run_id_text(run->id).text);
    ui_label(ui, rest, note, TEXT_NOTE);
}

// --- Between the chart and the timeline

static void describe_press(const RouteEditor *editor, const Press *press, Rect area) {
    const KeyTrack lane = editor->selected.track;
    const TextStyle name = {15, .colour = colour_rgb(LANE_LOOKS[lane].colour)};
    char text[CHAT_SIZE] = "";
    text_append(text, sizeof text, "at %s", clock_text(editor, press->start).text);
    if (press->end == PRESS_ENDLESS) {
        text_append(text, sizeof text, ", to the end");
    } else if (lane != TRACK_WEAPON) {
        const int32_t steps = press->end - press->start;
        text_append(text, sizeof text, ", %d step%s", steps, steps > 1 ? "s" : "");
    }
    if (key_track_is_aimed(lane)) {
        text_append(text, sizeof text, ", %.1f°", 360.0 * press->aim / TURN);
    }
    cut_left(&area, ui_label(editor->ui, area, LANE_LOOKS[lane].name, name) - 2);
    ui_label(editor->ui, area, text, TEXT_NOTE);
}

static void run_selection(RouteEditor *editor, Rect area) {
    const Press *press = selected_press(editor);
    if (press != NULL && editor->selected.track == TRACK_WEAPON &&
        ui_toggle_button(editor->ui, cut_right(&area, 84), weapon_name(press->weapon),
                         editor->grip == HANDLE_WEAPON)) {
        grip_take(editor, HANDLE_WEAPON);
        grip_set(editor, grip_value(editor) + 1);
        grip_let_go(editor);
    }
    press = selected_press(editor);
    if (press != NULL) {
        describe_press(editor, press, inset(area, 4));
    }
}

static void run_transport(RouteEditor *editor, Rect *rest) {
    static const char *const SPEEDS[SLOWEST + 1] = {"1×", "1/2", "1/4", "1/8"};
    Ui *ui = editor->ui;
    const float side = rest->height;
    const bool back = ui_icon_button(ui, cut_left(rest, side), UI_ICON_LEFT, COLOUR_WHITE);
    if (ui_icon_button(ui, cut_left(rest, side + 10),
                       editor->playing ? UI_ICON_PAUSE : UI_ICON_PLAY, COLOUR_GOLD)) {
        toggle_playing(editor);
    }
    if (ui_icon_button(ui, cut_left(rest, side), UI_ICON_RIGHT, COLOUR_WHITE) || back) {
        editor->playing = false;
        go_to_step(editor, editor->step + (back ? -1 : 1));
    }
    if (tool(ui, cut_left(rest, 42), SPEEDS[editor->slowness], true)) {
        editor->slowness = (editor->slowness + 1) % COUNT_OF(SPEEDS);
    }
    ui_label(ui, inset(cut_left(rest, 96), 2), clock_text(editor, editor->step).text,
             (TextStyle){18, .colour = COLOUR_WHITE});
}

static void run_edits(RouteEditor *editor, Rect *rest) {
    Ui *ui = editor->ui;
    const Presses *presses = lane_presses(editor, editor->selected.track);
    const int32_t down = presses_at(presses, editor->step);
    const bool fits = down == NO_PRESS || press_can_be_cut(&presses->items[down], editor->step);
    if (tool(ui, cut_left(rest, 52), down != NO_PRESS ? "Cut" : "Add", can_edit(editor) && fits)) {
        add_press(editor, NEW_PRESS_STEPS);
        grip_let_go(editor);
    }
    if (tool(ui, cut_left(rest, 68), "Delete",
             can_edit(editor) && selected_press(editor) != NULL)) {
        delete_press(editor);
    }
    if (can_edit(editor)) {
        editor->carries ^=
            ui_toggle_button(ui, cut_left(rest, 142), "Move later keys", editor->carries);
    }
}

void tools_run(RouteEditor *editor) {
    Ui *ui = editor->ui;
    Rect rest = editor->panes.tools;
    const Rect zooms = cut_right(&rest, 2 * rest.height + UI_GAP);
    run_transport(editor, &rest);
    run_edits(editor, &rest);
    if (rest.width > 400) {
        ui_label(ui, cut_right(&rest, 70), "Timeline", aligned(TEXT_NOTE, ALIGN_RIGHT));
    }
    run_selection(editor, rest);
    for (int32_t i = 0; i < 2; i++) {
        if (tool(ui, column_of(zooms, i, 2), i == 0 ? "−" : "+", true)) {
            roll_zoom(editor, i == 0 ? 0.5F : 2, (float)editor->step);
        }
    }
}

// --- Beside the chart

static void draw_difference(const Ui *ui, Rect area, SplitPair pair, float size) {
    TextStyle style = {size, COLOUR_MUTED, .align = ALIGN_RIGHT};
    const int64_t gain_ns = pair.original_ns - pair.time_ns;
    char text[32] = "";
    if (pair.time_ns >= 0 && pair.original_ns >= 0) {
        snprintf(text, sizeof text, "%s%.3f",
                 gain_ns > 0   ? "−"
                 : gain_ns < 0 ? "+"
                               : "",
                 fabs((double)gain_ns) / 1e9);
        style.colour = gain_ns > 0 ? COLOUR_MINT : gain_ns < 0 ? COLOUR_ALARM : COLOUR_MUTED;
    } else if (pair.time_ns >= 0 || pair.original_ns >= 0) {
        snprintf(text, sizeof text, "%s", pair.time_ns >= 0 ? "new" : "missed");
        style.colour = pair.time_ns >= 0 ? COLOUR_MINT : COLOUR_ALARM;
    }
    ui_label(ui, area, text, style);
}

static void draw_split(const Ui *ui, Rect row, SplitPair pair, bool compares) {
    const bool is_finish = pair.waypoint == FINISH_LINE;
    const TextStyle style = {is_finish ? 16 : 14, .colour = is_finish ? COLOUR_GOLD : COLOUR_WHITE};
    char name[24] = "Finish";
    if (!is_finish) {
        snprintf(name, sizeof name, "Waypoint %d", pair.waypoint);
    }
    if (compares) {
        draw_difference(ui, cut_right(&row, 62), pair, style.size);
    }
    ui_label(ui, row, name, is_finish ? style : TEXT_NOTE);
    ui_label(ui, row, pair.time_ns >= 0 ? lap_time_text(pair.time_ns).text : "–",
             aligned(style, ALIGN_RIGHT));
}

static void draw_key(const Ui *ui, Rect area, const char *label, Colour colour) {
    painter_panel(&ui->painter, rect_around(rect_centre(cut_left(&area, 20)), 20, 3), 1.5F, colour);
    ui_label(ui, area, label, (TextStyle){13, .colour = COLOUR_MUTED});
}

static void run_splits(RouteEditor *editor, Rect card) {
    Ui *ui = editor->ui;
    painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_WELL);
    card = rect_grow(card, -10);
    const Rect keys = cut_top(&card, 16);
    draw_key(ui, column_of(keys, 0, 2), can_edit(editor) ? "This route" : "Its track", COLOUR_GOLD);
    const bool compares = route_is_edited(editor->route);
    if (compares) {
        draw_key(ui, column_of(keys, 1, 2), "Original", COLOUR_WHITE);
    }
    SplitPair pairs[MAX_SPLITS];
    const int32_t count = route_splits(editor->route, pairs);
    const Run *run = route_edited(editor->route)->run;
    if (!run_is_finished(run)) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "Ends unfinished at %s", clock_text(editor, run->steps).text);
        ui_label(ui, cut_bottom(&card, 14), text, (TextStyle){13, .colour = COLOUR_ALARM});
    }
    draw_split(ui, cut_bottom(&card, 20), pairs[count - 1], compares);
    Rect rest = ui_scroll_begin(ui, &editor->splits, card);
    for (int32_t i = 0; i < count - 1; i++) {
        draw_split(ui, cut_top(&rest, SPLIT_ROW), pairs[i], compares);
    }
    ui_scroll_end(ui, rest);
}

void side_run(RouteEditor *editor) {
    Ui *ui = editor->ui;
    Rect rest = editor->panes.side;
    Rect buttons = cut_bottom(&rest, 34);
    const Rect zooms = cut_right(&buttons, 2 * buttons.height + UI_GAP);
    if (tool(ui, buttons, "Whole route", true)) {
        chart_fit(editor);
    }
    for (int32_t i = 0; i < 2; i++) {
        if (tool(ui, column_of(zooms, i, 2), i == 0 ? "−" : "+", true)) {
            chart_zoom(editor, powf(ZOOM_NOTCH, i == 0 ? -2 : 2));
            chart_keep_in_sight(editor);
        }
    }
    run_splits(editor, rest);
}

// --- Over all of it

void question_run(RouteEditor *editor) {
    Ui *ui = editor->ui;
    shape_rect(editor->art.canvas, painter_to_pixels(&ui->painter, ui->painter.area),
               colour_fade(COLOUR_OUTLINE, 0.7F));
    Rect card = rect_around(rect_centre(ui->painter.area), 540, 170);
    painter_panel(&ui->painter, rect_grow(card, 2), 24, COLOUR_LILAC);
    painter_panel(&ui->painter, card, 22, COLOUR_PAGE);
    card = rect_grow(card, -20);
    const Rect answers = cut_bottom(&card, UI_ROW);
    ui_label(ui, cut_top(&card, 36), "Save your edits?",
             (TextStyle){26, COLOUR_GOLD, .align = ALIGN_CENTRE});
    ui_label(ui, cut_top(&card, 22), "They become a new ghost. The original stays as it is.",
             (TextStyle){16, COLOUR_WHITE, .align = ALIGN_CENTRE});
    const bool saves = ui_button(ui, column_of(answers, 0, 3), "Save and leave", BUTTON_MAIN);
    const bool stays = ui_button(ui, column_of(answers, 1, 3), "Keep editing", BUTTON_PLAIN);
    const bool discards = ui_button(ui, column_of(answers, 2, 3), "Discard", BUTTON_DANGER);
    editor->wish = (EditorResult){saves, saves || discards};
    editor->asking = !(saves || stays || discards || ui_take_nav(ui, NAV_BACK));
}
