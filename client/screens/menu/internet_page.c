// /join/internet: the servers that the community lists. It asks only the community, so no host
// learns who is looking, and there is no ping.
#include "client/screens/menu/server_rows.h"

#include "client/model/community/server_search.h"
#include "client/screens/community_setup.h"
#include "client/screens/request_status.h"
#include "shared/base/text.h"

#include <stdio.h>

static const Seconds EMPTY_LIST_REFRESH = 3; // any other holds still until the player asks

typedef struct {
    CommunitySetupCard setup;
    ServerSearch search; // it outlasts the page
    bool has_asked;      // for the list, since the page opened or the community came back
    Seconds asked_at;

    // The search's result, and what it was made from.
    int32_t found[MAX_LISTED_SERVERS], found_count;
    ServerSearch searched;
    uint32_t searched_revision;
} InternetPage;

static void ask_for_list(const PageContext *context) {
    InternetPage *page = context->state;
    page->has_asked = true;
    page->asked_at = context->now;
    page_add_action(context, APP_LIST_SERVERS);
}

static void update_result(const PageContext *context) {
    InternetPage *page = context->state;
    const CommunityModel *community = context->community;
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison): one is a copy of the other
    const bool has_changed = memcmp(&page->searched, &page->search, sizeof(ServerSearch)) != 0;
    if (has_changed || !page->has_asked || page->searched_revision != community->servers_revision) {
        memcpy(&page->searched, &page->search, sizeof(ServerSearch));
        page->searched_revision = community->servers_revision;
        page->found_count = server_search_run(&page->search, community, page->found);
    }
}

// The listed mode that follows `mode` in the alphabet. Empty text, which stands for any mode, lies
// between the last and the first.
static const char *next_mode(const ListedServers *servers, const char *mode) {
    const char *next = "";
    for (int32_t i = 0; i < servers->count; i++) {
        const char *other = servers->items[i].description.info.mode;
        if (strcmp(other, mode) > 0 && (next[0] == '\0' || strcmp(other, next) < 0)) {
            next = other;
        }
    }
    return next;
}

// Not a stepper, which would keep left and right from moving a pad's focus along the row.
static bool run_choice(Ui *ui, Rect area, const char *label, const char *value, bool is_lit) {
    char text[CHAT_SIZE];
    snprintf(text, sizeof text, "%s: %s", label, value);
    const bool activated = ui_toggle_button(ui, area, text, is_lit);
    ui_set_id(ui, label);
    return activated;
}

static void run_search(const PageContext *context, Rect row) {
    static const char *const SORTS[SORT_COUNT] = {"Most people", "Name", "Map", "Mode"};
    Ui *ui = context->ui;
    ServerSearch *search = &((InternetPage *)context->state)->search;
    const Rect refresh = cut_right(&row, 100);
    const Rect sort = cut_right(&row, 170);
    const Rect mode = cut_right(&row, 210);
    ui_text_box(ui, row, (TextBox){search->words, sizeof search->words, .hint = "Search"});
    const bool has_mode = search->mode[0] != '\0';
    if (run_choice(ui, mode, "Mode",
                   has_mode ? mod_list_title(context->mod_list, search->mode) : "Any", has_mode)) {
        text_copy(search->mode, sizeof search->mode,
                  next_mode(&context->community->servers, search->mode));
    }
    if (run_choice(ui, sort, "Sort", SORTS[search->sort], false)) {
        search->sort = (search->sort + 1) % SORT_COUNT;
    }
    if (ui_button(ui, refresh, "Refresh", BUTTON_PLAIN)) {
        ask_for_list(context);
    }
}

static void run_filters(const PageContext *context, Rect row) {
    ServerSearch *search = &((InternetPage *)context->state)->search;
    const struct {
        const char *label;
        bool *value;
    } filters[] = {{"Has people", &search->has_people},
                   {"Has room", &search->has_room},
                   {"No password", &search->has_no_password},
                   {"Has friends", &search->has_friends}};
    for (int32_t i = 0; i < COUNT_OF(filters); i++) {
        *filters[i].value ^= ui_toggle_button(context->ui, column_of(row, i, COUNT_OF(filters)),
                                              filters[i].label, *filters[i].value);
    }
}

static void list_friends(const CommunityModel *community, const ListedServer *server,
                         char names[CHAT_SIZE]) {
    names[0] = '\0';
    for (int32_t i = 0; i < community->contacts.count; i++) {
        const Contact *contact = &community->contacts.items[i];
        if (contact_plays_on(contact, server->key)) {
            text_append(names, CHAT_SIZE, "%s%s", names[0] != '\0' ? ", " : "",
                        contact->player.name);
        }
    }
}

