#include "view/hud/layout.h"

#include "view/hud/pen.h"

#define MARGIN 12.0F
#define GAP 8.0F
#define SCORE_WIDTH 264.0F
#define SCORE_HEIGHT 66.0F
#define VITALS_HEIGHT 88.0F
#define SHORT_WINDOW 600.0F
#define DOCK_WIDTH 470.0F
#define DOCK_HEIGHT 56.0F
#define CHAT_WIDTH 460.0F
#define CHAT_LEAST_WIDTH 340.0F
#define HINT_WIDTH 196.0F
#define HINT_HEIGHT 150.0F
#define CORNER_WIDTH 145.0F // what the narrowest window leaves beside the dock
#define NETWORK_HEIGHT 64.0F
#define SPLITS_WIDTH 232.0F
#define SPLITS_HEIGHT 320.0F

static const struct {
    const char *name; // stored in the preferences, so it stays
    const char *label;
} ITEMS[SPOT_SHEET] = {
    [SPOT_VITALS] = {"vitals", "Health and ammo"},
    [SPOT_SCORE] = {"score", "Clock and score"},
    [SPOT_KILLS] = {"kills", "Kills"},
    [SPOT_STATUS] = {"status", "Player and dummy"},
    [SPOT_NEWS] = {"news", "News"},
    [SPOT_BANNER] = {"banner", "Announcements"},
    [SPOT_VOTE] = {"vote", "Vote"},
    [SPOT_CHAT] = {"chat", "Chat"},
    [SPOT_NETWORK] = {"network", "Network"},
    [SPOT_DOCK] = {"weapons", "Weapons"},
    [SPOT_MINIMAP] = {"minimap", "Minimap"},
    [SPOT_HINT] = {"hints", "Key hints"},
    [SPOT_SPLITS] = {"splits", "Splits"},
};

static Rect centred(Rect area, float y, float width, float height) {
    return (Rect){(area.width - width) / 2, y, width, height};
}

Layout layout_with_sheet(Rect area) {
    const Rect score = centred(area, MARGIN, SCORE_WIDTH, SCORE_HEIGHT);
    const float chat_height = area.height < SHORT_WINDOW ? 70 : 110;
    const Rect chat = {MARGIN, area.height - MARGIN - chat_height, CHAT_WIDTH, chat_height};
    const float top = rect_bottom(score) + GAP;
    return (Layout){
        .places = {[SPOT_SCORE] = score,
                   [SPOT_CHAT] = chat,
                   [SPOT_SHEET] = centred(area, top, area.width - 2 * MARGIN, chat.y - GAP - top)}};
}

static void place_top(Rect area, Rect places[SPOT_COUNT]) {
    const float right = area.width - MARGIN;
    places[SPOT_VITALS] = (Rect){MARGIN, MARGIN, 240, VITALS_HEIGHT};
    places[SPOT_SCORE] = centred(area, MARGIN, SCORE_WIDTH, SCORE_HEIGHT);
    const float kills_width = fminf(right - rect_right(places[SPOT_SCORE]) - GAP, 400);
    // In a short window the kill feed gives up a row, to keep the banner off the tee.
    const float kills_height = area.height < SHORT_WINDOW ? VITALS_HEIGHT : 110;
    places[SPOT_KILLS] = (Rect){right - kills_width, MARGIN, kills_width, kills_height};
    places[SPOT_STATUS] = (Rect){MARGIN, MARGIN + VITALS_HEIGHT + 4, 170, 24};
    const float news_width = area.width - 2 * (rect_right(places[SPOT_STATUS]) + GAP);
    places[SPOT_NEWS] = centred(area, MARGIN + kills_height + 2, fminf(news_width, 600), 28);
    places[SPOT_BANNER] = centred(area, rect_bottom(places[SPOT_NEWS]) + 2, 720, 70);
    places[SPOT_VOTE] = (Rect){MARGIN, rect_bottom(places[SPOT_BANNER]) + 4, 250, 92};
}

