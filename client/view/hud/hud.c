#include "client/view/hud/hud.h"

#include "client/view/hud/ability_bar.h"
#include "client/view/hud/banner.h"
#include "client/view/hud/carried_flag.h"
#include "client/view/hud/chat_box.h"
#include "client/view/hud/chat_bubbles.h"
#include "client/view/hud/health_bar.h"
#include "client/view/hud/hud_fade.h"
#include "client/view/hud/hud_shapes.h"
#include "client/view/hud/hud_sprites.h"
#include "client/view/hud/indicators.h"
#include "client/view/hud/key_hints.h"
#include "client/view/hud/kill_feed.h"
#include "client/view/hud/lesson_card.h"
#include "client/view/hud/lesson_guide.h"
#include "client/view/hud/lesson_list.h"
#include "client/view/hud/lobby_panel.h"
#include "client/view/hud/medal_result.h"
#include "client/view/hud/net_overlay.h"
#include "client/view/hud/news_ticker.h"
#include "client/view/hud/pause_notice.h"
#include "client/view/hud/practice_notice.h"
#include "client/view/hud/score_bar.h"
#include "client/view/hud/scoreboard.h"
#include "client/view/hud/selection_wheel.h"
#include "client/view/hud/spectator_bar.h"
#include "client/view/hud/split_timer.h"
#include "client/view/hud/status_bar.h"
#include "client/view/hud/tournament_bar.h"
#include "client/view/hud/vote_panel.h"
#include "client/view/hud/weapon_bar.h"

typedef void HudItemDraw(const HudContext *hud, Rect place);

static void draw_minimap(const HudContext *hud, Rect place) {
    minimap_draw(hud->minimap, hud->painter, hud->entity_art, (Vec2){place.x, place.y},
                 hud->seat_context, hud->tee_views);
}

// The layout's free area, less the side panels that are showing.
static Rect free_area(const HudContext *hud) {
    const bool shown[HUD_ITEM_COUNT] = {[HUD_VOTE] = hud->seat_context->model->vote.open,
                                        [HUD_NETWORK] = true,
                                        [HUD_KEY_HINTS] = key_hints_opacity(hud) > 0};
    const Rect area = hud->layout->free_area;
    const float middle = rect_centre(area).x;
    float left = area.x;
    float right = rect_right(area);
    for (HudItem item = 0; item < HUD_ITEM_COUNT; item++) {
        const Rect place = hud->layout->places[item];
        if (shown[item] && hud_item_is_shown(hud->frame->prefs, item) &&
            place.y < rect_bottom(area) && rect_bottom(place) > area.y) {
            left = rect_right(place) < middle ? fmaxf(left, rect_right(place)) : left;
            right = place.x > middle ? fminf(right, place.x) : right;
        }
    }
    return (Rect){left, area.y, right - left, area.height};
}

// A player could not go on without these, so they show even in an item that is hidden.
static bool is_needed(const HudContext *hud, HudItem item) {
    const FrameContext *frame = hud->frame;
    return (item == HUD_SCORE && hud->seat_context->mode->tutorial) ||
           (item == HUD_PRACTICE && hud->seat_context->stage->practice != PRACTICE_OFF) ||
           (item == HUD_CHAT && frame->chat != NULL && frame->chat->open) ||
           (item == HUD_BANNER && frame->pad_prompt[0] != '\0') ||
           (item == HUD_WEAPONS && hud->camera_controller->spectating);
}

// What the player has opened stays readable, and so does the banner while they are dead.
static bool may_fade(const HudContext *hud, HudItem item) {
    const VisibleTee *tee = hud->seat_context->tee;
    return item != HUD_OVERLAY && !(item == HUD_CHAT && is_needed(hud, item)) &&
           !(item == HUD_BANNER && tee != NULL && tee->core.state == TEE_DEAD);
}

// A resized item gets a painter with larger or smaller units, so it need not know of its size.
static void draw_item(const HudContext *hud, HudItem item, HudItemDraw *draw) {
    const Rect place = hud->layout->places[item];
    if (place.width <= 0 || !(hud_item_is_shown(hud->frame->prefs, item) || is_needed(hud, item))) {
        return;
    }
    const float scale = hud_layout_scale(hud->layout, item);
    const UiPainter painter = painter_scaled(hud->painter, scale);
    HudContext scaled = *hud;
    scaled.painter = &painter;
    painter_push_opacity(&painter, may_fade(hud, item) ? hud_fade_opacity(hud->fade, item) : 1);
    const int32_t first_command = painter.list->commands.count;
    draw(&scaled, rect_scale(place, 1 / scale));
    hud_fade_update(hud, item, place, first_command);
    painter_pop_opacity(&painter);
}

