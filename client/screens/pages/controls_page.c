// /settings/controls and /settings/pad: which key or button does what.
#include "client/screens/pages/settings_tabs.h"

#include "client/controls/bindings.h"
#include "client/platform/input/gamepads.h"
#include "shared/base/text.h"

#include <stdio.h>

#define KEY_ROW 34.0F
#define KEY_WIDTH 150.0F

typedef struct {
    bool awaits_key; // for `action` and `slot`
    Action action;
    int32_t slot;
} ControlsPage;

static KeyName label_of(const char *name) {
    const Key key = key_from_name(name);
    KeyName label = key_label(key);
    if (key.kind == KEY_PAD_AXIS && key.code <= SDL_CONTROLLER_AXIS_RIGHTY) {
        static const char *const ARROWS[2][2] = {{"←", "→"}, {"↑", "↓"}};
        text_append(label.text, sizeof label.text, " %s", ARROWS[key.code % 2][key.direction > 0]);
    }
    return label;
}

// A key does one thing, so it is taken from whatever had it.
static void free_key(const PageContext *context, Device device, const char *key) {
    const ControlsPage *page = context->state;
    for (Action action = 0; action < ACTION_COUNT; action++) {
        for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
            if (!text_equal(bindings_name(context->prefs, device, action, slot), key)) {
                continue;
            }
            bindings_set(context->prefs, device, action, slot, "");
            if (action != page->action) {
                char text[CHAT_SIZE];
                snprintf(text, sizeof text, "%s is no longer \"%s\"", label_of(key).text,
                         action_info(action)->label);
                toasts_add(context->toasts, text);
            }
        }
    }
}

// The right stick always aims.
static bool is_right_stick(const SDL_Event *event) {
    return event->type == SDL_CONTROLLERAXISMOTION &&
           (event->caxis.axis == SDL_CONTROLLER_AXIS_RIGHTX ||
            event->caxis.axis == SDL_CONTROLLER_AXIS_RIGHTY);
}

// Returns whether the event ends the wait. A press on the other kind of device cancels it.
static bool answer_with(const PageContext *context, Device device, const SDL_Event *event) {
    const ControlsPage *page = context->state;
    KeyName key;
    const bool by_key = key_name_of_event(event, &key);
    const bool by_pad = !by_key && !is_right_stick(event) && key_name_of_pad_event(event, &key);
    const bool is_bound_here =
        text_equal(key.text, bindings_name(context->prefs, device, page->action, page->slot));
    const bool cancels = text_equal(key.text, "Escape") || text_equal(key.text, "Pad start");
    if (text_equal(key.text, "Backspace") || text_equal(key.text, "Delete") ||
        (event->type == SDL_CONTROLLERBUTTONDOWN && by_pad && is_bound_here)) {
        bindings_set(context->prefs, device, page->action, page->slot, "");
    } else if ((device == DEVICE_PAD ? by_pad : by_key) && !cancels) {
        free_key(context, device, key.text);
        bindings_set(context->prefs, device, page->action, page->slot, key.text);
    }
    return by_key || by_pad;
}

// While a key is awaited, the frame's input goes here and not to the widgets.
static void take_key(const PageContext *context, Device device) {
    ControlsPage *page = context->state;
    UiInput *input = &context->ui->input;
    if (!page->awaits_key) {
        return;
    }
    for (int32_t i = 0; i < input->taken && page->awaits_key; i++) {
        page->awaits_key = !answer_with(context, device, &input->queue.items[i]);
    }
    input->nav = input->held_direction = NAV_NONE;
    input->pressed = false;
    input->wheel = 0;
}

