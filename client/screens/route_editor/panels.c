#include "client/screens/route_editor/panels.h"

#include "client/screens/route_editor/track_style.h"
#include "client/ui/widgets.h"
#include "shared/base/clock.h"
#include "shared/base/text.h"
#include "shared/sim/inventory.h"
#include "shared/sim/race.h"
#include "shared/units/units.h"

#include <stdio.h>

#define SPLIT_ROW 17.0F

// What the lap timer shows after that many steps.
static LapText lap_time_at(const Route *route, int32_t step) {
    const RouteSimulation *edited = route_edited(route);
    const int32_t on_clock = step + route_simulation_added(edited, step);
    return lap_time_text(MAX(steps_to_ns(on_clock) - edited->run->start_ns, 0));
}

// It stays focenabled while it is disabled, so that the focus does not jump.
static bool tool_button(Ui *ui, Rect area, const char *label, bool enabled) {
    const WidgetState widget = ui_tile(ui, area, label, enabled ? COLOUR_TILE : COLOUR_OUTLINE);
    ui_label(ui, inset(area, 4), label,
             (TextStyle){15, enabled ? COLOUR_WHITE : COLOUR_LILAC, .align = ALIGN_CENTRE});
    return widget.activated && enabled;
}

// --- The header

static bool player_button(const EditorView *view, Ui *ui, Rect area) {
    const Run *run = route_original(view->route)->run;
    const PlayerId chosen = route_key_tracks(view->route)->player;
    const IdList *team = route_team(view->route);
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
    return tool_button(ui, area, label, true);
}

EditCommands header_panel_input(const EditorView *view, Ui *ui, Rect area) {
    EditCommands commands = {0};
    const Route *route = view->route;
    const Run *run = route_original(route)->run;
    Rect rest = area;
    if (ui_icon_button(ui, cut_left(&rest, rest.height), "back", UI_ICON_LEFT, COLOUR_WHITE)) {
        commands_add_kind(&commands, EDIT_LEAVE);
    }
    if (route_is_editable(view->route)) {
        Rect buttons = cut_right(&rest, SIDE_WIDTH + 2 * (66 + UI_GAP));
        if (route_team(route)->count > 1 && player_button(view, ui, cut_right(&rest, 150))) {
            commands_add_kind(&commands, EDIT_NEXT_PLAYER);
        }
        if (tool_button(ui, cut_left(&buttons, 66), "Undo", route_can_undo(route))) {
            commands_add_kind(&commands, EDIT_UNDO);
        }
        if (tool_button(ui, cut_left(&buttons, 66), "Redo", route_can_redo(route))) {
            commands_add_kind(&commands, EDIT_REDO);
        }
        if (ui_button(ui, buttons, "Save as a ghost",
                      route_is_unsaved(route) ? BUTTON_MAIN : BUTTON_PLAIN)) {
            commands_add_kind(&commands, EDIT_SAVE);
        }
    }
    rest = inset(rest, 4);
    cut_left(&rest, ui_label(ui, rest, run->map_name, (TextStyle){23, .colour = COLOUR_WHITE}) + 6);
    char note[2 * CHAT_SIZE];
    snprintf(note, sizeof note, "%s%s  ·  %.16s", route_is_unsaved(route) ? "unsaved  ·  " : "",
             run->profile.name, date_text(run->date).text);
    ui_label(ui, rest, note, TEXT_NOTE);
    return commands;
}

// --- The toolbar

static void describe_press(const EditorView *view, const Ui *ui, const Press *press, Rect area) {
    const KeyTrack track = view->selection->id.track;
    const TextStyle name = {15, .colour = track_style(track).colour};
    char text[CHAT_SIZE] = "";
    text_append(text, sizeof text, "at %s", lap_time_at(view->route, press->start).text);
    if (press->end == PRESS_ENDLESS) {
        text_append(text, sizeof text, ", to the end");
    } else if (track != TRACK_WEAPON) {
        const int32_t steps = press->end - press->start;
        text_append(text, sizeof text, ", %d step%s", steps, steps > 1 ? "s" : "");
    }
    if (key_track_is_aimed(track)) {
        text_append(text, sizeof text, ", %.1f°", 360.0 * press->aim / TURN);
    }
    cut_left(&area, ui_label(ui, area, track_style(track).name, name) - 2);
    ui_label(ui, area, text, TEXT_NOTE);
}

