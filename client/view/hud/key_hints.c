#include "client/view/hud/key_hints.h"

#include "shared/base/text.h"

#define HINT_SECONDS 20.0
#define HINT_SCALE 0.85F
#define ROW_PITCH 21.5F
#define LIST_ROW_PITCH 21.5F
#define COLUMN_WIDTH 246.0F

enum { LIST_COLUMNS = 3 };

// The keys of all actions from `first` to `last`.
typedef struct {
    Action first, last;
    const char *meaning;
} KeyHint;

// Draws the keys to the left of `at`, and their meaning to the right. Returns false, and draws
// nothing, if the device in use has no key for it.
static bool draw_hint(const HudContext *hud, KeyHint hint, Vec2 at, float opacity) {
    KeyName shown = {""};
    Vec2 cap = at;
    for (int32_t action = (int32_t)hint.last; action >= (int32_t)hint.first; action--) {
        const KeyName label = input_state_key_label(hud->frame->input, (Action)action);
        if (label.text[0] != '\0' && !text_equal(label.text, shown.text)) {
            cap.x -= painter_key_cap(hud->painter, label.text, cap, ALIGN_RIGHT, opacity) + 3;
            shown = label;
        }
    }
    if (shown.text[0] != '\0') {
        painter_text(hud->painter, hint.meaning, (Vec2){at.x + 10, at.y},
                     (TextStyle){14, .colour = colour_fade(COLOUR_WHITE, opacity)});
    }
    return shown.text[0] != '\0';
}

float key_hints_opacity(const HudContext *hud) {
    const FrameContext *frame = hud->frame;
    const bool wanted = !hud->camera_controller->spectating && frame->pad_prompt[0] == '\0';
    return wanted ? opacity_at(hud->feedback->since_new_device, HINT_SECONDS) : 0;
}

static void draw_hints(const HudContext *hud, Rect place) {
    static const KeyHint HINTS[DEVICE_COUNT][6] = {
        [DEVICE_KEYBOARD_MOUSE] = {{ACTION_LEFT, ACTION_RIGHT, "Run"},
                                   {ACTION_JUMP, ACTION_JUMP, "Jump"},
                                   {ACTION_FIRE, ACTION_FIRE, "Fire"},
                                   {ACTION_HOOK, ACTION_HOOK, "Hook"},
                                   {ACTION_CHAT, ACTION_CHAT, "Chat"},
                                   {ACTION_HELP, ACTION_HELP, "All keys"}},
        [DEVICE_PAD] = {{ACTION_LEFT, ACTION_RIGHT, "Run"},
                        {ACTION_JUMP, ACTION_JUMP, "Jump"},
                        {ACTION_FIRE, ACTION_FIRE, "Fire"},
                        {ACTION_HOOK, ACTION_HOOK, "Hook"},
                        {ACTION_WEAPON_WHEEL, ACTION_WEAPON_WHEEL, "Weapon"}}};
    const float opacity = key_hints_opacity(hud);
    if (opacity == 0) {
        return;
    }
    const Device device = hud->frame->input->device;
    Vec2 at = {place.x + 88, place.y + 15.5F};
    painter_panel(hud->painter, place, 9, colour_fade(COLOUR_PANEL, opacity));
    // Aiming is not an action, but a pad player needs the hint.
    if (device == DEVICE_PAD) {
        painter_key_cap(hud->painter, "Right stick", at, ALIGN_RIGHT, opacity);
        painter_text(hud->painter, "Aim", (Vec2){at.x + 10, at.y},
                     (TextStyle){14, .colour = colour_fade(COLOUR_WHITE, opacity)});
        at.y += ROW_PITCH;
    }
    for (int32_t i = 0; i < COUNT_OF(HINTS[0]) && HINTS[device][i].meaning != NULL; i++) {
        at.y += draw_hint(hud, HINTS[device][i], at, opacity) ? ROW_PITCH : 0;
    }
}

void key_hints_draw(const HudContext *hud, Rect place) {
    const UiPainter painter = painter_scaled(hud->painter, HINT_SCALE);
    HudContext scaled = *hud;
    scaled.painter = &painter;
    draw_hints(&scaled, rect_scale(place, 1 / HINT_SCALE));
}

void key_list_draw(const HudContext *hud, Rect place) {
    int32_t bound = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        bound += input_state_key_label(hud->frame->input, action).text[0] != '\0';
    }
    const int32_t rows = MAX((bound + LIST_COLUMNS - 1) / LIST_COLUMNS, 1);
    const Rect panel = rect_around(rect_centre(place), LIST_COLUMNS * COLUMN_WIDTH + 30,
                                   (float)rows * LIST_ROW_PITCH + 42);
    painter_panel(hud->painter, panel, 16, COLOUR_SHEET);
    painter_text(hud->painter, "Keys", (Vec2){rect_centre(panel).x, panel.y + 19},
                 (TextStyle){20, COLOUR_GOLD, .align = ALIGN_CENTRE});
    int32_t shown = 0;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        const int32_t column = shown / rows;
        const Vec2 at = {panel.x + 104 + (float)column * COLUMN_WIDTH,
                         panel.y + 46 + (float)(shown % rows) * LIST_ROW_PITCH};
        shown += draw_hint(hud, (KeyHint){action, action, action_info(action)->label}, at, 1);
    }
}
