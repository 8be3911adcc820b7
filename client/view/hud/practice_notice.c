#include "client/view/hud/practice_notice.h"

#define PADDING 10.0F
#define TITLE_HEIGHT 30.0F
#define ROW_PITCH 24.0F
#define HINT_WIDTH 68.0F // with a key of one letter

// The action's own key, or else the menu's, where the Practice page has it.
static KeyName key_for(const HudContext *hud, Action action) {
    const KeyName own = input_state_key_label(hud->frame->input, action);
    return own.text[0] != '\0' ? own : input_state_key_label(hud->frame->input, ACTION_MENU);
}

static void draw_keys(const HudContext *hud, Vec2 at, float right) {
    static const struct {
        Action action;
        const char *meaning;
    } HINTS[] = {
        {ACTION_SAVE_SPOT, "Save"}, {ACTION_RETURN_TO_SPOT, "Return"}, {ACTION_RESCUE, "Rescue"}};
    painter_key_hint(hud->painter, key_for(hud, ACTION_PRACTICE).text, "Back to real laps", at);
    at.y += ROW_PITCH;
    const float left = at.x;
    for (int32_t i = 0; i < COUNT_OF(HINTS); i++) {
        const KeyName key = input_state_key_label(hud->frame->input, HINTS[i].action);
        if (key.text[0] != '\0' && at.x + HINT_WIDTH <= right) {
            at.x += painter_key_hint(hud->painter, key.text, HINTS[i].meaning, at);
        }
    }
    if (at.x == left) {
        painter_key_hint(hud->painter, key_for(hud, ACTION_MENU).text, "Save, return, rescue", at);
    }
}

static void offer_rescue(const HudContext *hud, Rect place) {
    const Tee *tee = hud_own_tee(hud);
    if (tee != NULL && tee->frozen > 0 && hud->frame->prefs->key_hints &&
        seat_context_can_practise(hud->seat_context)) {
        place.height = TITLE_HEIGHT + 4;
        painter_panel(hud->painter, place, 12, COLOUR_PANEL);
        painter_key_hint(hud->painter, key_for(hud, ACTION_RESCUE).text, "Rescue, and practise",
                         (Vec2){place.x + PADDING, rect_centre(place).y});
    }
}

void practice_notice_draw(const HudContext *hud, Rect place) {
    const SeatContext *seat_context = hud->seat_context;
    if (seat_context->stage->practice == PRACTICE_OFF) {
        offer_rescue(hud, place);
        return;
    }
    const bool takes_part =
        seat_context->player->team != TEAM_SPECTATORS && !seat_context->model->recorded;
    place.height = TITLE_HEIGHT + (takes_part ? 2 * ROW_PITCH + 4 : 2);
    painter_panel(hud->painter, place, 12, colour_fade(COLOUR_SHEET, 0.88F));
    painter_text(hud->painter, "Practice: no records", (Vec2){place.x + PADDING, place.y + 16},
                 (TextStyle){18, .colour = COLOUR_GOLD});
    if (takes_part) {
        draw_keys(hud, (Vec2){place.x + PADDING, place.y + TITLE_HEIGHT + ROW_PITCH / 2},
                  rect_right(place));
    }
}