static void selection_details(const EditorView *view, Ui *ui, Rect area, EditCommands *commands) {
    const Selection *selection = view->selection;
    const Press *press = selection_press(selection, view->route);
    if (press == NULL) {
        return;
    }
    if (selection->id.track == TRACK_WEAPON &&
        ui_toggle_button(ui, cut_right(&area, 84), weapon_name(press->weapon),
                         selection->handle == HANDLE_WEAPON)) {
        const int32_t slot = handle_value(HANDLE_WEAPON, press, view->route);
        commands_add(commands, (EditCommand){EDIT_GRAB, .handle = HANDLE_WEAPON});
        commands_add(commands, (EditCommand){EDIT_SET_VALUE, .value = slot + 1});
        commands_add_kind(commands, EDIT_DROP);
    }
    describe_press(view, ui, press, inset(area, 4));
}

static void playback_buttons(const EditorView *view, Ui *ui, Rect *rest, EditCommands *commands) {
    static const char *const SPEEDS[SPEED_COUNT] = {"1×", "1/2", "1/4", "1/8"};
    const float side = rest->height;
    const bool back =
        ui_icon_button(ui, cut_left(rest, side), "step back", UI_ICON_LEFT, COLOUR_WHITE);
    if (ui_icon_button(ui, cut_left(rest, side + 10), "play",
                       view->playhead->playing ? UI_ICON_PAUSE : UI_ICON_PLAY, COLOUR_GOLD)) {
        commands_add_kind(commands, EDIT_TOGGLE_PLAY);
    }
    if (ui_icon_button(ui, cut_left(rest, side), "step on", UI_ICON_RIGHT, COLOUR_WHITE) || back) {
        commands_add_kind(commands, EDIT_PAUSE);
        commands_add(commands,
                     (EditCommand){EDIT_SEEK, .value = view->playhead->step + (back ? -1 : 1)});
    }
    if (tool_button(ui, cut_left(rest, 42), SPEEDS[view->playhead->slowdown], true)) {
        commands_add_kind(commands, EDIT_CYCLE_SPEED);
    }
    ui_label(ui, inset(cut_left(rest, 110), 2), lap_time_at(view->route, view->playhead->step).text,
             (TextStyle){18, .colour = COLOUR_WHITE});
}

static void edit_buttons(const EditorView *view, Ui *ui, Rect *rest, EditCommands *commands) {
    const bool editable = route_is_editable(view->route);
    const Presses *presses = route_presses(view->route, view->selection->id.track);
    const int32_t down = presses_at(presses, view->playhead->step);
    const bool fits =
        down == NO_PRESS || press_can_be_cut(&presses->items[down], view->playhead->step);
    if (tool_button(ui, cut_left(rest, 52), down != NO_PRESS ? "Cut" : "Add", editable && fits)) {
        commands_add(commands, (EditCommand){EDIT_ADD, .value = NEW_PRESS_STEPS});
        commands_add_kind(commands, EDIT_DROP);
    }
    if (tool_button(ui, cut_left(rest, 68), "Delete",
                    editable && view->selection->id.index != NO_PRESS)) {
        commands_add_kind(commands, EDIT_DELETE);
    }
    if (editable && ui_toggle_button(ui, cut_left(rest, 142), "Move later keys",
                                     view->selection->moves_later)) {
        commands_add_kind(commands, EDIT_TOGGLE_MOVE_LATER);
    }
}

EditCommands toolbar_input(const EditorView *view, Ui *ui, Rect area) {
    EditCommands commands = {0};
    Rect rest = area;
    const Rect zooms = cut_right(&rest, 2 * rest.height + UI_GAP);
    playback_buttons(view, ui, &rest, &commands);
    edit_buttons(view, ui, &rest, &commands);
    if (rest.width > 400) {
        ui_label(ui, cut_right(&rest, 70), "Timeline", aligned(TEXT_NOTE, ALIGN_RIGHT));
    }
    selection_details(view, ui, rest, &commands);
    for (int32_t i = 0; i < 2; i++) {
        if (tool_button(ui, column_of(zooms, i, 2), i == 0 ? "−" : "+", true)) {
            commands_add(&commands, (EditCommand){EDIT_ZOOM_TIMELINE, .amount = i == 0 ? 0.5F : 2});
        }
    }
    return commands;
}

// --- The side panel

