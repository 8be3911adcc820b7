#include "client/view/hud/hud_layout.h"

#include "client/ui/ui_painter.h"
#include "client/view/hud/hud_arrange.h"

#define MARGIN 8.0F
#define GAP 6.0F
#define SCORE_WIDTH 216.0F
#define SCORE_HEIGHT 46.0F
#define ROW_HEIGHT 22.0F // of the kill feed, the news, the status and the carried flag
#define NEWS_TOP 76.0F   // which leaves room for the mutators under the score
#define BANNER_HEIGHT 56.0F
#define BANNER_TOP_WITH_MOD 124.0F
#define SPLIT_BAR_HEIGHT 32.0F
#define SPLIT_BAR_PADDING 2.0F
#define SHORT_WINDOW 600.0F
#define WEAPON_BAR_WIDTH 470.0F
#define WEAPON_BAR_HEIGHT 44.0F
#define CHAT_WIDTH 460.0F
#define CHAT_LEAST_WIDTH 340.0F
#define HINT_WIDTH 138.0F
#define HINT_HEIGHT 118.0F
#define NETWORK_WIDTH 145.0F // what the narrowest window leaves beside the weapon bar
#define NETWORK_HEIGHT 64.0F
#define ABILITIES_HEIGHT 58.0F
#define SPLITS_WIDTH 232.0F
#define SPLITS_HEIGHT 320.0F
#define SHORT_SPLITS_HEIGHT 144.0F // two rows, which leaves the way ahead in view
#define LOBBY_WIDTH 232.0F
#define PRACTICE_WIDTH 250.0F
#define PRACTICE_HEIGHT 88.0F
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
    places[HUD_HEALTH] = (Rect){MARGIN, MARGIN, 156, 56};
    places[HUD_STATUS] =
        (Rect){MARGIN, rect_bottom(places[HUD_HEALTH]) + 3, 170, 2 * ROW_HEIGHT + 2};
    places[HUD_SCORE] = centred(area, MARGIN, SCORE_WIDTH, SCORE_HEIGHT);
    const float room = area.width - 2 * (rect_right(places[HUD_STATUS]) + GAP);
    places[HUD_NEWS] = centred(area, NEWS_TOP, fminf(room, 440), ROW_HEIGHT);
    places[HUD_BANNER] =
        centred(area, rect_bottom(places[HUD_NEWS]) + 2, fminf(room, 680), BANNER_HEIGHT);
    const float kills_width = fminf(right - rect_right(places[HUD_SCORE]) - GAP, 400);
    const bool clears_news = right - kills_width > rect_right(places[HUD_NEWS]);
    places[HUD_KILL_FEED] =
        (Rect){right - kills_width, MARGIN, kills_width, (clears_news ? 4.0F : 3.0F) * ROW_HEIGHT};
    places[HUD_VOTE] =
        (Rect){MARGIN, rect_bottom(places[HUD_STATUS]) + NETWORK_HEIGHT + 8, 250, 92};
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
    const float map_width = beside && area.height >= SHORT_WINDOW ? HINT_WIDTH : 104;
    const float map_height = roundf(0.6F * map_width);
    places[HUD_WEAPONS] = weapon_bar;
    places[HUD_CARRIED_FLAG] = centred(area, weapon_bar.y - 1 - ROW_HEIGHT, 320, ROW_HEIGHT);
    places[HUD_CHAT] =
        (Rect){MARGIN, chat_bottom - chat_height,
               beside ? fminf(side_width, CHAT_WIDTH) : CHAT_LEAST_WIDTH, chat_height};
    places[HUD_NETWORK] =
        (Rect){MARGIN, beside ? rect_bottom(places[HUD_STATUS]) + 4 : bottom - NETWORK_HEIGHT,
               NETWORK_WIDTH, NETWORK_HEIGHT};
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
    places[HUD_PRACTICE] = (Rect){MARGIN, MARGIN, PRACTICE_WIDTH, PRACTICE_HEIGHT};
    places[HUD_STATUS] =
        (Rect){MARGIN, rect_bottom(places[HUD_PRACTICE]) + 3, PRACTICE_WIDTH, ROW_HEIGHT};
    places[HUD_NETWORK] = (Rect){MARGIN, rect_bottom(places[HUD_STATUS]) + 4, 240, 88};
    places[HUD_BANNER].y += 8; // the card of a medal reaches above it
    places[HUD_VOTE].y = fmaxf(places[HUD_VOTE].y, rect_bottom(places[HUD_NETWORK]) + 4);
    const float lost = fmaxf(rect_bottom(places[HUD_VOTE]) + 4 - places[HUD_CHAT].y, 0);
    places[HUD_CHAT].y += lost;
    places[HUD_CHAT].height -= lost;
    places[HUD_HEALTH] = places[HUD_KILL_FEED] = places[HUD_CARRIED_FLAG] = (Rect){0};
    places[HUD_SPLITS] =
        (Rect){area.width - MARGIN - SPLITS_WIDTH, MARGIN, SPLITS_WIDTH,
               fminf(places[HUD_KEY_HINTS].y - GAP - MARGIN,
                     area.height < SHORT_WINDOW ? SHORT_SPLITS_HEIGHT : SPLITS_HEIGHT)};
    places[HUD_ABILITIES] = place_abilities(places);
    const float room = area.width - 2 * (MARGIN + fmaxf(SPLITS_WIDTH, PRACTICE_WIDTH) + GAP);
    for (HudItem item = HUD_NEWS; item <= HUD_BANNER; item++) {
        places[item] =
            centred(area, places[item].y, fminf(places[item].width, room), places[item].height);
    }
}

