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

static Rect centred(Rect area, float y, float width, float height) {
    return (Rect){(area.width - width) / 2, y, width, height};
}

static Layout layout_with_sheet(Rect area, Rect score) {
    const float chat_height = area.height < SHORT_WINDOW ? 70 : 110;
    const Rect chat = {MARGIN, area.height - MARGIN - chat_height, CHAT_WIDTH, chat_height};
    const float top = rect_bottom(score) + GAP;
    return (Layout){
        .places = {[SPOT_SCORE] = score,
                   [SPOT_CHAT] = chat,
                   [SPOT_SHEET] = centred(area, top, area.width - 2 * MARGIN, chat.y - GAP - top)}};
}

Layout layout_for(Rect area, bool with_sheet) {
    const Rect score = centred(area, MARGIN, SCORE_WIDTH, SCORE_HEIGHT);
    if (with_sheet) {
        return layout_with_sheet(area, score);
    }
    const float right = area.width - MARGIN;
    const float kills_width = fminf(right - rect_right(score) - GAP, 400);
    // In a short window the kill feed gives up a row, to keep the banner off the tee.
    const float kills_height = area.height < SHORT_WINDOW ? VITALS_HEIGHT : 110;
    const Rect news = centred(area, MARGIN + kills_height + 2, 600, 28);
    const Rect banner = centred(area, rect_bottom(news) + 2, 720, 70);
    const Rect dock = centred(area, area.height - MARGIN - DOCK_HEIGHT, DOCK_WIDTH, DOCK_HEIGHT);

    // Chat and the hint flank the dock if there is room, and otherwise stand above it.
    const float flank = dock.x - GAP - MARGIN;
    const bool beside = flank >= CHAT_LEAST_WIDTH;
    const float floor = beside ? rect_bottom(dock) : dock.y - GAP;
    const float chat_height = fminf(floor - rect_bottom(banner) - GAP, 170);
    const Rect chat = {MARGIN, floor - chat_height,
                       beside ? fminf(flank, CHAT_WIDTH) : CHAT_LEAST_WIDTH, chat_height};
    return (Layout){
        .places = {[SPOT_VITALS] = {MARGIN, MARGIN, 240, VITALS_HEIGHT},
                   [SPOT_SCORE] = score,
                   [SPOT_KILLS] = {right - kills_width, MARGIN, kills_width, kills_height},
                   [SPOT_NEWS] = news,
                   [SPOT_BANNER] = banner,
                   [SPOT_CHAT] = chat,
                   [SPOT_DOCK] = dock,
                   [SPOT_HINT] = {right - HINT_WIDTH, floor - HINT_HEIGHT, HINT_WIDTH,
                                  HINT_HEIGHT}},
        .field = {MARGIN, rect_bottom(news), area.width - 2 * MARGIN, chat.y - rect_bottom(news)}};
}
