#include "view/hud/items.h"

#include "figures/emote.h"

#define LOW_HEALTH 0.3F // of the most
#define HEARTBEAT 0.9   // seconds

const Tee *hud_own_tee(const Hud *hud) {
    const SeenTee *tee = hud->outlook->tee;
    // A client's demo has no health or ammo but its own.
    if (tee != NULL && tee->core.health == 0 && hud->outlook->model->recorded) {
        return NULL;
    }
    return tee != NULL && tee->core.state == TEE_ALIVE && !hud->viewpoint->watching ? &tee->core
                                                                                    : NULL;
}

float hud_distress(const Hud *hud) {
    const Tee *tee = hud_own_tee(hud);
    if (tee == NULL || phase_is_still(hud->outlook->stage->phase) ||
        (float)tee->health > LOW_HEALTH * (float)hud->outlook->model->rules->max_health) {
        return 0;
    }
    if (!hud->surroundings->prefs->access.flashes) {
        return 0.5F;
    }
    return lerp(1, 0.3F, sqrtf((float)(fmod(hud->time, HEARTBEAT) / HEARTBEAT)));
}

bool hud_blinks(const Hud *hud) {
    return !hud->surroundings->prefs->access.flashes || fmod(hud->time, 0.8) < 0.4;
}

// Returns the room that it leaves.
static Rect draw_recording(const Pen *pen, Rect place) {
    const float width = 58;
    const float middle = rect_centre(place).y;
    pen_panel(pen, (Rect){place.x, place.y, width, place.height}, 9, COLOUR_PANEL);
    pen_panel(pen, rect_around((Vec2){place.x + 13, middle}, 10, 10), 5, COLOUR_ALARM);
    pen_text(pen, "REC", (Vec2){place.x + 23, middle}, (TextStyle){13, .colour = COLOUR_WHITE});
    return (Rect){place.x + width + 4, place.y, place.width - width - 4, place.height};
}

static void draw_status(const Hud *hud, Rect place) {
    if (hud->outlook->model->recording != RECORDING_OFF) {
        place = draw_recording(hud->pen, place);
    }
    const char *status = hud->surroundings->status;
    if (status[0] == '\0') {
        return;
    }
    const TextStyle style = {14, outlook_name_colour(hud->outlook, hud->outlook->self),
                             .max_width = place.width - 20};
    place.width = pen_measure(hud->pen, status, style) + 20;
    pen_panel(hud->pen, place, 9, COLOUR_PANEL);
    pen_text(hud->pen, status, (Vec2){place.x + 10, rect_centre(place).y}, style);
}

static void draw_minimap(const Hud *hud, Rect place) {
    if (hud->surroundings->prefs->minimap) {
        minimap_draw(hud->minimap, hud->pen->art, pen_to_pixel(hud->pen, (Vec2){place.x, place.y}),
                     hud->outlook, hud->cast);
    }
}

// The layout's field, narrowed for the panels that stand at its sides just now.
static Rect free_field(const Hud *hud) {
    const bool shown[SPOT_COUNT] = {[SPOT_VOTE] = hud->outlook->model->vote.open,
                                    [SPOT_NETWORK] = hud->surroundings->prefs->network_overlay,
                                    [SPOT_HINT] = hint_opacity(hud) > 0};
    const Rect field = hud->layout->field;
    const float middle = rect_centre(field).x;
    float left = field.x;
    float right = rect_right(field);
    for (HudSpot spot = 0; spot < SPOT_COUNT; spot++) {
        const Rect place = hud->layout->places[spot];
        if (shown[spot] && place.y < rect_bottom(field) && rect_bottom(place) > field.y) {
            left = rect_right(place) < middle ? fmaxf(left, rect_right(place)) : left;
            right = place.x > middle ? fminf(right, place.x) : right;
        }
    }
    return (Rect){left, field.y, right - left, field.height};
}

void hud_draw(const Hud *hud) {
    const Surroundings *surroundings = hud->surroundings;
    const Pen *pen = hud->pen;
    const Layout *layout = hud->layout;
    HudItem *const items[SPOT_COUNT] = {
        [SPOT_VITALS] = vitals_draw,
        [SPOT_SCORE] = score_draw,
        [SPOT_KILLS] = kill_feed_draw,
        [SPOT_STATUS] = draw_status,
        [SPOT_NEWS] = news_draw,
        [SPOT_BANNER] = banner_draw,
        [SPOT_VOTE] = vote_draw,
        [SPOT_CHAT] = chat_draw,
        [SPOT_NETWORK] = network_draw,
        [SPOT_DOCK] = hud->viewpoint->watching ? watch_bar_draw : weapon_bar_draw,
        [SPOT_MINIMAP] = draw_minimap,
        [SPOT_HINT] = hint_draw,
        [SPOT_SPLITS] = splits_draw,
        [SPOT_SHEET] = hands_hold(surroundings->hands, ACTION_HELP) ? help_draw : scoreboard_draw,
    };
    if (surroundings->editor != NULL) {
        hud_editor_draw(surroundings->editor, pen, layout);
        return;
    }
    if (surroundings->prefs->chat_bubbles) {
        bubbles_draw(hud);
    }
    wounds_draw(hud);
    if (layout->field.width > 0) {
        flag_arrows_draw(hud, free_field(hud));
    }
    for (HudSpot spot = 0; spot < SPOT_COUNT; spot++) {
        if (layout->places[spot].width > 0) {
            items[spot](hud, layout->places[spot]);
        }
    }
    if (surroundings->wheel.open) {
        emote_wheel_draw(pen->art->figures, rect_centre(surroundings->viewport),
                         EMOTE_WHEEL_RADIUS * pen->unit, surroundings->wheel.chosen);
    }
    if (surroundings->live && layout->places[SPOT_SHEET].width == 0) {
        pointer_draw(hud);
    }
}

void hud_draw_vacancy(const Pen *pen, const char *words) {
    pen_panel(pen, pen->area, 0, COLOUR_INK);
    pen_text(pen, words, rect_centre(pen->area),
             (TextStyle){26, COLOUR_MUTED, ALIGN_CENTRE, .max_width = pen->area.width});
}
