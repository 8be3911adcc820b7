// A menu page: a function that lays out its widgets during Input. It reads what it is given, edits
// the preferences, and asks for anything else with an action.
#pragma once

#include "client/model/race/seat_race.h"
#include "client/model/world/model.h"
#include "client/mods/mod_runner.h"
#include "client/screens/listings.h"
#include "client/screens/party.h"
#include "client/screens/problems.h"
#include "client/ui/text_box.h"
#include "client/ui/widgets.h"
#include "client/view/entities/skin.h"

#define PAGE_LOG_PREFIX "menu: " // each change of page is logged

enum { PAGE_NAME_SIZE = TITLE_SIZE };

typedef struct PageStack PageStack;

// The match under a page.
typedef struct {
    const Model *model;
    int32_t seat;  // of the player who is using the page
    bool is_guest; // that is not the first player
    bool racing, has_dummy;
    int32_t local_players, invited_ghosts;
    RacerMedals medals; // zero outside a race
    const char *address;
    uint16_t hosted_port;     // 0 when the server is someone else's
    bool on_lan;              // others can join the player's own server
    const char *join_address; // where they do; NULL if they cannot
} MatchInfo;

typedef struct {
    void *state;    // the page's own
    Scroll *scroll; // for its main list
    const char *path;
    const char *name; // the end of that, for a page that takes a name; otherwise empty
    Seconds now, open_for;

    Ui *ui;
    Prefs *prefs;
    Toasts *toasts;
    AppActions *actions;
    PageStack *stack; // NULL for a page that is a screen's only one
    void *screen;     // that screen

    const MatchInfo *match; // NULL outside one
    const ModRunner *mods;  // NULL unless there is a stack
    Party *party;           // likewise. Only a page of the menu may change it
    int32_t seat;           // of the player who is using the page
    const EntityArt *art;
    const char *data_folder;
    const MapList *maps; // NULL unless some page has loaded it
    const ModList *mod_list;
    const DemoList *demos;
    const FileBrowser *file_browser;
    const RunLibrary *runs;
    const RaceMapList *race_maps;
    const LanBrowser *lan;
    const CommunityModel *community;
    const OnlineInfo *online;
    const Problems *problems;
} PageContext;

typedef struct {
    void *state;
    bool is_opening; // it is the page's first frame
    Listings *lists;
    const MatchInfo *match; // NULL outside one
    const char *name;       // both as in PageContext
    ModRunner *mods;
    const Prefs *prefs;
} PageLoad;

typedef struct {
    const char *path; // one that ends in a slash takes any name after it
    const char *title;
    Vec2 size; // of its sheet, at most; zero for none
    // `body` is the inside of the sheet, or the whole screen for a page that has none.
    void (*run)(const PageContext *context, Rect body);
    // Runs in each frame's Events, for what the page lists. May be NULL.
    void (*load)(const PageLoad *load);
    size_t state_size; // of PageContext.state
    bool keeps_state;  // otherwise the state is zeroed whenever the page opens
    bool takes_no_text;
    bool keeps_match_running; // it does not count as a menu that pauses the match
    const char *(*title_of)(const PageContext *context); // in place of `title`
} Page;

// Returns the action zeroed, for the page to fill in.
AppAction *page_add_action(const PageContext *context, AppActionKind kind);

// Paints a sheet of at most `size` in the middle of the screen, and returns its inside.
Rect page_sheet(const PageContext *context, Vec2 size);

TeeSkin page_skin(const PageContext *context, const Profile *profile, Team team);
