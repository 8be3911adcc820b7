#include "client/ui/text_box.h"

#include "client/ui/widgets.h"
#include "shared/base/text.h"

#include <string.h>

#define PADDING 14.0F
#define KEY_SIDE 44.0F

enum { KEY_COLUMNS = 10, KEY_ROWS = 4 };

// Appends the first `length` bytes of `text`, or as many dots as they hold characters.
static void append_shown(char *shown, size_t size, const char *text, size_t length, bool secret) {
    if (!secret) {
        text_append(shown, size, "%.*s", (int)length, text);
    }
    for (const char *rest = text; secret && rest < text + length && text_next(&rest) != 0;) {
        text_append(shown, size, "•");
    }
}

// `field` is NULL without a caret. With one, long text loses its beginning to keep that in view.
static void paint_text(const Ui *ui, Rect area, TextBox box, const TextField *field) {
    const size_t caret = field != NULL ? text_field_caret(field) : 0;
    const Rect line = inset(area, PADDING);
    char whole[4 * CHAT_SIZE] = "";
    append_shown(whole, sizeof whole, box.text, caret, box.secret);
    text_append(whole, sizeof whole, "%s", field != NULL ? field->composing : "");
    const char *shown = whole;
    while (painter_measure(&ui->painter, shown, TEXT_BODY) > line.width - 4) {
        text_next(&shown);
    }
    const float caret_x = line.x + painter_measure(&ui->painter, shown, TEXT_BODY);
    append_shown(whole, sizeof whole, box.text + caret, strlen(box.text + caret), box.secret);
    if (whole[0] != '\0') {
        ui_label(ui, line, shown, TEXT_BODY);
    } else {
        ui_label(ui, inset(line, 4), box.hint,
                 (TextStyle){.size = 16, .colour = colour_fade(COLOUR_MUTED, 0.7F)});
    }
    if (field != NULL && fmod(ui->now, 1) < 0.6) {
        painter_panel(&ui->painter, (Rect){caret_x, rect_centre(line).y - 10, 2, 20}, 1,
                      COLOUR_GOLD);
    }
}

static void paint_frame(const Ui *ui, Rect area, Colour rim) {
    painter_panel(&ui->painter, area, UI_RADIUS, rim);
    painter_panel(&ui->painter, rect_grow(area, -2), UI_RADIUS - 2, COLOUR_WELL);
}

// Left and right move the caret, and the focus only from either end of the text.
static void take_typing(Ui *ui, TextBox box) {
    TextField *field = &ui->field;
    if (!text_equal(field->text, box.text)) {
        *field = (TextField){0};
        text_copy(field->text, sizeof field->text, box.text);
    }
    for (int32_t i = 0; i < ui->input.taken; i++) {
        const TextField before = *field;
        text_field_read(field, &ui->input.queue.items[i]);
        if (strlen(field->text) >= box.size) {
            const TextField overfull = *field;
            text_copy(field->text, box.size, before.tail == 0 ? overfull.text : before.text);
        }
        if (field->tail != before.tail && !ui_take_nav(ui, NAV_LEFT)) {
            ui_take_nav(ui, NAV_RIGHT);
        }
    }
    text_copy(box.text, box.size, field->text);
}

bool ui_text_box(Ui *ui, Rect area, TextBox box) {
    const WidgetState widget = ui_widget(ui, area, box.hint);
    if (widget.focused) {
        take_typing(ui, box);
        ui->typing = true;
        ui->typed_area = painter_to_pixels(&ui->painter, area);
    }
    if (widget.activated && ui->input.device == DEVICE_GAMEPAD) {
        ui->keyboard = (ScreenKeyboard){box.text, box.size, box.secret, .focus_before = ui->focus};
    }
    paint_frame(ui, area,
                widget.focused   ? COLOUR_GOLD
                : widget.hovered ? COLOUR_MUTED
                                 : COLOUR_LILAC);
    paint_text(ui, area, box, widget.focused ? &ui->field : NULL);
    return widget.activated && ui->input.device == DEVICE_KEYBOARD;
}

static void type(const ScreenKeyboard *keyboard, const char *letter) {
    const size_t length = strlen(keyboard->text);
    text_copy(keyboard->text + length, keyboard->size - length, letter);
}

void ui_screen_keyboard(Ui *ui) {
    static const char LAYOUTS[2][KEY_COLUMNS * KEY_ROWS + 1] = {
        "1234567890qwertyuiopasdfghjkl:zxcvbnm.-_", "!@#$%&*()/QWERTYUIOPASDFGHJKL=ZXCVBNM,+?"};
    ScreenKeyboard *keyboard = &ui->keyboard;
    // It begins with the frame after the one that asked for it, whose page was still live.
    if (keyboard->text == NULL || !ui->disabled) {
        return;
    }
    ui->disabled = false;
    Rect rest =
        rect_around(rect_centre(ui->painter.area), KEY_COLUMNS * (KEY_SIDE + UI_GAP) - UI_GAP,
                    (KEY_ROWS + 2) * (KEY_SIDE + UI_GAP) - UI_GAP);
    if (ui->player == 0) { // a guest's part of the screen is dark already
        painter_panel(&ui->painter, ui->painter.area, 0, COLOUR_PANEL);
    }
    painter_panel(&ui->painter, rect_grow(rest, 20), 20, COLOUR_PAGE);
    const Rect line = cut_top(&rest, KEY_SIDE);
    paint_frame(ui, line, COLOUR_GOLD);
    TextField field = {0};
    text_copy(field.text, sizeof field.text, keyboard->text);
    paint_text(ui, line, (TextBox){keyboard->text, keyboard->size, "", keyboard->secret}, &field);

    GridLayout keys = {&rest, KEY_COLUMNS, .height = KEY_SIDE};
    for (const char *key = LAYOUTS[keyboard->capitals]; *key != '\0'; key++) {
        const char letter[] = {*key, '\0'};
        if (ui_button(ui, grid_next_cell(&keys), letter, BUTTON_PLAIN)) {
            type(keyboard, letter);
        }
        if (*key == 'G') {
            ui_prefer_last(ui);
        }
    }
    keyboard->capitals ^= ui_toggle_button(ui, column_of(rest, 0, 4), "Shift", keyboard->capitals);
    if (ui_toggle_button(ui, column_of(rest, 1, 4), "Space", false)) {
        type(keyboard, " ");
    }
    if (ui_toggle_button(ui, column_of(rest, 2, 4), "Erase", false)) {
        text_drop_last(keyboard->text);
    }
    if (ui_button(ui, column_of(rest, 3, 4), "Done", BUTTON_MAIN) || ui_take_nav(ui, NAV_BACK) ||
        ui_take_nav(ui, NAV_MENU)) {
        ui->focus = keyboard->focus_before;
        ui->targets.count = 0;
        *keyboard = (ScreenKeyboard){0};
    }
}