// The ending's page lies over this.
static void draw_under_ending(const HudContext *hud) {
    if (hud->seat_context->model->ending.replay.state == REPLAY_OFF) {
        painter_panel(hud->painter, hud->painter->area, 0, colour_fade(COLOUR_PANEL, 0.9F));
    }
    draw_item(hud, HUD_CHAT, chat_box_draw);
}

void hud_draw(const HudContext *hud) {
    const FrameContext *frame = hud->frame;
    const HudLayout *layout = hud->layout;
    const bool is_tutorial = hud->seat_context->mode->tutorial;
    HudItemDraw *const items[HUD_ITEM_COUNT] = {
        [HUD_HEALTH] = health_bar_draw,
        [HUD_SCORE] = is_tutorial ? lesson_card_draw : score_bar_draw,
        [HUD_KILL_FEED] = kill_feed_draw,
        [HUD_STATUS] = status_bar_draw,
        [HUD_NEWS] = news_ticker_draw,
        [HUD_BANNER] = medal_result_shows(hud) ? medal_result_draw : banner_draw,
        [HUD_VOTE] = vote_panel_draw,
        [HUD_CHAT] = chat_box_draw,
        [HUD_NETWORK] = net_overlay_draw,
        [HUD_WEAPONS] = hud->camera_controller->spectating ? spectator_bar_draw : weapon_bar_draw,
        [HUD_MINIMAP] = draw_minimap,
        [HUD_KEY_HINTS] = key_hints_draw,
        [HUD_CARRIED_FLAG] = carried_flag_draw,
        [HUD_SPLITS] = split_timer_draw,
        [HUD_ABILITIES] = ability_bar_draw,
        [HUD_PRACTICE] = practice_notice_draw,
        [HUD_OVERLAY] = input_state_is_held(frame->input, ACTION_HELP) ? key_list_draw
                        : is_tutorial                                  ? lesson_list_draw
                                                                       : scoreboard_draw,
    };
    hud_fade_advance(hud->fade, hud->time);
    if (seat_context_has_ending(hud->seat_context) &&
        !input_state_is_held(frame->input, ACTION_SCOREBOARD)) {
        draw_under_ending(hud);
        return;
    }
    if (frame->prefs->chat_bubbles) {
        chat_bubbles_draw(hud);
    }
    damage_indicators_draw(hud);
    if (layout->free_area.width > 0 && is_tutorial) {
        lesson_guide_draw(hud, layout->free_area);
    } else if (layout->free_area.width > 0) {
        flag_arrows_draw(hud, free_area(hud));
    }
    for (HudItem item = 0; item < HUD_ITEM_COUNT; item++) {
        draw_item(hud, item, items[item]);
    }
    tournament_bar_draw(hud, layout->places[HUD_WEAPONS]);
    if (layout->lobby.width > 0) {
        lobby_panel_draw(hud, layout->lobby);
        // The banner also asks for a missing pad.
        (frame->pad_prompt[0] != '\0' ? banner_draw : lobby_prompt_draw)(hud, layout->lobby_prompt);
    }
    pause_notice_draw(hud);
    selection_wheel_draw(hud);
    if (frame->has_control && layout->places[HUD_OVERLAY].width == 0) {
        hud_crosshair_draw(hud);
    }
}

void hud_draw_split_bar(const HudContext *hud) {
    const HudLayout *layout = hud->layout;
    painter_solid_rect(hud->painter, layout->split_bar, colour_rgb(0x353049));
    if (seat_context_has_ending(hud->seat_context)) {
        return;
    }
    hud_fade_advance(hud->fade, hud->time);
    draw_item(hud, HUD_SCORE, score_bar_draw);
    draw_item(hud, HUD_KILL_FEED, kill_feed_draw);
    draw_item(hud, HUD_NEWS, news_ticker_draw);
    if (layout->score_caption.width > 0) {
        score_caption_draw(hud, layout->score_caption);
    }
}

void hud_draw_empty_viewport(const UiPainter *painter, const char *text) {
    painter_panel(painter, painter->area, 0, COLOUR_OUTLINE);
    painter_text(painter, text, rect_centre(painter->area),
                 (TextStyle){26, COLOUR_MUTED, ALIGN_CENTRE, .max_width = painter->area.width});
}
