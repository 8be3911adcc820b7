// /match/host and /match/map: running the player's own server.
#include "client/screens/page_stack.h"

#include "client/screens/internet_switch.h"
#include "client/screens/map_grid.h"
#include "client/screens/match/player_row.h"
#include "shared/base/hash.h"
#include "shared/base/log.h"
#include "shared/base/net_interfaces.h"
#include "shared/base/text.h"

#include <stdio.h>
#include <string.h>

#define SIDE_WIDTH 340.0F

typedef struct {
    char line[CHAT_SIZE];
    Scroll log_scroll;
    uint64_t log_hash; // changes when the log does
} HostPanel;

static void ask_server(const PageContext *context, const char *verb, const char *rest) {
    snprintf(page_add_action(context, APP_HOST_COMMAND)->text, PATH_SIZE, "%s %s", verb, rest);
}

// --page can lead here on someone else's server.
static bool check_hosting(const PageContext *context) {
    if (context->match->hosted_port == 0) {
        page_stack_replace(context->stack, "/match");
    }
    return context->match->hosted_port != 0;
}

static void paint_addresses(const PageContext *context, Rect *rest) {
    const Ui *ui = context->ui;
    NetInterface interfaces[MAX_INTERFACES];
    const int32_t count = context->match->on_lan ? net_interfaces_list(interfaces) : 0;
    char text[CHAT_SIZE] = "";
    for (int32_t i = 0; i < count; i++) {
        if (!interfaces[i].loopback) {
            const Address address = {interfaces[i].address, context->match->hosted_port};
            text_append(text, sizeof text, "%s%s", text[0] != '\0' ? ", " : "",
                        address_text(address).text);
        }
    }
    ui_heading(ui, rest,
               text[0] != '\0' ? "Others can join at" : "Only this computer can join, at");
    ui_paragraph(ui, rest, text[0] != '\0' ? text : context->match->address, TEXT_BODY);
}

static void run_players(const PageContext *context, Rect *rest) {
    const Model *model = context->match->model;
    ui_heading(context->ui, rest, "Players");
    for (PlayerId id = 0; id < MAX_PLAYERS; id++) {
        if (!model->known[id]) {
            continue;
        }
        Rect row = cut_top(rest, 36);
        if (player_is_other_person(model, id) &&
            ui_button(context->ui, cut_right(&row, 64), "Kick", BUTTON_DANGER)) {
            ask_server(context, "kick", key_text(model->keys[id]).text);
        }
        player_row_paint(context, row, id);
    }
}

// It turns to the newest line whenever there is one.
static void run_log(const PageContext *context, Rect area) {
    static const Colour COLOURS[] = {
        [LOG_INFO] = {200, 198, 216, 255},
        [LOG_WARNING] = {255, 210, 63, 255},
        [LOG_ERROR] = {255, 92, 92, 255},
    };
    Ui *ui = context->ui;
    HostPanel *panel = context->state;
    Scroll *scroll = &panel->log_scroll;
    LogLine lines[LOG_KEPT_LINES];
    const int32_t count = log_recent(lines, LOG_KEPT_LINES);
    uint64_t hash = 0;
    painter_panel(&ui->painter, area, UI_RADIUS, COLOUR_WELL);
    Rect rest = ui_scroll_begin(ui, scroll, rect_grow(area, -12));
    for (const LogLine *line = lines; line < lines + count; line++) {
        if (strncmp(line->text, PAGE_LOG_PREFIX, strlen(PAGE_LOG_PREFIX)) != 0) {
            hash = hash_bytes(hash, line->text, strlen(line->text));
            ui_paragraph(ui, &rest, line->text, coloured(TEXT_NOTE, COLOURS[line->level]));
            rest.y -= UI_GAP;
        }
    }
    cut_top(&rest, 0);
    ui_scroll_end(ui, rest);
    if (hash != panel->log_hash) {
        panel->log_hash = hash;
        scroll->offset = scroll->content_height;
    }
}

static void run_host_panel_page(const PageContext *context, Rect body) {
    if (!check_hosting(context)) {
        return;
    }
    Ui *ui = context->ui;
    Rect side = cut_left(&body, SIDE_WIDTH);
    cut_left(&body, UI_GAP);
    const Rect buttons = cut_bottom(&side, UI_ROW);
    page_link(context, column_of(buttons, 0, 2), "Change map", "/match/map");
    if (ui_button(ui, column_of(buttons, 1, 2), "Restart", BUTTON_PLAIN)) {
        ask_server(context, "restart", "");
        page_stack_close_all(context->stack);
    }
    Rect rest = ui_scroll_begin(ui, context->scroll, side);
    paint_addresses(context, &rest);
    if (context->match->on_lan) {
        internet_switch(context, &rest);
    }
    run_players(context, &rest);
    ui_scroll_end(ui, rest);

    HostPanel *panel = context->state;
    char *line = panel->line;
    Rect row = cut_bottom(&body, UI_ROW);
    const Rect run = cut_right(&row, 70);
    const bool entered =
        ui_text_box(ui, row, (TextBox){line, CHAT_SIZE, .hint = "A command, such as help"});
    if (ui_button(ui, run, "Run", BUTTON_PLAIN) || entered) {
        ask_server(context, line, "");
        line[0] = '\0';
    }
    run_log(context, body);
}

static void run_change_map_page(const PageContext *context, Rect body) {
    if (!check_hosting(context)) {
        return;
    }
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    const Map *present = context->match->model->map;
    uint64_t *hash = context->state; // of that map, worked out once
    *hash = *hash != 0 ? *hash : map_hash(present);
    const ListedMap *marked = map_list_find_version(context->maps, present->name, *hash);
    const ListedMap *map = map_grid(context, &rest, marked != NULL ? marked->id : "", false);
    ui_scroll_end(context->ui, rest);
    // Back to the panel, whose log says how it went.
    if (map != NULL) {
        ask_server(context, "map", map->source);
        page_stack_back(context->stack);
        context->ui->sound = UI_SOUND_BACK;
    }
}

const Page HOST_PANEL_PAGE = {.path = "/match/host",
                              .title = "Host panel",
                              .size = {1040, 600},
                              .run = run_host_panel_page,
                              .state_size = sizeof(HostPanel)};

const Page CHANGE_MAP_PAGE = {.path = "/match/map",
                              .title = "Change the map",
                              .size = {860, 600},
                              .run = run_change_map_page,
                              .load = map_grid_load,
                              .state_size = sizeof(uint64_t)};
