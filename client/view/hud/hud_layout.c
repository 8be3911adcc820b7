#include "client/view/hud/hud_layout.h"

#include "client/ui/ui_painter.h"
#include "client/view/hud/hud_arrange.h"

#define MARGIN 12.0F
#define GAP 8.0F
#define SCORE_WIDTH 264.0F
#define SCORE_HEIGHT 66.0F
#define HEALTH_BAR_HEIGHT 88.0F
#define SHORT_WINDOW 600.0F
#define WEAPON_BAR_WIDTH 470.0F
#define WEAPON_BAR_HEIGHT 56.0F
#define CHAT_WIDTH 460.0F
#define CHAT_LEAST_WIDTH 340.0F
#define HINT_WIDTH 196.0F
#define HINT_HEIGHT 150.0F
#define CORNER_WIDTH 145.0F // what the narrowest window leaves beside the weapon bar
#define NETWORK_HEIGHT 64.0F
#define ABILITIES_HEIGHT 58.0F
#define SPLITS_WIDTH 232.0F
#define SPLITS_HEIGHT 320.0F
#define LOBBY_WIDTH 232.0F
#define PRACTICE_WIDTH 250.0F
#define LESSON_WIDTH 600.0F
#define LESSON_HEIGHT 190.0F
#define LESSON_SCALE 1.25F

static Rect centred(Rect area, float y, float width, float height) {
    return (Rect){(area.width - width) / 2, y, width, height};
}

HudLayout hud_layout_with_overlay(Rect area) {
    const Rect score = centred(area, MARGIN, SCORE_WIDTH, SCORE_HEIGHT);
    const float chat_height = area.height < SHORT_WINDOW ? 70 : 110;
    const Rect chat = {MARGIN, area.height - MARGIN - chat_height, CHAT_WIDTH, chat_height};
    const float top = rect_bottom(score) + GAP;
    return (HudLayout){.places = {[HUD_SCORE] = score,
                                  [HUD_CHAT] = chat,
                                  [HUD_OVERLAY] = centred(area, top, area.width - 2 * MARGIN,
                                                          chat.y - GAP - top)}};
}

static void place_top(Rect area, Rect places[HUD_ITEM_COUNT]) {
    const float right = area.width - MARGIN;
    places[HUD_HEALTH] = (Rect){MARGIN, MARGIN, 240, HEALTH_BAR_HEIGHT};
    places[HUD_SCORE] = centred(area, MARGIN, SCORE_WIDTH, SCORE_HEIGHT);
    const float kills_width = fminf(right - rect_right(places[HUD_SCORE]) - GAP, 400);
    // In a short window the kill feed gives up a row, to keep the banner off the tee.
    const float kills_height = area.height < SHORT_WINDOW ? HEALTH_BAR_HEIGHT : 110;
    places[HUD_KILL_FEED] = (Rect){right - kills_width, MARGIN, kills_width, kills_height};
    places[HUD_STATUS] = (Rect){MARGIN, MARGIN + HEALTH_BAR_HEIGHT + 4, 170, 24};
    const float news_width = area.width - 2 * (rect_right(places[HUD_STATUS]) + GAP);
    places[HUD_NEWS] = centred(area, MARGIN + kills_height + 2, fminf(news_width, 600), 28);
    places[HUD_BANNER] = centred(area, rect_bottom(places[HUD_NEWS]) + 2, 720, 70);
    places[HUD_VOTE] = (Rect){MARGIN, rect_bottom(places[HUD_BANNER]) + 4, 250, 92};
}

// Chat goes beside the weapon bar if there is room, and otherwise above it.
static void place_bottom(Rect area, Rect places[HUD_ITEM_COUNT]) {
    const float right = area.width - MARGIN;
    const float bottom = area.height - MARGIN;
    const Rect weapon_bar =
        centred(area, bottom - WEAPON_BAR_HEIGHT, WEAPON_BAR_WIDTH, WEAPON_BAR_HEIGHT);
    const float side_width = weapon_bar.x - GAP - MARGIN;
    const bool beside = side_width >= CHAT_LEAST_WIDTH;
    const float chat_bottom = beside ? bottom : bottom - NETWORK_HEIGHT - 4;
    const float chat_height = fminf(chat_bottom - rect_bottom(places[HUD_VOTE]) - 4, 170);
    const float map_width = beside && area.height >= SHORT_WINDOW ? HINT_WIDTH : CORNER_WIDTH;
    const float map_height = roundf(0.62F * map_width);
    places[HUD_WEAPONS] = weapon_bar;
    places[HUD_CHAT] =
        (Rect){MARGIN, chat_bottom - chat_height,
               beside ? fminf(side_width, CHAT_WIDTH) : CHAT_LEAST_WIDTH, chat_height};
    places[HUD_NETWORK] =
        (Rect){MARGIN, beside ? rect_bottom(places[HUD_STATUS]) + 4 : bottom - NETWORK_HEIGHT,
               CORNER_WIDTH, NETWORK_HEIGHT};
    places[HUD_MINIMAP] = (Rect){right - map_width, bottom - map_height, map_width, map_height};
    places[HUD_KEY_HINTS] = (Rect){right - HINT_WIDTH, bottom - map_height - GAP - HINT_HEIGHT,
                                   HINT_WIDTH, HINT_HEIGHT};
}

