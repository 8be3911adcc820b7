// /match/practice: saved spots, rescue, zoom and the hook line, for those without the keys.
#include "client/screens/page_stack.h"

#include "client/view/world/seat_context.h"
#include "shared/base/text.h"
#include "shared/sim/view_range.h"

static void send_command(const PageContext *context, GameCommandKind kind, int32_t number) {
    page_add_action(context, APP_GAME_COMMAND)->command = (GameCommand){kind, .number = number};
}

static void run_button(const PageContext *context, Rect area, const char *label, ButtonKind style,
                       GameCommandKind command) {
    if (ui_button(context->ui, area, label, style)) {
        send_command(context, command, 0);
        page_stack_close_all(context->stack);
    }
}

static void run_zoom(const PageContext *context, Rect row, int32_t zoom) {
    char shown[16] = "";
    text_append(shown, sizeof shown, "%.0f%%", 100 * ratio_to_double(view_range_zoom_factor(zoom)));
    const int32_t step = ui_stepper(context->ui, row, "Zoom", shown);
    if (step != 0) {
        send_command(context, GAME_COMMAND_ZOOM, step);
    }
}

static void run_practice_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    SeatContext seat;
    if (!seat_context_get(context->match->model, context->match->seat, &seat)) {
        return;
    }
    const bool is_on = seat.stage->practice != PRACTICE_OFF;
    ui_paragraph(ui, &body,
                 is_on ? "You are practising, so this lap sets no record and wins no medal."
                       : "Returning to a spot, or a rescue, turns this lap into practice.",
                 coloured(TEXT_NOTE, is_on ? COLOUR_GOLD : COLOUR_MUTED));
    const Rect row = cut_top(&body, UI_ROW);
    run_button(context, column_of(row, 0, 3), "Return to the spot", BUTTON_PLAIN,
               GAME_COMMAND_RETURN_TO_SPOT);
    run_button(context, column_of(row, 1, 3), "Save this spot", BUTTON_PLAIN,
               GAME_COMMAND_SAVE_SPOT);
    run_button(context, column_of(row, 2, 3), "Rescue from freeze", BUTTON_PLAIN,
               GAME_COMMAND_RESCUE);
    run_button(context, cut_top(&body, UI_ROW), is_on ? "Back to real laps" : "Start practice",
               BUTTON_MAIN, is_on ? GAME_COMMAND_UNPRACTICE : GAME_COMMAND_PRACTICE);
    ui_heading(ui, &body, "Also in real laps");
    run_zoom(context, cut_top(&body, UI_ROW), seat.player->zoom);
    ui_switch(ui, cut_top(&body, UI_ROW), "Show where the hook would land",
              &context->prefs->hook_line);
    ui_paragraph(ui, &body,
                 "A green dot is rock, a red cross is rock that cannot be hooked, and a gold ring "
                 "is a tee. A dashed line reaches nothing.",
                 TEXT_NOTE);
}

const Page PRACTICE_PAGE = {
    .path = "/match/practice", .title = "Practice", .size = {680, 400}, .run = run_practice_page};
