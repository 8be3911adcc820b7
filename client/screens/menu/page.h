// What the pages share. Each page is a function that draws itself and acts on what the player does.
#pragma once

#include "client/controls/bindings.h"
#include "client/screens/lan_browser.h"
#include "client/screens/map_list.h"
#include "client/screens/menu/menu.h"
#include "client/screens/menu/menu_background.h"
#include "client/screens/race_map_list.h"
#include "client/screens/route_editor/route_editor.h"
#include "client/storage/demo_list.h"
#include "client/ui/text_box.h"
#include "client/ui/toasts.h"
#include "client/ui/widgets.h"

#define PAGE_LOG_PREFIX "menu: " // each turn of the page is logged

enum { MAX_TRAIL = 8 };

typedef enum { PLACE_OUTSIDE = 1, PLACE_IN_MATCH = 2, PLACE_ANY = 3 } PagePlace;

// `body` is the inside of the page's sheet, or the whole screen for a page that has none.
typedef void PageRunner(Menu *menu, Rect body);

typedef struct {
    const char *path; // one that ends in a slash takes any name after it
    const char *title;
    PageRunner *run;
    PagePlace place;
    Vec2 size; // of its sheet, at most; zero for none
} Page;

typedef struct {
    const Page *pages[MAX_TRAIL];
    int32_t count;
} PageStack;

// What a page remembers while it shows. It is zeroed at each turn of the page.
typedef struct {
    Seconds opened_at;
    Scroll scrolls[2];
    char line[CHAT_SIZE];
    Error complaint; // empty if there is none
    SkinPart part;   // in the skin editor, once `by_part`
    bool by_part;
    bool awaits_key; // for `action` and `slot`
    Action action;
    int32_t slot;
    uint64_t log_mark; // changes when the log does
    PreviewTee preview;
    bool has_listed;          // any server, or the demos
    const ListedDemo *doomed; // whose deletion awaits a yes
    bool closed;              // the connection, as the doorway last saw it
    RunId doomed_run;         // whose deletion awaits a yes, unless `doomed_row` is 0
    int32_t doomed_row;
    uint64_t raced_map; // the hash of the match's
} Jottings;

struct Menu {
    RenderAssets art;
    Prefs *prefs;
    const char *data_folder;
    Ui ui;
    AppAction wish;
    PageStack outside, inside; // the second is empty while the match has the screen
    const Page *shown;         // NULL while closed
    char path[2 * TITLE_SIZE];
    Jottings jottings;
    char host_password[TITLE_SIZE]; // never saved

    SessionHandle stay; // its session is NULL between visits
    Listener listener;
    bool joined;              // at some time in this visit
    Profile announced;        // as the server knows it
    char awaited[TITLE_SIZE]; // a server's page to ask for once joined

    DemoViewer *viewer; // NULL unless a demo is being watched
    DemoList demos;

    RunLibrary *library;
    RaceMapList courses;
    RouteEditor *route_editor; // NULL unless it has the screen
    bool quits_after_route;    // the window is to close, once the editor's question is answered

    MenuBackground background;
    MapList *maps; // NULL until a page needs it
    LanBrowser browser;
    Toasts toasts;
    LIST(Error) problems; // the alerts so far
    const char *warning;  // NULL if there is none
    bool loading;
    Rect area; // in pixels
    float pixels_per_point;
    Seconds now;
    bool takes_text;
};

// NULL if there is none.
const Page *page_at(const char *path);

// While a visit has no match to show. No path leads to it.
extern const Page DOORWAY_PAGE;

// Likewise, while a map to host or a demo is being loaded.
extern const Page LOADING_PAGE;

// Likewise, while a demo is being watched.
extern const Page DEMO_BAR_PAGE;

// Likewise, while a route is being edited.
extern const Page ROUTE_PAGE;

// Takes the present page's place, where menu_open would go on top of it.
void menu_replace(Menu *menu, const char *path);
void menu_back(Menu *menu);

// Gives the screen back to the match.
void menu_close(Menu *menu);

// Call each frame of a match.
void stay_update(Menu *menu);

// Call both each frame. The first takes the alerts that are waiting in the log.
void problems_collect(Menu *menu);
void problems_draw_warning(const Menu *menu);

// Says a chat command as the first player.
void menu_say(const Menu *menu, const char *format, ...) PRINTF_LIKE(2, 3);

// A button that opens a page.
void menu_link(Menu *menu, Rect area, const char *label, const char *path);

// Draws a sheet of at most `size` in the middle of the screen, and returns its inside.
Rect menu_sheet(const Menu *menu, Vec2 size);

MapList *menu_shelf(Menu *menu);
TeeSkin menu_skin(const Menu *menu, const Profile *profile, Team team);

// Draws the settings' tabs at the top of `body`, and cuts them from it.
void settings_tabs(Menu *menu, Rect *body);

// A grid of the shelf's maps, cut from `rest`. `marked` is an id. Returns the one chosen, or NULL.
const ListedMap *map_grid(Menu *menu, Rect *rest, const char *marked, bool shipped_only);

// Neither a bot nor someone at this screen.
bool player_is_other_person(const Model *model, PlayerId id);
void player_draw_row(const Menu *menu, Rect row, PlayerId id);

// Appends it as minutes and seconds, or with hours.
void demo_time_text(char *text, size_t size, Seconds time);

bool menu_is_racing(const Menu *menu);

// Makes a run of the logbook a ghost, unless its map has all that it can.
bool runs_choose(Menu *menu, uint64_t map_hash, RunId id);

// Gives the frame's input to the controls page, if it is waiting for a key.
void controls_listen(Menu *menu);

PageRunner home_page, join_page, host_page, gallery_page, doorway_page;
PageRunner demos_page, demo_bar_page, runs_page, route_page;
PageRunner player_page, controls_page, video_page, audio_page, accessibility_page, friends_page;
PageRunner ghosts_page, problems_page, loading_page;
PageRunner match_page, players_page, vote_page, host_panel_page, change_map_page, server_page;