static void run_server(const PageContext *context, Rect row, const ListedServer *server) {
    const Ui *ui = context->ui;
    const ServerDescription *description = &server->description;
    const ServerInfo *info = &description->info;
    SavedServer saved = {0};
    text_copy(saved.address, sizeof saved.address, key_text(server->key).text);
    text_copy(saved.name, sizeof saved.name, info->name);
    Rect rest = server_row_run(context, row, &saved);
    if (!ui_is_visible(ui, row)) {
        return;
    }
    char text[CHAT_SIZE];
    snprintf(text, sizeof text, "%d/%d", listed_server_people(server), info->max_players);
    server_row_paint_figure(ui, &rest, 68, text, "people");
    snprintf(text, sizeof text, "%d", info->bots);
    server_row_paint_figure(ui, &rest, 44, text, info->bots == 1 ? "bot" : "bots");
    list_friends(context->community, server, text);
    server_row_paint_marks(context, &rest, info->has_password, text);
    server_row_paint_text(context, rest, info,
                          description->visibility == VISIBLE_TO_FRIENDS ? "Friends only"
                          : description->hosting == HOSTING_HOME        ? "Hosted by a player"
                                                                        : "",
                          description->protocol == PROTOCOL_VERSION);
}

static void run_empty_list(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    InternetPage *page = context->state;
    const CommunityModel *community = context->community;
    const bool is_filtered = community->servers.count > 0;
    Rect card = cut_top(rest, 132);
    painter_panel(&ui->painter, card, UI_RADIUS, COLOUR_WELL);
    card = rect_grow(card, -22);
    const Rect offer = rect_around(rect_centre(cut_bottom(&card, UI_ROW)), 220, UI_ROW);
    ui_label(ui, cut_top(&card, 26),
             is_filtered                        ? "No game fits your search"
             : community->servers_revision == 0 ? "Getting the list…"
                                                : "No games yet, still looking…",
             (TextStyle){20, COLOUR_WHITE, .align = ALIGN_CENTRE});
    if (!is_filtered) {
        page_link(context, offer, "Host one yourself", "/host");
    } else if (ui_button(ui, offer, "Show all games", BUTTON_PLAIN)) {
        page->search = (ServerSearch){.sort = page->search.sort};
    }
}

static void paint_footer(const PageContext *context, Rect row) {
    const Ui *ui = context->ui;
    const InternetPage *page = context->state;
    const CommunityModel *community = context->community;
    row = inset(row, 2);
    if (community->server_list.state == PROGRESS_FAILED) {
        paint_reason(ui, &row, community->server_list.reason, coloured(TEXT_NOTE, COLOUR_ALERT));
        return;
    }
    char text[2 * CHAT_SIZE];
    snprintf(text, sizeof text, "%d of %d game%s on %s", page->found_count,
             community->servers.count, community->servers.count == 1 ? "" : "s",
             community->address);
    ui_label(ui, row,
             community->server_list.state == PROGRESS_WAITING && community->servers.count > 0
                 ? "Refreshing…"
                 : text,
             TEXT_NOTE);
}

static void run_list(const PageContext *context, Rect body) {
    const InternetPage *page = context->state;
    const ListedServers *servers = &context->community->servers;
    update_result(context);
    if (!page->has_asked ||
        (servers->count == 0 && context->now - page->asked_at > EMPTY_LIST_REFRESH)) {
        ask_for_list(context);
    }
    run_search(context, cut_top(&body, UI_ROW));
    run_filters(context, cut_top(&body, 30));
    const Rect footer = cut_bottom(&body, 20);
    cut_top(&body, 0);
    Rect rest = ui_scroll_begin(context->ui, context->scroll, body);
    for (int32_t i = 0; i < page->found_count; i++) {
        run_server(context, cut_top(&rest, SERVER_ROW), &servers->items[page->found[i]]);
    }
    if (page->found_count == 0) {
        run_empty_list(context, &rest);
    }
    ui_scroll_end(context->ui, rest);
    paint_footer(context, footer);
}

static void run_internet_page(const PageContext *context, Rect body) {
    InternetPage *page = context->state;
    const Rect tabs = cut_top(&body, JOIN_TABS_HEIGHT);
    if (community_setup(context, &page->setup, &body, false)) {
        run_list(context, body);
    } else {
        page->has_asked = false;
    }
    join_tabs(context, tabs);
}

static void load_internet_page(const PageLoad *load) {
    InternetPage *page = load->state;
    if (load->is_opening) {
        page->setup = (CommunitySetupCard){0};
        page->has_asked = false;
    }
}

const Page INTERNET_PAGE = {JOIN_TAB("/join/internet"), .run = run_internet_page,
                            .load = load_internet_page, .state_size = sizeof(InternetPage),
                            .keeps_state = true};
