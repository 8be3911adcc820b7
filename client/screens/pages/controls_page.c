// /settings/controls: which key does what.
#include "client/screens/pages/settings_tabs.h"

#include "client/controls/bindings.h"
#include "shared/base/text.h"

#include <stdio.h>

#define KEY_ROW 34.0F
#define KEY_WIDTH 150.0F

typedef struct {
    bool awaits_key; // for `action` and `slot`
    Action action;
    int32_t slot;
} ControlsPage;

static void bind(KeyBindings *choices, Action action, int32_t slot, const char *key) {
    KeyBinding choice = bindings_for_action(choices, action);
    text_copy(choice.keys[slot], sizeof choice.keys[slot], key);
    key_bindings_set(choices, &choice);
}

// A key does one thing, so it is taken from whatever had it.
static void free_key(const PageContext *context, const char *key) {
    const ControlsPage *page = context->state;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            if (!text_equal(bindings_key_name(&context->prefs->keys, action, slot), key)) {
                continue;
            }
            bind(&context->prefs->keys, action, slot, "");
            if (action != page->action) {
                char text[CHAT_SIZE];
                snprintf(text, sizeof text, "%s is no longer \"%s\"",
                         key_label(key_from_name(key)).text, action_info(action)->label);
                toasts_add(context->toasts, text);
            }
        }
    }
}

// While a key is awaited, the frame's input goes here and not to the widgets.
static void take_key(const PageContext *context) {
    ControlsPage *page = context->state;
    UiInput *input = &context->ui->input;
    if (!page->awaits_key) {
        return;
    }
    for (int32_t i = 0; i < input->taken && page->awaits_key; i++) {
        KeyName key;
        if (!key_name_of_event(&input->queue.items[i], &key)) {
            page->awaits_key = input->queue.items[i].type != SDL_CONTROLLERBUTTONDOWN;
            continue;
        }
        page->awaits_key = false;
        if (text_equal(key.text, "Backspace") || text_equal(key.text, "Delete")) {
            bind(&context->prefs->keys, page->action, page->slot, "");
        } else if (!text_equal(key.text, "Escape")) {
            free_key(context, key.text);
            bind(&context->prefs->keys, page->action, page->slot, key.text);
        }
    }
    input->nav = NAV_NONE;
    input->pressed = false;
    input->wheel = 0;
}

static void run_action(const PageContext *context, Rect row, Action action) {
    Ui *ui = context->ui;
    ControlsPage *page = context->state;
    const ActionInfo *info = action_info(action);
    ui_label(ui, cut_right(&row, 100), key_label(key_from_name(info->pad[0])).text,
             aligned(TEXT_NOTE, ALIGN_CENTRE));
    const Rect keys = cut_right(&row, KEYS_PER_ACTION * KEY_WIDTH);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    ui_label(ui, inset(row, 14), info->label, (TextStyle){.size = 16, .colour = COLOUR_WHITE});
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        const bool awaited = page->awaits_key && page->action == action && page->slot == slot;
        const KeyName label =
            key_label(key_from_name(bindings_key_name(&context->prefs->keys, action, slot)));
        if (ui_toggle_button(ui, column_of(keys, slot, KEYS_PER_ACTION),
                             awaited ? "Press a key…" : label.text, awaited)) {
            page->awaits_key = true;
            page->action = action;
            page->slot = slot;
        }
        ui_set_id(ui, info->label);
    }
}

static void run_controls_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const ControlsPage *page = context->state;
    take_key(context);
    settings_tabs(context, &body);
    Rect footer = cut_bottom(&body, 36);
    cut_bottom(&body, 0);
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    Rect heads = cut_top(&rest, 18);
    const TextStyle style = {15, COLOUR_GOLD, .align = ALIGN_CENTRE};
    ui_label(ui, cut_right(&heads, 100), "Pad", style);
    ui_label(ui, cut_right(&heads, KEYS_PER_ACTION * KEY_WIDTH), "Keyboard and mouse", style);
    for (Action action = 0; action < ACTION_COUNT; action++) {
        run_action(context, cut_top(&rest, KEY_ROW), action);
    }
    ui_scroll_end(ui, rest);

    if (ui_button(ui, cut_right(&footer, 170), "Reset all keys", BUTTON_PLAIN)) {
        context->prefs->keys = (KeyBindings){0};
    }
    ui_label(ui, footer,
             page->awaits_key ? "Esc cancels, and Backspace leaves it without a key."
                              : "Keys go by position, so they stay put on any layout.",
             TEXT_NOTE);
    ui->wants_raw_keys = page->awaits_key;
}

const Page CONTROLS_PAGE = {SETTINGS_TAB("controls"), .run = run_controls_page,
                            .state_size = sizeof(ControlsPage)};