static HudLayout arranged(HudLayout layout, Rect area, const Prefs *prefs) {
    const float top = rect_bottom(layout.places[HUD_STATUS]);
    layout.free_area =
        (Rect){MARGIN, top, area.width - 2 * MARGIN, layout.places[HUD_CHAT].y - top};
    hud_arrange(layout.places, layout.scales, area, prefs);
    return layout;
}

HudLayout hud_layout_make(Rect area, const Prefs *prefs, bool race) {
    HudLayout layout = {0};
    place_top(area, layout.places);
    place_bottom(area, layout.places);
    if (race) {
        place_race(area, layout.places);
    }
    return arranged(layout, area, prefs);
}

HudLayout hud_layout_below_split_bar(Rect area, const Prefs *prefs) {
    HudLayout layout = {0};
    Rect *places = layout.places;
    place_top(area, places);
    place_bottom(area, places);
    places[HUD_SCORE] = places[HUD_KILL_FEED] = (Rect){0};
    places[HUD_BANNER].y = MARGIN;
    return arranged(layout, area, prefs);
}

// 0 for an item that is hidden or has been moved.
static float scale_in_split_bar(const Prefs *prefs, HudItem item) {
    return hud_item_is_shown(prefs, item) && hud_item_position(prefs, item) == NULL
               ? (float)hud_item_size(prefs, item) / 100
               : 0;
}

// From left to right: the score's caption, the news, the score and the kill feed.
HudLayout hud_layout_split_bar(Rect window, const Prefs *prefs) {
    const float score_scale = scale_in_split_bar(prefs, HUD_SCORE);
    const float side = (window.width - score_scale * SCORE_WIDTH) / 2 - GAP - MARGIN;
    const float caption = score_scale > 0 ? 0.45F * side : 0;
    const struct {
        HudItem item;
        float x, width, height;
    } parts[] = {{HUD_NEWS, MARGIN + caption, side - caption, ROW_HEIGHT},
                 {HUD_SCORE, MARGIN + side + GAP, score_scale * SCORE_WIDTH,
                  SPLIT_BAR_HEIGHT - 2 * SPLIT_BAR_PADDING},
                 {HUD_KILL_FEED, window.width - MARGIN - side, side, ROW_HEIGHT}};
    float height = 0;
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        height = fmaxf(height, SPLIT_BAR_HEIGHT * scale_in_split_bar(prefs, parts[i].item));
    }
    const HudLayout usual = hud_layout_make(window, prefs, false);
    HudLayout layout = {.split_bar = {0, 0, window.width, height},
                        .score_caption = {MARGIN, 0, caption, height}};
    for (int32_t i = 0; i < COUNT_OF(parts); i++) {
        const HudItem item = parts[i].item;
        const float scale = scale_in_split_bar(prefs, item);
        const Rect in_bar = {parts[i].x, (height - scale * parts[i].height) / 2, parts[i].width,
                             scale * parts[i].height};
        layout.places[item] = scale > 0 ? in_bar : usual.places[item];
        layout.scales[item] = scale > 0 ? scale : usual.scales[item];
    }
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
    const float right = layout->lobby.x - GAP;
    // Below a split bar, the score has left room at the top.
    const bool is_at_top = layout->places[HUD_SCORE].width == 0;
    const float left = is_at_top ? rect_right(usual[HUD_STATUS]) + GAP : MARGIN;
    const float width = fminf(right - left, 460);
    layout->lobby_prompt =
        (Rect){fminf((area.width - width) / 2, right - width),
               is_at_top ? MARGIN : rect_bottom(usual[HUD_STATUS]) + 2, width, 62};
    layout->places[HUD_KILL_FEED] = layout->places[HUD_SPLITS] = layout->places[HUD_BANNER] =
        (Rect){0};
}

void hud_layout_add_mod(HudLayout *layout, const Prefs *prefs) {
    if (hud_item_position(prefs, HUD_BANNER) == NULL) {
        layout->places[HUD_BANNER].y = fmaxf(layout->places[HUD_BANNER].y, BANNER_TOP_WITH_MOD);
    }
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
