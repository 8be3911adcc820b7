// /join: the LAN's servers, favourite and recent ones, and a typed address.
#include "client/screens/page_stack.h"

#include "client/view/hud/hud_sprites.h"
#include "shared/base/text.h"

#include <stdio.h>

#define SERVER_ROW 56.0F

static const Seconds FIRST_ANSWER_TIME = 1.2;

typedef struct {
    char address[SERVER_ADDRESS_SIZE];
    Error address_error; // empty if there is none
    bool has_found_any;
} JoinPage;

static void ask_to_join(const PageContext *context, const char *address) {
    JoinRequest *request = &page_add_action(context, APP_JOIN)->request;
    text_copy(request->address, sizeof request->address, address);
}

// A row that joins, and a star beside it. Returns the room inside the row.
static Rect run_row(const PageContext *context, Rect row, const SavedServer *server) {
    Ui *ui = context->ui;
    SavedServers *favourites = &context->prefs->favourites;
    const Rect star = cut_right(&row, 44);
    if (ui_tile(ui, row, server->address, COLOUR_TILE).activated) {
        ask_to_join(context, server->address);
    }
    const bool liked = saved_servers_have(favourites, server->address);
    if (ui_icon_button(ui, star, "favourite", UI_ICON_STAR, liked ? COLOUR_GOLD : COLOUR_LILAC)) {
        if (liked) {
            saved_servers_remove(favourites, server->address);
        } else {
            saved_servers_add(favourites, server->address, server->name);
        }
    }
    return inset(row, 14);
}

static Rect upper_line(Rect area) {
    return (Rect){area.x, area.y + 7, area.width, 24};
}

static Rect lower_line(Rect area) {
    return (Rect){area.x, area.y + 30, area.width, 20};
}

static void paint_figure(const Ui *ui, Rect area, const char *figure, const char *unit) {
    ui_label(ui, upper_line(area), figure, aligned(TEXT_BODY, ALIGN_RIGHT));
    ui_label(ui, lower_line(area), unit, aligned(TEXT_NOTE, ALIGN_RIGHT));
}

static void paint_friends(const PageContext *context, Rect *rest, const ServerInfo *info) {
    const KnownPlayers *friends = &context->prefs->friends;
    char names[CHAT_SIZE] = "";
    for (int32_t i = 0; i < friends->count; i++) {
        if (server_info_lists_key(info, friends->items[i].key)) {
            text_append(names, sizeof names, "%s%s", names[0] != '\0' ? ", " : "",
                        friends->items[i].name);
        }
    }
    if (names[0] != '\0') {
        const Ui *ui = context->ui;
        const TextStyle style = coloured(TEXT_NOTE, COLOUR_MINT);
        ui_label(ui, cut_right(rest, fminf(painter_measure(&ui->painter, names, style) + 2, 130)),
                 names, style);
        hud_icon(&ui->painter, context->art, ICON_HEART, rect_centre(cut_right(rest, 16)), 20,
                 COLOUR_WHITE);
    }
}

static void run_found(const PageContext *context, Rect row, const FoundServer *found) {
    const Ui *ui = context->ui;
    const ServerInfo *info = &found->info;
    SavedServer server = {0};
    text_copy(server.address, sizeof server.address, address_text(found->address).text);
    text_copy(server.name, sizeof server.name, info->name);
    Rect rest = run_row(context, row, &server);

    char text[CHAT_SIZE];
    char note[32] = "players";
    snprintf(text, sizeof text, "%.0f ms", found->ping * 1000);
    paint_figure(ui, cut_right(&rest, 62), text, "ping");
    snprintf(text, sizeof text, "%d/%d", info->players, info->max_players);
    if (info->bots > 0) {
        snprintf(note, sizeof note, "%d bot%s", info->bots, info->bots > 1 ? "s" : "");
    }
    paint_figure(ui, cut_right(&rest, 72), text, note);
    if (info->has_password) {
        painter_ui_icon(&ui->painter, UI_ICON_LOCK, rect_centre(cut_right(&rest, 22)), 18,
                        COLOUR_GOLD);
    }
    paint_friends(context, &rest, info);

    text_copy(text, sizeof text, mod_list_title(context->mod_list, info->mode));
    for (int32_t i = 0; i < info->mod_count; i++) {
        if (!text_equal(info->mods[i], info->mode)) {
            text_append(text, sizeof text, " + %s",
                        mod_list_title(context->mod_list, info->mods[i]));
        }
    }
    text_append(text, sizeof text, " on %s  ·  %s", info->map, server.address);
    ui_label(ui, upper_line(rest), server.name, TEXT_BODY);
    ui_label(ui, lower_line(rest), found->compatible ? text : "Runs another version of Hookline",
             coloured(TEXT_NOTE, found->compatible ? COLOUR_MUTED : COLOUR_ALARM));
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
    ui_paragraph(ui, &card, browser->scanner != NULL ? advice : browser->error.text,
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
        Rect line = run_row(context, cut_top(rest, UI_ROW), server);
        ui_label(ui, cut_right(&line, 220), server->address, aligned(TEXT_NOTE, ALIGN_RIGHT));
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
            ask_to_join(context, page->address);
        } else {
            ui->sound = UI_SOUND_ERROR;
        }
    }
}

static void run_join_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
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
}

static void search_lan(const PageLoad *load) {
    load->lists->wants_lan = true;
}

const Page JOIN_PAGE = {.path = "/join",
                        .title = "Join a game",
                        .size = {860, 600},
                        .run = run_join_page,
                        .load = search_lan,
                        .state_size = sizeof(JoinPage)};
