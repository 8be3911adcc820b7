// Every page, by its path.
#include "client/screens/menu/page.h"

#include "shared/base/text.h"

#include <string.h>

#define SETTINGS_SHEET                                                                             \
    { 860, 600 }

static const Page PAGES[] = {
    {"/play", NULL, home_page, PLACE_OUTSIDE, {0, 0}},
    {"/join", "Join a game", join_page, PLACE_OUTSIDE, {860, 600}},
    {"/host", "Host a game", host_page, PLACE_OUTSIDE, {1040, 600}},
    {"/demos", "Demos", demos_page, PLACE_OUTSIDE, {860, 600}},
    {"/runs", "Runs", runs_page, PLACE_ANY, {1040, 640}},
    {"/gallery", "Gallery", gallery_page, PLACE_ANY, {1240, 690}},
    {"/settings/player", "Settings", player_page, PLACE_ANY, SETTINGS_SHEET},
    {"/settings/controls", "Settings", controls_page, PLACE_ANY, SETTINGS_SHEET},
    {"/settings/video", "Settings", video_page, PLACE_ANY, SETTINGS_SHEET},
    {"/settings/audio", "Settings", audio_page, PLACE_ANY, SETTINGS_SHEET},
    {"/settings/accessibility", "Settings", accessibility_page, PLACE_ANY, SETTINGS_SHEET},
    {"/settings/friends", "Settings", friends_page, PLACE_ANY, SETTINGS_SHEET},
    {"/settings/problems", "Settings", problems_page, PLACE_ANY, SETTINGS_SHEET},
    {"/match", NULL, match_page, PLACE_IN_MATCH, {0, 0}},
    {"/match/players", "Players", players_page, PLACE_IN_MATCH, {860, 600}},
    {"/match/vote", "Call a vote", vote_page, PLACE_IN_MATCH, {860, 600}},
    {"/match/ghosts", "Ghosts", ghosts_page, PLACE_IN_MATCH, {600, 400}},
    {"/match/host", "Host panel", host_panel_page, PLACE_IN_MATCH, {1040, 600}},
    {"/match/map", "Change the map", change_map_page, PLACE_IN_MATCH, {860, 600}},
    {"/server/", NULL, server_page, PLACE_IN_MATCH, {760, 460}},
};

const Page DOORWAY_PAGE = {"/connecting", NULL, doorway_page, PLACE_IN_MATCH, {0, 0}};
const Page LOADING_PAGE = {"/loading", NULL, loading_page, PLACE_OUTSIDE, {0, 0}};
const Page DEMO_BAR_PAGE = {"/watching", NULL, demo_bar_page, PLACE_OUTSIDE, {0, 0}};
const Page ROUTE_PAGE = {"/route", NULL, route_page, PLACE_ANY, {0, 0}};

static bool takes_a_name(const Page *page) {
    return page->path[strlen(page->path) - 1] == '/';
}

const Page *page_at(const char *path) {
    const char *meant = text_equal(path, "/")           ? "/play"
                        : text_equal(path, "/settings") ? "/settings/player"
                                                        : path;
    for (const Page *page = PAGES; page < PAGES + COUNT_OF(PAGES); page++) {
        if (takes_a_name(page) ? strncmp(meant, page->path, strlen(page->path)) == 0
                               : text_equal(meant, page->path)) {
            return page;
        }
    }
    return NULL;
}

bool menu_check_path(const char *path, bool in_match, Error *error) {
    const Page *found = page_at(path);
    if (found != NULL) {
        return (found->place & (in_match ? PLACE_IN_MATCH : PLACE_OUTSIDE)) != 0 ||
               FAIL(error, "the page %s %s --play or --connect", path,
                    in_match ? "does not go with" : "needs");
    }
    error_set(error, "there is no page \"%s\"; the pages are:", path);
    for (const Page *page = PAGES; page < PAGES + COUNT_OF(PAGES); page++) {
        text_append(error->text, sizeof error->text, " %s%s", page->path,
                    takes_a_name(page) ? "NAME" : "");
    }
    return false;
}
