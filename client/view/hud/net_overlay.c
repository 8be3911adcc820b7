#include "client/view/hud/net_overlay.h"

#include "shared/base/text.h"

// Whether the server ran the last lap just as it was played and predicted here.
static void draw_audit(const UiPainter *painter, Rect place, float y,
                       const PredictionAudit *audit) {
    char verdict[48] = "";
    if (audit->step > 0) {
        text_append(verdict, sizeof verdict, "differed at step %d", audit->step);
    } else {
        text_append(verdict, sizeof verdict, audit->made ? "keys and times agreed" : "–");
    }
    const TextStyle style = {12, audit->step > 0 ? COLOUR_ALARM : COLOUR_WHITE,
                             .align = ALIGN_RIGHT};
    painter_text(painter, "Last lap", (Vec2){place.x + 9, y},
                 (TextStyle){12, .colour = COLOUR_MUTED});
    painter_text(painter, verdict, (Vec2){rect_right(place) - 9, y}, style);
    if (audit->step > 0) {
        char detail[64] = "";
        text_append(detail, sizeof detail, "in %s", audit->what);
        painter_text(painter, detail, (Vec2){rect_right(place) - 9, y + 13}, style);
    }
}

void net_overlay_draw(const HudContext *hud, Rect place) {
    const NetStats *stats = &hud->seat_context->model->net_stats;
    const struct {
        const char *name, *unit;
        double value, warn_at;
    } rows[] = {{"Ping", " ms", 1000 * stats->round_trip, 150},
                {"Loss", "%", 100 * stats->loss, 5},
                {"Delay", " ms", 1000 * stats->delay, 120},
                {"Corrections", "", (double)stats->corrections, HUGE_VAL}};
    const UiPainter *painter = hud->painter;
    painter_panel(painter, place, 10, COLOUR_PANEL);
    for (int32_t i = 0; i < COUNT_OF(rows); i++) {
        const float y = place.y + 11 + 14 * (float)i;
        char text[32] = "";
        text_append(text, sizeof text, "%.0f%s", rows[i].value, rows[i].unit);
        painter_text(painter, rows[i].name, (Vec2){place.x + 9, y},
                     (TextStyle){12, .colour = COLOUR_MUTED});
        painter_text(painter, text, (Vec2){rect_right(place) - 9, y},
                     (TextStyle){12, rows[i].value >= rows[i].warn_at ? COLOUR_ALARM : COLOUR_WHITE,
                                 .align = ALIGN_RIGHT});
    }
    if (hud->racer != NULL) {
        draw_audit(painter, place, place.y + 11 + 14 * (float)COUNT_OF(rows), &hud->racer->audit);
    }
}
