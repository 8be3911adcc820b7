#include "client/view/hud/news_ticker.h"

#define NEWS_SECONDS 3.5
#define NO_SNAPSHOT_SECONDS 0.6

void news_ticker_draw(const HudContext *hud, Rect place) {
    NewsEntry news = hud->messages->news;
    if (hud->feedback->since_snapshot > NO_SNAPSHOT_SECONDS) {
        news = (NewsEntry){.text = "The server is not answering…", .colour = COLOUR_ALARM};
    }
    const float opacity = opacity_at(news.age, NEWS_SECONDS);
    const bool is_elsewhere = hud->frame->has_split_bar && news.is_personal == hud->is_shared;
    if (news.text[0] == '\0' || opacity == 0 || is_elsewhere) {
        return;
    }
    const TextStyle style = {14, colour_fade(COLOUR_WHITE, opacity), ALIGN_CENTRE,
                             .max_width = place.width - 22};
    const float width = painter_measure(hud->painter, news.text, style) + 22;
    painter_panel(hud->painter, rect_around(rect_centre(place), width, place.height), place.height,
                  colour_fade(colour_mix(news.colour, COLOUR_OUTLINE, 0.45F), 0.92F * opacity));
    painter_text(hud->painter, news.text, rect_centre(place), style);
}