// Chat flanks the dock if there is room, and otherwise stands above it.
static void place_bottom(Rect area, Rect places[SPOT_COUNT]) {
    const float right = area.width - MARGIN;
    const float bottom = area.height - MARGIN;
    const Rect dock = centred(area, bottom - DOCK_HEIGHT, DOCK_WIDTH, DOCK_HEIGHT);
    const float flank = dock.x - GAP - MARGIN;
    const bool beside = flank >= CHAT_LEAST_WIDTH;
    const float floor = beside ? bottom : bottom - NETWORK_HEIGHT - 4;
    const float chat_height = fminf(floor - rect_bottom(places[SPOT_VOTE]) - 4, 170);
    const float map_width = beside && area.height >= SHORT_WINDOW ? HINT_WIDTH : CORNER_WIDTH;
    const float map_height = roundf(0.62F * map_width);
    places[SPOT_DOCK] = dock;
    places[SPOT_CHAT] = (Rect){MARGIN, floor - chat_height,
                               beside ? fminf(flank, CHAT_WIDTH) : CHAT_LEAST_WIDTH, chat_height};
    places[SPOT_NETWORK] =
        (Rect){MARGIN, beside ? rect_bottom(places[SPOT_STATUS]) + 4 : bottom - NETWORK_HEIGHT,
               CORNER_WIDTH, NETWORK_HEIGHT};
    places[SPOT_MINIMAP] = (Rect){right - map_width, bottom - map_height, map_width, map_height};
    places[SPOT_HINT] = (Rect){right - HINT_WIDTH, bottom - map_height - GAP - HINT_HEIGHT,
                               HINT_WIDTH, HINT_HEIGHT};
}

// The network figures move up, where they have room to tell of the last lap.
static void place_race(Rect area, Rect places[SPOT_COUNT]) {
    places[SPOT_NETWORK] = places[SPOT_VITALS];
    places[SPOT_VITALS] = places[SPOT_KILLS] = (Rect){0};
    places[SPOT_SPLITS] = (Rect){area.width - MARGIN - SPLITS_WIDTH, MARGIN, SPLITS_WIDTH,
                                 fminf(places[SPOT_HINT].y - GAP - MARGIN, SPLITS_HEIGHT)};
    const float room = area.width - 2 * (MARGIN + SPLITS_WIDTH + GAP);
    for (HudSpot spot = SPOT_NEWS; spot <= SPOT_BANNER; spot++) {
        places[spot] =
            centred(area, places[spot].y, fminf(places[spot].width, room), places[spot].height);
    }
}

static Rect move_to(Rect place, Rect area, const HudPlace *wanted) {
    const float x = wanted->x / 100 * area.width - place.width / 2;
    const float y = wanted->y / 100 * area.height - place.height / 2;
    return (Rect){CLAMP(x, 0, area.width - place.width), CLAMP(y, 0, area.height - place.height),
                  place.width, place.height};
}

Layout layout_for(Rect area, const HudPlaces *moved, bool race) {
    Layout layout = {0};
    place_top(area, layout.places);
    place_bottom(area, layout.places);
    if (race) {
        place_race(area, layout.places);
    }
    const float top = rect_bottom(layout.places[SPOT_NEWS]);
    layout.field = (Rect){MARGIN, top, area.width - 2 * MARGIN, layout.places[SPOT_CHAT].y - top};
    for (HudSpot spot = 0; spot < SPOT_SHEET; spot++) {
        const HudPlace *wanted = hud_places_find(moved, ITEMS[spot].name);
        if (wanted != NULL) {
            layout.places[spot] = move_to(layout.places[spot], area, wanted);
        }
    }
    return layout;
}

void layout_move(HudPlaces *moved, Rect area, HudSpot spot, Vec2 middle) {
    hud_places_set(moved, ITEMS[spot].name, 100 * saturate(middle.x / area.width),
                   100 * saturate(middle.y / area.height));
}

const char *layout_label(HudSpot spot) {
    return ITEMS[spot].label;
}
