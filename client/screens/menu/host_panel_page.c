// /match/host and /match/map: running the player's own server.
#include "client/screens/menu/page.h"

#include "shared/base/hash.h"
#include "shared/base/log.h"
#include "shared/base/net_interfaces.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

#define SIDE_WIDTH 340.0F

static void command(const Menu *menu, const char *verb, const char *rest) {
    char line[PATH_SIZE];
    snprintf(line, sizeof line, "%s %s", verb, rest);
    server_runner_command(menu->stay.host, line);
}

// --page can lead here on someone else's server.
static bool check_hosting(Menu *menu) {
    if (menu->stay.host == NULL) {
        menu_replace(menu, "/match");
    }
    return menu->stay.host != NULL;
}

static void draw_addresses(const Menu *menu, Rect *rest) {
    const Ui *ui = &menu->ui;
    NetInterface interfaces[MAX_INTERFACES];
    const int32_t count = menu->stay.on_lan ? net_interfaces_list(interfaces) : 0;
    char text[CHAT_SIZE] = "";
    for (int32_t i = 0; i < count; i++) {
        if (!interfaces[i].loopback) {
            const Address address = {interfaces[i].address, server_runner_port(menu->stay.host)};
            text_append(text, sizeof text, "%s%s", text[0] != '\0' ? ", " : "",
                        address_text(address).text);
        }
    }
    ui_heading(ui, rest,
               text[0] != '\0' ? "Others can join at" : "Only this computer can join, at");
    ui_paragraph(ui, rest, text[0] != '\0' ? text : menu->stay.request->address, TEXT_BODY);
}

static void run_players(Menu *menu, Rect *rest) {
    const Model *model = session_model(menu->stay.session);
    ui_heading(&menu->ui, rest, "Players");
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (!model->known[id]) {
            continue;
        }
        Rect row = cut_top(rest, 36);
        if (player_is_other_person(model, id) &&
            ui_button(&menu->ui, cut_right(&row, 64), "Kick", BUTTON_DANGER)) {
            command(menu, "kick", key_text(model->keys[id]).text);
        }
        player_draw_row(menu, row, id);
    }
}

// It turns to the newest line whenever there is one.
static void run_log(Menu *menu, Rect area) {
    static const Colour COLOURS[] = {
        [LOG_INFO] = {200, 198, 216, 255},
        [LOG_WARNING] = {255, 210, 63, 255},
        [LOG_ERROR] = {255, 92, 92, 255},
    };
    Ui *ui = &menu->ui;
    Scroll *scroll = &menu->jottings.scrolls[1];
    LogLine lines[LOG_KEPT_LINES];
    const int32_t count = log_recent(lines, LOG_KEPT_LINES);
    uint64_t mark = 0;
    painter_panel(&ui->painter, area, UI_RADIUS, COLOUR_WELL);
    Rect rest = ui_scroll_begin(ui, scroll, rect_grow(area, -12));
    for (const LogLine *line = lines; line < lines + count; line++) {
        if (strncmp(line->text, PAGE_LOG_PREFIX, strlen(PAGE_LOG_PREFIX)) != 0) {
            mark = hash_bytes(mark, line->text, strlen(line->text));
            ui_paragraph(ui, &rest, line->text, coloured(TEXT_NOTE, COLOURS[line->level]));
            rest.y -= UI_GAP;
        }
    }
    cut_top(&rest, 0);
    ui_scroll_end(ui, rest);
    if (mark != menu->jottings.log_mark) {
        menu->jottings.log_mark = mark;
        scroll->offset = scroll->content_height;
    }
}

void host_panel_page(Menu *menu, Rect body) {
    if (!check_hosting(menu)) {
        return;
    }
    Ui *ui = &menu->ui;
    Rect side = cut_left(&body, SIDE_WIDTH);
    cut_left(&body, UI_GAP);
    const Rect buttons = cut_bottom(&side, UI_ROW);
    menu_link(menu, column_of(buttons, 0, 2), "Change map", "/match/map");
    if (ui_button(ui, column_of(buttons, 1, 2), "Restart", BUTTON_PLAIN)) {
        command(menu, "restart", "");
        menu_close(menu);
    }
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[0], side);
    draw_addresses(menu, &rest);
    run_players(menu, &rest);
    ui_scroll_end(ui, rest);

    char *line = menu->jottings.line;
    Rect row = cut_bottom(&body, UI_ROW);
    const Rect run = cut_right(&row, 70);
    const bool entered =
        ui_text_box(ui, row, (TextBox){line, CHAT_SIZE, .hint = "A command, such as help"});
    if (ui_button(ui, run, "Run", BUTTON_PLAIN) || entered) {
        server_runner_command(menu->stay.host, line);
        line[0] = '\0';
    }
    run_log(menu, body);
}

void change_map_page(Menu *menu, Rect body) {
    if (!check_hosting(menu)) {
        return;
    }
    Rect rest = ui_scroll_begin(&menu->ui, &menu->jottings.scrolls[0], body);
    const Map *present = session_model(menu->stay.session)->map;
    uint64_t *hash = &menu->jottings.raced_map;
    *hash = *hash != 0 ? *hash : map_hash(present);
    const ListedMap *marked = map_list_find_version(menu_shelf(menu), present->name, *hash);
    const ListedMap *map = map_grid(menu, &rest, marked != NULL ? marked->id : "", false);
    ui_scroll_end(&menu->ui, rest);
    // Back to the panel, whose log says how it went.
    if (map != NULL) {
        command(menu, "map", map->source);
        menu_back(menu);
    }
}
