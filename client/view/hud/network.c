#include "view/hud/items.h"

#include "base/text.h"

// Whether the server ran the last lap just as it was played and predicted here.
static void draw_audit(const Pen *pen, Rect place, float y, const Audit *audit) {
    char verdict[48] = "";
    if (audit->step > 0) {
        text_append(verdict, sizeof verdict, "differed at step %d", audit->step);
    } else {
        text_append(verdict, sizeof verdict, audit->made ? "keys and times agreed" : "–");
    }
    const TextStyle style = {12, audit->step > 0 ? COLOUR_ALARM : COLOUR_WHITE,
                             .align = ALIGN_RIGHT};
    pen_text(pen, "Last lap", (Vec2){place.x + 9, y}, (TextStyle){12, .colour = COLOUR_MUTED});
    pen_text(pen, verdict, (Vec2){rect_right(place) - 9, y}, style);
    if (audit->step > 0) {
        char detail[64] = "";
        text_append(detail, sizeof detail, "in %s", audit->what);
        pen_text(pen, detail, (Vec2){rect_right(place) - 9, y + 13}, style);
    }
}

void network_draw(const Hud *hud, Rect place) {
    if (!hud->surroundings->prefs->network_overlay) {
        return;
    }
    const LinkFigures *link = &hud->outlook->model->link;
    const struct {
        const char *name, *unit;
        double value, worrying;
    } rows[] = {{"Ping", " ms", 1000 * link->round_trip, 150},
                {"Loss", "%", 100 * link->loss, 5},
                {"Delay", " ms", 1000 * link->delay, 120},
                {"Corrections", "", (double)link->corrections, HUGE_VAL}};
    const Pen *pen = hud->pen;
    pen_panel(pen, place, 10, COLOUR_PANEL);
    for (int32_t i = 0; i < COUNT_OF(rows); i++) {
        const float y = place.y + 11 + 14 * (float)i;
        char figure[32] = "";
        text_append(figure, sizeof figure, "%.0f%s", rows[i].value, rows[i].unit);
        pen_text(pen, rows[i].name, (Vec2){place.x + 9, y},
                 (TextStyle){12, .colour = COLOUR_MUTED});
        pen_text(pen, figure, (Vec2){rect_right(place) - 9, y},
                 (TextStyle){12, rows[i].value >= rows[i].worrying ? COLOUR_ALARM : COLOUR_WHITE,
                             .align = ALIGN_RIGHT});
    }
    if (hud->racer != NULL) {
        draw_audit(pen, place, place.y + 11 + 14 * (float)COUNT_OF(rows), &hud->racer->audit);
    }
}
