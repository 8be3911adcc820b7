// The controls. Each paints itself in `area`, edits the caller's value, and returns whether it was
// activated or changed. Text that is too long ends in an ellipsis.
#pragma once

#include "client/ui/layout.h"
#include "client/ui/ui.h"
#include "client/ui/ui_icons.h"

#define COLOUR_PAGE ((Colour){33, 28, 51, 255})
#define COLOUR_WELL ((Colour){21, 17, 33, 255}) // sunk into a page
#define COLOUR_TILE ((Colour){52, 46, 78, 255}) // raised from it
#define COLOUR_LILAC ((Colour){92, 82, 142, 255})
#define COLOUR_MINT ((Colour){104, 220, 150, 255})
#define UI_RADIUS 10.0F

#define TEXT_BODY ((TextStyle){.size = 17, .colour = COLOUR_WHITE})
#define TEXT_NOTE ((TextStyle){.size = 14, .colour = COLOUR_MUTED})

static inline TextStyle aligned(TextStyle style, Align align) {
    style.align = align;
    return style;
}

static inline TextStyle coloured(TextStyle style, Colour colour) {
    style.colour = colour;
    return style;
}

// One line, halfway down `area`. Returns its width.
float ui_label(const Ui *ui, Rect area, const char *text, TextStyle style);

// These two cut what they need from the top of `rest`.
void ui_paragraph(const Ui *ui, Rect *rest, const char *text, TextStyle style);
void ui_heading(const Ui *ui, Rect *rest, const char *text);

// A flat control with nothing on it, for the caller to fill.
WidgetState ui_tile(Ui *ui, Rect area, const char *id, Colour colour);

typedef enum { BUTTON_PLAIN, BUTTON_MAIN, BUTTON_DANGER } ButtonKind;

// Its label grows with its height.
bool ui_button(Ui *ui, Rect area, const char *label, ButtonKind kind);
bool ui_icon_button(Ui *ui, Rect area, const char *id, UiIcon icon, Colour colour);

// A small button that is lit while `on`, such as a tab.
bool ui_toggle_button(Ui *ui, Rect area, const char *label, bool on);

// Rows, with the label on the left. Left and right change the last two.
bool ui_switch(Ui *ui, Rect area, const char *label, bool *value);
bool ui_slider(Ui *ui, Rect area, const char *label, int32_t *percent, int32_t low, int32_t high);

// Shows `value` between two arrows. Returns -1 or 1 for a step, and otherwise 0.
int32_t ui_stepper(Ui *ui, Rect area, const char *label, const char *value);

// Steps through `choices`, which rise, and wraps round. The value need not be one of them.
bool ui_number(Ui *ui, Rect area, const char *label, const char *shown, int32_t *value,
               const int32_t *choices, int32_t count);

// `share` is from 0 to 1.
void ui_progress(const Ui *ui, Rect area, float share);