static void run_action(const PageContext *context, Rect row, Device device, Action action) {
    Ui *ui = context->ui;
    ControlsPage *page = context->state;
    const ActionInfo *info = action_info(action);
    const char *prompt = device == DEVICE_PAD ? "Press a button…" : "Press a key…";
    const Rect keys = cut_right(&row, KEYS_PER_ACTION * KEY_WIDTH);
    painter_panel(&ui->painter, row, UI_RADIUS, COLOUR_WELL);
    ui_label(ui, inset(row, 14), info->label, (TextStyle){.size = 16, .colour = COLOUR_WHITE});
    for (int32_t slot = 0; slot < KEYS_PER_ACTION; slot++) {
        const bool awaited = page->awaits_key && page->action == action && page->slot == slot;
        const KeyName label = label_of(bindings_name(context->prefs, device, action, slot));
        if (ui_toggle_button(ui, column_of(keys, slot, KEYS_PER_ACTION),
                             awaited ? prompt : label.text, awaited)) {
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
    take_key(context, DEVICE_KEYBOARD_MOUSE);
    settings_tabs(context, &body);
    Rect footer = cut_bottom(&body, 36);
    cut_bottom(&body, 0);
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    ui_slider(ui, cut_top(&rest, UI_ROW), "Mouse sensitivity", &context->prefs->mouse_sensitivity,
              LEAST_SENSITIVITY, MOST_SENSITIVITY);
    ui_paragraph(ui, &rest,
                 "At 100% the crosshair moves as your desktop's pointer does. Any other value "
                 "reads the mouse directly, without the desktop's speed and acceleration.",
                 TEXT_NOTE);
    ui_heading(ui, &rest, "Keyboard and mouse");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        run_action(context, cut_top(&rest, KEY_ROW), DEVICE_KEYBOARD_MOUSE, action);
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

static void run_pad_sliders(const PageContext *context, Rect *rest) {
    Ui *ui = context->ui;
    PadPrefs *pad = &context->prefs->pad;
    ui_slider(ui, cut_top(rest, UI_ROW), "Dead zone for running", &pad->left_dead_zone,
              LEAST_DEAD_ZONE, MOST_DEAD_ZONE);
    ui_slider(ui, cut_top(rest, UI_ROW), "Dead zone for aiming", &pad->right_dead_zone,
              LEAST_DEAD_ZONE, MOST_DEAD_ZONE);
    if (ui_slider(ui, cut_top(rest, UI_ROW), "Rumble", &pad->rumble, 0, 100) &&
        ui->input.device == DEVICE_GAMEPAD) {
        gamepad_rumble(ui->input.pad, (Rumble){1, 0.6F, 0.2}, pad->rumble);
    }
}

static void run_pad_page(const PageContext *context, Rect body) {
    Ui *ui = context->ui;
    const ControlsPage *page = context->state;
    take_key(context, DEVICE_PAD);
    // The other settings are the first player's.
    if (context->ui->player == 0) {
        settings_tabs(context, &body);
    }
    Rect footer = cut_bottom(&body, 36);
    cut_bottom(&body, 0);
    Rect rest = ui_scroll_begin(ui, context->scroll, body);
    run_pad_sliders(context, &rest);
    ui_heading(ui, &rest, "Buttons");
    for (Action action = 0; action < ACTION_COUNT; action++) {
        if (action_can_bind_to_pad(action)) {
            run_action(context, cut_top(&rest, KEY_ROW), DEVICE_PAD, action);
        }
    }
    ui_scroll_end(ui, rest);

    if (ui_button(ui, cut_right(&footer, 170), "Reset the pad", BUTTON_PLAIN)) {
        context->prefs->pad_buttons = (KeyBindings){0};
        context->prefs->pad = prefs_default().pad;
    }
    ui_label(ui, footer,
             page->awaits_key ? "Start cancels. The button that it has now removes that button."
                              : "These hold for every pad. Start always opens the menu.",
             TEXT_NOTE);
}

const Page CONTROLS_PAGE = {SETTINGS_TAB("controls"), .run = run_controls_page,
                            .state_size = sizeof(ControlsPage)};
const Page PAD_PAGE = {SETTINGS_TAB("pad"), .run = run_pad_page,
                       .state_size = sizeof(ControlsPage)};
