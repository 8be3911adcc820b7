#include "client/view/hud/items.h"

#include "client/view/hud/hud_sprites.h"

#define LOW_HEALTH 0.3F // of the most
#define HEARTBEAT 0.9   // seconds

const Tee *hud_own_tee(const Hud *hud) {
    const VisibleTee *tee = hud->seat_context->tee;
    // A client's demo has no health or ammo but its own.
    if (tee != NULL && tee->core.health == 0 && hud->seat_context->model->recorded) {
        return NULL;
    }
    return tee != NULL && tee->core.state == TEE_ALIVE && !hud->camera_controller->spectating
               ? &tee->core
               : NULL;
}

float hud_low_health_pulse(const Hud *hud) {
    const Tee *tee = hud_own_tee(hud);
    if (tee == NULL || phase_halts_play(hud->seat_context->stage->phase) ||
        (float)tee->health > LOW_HEALTH * (float)hud->seat_context->model->rules->max_health) {
        return 0;
    }
    if (!hud->frame->prefs->access.flashes) {
        return 0.5F;
    }
    return lerp(1, 0.3F, sqrtf((float)(fmod(hud->time, HEARTBEAT) / HEARTBEAT)));
}

Vec2 hud_from_world(const Hud *hud, Vec2 position) {
    return painter_from_pixel(hud->painter, camera_world_to_pixel(hud->camera, position));
}

bool hud_blinks(const Hud *hud) {
    return !hud->frame->prefs->access.flashes || fmod(hud->time, 0.8) < 0.4;
}

// Returns the room that it leaves.
static Rect draw_recording(const UiPainter *painter, Rect place) {
    const float width = 58;
    const float middle = rect_centre(place).y;
    painter_panel(painter, (Rect){place.x, place.y, width, place.height}, 9, COLOUR_PANEL);
    painter_panel(painter, rect_around((Vec2){place.x + 13, middle}, 10, 10), 5, COLOUR_ALARM);
    painter_text(painter, "REC", (Vec2){place.x + 23, middle},
                 (TextStyle){13, .colour = COLOUR_WHITE});
    return (Rect){place.x + width + 4, place.y, place.width - width - 4, place.height};
}

static void draw_status(const Hud *hud, Rect place) {
    if (hud->seat_context->model->recording != RECORDING_OFF) {
        place = draw_recording(hud->painter, place);
    }
    const char *status = hud->frame->status;
    if (status[0] == '\0') {
        return;
    }
    const TextStyle style = {14,
                             seat_context_name_colour(hud->seat_context, hud->seat_context->self),
                             .max_width = place.width - 20};
    place.width = painter_measure(hud->painter, status, style) + 20;
    painter_panel(hud->painter, place, 9, COLOUR_PANEL);
    painter_text(hud->painter, status, (Vec2){place.x + 10, rect_centre(place).y}, style);
}

static void draw_minimap(const Hud *hud, Rect place) {
    if (hud->frame->prefs->minimap) {
        minimap_draw(hud->minimap, hud->painter, hud->entity_art, (Vec2){place.x, place.y},
                     hud->seat_context, hud->tee_views);
    }
}

// The layout's field, narrowed for the panels that stand at its sides just now.
static Rect free_field(const Hud *hud) {
    const bool shown[HUD_ITEM_COUNT] = {[HUD_VOTE] = hud->seat_context->model->vote.open,
                                        [HUD_NETWORK] = hud->frame->prefs->network_overlay,
                                        [HUD_KEY_HINTS] = key_hints_opacity(hud) > 0};
    const Rect field = hud->layout->free_area;
    const float middle = rect_centre(field).x;
    float left = field.x;
    float right = rect_right(field);
    for (HudItem item = 0; item < HUD_ITEM_COUNT; item++) {
        const Rect place = hud->layout->places[item];
        if (shown[item] && place.y < rect_bottom(field) && rect_bottom(place) > field.y) {
            left = rect_right(place) < middle ? fmaxf(left, rect_right(place)) : left;
            right = place.x > middle ? fminf(right, place.x) : right;
        }
    }
    return (Rect){left, field.y, right - left, field.height};
}

void hud_draw(const Hud *hud) {
    const FrameContext *frame = hud->frame;
    const UiPainter *painter = hud->painter;
    const HudLayout *layout = hud->layout;
    HudItemDraw *const items[HUD_ITEM_COUNT] = {
        [HUD_HEALTH] = health_bar_draw,
        [HUD_SCORE] = score_bar_draw,
        [HUD_KILL_FEED] = kill_feed_draw,
        [HUD_STATUS] = draw_status,
        [HUD_NEWS] = news_draw,
        [HUD_BANNER] = banner_draw,
        [HUD_VOTE] = vote_panel_draw,
        [HUD_CHAT] = chat_box_draw,
        [HUD_NETWORK] = net_overlay_draw,
        [HUD_WEAPONS] = hud->camera_controller->spectating ? spectator_bar_draw : weapon_bar_draw,
        [HUD_MINIMAP] = draw_minimap,
        [HUD_KEY_HINTS] = key_hints_draw,
        [HUD_SPLITS] = split_timer_draw,
        [HUD_OVERLAY] =
            input_state_is_held(frame->input, ACTION_HELP) ? key_list_draw : scoreboard_draw,
    };
    if (frame->editor != NULL) {
        hud_editor_draw(frame->editor, painter, layout);
        return;
    }
    if (frame->prefs->chat_bubbles) {
        chat_bubbles_draw(hud);
    }
    damage_indicators_draw(hud);
    if (layout->free_area.width > 0) {
        flag_arrows_draw(hud, free_field(hud));
    }
    for (HudItem item = 0; item < HUD_ITEM_COUNT; item++) {
        if (layout->places[item].width > 0) {
            items[item](hud, layout->places[item]);
        }
    }
    if (frame->wheel.open) {
        hud_emote_wheel(painter, hud->entity_art, rect_centre(painter->area), EMOTE_WHEEL_RADIUS,
                        frame->wheel.chosen);
    }
    if (frame->has_control && layout->places[HUD_OVERLAY].width == 0) {
        hud_crosshair_draw(hud);
    }
}

void hud_draw_empty_viewport(const UiPainter *painter, const char *words) {
    painter_panel(painter, painter->area, 0, COLOUR_OUTLINE);
    painter_text(painter, words, rect_centre(painter->area),
                 (TextStyle){26, COLOUR_MUTED, ALIGN_CENTRE, .max_width = painter->area.width});
}
