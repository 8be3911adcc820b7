// /join: the LAN's servers, favourite and recent ones, and a typed address.
#include "client/screens/menu/server_rows.h"

#include "client/ui/plain_error.h"
#include "shared/base/text.h"

#include <stdio.h>

static const Seconds FIRST_ANSWER_TIME = 1.2;

typedef struct {
    char address[SERVER_ADDRESS_SIZE];
    Error address_error; // empty if there is none
    bool has_found_any;
} JoinPage;

static void list_friends(const KnownPlayers *friends, const ServerInfo *info,
                         char names[CHAT_SIZE]) {
    names[0] = '\0';
    for (int32_t i = 0; i < friends->count; i++) {
        if (server_info_lists_key(info, friends->items[i].key)) {
            text_append(names, CHAT_SIZE, "%s%s", names[0] != '\0' ? ", " : "",
                        friends->items[i].name);
        }
    }
}

static void run_found(const PageContext *context, Rect row, const FoundServer *found) {
    const Ui *ui = context->ui;
    const ServerInfo *info = &found->info;
    SavedServer server = {0};
    text_copy(server.address, sizeof server.address, address_text(found->address).text);
    text_copy(server.name, sizeof server.name, info->name);
    Rect rest = server_row_run(context, row, &server);

    char text[CHAT_SIZE];
    char note[32] = "players";
    snprintf(text, sizeof text, "%.0f ms", found->ping * 1000);
    server_row_paint_figure(ui, &rest, 62, text, "ping");
    snprintf(text, sizeof text, "%d/%d", info->players, info->max_players);
    if (info->bots > 0) {
        snprintf(note, sizeof note, "%d bot%s", info->bots, info->bots > 1 ? "s" : "");
    }
    server_row_paint_figure(ui, &rest, 72, text, note);
    list_friends(&context->prefs->friends, info, text);
    server_row_paint_marks(context, &rest, info->has_password, text);
    server_row_paint_text(context, rest, info, server.address, found->compatible);
}

static void run_empty_list(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    const LanBrowser *browser = context->lan;
    const bool early = context->open_for < FIRST_ANSWER_TIME;
    Rect card = cut_top(rest, 172);
    painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_WELL);
    card = rect_grow(card, -18);
    const Rect offer = rect_around(rect_centre(cut_bottom(&card, UI_ROW)), 220, UI_ROW);
    ui_label(ui, cut_top(&card, 26), early ? "Looking for games…" : "No games yet, still looking…",
             (TextStyle){20, COLOUR_WHITE, .align = ALIGN_CENTRE});
    char advice[256];
    snprintf(advice, sizeof advice,
             "Check that you are on the same network as the host, and that their firewall lets UDP "
             "ports %d and %d in. Or type their address below.",
             DISCOVERY_PORT, DEFAULT_PORT);
    card = rect_around(rect_centre(card), 560, card.height);
    const Error failure = plain_error(browser->error.text);
    ui_paragraph(ui, &card, browser->scanner != NULL ? advice : failure.text,
                 aligned(TEXT_NOTE, ALIGN_CENTRE));
    page_link(context, offer, "Host one yourself", "/host");
}

// It takes a copy, since a star changes the list.
static void run_saved_servers(const PageContext *context, Rect *rest, const char *heading,
                              SavedServers servers) {
    const Ui *ui = context->ui;
    if (servers.count > 0) {
        ui_heading(ui, rest, heading);
    }
    for (const SavedServer *server = servers.items; server < servers.items + servers.count;
         server++) {
        Rect line = server_row_run(context, cut_top(rest, UI_ROW), server);
        ui_label(ui, cut_right(&line, 220),
                 address_is_key(server->address) ? "Internet" : server->address,
                 aligned(TEXT_NOTE, ALIGN_RIGHT));
        ui_label(ui, line, server->name, TEXT_BODY);
    }
}

static void run_address(const PageContext *context, Rect row) {
    Ui *ui = context->ui;
    JoinPage *page = context->state;
    const Rect button = cut_right(&row, 130);
    const bool entered =
        ui_text_box(ui, row,
                    (TextBox){page->address, SERVER_ADDRESS_SIZE,
                              .hint = "Address or host name, such as 192.168.1.20"});
    if (ui_button(ui, button, "Join", BUTTON_MAIN) || entered) {
        char host[HOST_NAME_SIZE];
        uint16_t port = 0;
        text_trim(page->address);
        if (address_split(page->address, DEFAULT_PORT, host, &port, &page->address_error)) {
            text_copy(page_add_action(context, APP_JOIN)->request.address, SERVER_ADDRESS_SIZE,
                      page->address);
        } else {
            ui->sound = UI_SOUND_ERROR;
        }
    }
}

static void run_join_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const Rect tabs = cut_top(&body, JOIN_TABS_HEIGHT);
    const Rect address = cut_bottom(&body, UI_ROW);
    JoinPage *page = context->state;
    const char *error = page->address_error.text;
    ui_label(ui, cut_bottom(&body, error[0] != '\0' ? 20 : 0), error,
             coloured(TEXT_NOTE, COLOUR_ALARM));

    // The first server to be found gets the focus, so that Enter joins it.
    if (!page->has_found_any && context->lan->count > 0) {
        page->has_found_any = true;
        if (ui->focus.scroll != NULL) {
            ui->focus = (FocusTarget){0};
        }
    }
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    ui_heading(ui, &rest, "On your network");
    for (int32_t i = 0; i < context->lan->count; i++) {
        run_found(context, cut_top(&rest, SERVER_ROW), &context->lan->servers[i]);
    }
    if (context->lan->count == 0) {
        run_empty_list(context, &rest);
    }
    run_saved_servers(context, &rest, "Favourites", context->prefs->favourites);
    run_saved_servers(context, &rest, "Recent", context->prefs->recent);
    ui_scroll_end(ui, rest);
    run_address(context, address);
    join_tabs(context, tabs);
}

static void search_lan(const PageLoad *load) {
    load->lists->wants_lan = true;
}

const Page JOIN_PAGE = {JOIN_TAB("/join"), .run = run_join_page, .load = search_lan,
                        .state_size = sizeof(JoinPage)};
