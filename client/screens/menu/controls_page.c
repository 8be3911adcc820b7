// /settings/controls: which key does what.
#include "client/screens/menu/page.h"

#include "shared/base/text.h"

#include <stdio.h>

#define KEY_ROW 34.0F
#define KEY_WIDTH 150.0F

static void bind(KeyBindings *choices, Action action, int32_t slot, const char *key) {
    KeyBinding choice = bindings_for_action(choices, action);
    text_copy(choice.keys[slot], sizeof choice.keys[slot], key);
    key_bindings_set(choices, &choice);
}

// A key does one thing, so it is taken from whatever had it.
static void free_key(Menu *menu, const char *key) {
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            if (!text_equal(bindings_key_name(&menu->prefs->keys, action, slot), key)) {
                continue;
            }
            bind(&menu->prefs->keys, action, slot, "");
            if (action != menu->jottings.action) {
                char text[CHAT_SIZE];
                snprintf(text, sizeof text, "%s is no longer \"%s\"",
                         key_label(key_from_name(key)).text, action_info(action)->label);
                menu_tell(menu, text);
            }
        }
    }
}

void controls_listen(Menu *menu) {
    Jottings *jottings = &menu->jottings;
    UiInput *gestures = &menu->ui.input;
    if (!jottings->awaits_key) {
        return;
    }
    for (int32_t i = 0; i < gestures->taken && jottings->awaits_key; i++) {
        KeyName key;
        if (!key_name_of_event(&gestures->queue.items[i], &key)) {
            jottings->awaits_key = gestures->queue.items[i].type != SDL_CONTROLLERBUTTONDOWN;
            continue;
        }
        jottings->awaits_key = false;
        if (text_equal(key.text, "Backspace") || text_equal(key.text, "Delete")) {
            bind(&menu->prefs->keys, jottings->action, jottings->slot, "");
        } else if (!text_equal(key.text, "Escape")) {
            free_key(menu, key.text);
            bind(&menu->prefs->keys, jottings->action, jottings->slot, key.text);
        }
    }
    gestures->nav = NAV_NONE;
    gestures->pressed = false;
    gestures->wheel = 0;
}

static void run_action(Menu *menu, Rect row, Action action) {
    Ui *ui = &menu->ui;
    Jottings *jottings = &menu->jottings;
    const ActionInfo *info = action_info(action);
    ui_label(ui, cut_right(&row, 100), key_label(key_from_name(info->pad[0])).text,
             aligned(TEXT_NOTE, ALIGN_CENTRE));
    const Rect keys = cut_right(&row, KEYS_PER_ACTION * KEY_WIDTH);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    ui_label(ui, inset(row, 14), info->label, (TextStyle){.size = 16, .colour = COLOUR_WHITE});
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        const bool awaited =
            jottings->awaits_key && jottings->action == action && jottings->slot == slot;
        const KeyName label =
            key_label(key_from_name(bindings_key_name(&menu->prefs->keys, action, slot)));
        if (ui_toggle_button(ui, column_of(keys, slot, KEYS_PER_ACTION),
                             awaited ? "Press a key…" : label.text, awaited)) {
            jottings->awaits_key = true;
            jottings->action = action;
            jottings->slot = slot;
        }
    }
}

void controls_page(Menu *menu, Rect body) {
    Ui *ui = &menu->ui;
    settings_tabs(menu, &body);
    Rect footer = cut_bottom(&body, 36);
    cut_bottom(&body, 0);
    Rect rest = ui_scroll_begin(ui, &menu->jottings.scrolls[0], body);
    Rect heads = cut_top(&rest, 18);
    const TextStyle style = {15, COLOUR_GOLD, .align = ALIGN_CENTRE};
    ui_label(ui, cut_right(&heads, 100), "Pad", style);
    ui_label(ui, cut_right(&heads, KEYS_PER_ACTION * KEY_WIDTH), "Keyboard and mouse", style);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        run_action(menu, cut_top(&rest, KEY_ROW), action);
    }
    ui_scroll_end(ui, rest);

    if (ui_button(ui, cut_right(&footer, 170), "Reset all keys", BUTTON_PLAIN)) {
        menu->prefs->keys = (KeyBindings){0};
    }
    ui_label(ui, footer,
             menu->jottings.awaits_key ? "Esc cancels, and Backspace leaves it without a key."
                                       : "Keys go by position, so they stay put on any layout.",
             TEXT_NOTE);
}
