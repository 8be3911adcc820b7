#include "view/hud/items.h"
#include "view/hud/layout.h"

#define LOW_HEALTH 0.3F // of the most
#define HEARTBEAT 0.9   // seconds

const Tee *hud_own_tee(const Hud *hud) {
    const SeenTee *tee = hud->outlook->tee;
    return tee != NULL && tee->core.state == TEE_ALIVE && !hud->viewpoint->watching ? &tee->core
                                                                                    : NULL;
}

float hud_distress(const Hud *hud) {
    const Tee *tee = hud_own_tee(hud);
    if (tee == NULL || phase_is_still(hud->outlook->stage->phase) ||
        (float)tee->health > LOW_HEALTH * (float)hud->outlook->model->rules->max_health) {
        return 0;
    }
    return lerp(1, 0.3F, sqrtf((float)(fmod(hud->time, HEARTBEAT) / HEARTBEAT)));
}

void hud_draw(const Hud *hud) {
    const bool helping = hud->desk->mode == DESK_HELP;
    const bool with_sheet = helping || hud->shows_scoreboard;
    HudItem *const items[SPOT_COUNT] = {
        [SPOT_VITALS] = vitals_draw,
        [SPOT_SCORE] = score_draw,
        [SPOT_KILLS] = kill_feed_draw,
        [SPOT_NEWS] = news_draw,
        [SPOT_BANNER] = banner_draw,
        [SPOT_CHAT] = chat_draw,
        [SPOT_DOCK] = hud->viewpoint->watching ? watch_bar_draw : weapon_bar_draw,
        [SPOT_HINT] = hint_draw,
        [SPOT_SHEET] = helping ? help_draw : scoreboard_draw,
    };
    const Layout layout = layout_for(hud->pen->area, with_sheet);
    wounds_draw(hud);
    if (!with_sheet) {
        flag_arrows_draw(hud, layout.field);
    }
    for (HudSpot spot = 0; spot < SPOT_COUNT; spot++) {
        if (layout.places[spot].width > 0) {
            items[spot](hud, layout.places[spot]);
        }
    }
    if (!helping) {
        pointer_draw(hud);
    }
}