// Above the weapon bar, as far as the chat and the key hints leave room.
static Rect place_abilities(const Rect places[HUD_ITEM_COUNT]) {
    const Rect weapons = places[HUD_WEAPONS];
    const float left = fmaxf(weapons.x, rect_right(places[HUD_CHAT]) + GAP);
    const float right = fminf(rect_right(weapons), places[HUD_KEY_HINTS].x - GAP);
    return (Rect){left, weapons.y - 4 - ABILITIES_HEIGHT, right - left, ABILITIES_HEIGHT};
}

// The practice notice takes the health bar's place. The network overlay grows by the last lap's
// audit, and pushes the vote down.
static void place_race(Rect area, Rect places[HUD_ITEM_COUNT]) {
    places[HUD_PRACTICE] = (Rect){MARGIN, MARGIN, PRACTICE_WIDTH, HEALTH_BAR_HEIGHT};
    places[HUD_NETWORK] = places[HUD_HEALTH];
    places[HUD_NETWORK].y = rect_bottom(places[HUD_STATUS]) + 4;
    places[HUD_VOTE].y = fmaxf(places[HUD_VOTE].y, rect_bottom(places[HUD_NETWORK]) + 4);
    const float lost = fmaxf(rect_bottom(places[HUD_VOTE]) + 4 - places[HUD_CHAT].y, 0);
    places[HUD_CHAT].y += lost;
    places[HUD_CHAT].height -= lost;
    places[HUD_HEALTH] = places[HUD_KILL_FEED] = (Rect){0};
    places[HUD_SPLITS] = (Rect){area.width - MARGIN - SPLITS_WIDTH, MARGIN, SPLITS_WIDTH,
                                fminf(places[HUD_KEY_HINTS].y - GAP - MARGIN, SPLITS_HEIGHT)};
    places[HUD_ABILITIES] = place_abilities(places);
    const float room = area.width - 2 * (MARGIN + fmaxf(SPLITS_WIDTH, PRACTICE_WIDTH) + GAP);
    for (HudItem item = HUD_NEWS; item <= HUD_BANNER; item++) {
        places[item] =
            centred(area, places[item].y, fminf(places[item].width, room), places[item].height);
    }
}

HudLayout hud_layout_make(Rect area, const Prefs *prefs, bool race) {
    HudLayout layout = {0};
    place_top(area, layout.places);
    place_bottom(area, layout.places);
    if (race) {
        place_race(area, layout.places);
    }
    const float top = rect_bottom(layout.places[HUD_NEWS]);
    layout.free_area =
        (Rect){MARGIN, top, area.width - 2 * MARGIN, layout.places[HUD_CHAT].y - top};
    hud_arrange(layout.places, layout.scales, area, prefs);
    return layout;
}

void hud_layout_add_lobby(HudLayout *layout, Rect area) {
    Rect usual[HUD_ITEM_COUNT];
    place_top(area, usual);
    place_bottom(area, usual);
    layout->lobby = (Rect){area.width - MARGIN - LOBBY_WIDTH, MARGIN, LOBBY_WIDTH,
                           usual[HUD_KEY_HINTS].y - GAP - MARGIN};
    const Rect news = layout->places[HUD_NEWS];
    if (rect_right(news) > layout->lobby.x && news.x < layout->lobby.x - GAP) {
        layout->places[HUD_NEWS].width = layout->lobby.x - GAP - news.x;
    }
    const Rect banner = usual[HUD_BANNER];
    const float right = layout->lobby.x - GAP;
    const float width = fminf(right - MARGIN, 460);
    layout->lobby_prompt =
        (Rect){fminf((area.width - width) / 2, right - width), banner.y, width, banner.height};
    layout->places[HUD_KILL_FEED] = layout->places[HUD_SPLITS] = layout->places[HUD_BANNER] =
        (Rect){0};
}

void hud_layout_add_tutorial(HudLayout *layout, Rect area) {
    Rect usual[HUD_ITEM_COUNT];
    place_top(area, usual);
    // It makes way for an enlarged health bar, as far as it can without getting narrower.
    const Rect health = layout->places[HUD_HEALTH];
    const float wanted = health.x <= MARGIN ? rect_right(health) + GAP : 0;
    const float left =
        fmaxf(fmaxf((area.width - LESSON_WIDTH) / 2, rect_right(usual[HUD_HEALTH]) + GAP),
              fminf(wanted, area.width - MARGIN - LESSON_WIDTH));
    const Rect card = {left, MARGIN, fminf(LESSON_WIDTH, area.width - MARGIN - left),
                       LESSON_HEIGHT};
    Rect *places = layout->places;
    places[HUD_SCORE] = places[HUD_OVERLAY].width > 0 ? (Rect){0} : card;
    layout->scales[HUD_SCORE] = LESSON_SCALE;
    places[HUD_BANNER].y = fmaxf(places[HUD_BANNER].y, rect_bottom(card));
    places[HUD_KILL_FEED] = places[HUD_NEWS] = places[HUD_KEY_HINTS] = (Rect){0};
}
