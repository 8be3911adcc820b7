#include "client/ui/widgets.h"

#include "shared/base/text.h"

#include <stdio.h>

#define LIP 4.0F // the shaded edge under a button
#define PADDING 14.0F

enum { SLIDER_STEP = 5 };

float ui_label(const Ui *ui, Rect area, const char *text, TextStyle style) {
    const float share = style.align == ALIGN_LEFT ? 0 : style.align == ALIGN_CENTRE ? 0.5F : 1;
    style.max_width = fmaxf(area.width, 1);
    if (ui->text_log != NULL && ui_is_visible(ui, area)) {
        text_append(ui->text_log->labels, sizeof ui->text_log->labels, "%s | ", text);
    }
    return ui_is_visible(ui, area)
               ? painter_text(&ui->painter, text,
                              (Vec2){area.x + share * area.width, rect_centre(area).y}, style)
               : 0;
}

void ui_paragraph(const Ui *ui, Rect *rest, const char *text, TextStyle style) {
    const float pitch = roundf(style.size * 1.4F);
    style.max_width = rest->width - 1;
    float height = 0;
    while (*text != '\0') {
        char line[1024];
        text = painter_wrap(&ui->painter, text, style, line, sizeof line);
        ui_label(ui, (Rect){rest->x, rest->y + height, rest->width, pitch}, line, style);
        height += pitch;
    }
    cut_top(rest, height);
}

void ui_heading(const Ui *ui, Rect *rest, const char *text) {
    const Rect line = cut_top(rest, 20);
    ui_label(ui, (Rect){line.x + 2, line.y + 2, line.width - 2, line.height}, text,
             (TextStyle){.size = 15, .colour = COLOUR_GOLD});
}

static void paint_focus_ring(const Ui *ui, Rect area, float radius, WidgetState widget) {
    if (ui_shows_focus(ui, widget)) {
        painter_panel(&ui->painter, rect_grow(area, 3), radius + 3, COLOUR_WHITE);
    }
}

static Colour highlighted(Colour colour, WidgetState widget) {
    return widget.hovered || widget.held ? colour_mix(colour, COLOUR_WHITE, 0.14F) : colour;
}

WidgetState ui_tile(Ui *ui, Rect area, const char *id, Colour colour) {
    const WidgetState widget = ui_widget(ui, area, id);
    if (ui_is_visible(ui, area)) {
        paint_focus_ring(ui, area, UI_RADIUS, widget);
        painter_panel(&ui->painter, area, UI_RADIUS, highlighted(colour, widget));
    }
    return widget;
}

bool ui_button(Ui *ui, Rect area, const char *label, ButtonKind kind) {
    const Colour colour = kind == BUTTON_MAIN     ? COLOUR_GOLD
                          : kind == BUTTON_DANGER ? colour_rgb(0xC8465A)
                                                  : COLOUR_LILAC;
    const WidgetState widget = ui_widget(ui, area, label);
    const float radius = fmaxf(UI_RADIUS, area.height / 4.5F);
    const float sunk = widget.held ? LIP / 2 : 0;
    const Rect face = {area.x, area.y + sunk, area.width, area.height - LIP};
    paint_focus_ring(ui, area, radius, widget);
    painter_panel(
        &ui->painter, (Rect){area.x, face.y, area.width, area.height - sunk}, radius,
        colour_mix(colour, kind == BUTTON_MAIN ? colour_rgb(0xB8480F) : COLOUR_OUTLINE, 0.5F));
    painter_panel(&ui->painter, face, radius, highlighted(colour, widget));
    ui_label(ui, inset(face, UI_GAP), label,
             (TextStyle){roundf(area.height * 0.42F),
                         kind == BUTTON_MAIN ? COLOUR_OUTLINE : COLOUR_WHITE,
                         .align = ALIGN_CENTRE});
    return widget.activated;
}

bool ui_icon_button(Ui *ui, Rect area, const char *id, UiIcon icon, Colour colour) {
    const WidgetState widget = ui_tile(ui, area, id, COLOUR_TILE);
    painter_ui_icon(&ui->painter, icon, rect_centre(area), 18, colour);
    return widget.activated;
}

bool ui_toggle_button(Ui *ui, Rect area, const char *label, bool on) {
    const WidgetState widget = ui_tile(ui, area, label, on ? COLOUR_GOLD : COLOUR_TILE);
    ui_label(ui, inset(area, 4), label,
             (TextStyle){15, on ? COLOUR_OUTLINE : COLOUR_WHITE, .align = ALIGN_CENTRE});
    return widget.activated;
}

