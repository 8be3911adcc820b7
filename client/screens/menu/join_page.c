// /join: the LAN's servers, favourite and recent ones, and a typed address.
#include "client/screens/menu/page.h"

#include "shared/base/text.h"
#include "shared/sim/mode.h"

#include <stdio.h>

#define SERVER_ROW 56.0F

static const Seconds SEARCH_PATIENCE = 1.2;

static void wish_to_join(Menu *menu, const char *address) {
    menu->wish = (AppAction){.kind = APP_JOIN};
    text_copy(menu->wish.request.address, sizeof menu->wish.request.address, address);
}

// A row that joins, and a star beside it. Returns the room inside the row.
static Rect run_row(Menu *menu, Rect row, const SavedServer *server) {
    Ui *ui = &menu->ui;
    SavedServers *favourites = &menu->prefs->favourites;
    const Rect star = cut_right(&row, 44);
    if (ui_tile(ui, row, COLOUR_TILE).activated) {
        wish_to_join(menu, server->address);
    }
    const bool liked = saved_servers_have(favourites, server->address);
    if (ui_icon_button(ui, star, UI_ICON_STAR, liked ? COLOUR_GOLD : COLOUR_LILAC)) {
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

static void draw_figure(const Ui *ui, Rect area, const char *figure, const char *unit) {
    ui_label(ui, upper_line(area), figure, aligned(TEXT_BODY, ALIGN_RIGHT));
    ui_label(ui, lower_line(area), unit, aligned(TEXT_NOTE, ALIGN_RIGHT));
}

static void draw_friends(const Menu *menu, Rect *rest, const ServerInfo *info) {
    const KnownPlayers *friends = &menu->prefs->friends;
    char names[CHAT_SIZE] = "";
    for (int32_t i = 0; i < friends->count; i++) {
        if (server_info_lists_key(info, friends->items[i].key)) {
            text_append(names, sizeof names, "%s%s", names[0] != '\0' ? ", " : "",
                        friends->items[i].name);
        }
    }
    if (names[0] != '\0') {
        const Ui *ui = &menu->ui;
        const TextStyle style = coloured(TEXT_NOTE, COLOUR_MINT);
        ui_label(ui, cut_right(rest, fminf(painter_measure(&ui->painter, names, style) + 2, 130)),
                 names, style);
        painter_icon(&ui->painter, ICON_HEART, rect_centre(cut_right(rest, 16)), 20, COLOUR_WHITE);
    }
}

static void run_found(Menu *menu, Rect row, const FoundServer *found) {
    const Ui *ui = &menu->ui;
    const ServerInfo *info = &found->info;
    SavedServer server = {0};
    text_copy(server.address, sizeof server.address, address_text(found->address).text);
    text_copy(server.name, sizeof server.name, info->name);
    Rect rest = run_row(menu, row, &server);

    char text[CHAT_SIZE];
    char note[32] = "players";
    snprintf(text, sizeof text, "%.0f ms", found->ping * 1000);
    draw_figure(ui, cut_right(&rest, 62), text, "ping");
    snprintf(text, sizeof text, "%d/%d", info->players, info->max_players);
    if (info->bots > 0) {
        snprintf(note, sizeof note, "%d bot%s", info->bots, info->bots > 1 ? "s" : "");
    }
    draw_figure(ui, cut_right(&rest, 72), text, note);
    if (info->has_password) {
        painter_ui_icon(&ui->painter, UI_ICON_LOCK, rect_centre(cut_right(&rest, 22)), 18,
                        COLOUR_GOLD);
    }
    draw_friends(menu, &rest, info);

    const Mode *mode = mode_named(info->mode);
    snprintf(text, sizeof text, "%s on %s  ·  %s", mode != NULL ? mode->title : info->mode,
             info->map, server.address);
    ui_label(ui, upper_line(rest), server.name, TEXT_BODY);
    ui_label(ui, lower_line(rest), found->compatible ? text : "Runs another version of Hookline",
             coloured(TEXT_NOTE, found->compatible ? COLOUR_MUTED : COLOUR_ALARM));
}

static void run_empty_list(Menu *menu, Rect *rest) {
    Ui *ui = &menu->ui;
    const LanBrowser *browser = &menu->browser;
    const bool early = menu->now - menu->jottings.opened_at < SEARCH_PATIENCE;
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
    menu_link(menu, offer, "Host one yourself", "/host");
}

// It takes a copy, since a star changes the list.
static void run_marks(Menu *menu, Rect *rest, const char *heading, SavedServers marks) {
    const Ui *ui = &menu->ui;
    if (marks.count > 0) {
        ui_heading(ui, rest, heading);
    }
    for (const SavedServer *mark = marks.items; mark < marks.items + marks.count; mark++) {
        Rect line = run_row(menu, cut_top(rest, UI_ROW), mark);
        ui_label(ui, cut_right(&line, 220), mark->address, aligned(TEXT_NOTE, ALIGN_RIGHT));
        ui_label(ui, line, mark->name, TEXT_BODY);
    }
}

static void run_address(Menu *menu, Rect row) {
    Ui *ui = &menu->ui;
    Jottings *jottings = &menu->jottings;
    const Rect button = cut_right(&row, 130);
    const bool entered =
        ui_text_box(ui, row,
                    (TextBox){jottings->line, SERVER_ADDRESS_SIZE,
                              .hint = "Address or host name, such as 192.168.1.20"});
    if (ui_button(ui, button, "Join", BUTTON_MAIN) || entered) {
        char host[HOST_NAME_SIZE];
        uint16_t port = 0;
        text_trim(jottings->line);
        if (address_split(jottings->line, host, &port, &jottings->complaint)) {
            wish_to_join(menu, jottings->line);
        } else {
            ui->sound = UI_SOUND_ERROR;
        }
    }
}

void join_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    const Rect address = cut_bottom(&body, UI_ROW);
    const char *complaint = menu->jottings.complaint.text;
    ui_label(ui, cut_bottom(&body, complaint[0] != '\0' ? 20 : 0), complaint,
             coloured(TEXT_NOTE, COLOUR_ALARM));

    // The first server to be found gets the focus, so that Enter joins it.
    if (!menu->jottings.has_listed && menu->browser.count > 0) {
        menu->jottings.has_listed = true;
        if (ui->focus.scroll != NULL) {
            ui->focus = (FocusTarget){0};
        }
    }
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[0], body);
    ui_heading(ui, &rest, "On your network");
    for (int32_t i = 0; i < menu->browser.count; i++) {
        run_found(menu, cut_top(&rest, SERVER_ROW), &menu->browser.servers[i]);
    }
    if (menu->browser.count == 0) {
        run_empty_list(menu, &rest);
    }
    run_marks(menu, &rest, "Favourites", menu->prefs->favourites);
    run_marks(menu, &rest, "Recent", menu->prefs->recent);
    ui_scroll_end(ui, rest);
    run_address(menu, address);
}
