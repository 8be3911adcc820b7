// /match/host/log: the host panel's tab for the server's log and console.
#include "client/screens/match/host_panel.h"

typedef struct {
    char line[CHAT_SIZE];
    int32_t logged; // as HostModel has it, when the log last scrolled
} LogTab;

// It scrolls to the newest line whenever there is one.
static void run_log(const PageContext *context, Rect area) {
    static const Colour COLOURS[] = {
        [LOG_INFO] = {200, 198, 216, 255},
        [LOG_WARNING] = {255, 210, 63, 255},
        [LOG_ERROR] = {255, 92, 92, 255},
    };
    Ui *ui = context->ui;
    const HostModel *host = host_panel_model(context);
    painter_panel(&ui->painter, area, UI_RADIUS, COLOUR_WELL);
    Rect rest = ui_scroll_begin(ui, context->scroll, rect_grow(area, -12));
    if (!host_panel_allows(context, HOST_ACTION_MODE)) {
        ui_paragraph(ui, &rest,
                     "Only admins see the server's log. Your commands are answered here.",
                     TEXT_NOTE);
    }
    for (int32_t i = 0; i < host->log.count; i++) {
        const LogLine *line = &host->log.items[i];
        ui_paragraph(ui, &rest, line->text, coloured(TEXT_NOTE, COLOURS[line->level]));
        rest.y -= UI_GAP;
    }
    cut_top(&rest, 0);
    ui_scroll_end(ui, rest);
    LogTab *tab = context->state;
    if (tab->logged != host->logged) {
        tab->logged = host->logged;
        context->scroll->offset = context->scroll->content_height;
    }
}

static void run_log_tab(const PageContext *context, Rect body) {
    if (!host_panel_begin(context, &body)) {
        return;
    }
    Ui *ui = context->ui;
    LogTab *tab = context->state;
    Rect row = cut_bottom(&body, UI_ROW);
    const bool clicked = ui_button(ui, cut_right(&row, 70), "Run", BUTTON_PLAIN);
    const bool entered =
        ui_text_box(ui, row, (TextBox){tab->line, CHAT_SIZE, .hint = "A command, such as help"});
    // A pad stays on the tabs, to step along them.
    if (clicked || (context->open_for == 0 && ui->input.device != DEVICE_GAMEPAD)) {
        ui_focus_last(ui);
    }
    if ((clicked || entered) && tab->line[0] != '\0') {
        host_panel_send_text(context, HOST_ACTION_COMMAND, tab->line);
        tab->line[0] = '\0';
    }
    run_log(context, body);
}

const Page HOST_LOG_PAGE = {.path = "/match/host/log",
                            .title = HOST_PANEL_TITLE,
                            .size = HOST_PANEL_SIZE,
                            .run = run_log_tab,
                            .state_size = sizeof(LogTab)};