// Draws a row with its label, and leaves in *control the `width` at its right end.
static WidgetState labelled_row(Ui *ui, Rect area, const char *label, float width, Rect *control) {
    const WidgetState widget = ui_tile(ui, area, label, COLOUR_TILE);
    Rect rest = inset(area, PADDING);
    *control = cut_right(&rest, width);
    ui_label(ui, rest, label, TEXT_BODY);
    return widget;
}

bool ui_switch(Ui *ui, Rect area, const char *label, bool *value) {
    Rect control;
    const WidgetState widget = labelled_row(ui, area, label, 46, &control);
    *value ^= widget.activated;
    const Vec2 centre = rect_centre(control);
    const Vec2 knob = {centre.x + (*value ? 11.0F : -11.0F), centre.y};
    painter_panel(&ui->painter, rect_around(centre, 46, 24), 12,
                  *value ? COLOUR_MINT : COLOUR_WELL);
    painter_panel(&ui->painter, rect_around(knob, 18, 18), 9,
                  *value ? COLOUR_OUTLINE : COLOUR_MUTED);
    return widget.activated;
}

static int32_t take_sideways(Ui *ui, WidgetState widget) {
    const int32_t step =
        widget.focused ? (int32_t)ui_take_nav(ui, NAV_RIGHT) - (int32_t)ui_take_nav(ui, NAV_LEFT)
                       : 0;
    if (step != 0) {
        ui->sound = UI_SOUND_CLICK;
    }
    return step;
}

void ui_progress(const Ui *ui, Rect area, float share) {
    const float radius = area.height / 2;
    painter_panel(&ui->painter, area, radius, COLOUR_WELL);
    area.width = lerp(area.height, area.width, saturate(share));
    painter_panel(&ui->painter, area, radius, COLOUR_GOLD);
}

bool ui_slider(Ui *ui, Rect area, const char *label, int32_t *percent, int32_t low, int32_t high) {
    Rect control;
    const WidgetState widget = labelled_row(ui, area, label, area.width * 0.55F, &control);
    const Rect figure = cut_right(&control, 52);
    const Rect track = rect_around(rect_centre(control), control.width - 18, 8);
    const int32_t before = *percent;
    int32_t wanted = before + take_sideways(ui, widget) * SLIDER_STEP;
    if (widget.held && ui->pointer.x > control.x - UI_ROW) {
        const float at = lerp((float)low, (float)high, (ui->pointer.x - track.x) / track.width);
        wanted = round_to_int(at / SLIDER_STEP) * SLIDER_STEP;
    }
    *percent = CLAMP(wanted, low, high);

    const float share = (float)(*percent - low) / (float)(high - low);
    const Vec2 knob = {track.x + share * track.width, rect_centre(track).y};
    ui_progress(ui, track, share);
    painter_panel(&ui->painter, rect_around(knob, 18, 18), 9, COLOUR_WHITE);
    char text[16];
    snprintf(text, sizeof text, "%d%%", *percent);
    ui_label(ui, figure, text, aligned(TEXT_BODY, ALIGN_RIGHT));
    return *percent != before;
}

int32_t ui_stepper(Ui *ui, Rect area, const char *label, const char *value) {
    const float room =
        area.width - 2 * PADDING - UI_GAP - painter_measure(&ui->painter, label, TEXT_BODY);
    Rect control;
    const WidgetState widget = labelled_row(ui, area, label, fminf(room - 1, 204), &control);
    const bool backward = widget.hovered && ui->pointer.x < rect_centre(control).x;
    const bool forward = widget.hovered && !backward;
    painter_ui_icon(&ui->painter, UI_ICON_LEFT, rect_centre(cut_left(&control, 12)), 14,
                    backward ? COLOUR_GOLD : COLOUR_MUTED);
    painter_ui_icon(&ui->painter, UI_ICON_RIGHT, rect_centre(cut_right(&control, 12)), 14,
                    forward ? COLOUR_GOLD : COLOUR_MUTED);
    ui_label(ui, control, value, (TextStyle){16, COLOUR_GOLD, .align = ALIGN_CENTRE});
    if (widget.activated) {
        return backward ? -1 : 1;
    }
    return take_sideways(ui, widget);
}

bool ui_number(Ui *ui, Rect area, const char *label, const char *shown, int32_t *value,
               const int32_t *choices, int32_t count) {
    const int32_t step = ui_stepper(ui, area, label, shown);
    if (step == 0) {
        return false;
    }
    const int32_t first = step > 0 ? 0 : count - 1;
    int32_t at = first;
    while (at >= 0 && at < count && (choices[at] - *value) * step <= 0) {
        at += step;
    }
    *value = choices[at >= 0 && at < count ? at : first];
    return true;
}