static void paint_difference(const Ui *ui, Rect area, SplitPair pair, float size) {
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

static void paint_split(const Ui *ui, Rect row, SplitPair pair, bool compares) {
    const bool is_finish = pair.waypoint == FINISH_LINE;
    const TextStyle style = {is_finish ? 16 : 14, .colour = is_finish ? COLOUR_GOLD : COLOUR_WHITE};
    char name[24] = "Finish";
    if (!is_finish) {
        snprintf(name, sizeof name, "Waypoint %d", pair.waypoint);
    }
    if (compares) {
        paint_difference(ui, cut_right(&row, 62), pair, style.size);
    }
    ui_label(ui, row, name, is_finish ? style : TEXT_NOTE);
    ui_label(ui, row, pair.time_ns >= 0 ? lap_time_text(pair.time_ns).text : "–",
             aligned(style, ALIGN_RIGHT));
}

static void paint_legend(const Ui *ui, Rect area, const char *label, Colour colour) {
    painter_panel(&ui->painter, rect_around(rect_centre(cut_left(&area, 20)), 20, 3), 1.5F, colour);
    ui_label(ui, area, label, (TextStyle){13, .colour = COLOUR_MUTED});
}

static void split_list(const EditorView *view, Ui *ui, Rect card, Scroll *scroll) {
    painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_WELL);
    card = rect_grow(card, -10);
    const Rect legend = cut_top(&card, 16);
    paint_legend(ui, column_of(legend, 0, 2),
                 route_is_editable(view->route) ? "This route" : "Its track", COLOUR_GOLD);
    const bool compares = route_is_edited(view->route);
    if (compares) {
        paint_legend(ui, column_of(legend, 1, 2), "Original", COLOUR_WHITE);
    }
    SplitPair pairs[MAX_SPLITS];
    const int32_t count = route_splits(view->route, pairs);
    const Run *run = route_edited(view->route)->run;
    if (!run_is_finished(run)) {
        char text[CHAT_SIZE];
        snprintf(text, sizeof text, "Ends unfinished at %s",
                 lap_time_at(view->route, run->steps).text);
        ui_label(ui, cut_bottom(&card, 14), text, (TextStyle){13, .colour = COLOUR_ALARM});
    }
    paint_split(ui, cut_bottom(&card, 20), pairs[count - 1], compares);
    Rect rest = ui_scroll_begin(ui, scroll, card);
    for (int32_t i = 0; i < count - 1; i++) {
        paint_split(ui, cut_top(&rest, SPLIT_ROW), pairs[i], compares);
    }
    ui_scroll_end(ui, rest);
}

EditCommands side_panel_input(const EditorView *view, Ui *ui, Rect area, Scroll *splits) {
    EditCommands commands = {0};
    Rect rest = area;
    Rect buttons = cut_bottom(&rest, 34);
    const Rect zooms = cut_right(&buttons, 2 * buttons.height + UI_GAP);
    if (tool_button(ui, buttons, "Whole route", true)) {
        commands_add_kind(&commands, EDIT_FIT_MAP);
    }
    for (int32_t i = 0; i < 2; i++) {
        if (tool_button(ui, column_of(zooms, i, 2), i == 0 ? "−" : "+", true)) {
            commands_add(&commands,
                         (EditCommand){EDIT_ZOOM_MAP, .amount = powf(ZOOM_STEP, i == 0 ? -2 : 2)});
            commands_add_kind(&commands, EDIT_SHOW_TEE);
        }
    }
    split_list(view, ui, rest, splits);
    return commands;
}

// --- Overlays

void read_only_notice_paint(const Route *route, const Ui *ui, Rect map_area) {
    Rect rest = rect_grow(map_area, -UI_GAP);
    Rect card = cut_top(&rest, 54);
    painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_SHEET);
    card = rect_grow(card, -6);
    ui_label(ui, cut_top(&card, 20), "This run cannot be edited, so only its track is shown",
             (TextStyle){16, COLOUR_GOLD, .align = ALIGN_CENTRE});
    ui_label(ui, card, route_why_read_only(route), aligned(TEXT_NOTE, ALIGN_CENTRE));
}

UnsavedAnswer unsaved_dialog_input(Ui *ui) {
    painter_solid_rect(&ui->painter, ui->painter.area, colour_fade(COLOUR_OUTLINE, 0.7F));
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
    if (saves || discards) {
        return saves ? UNSAVED_SAVE : UNSAVED_DISCARD;
    }
    return stays || ui_take_nav(ui, NAV_BACK) ? UNSAVED_KEEP_EDITING : UNSAVED_NO_ANSWER;
}
