#include "client/ui/ui.h"

#include "client/ui/layout.h"
#include "shared/base/hash.h"
#include "shared/base/log.h"
#include "shared/base/text.h"

#include <string.h>

#define ENDLESS 1e6F
#define SCROLL_STEP 56.0F
#define FOCUS_MARGIN 4.0F // a scroll leaves this much room for the focus ring
#define BAR_WIDTH 6.0F
#define SIDEWAYS_COST 4.0F

void ui_release(Ui *ui) {
    ui_input_release(&ui->input);
    free(ui->targets.items);
    free(ui->text_log);
}

void ui_begin(Ui *ui, UiPainter painter, float pixels_per_point, Seconds now) {
    if (ui->text_log != NULL) {
        ui->text_log->labels[0] = '\0';
    }
    if (ui->laid_out) {
        ui_input_advance(&ui->input, ui->typing, now);
    } else {
        ui_input_skip_frame(&ui->input);
    }
    ui->painter = painter;
    ui->now = now;
    ui->pixels_per_point = pixels_per_point;
    ui->pointer = painter_from_pixel(&painter, vec2_scale(ui->input.pointer, pixels_per_point));
    ui->sound = UI_SOUND_NONE;
    ui->targets.count = 0;
    ui->preferred = 0;
    ui->laid_out = true;
    ui->typing = ui->wants_raw_keys = false;
    ui->disabled = ui->keyboard.text != NULL;
}

void ui_reset_focus(Ui *ui) {
    ui->focus = (FocusTarget){0};
    ui->pressed = ui->logged_layout = 0;
    ui->laid_out = false;
    ui->keyboard = (ScreenKeyboard){0};
}

bool ui_take_nav(Ui *ui, Nav nav) {
    const bool taken = !ui->disabled && ui->input.nav == nav;
    if (taken) {
        ui->input.nav = NAV_NONE;
    }
    return taken;
}

bool ui_shows_focus(const Ui *ui, WidgetState widget) {
    return widget.focused && ui->input.device != DEVICE_MOUSE;
}

static FocusTarget target_at(const Ui *ui, Rect area, const char *id) {
    const float top = ui->scroll != NULL ? area.y + ui->scroll->offset : area.y;
    uint64_t key = hash_add(1, (uint64_t)round_to_int(area.x));
    key = hash_add(key, (uint64_t)round_to_int(area.width));
    // A sum with the offset can fall on either side of a half, so tops are taken coarsely.
    key = hash_add(key, (uint64_t)floor_to_int(top / 4 + 0.01F));
    FocusTarget target = {hash_add(key, ui->scroll != NULL), "", area, ui->scroll, ui->window};
    text_copy(target.id, sizeof target.id, id);
    return target;
}

static bool points_at(const Ui *ui, Rect area) {
    return ui->input.pointing && rect_contains(area, ui->pointer) &&
           (ui->scroll == NULL || rect_contains(ui->window, ui->pointer));
}

WidgetState ui_widget(Ui *ui, Rect area, const char *id) {
    if (ui->disabled) {
        return (WidgetState){0};
    }
    const UiInput *input = &ui->input;
    const FocusTarget target = target_at(ui, area, id);
    *LIST_ADD(ui->targets) = target;
    WidgetState widget = {.hovered = input->device == DEVICE_MOUSE && points_at(ui, area)};
    if (widget.hovered && ui->hovered != target.key) {
        ui->hovered = target.key;
        ui->sound = MAX(ui->sound, UI_SOUND_HOVER);
    } else if (!widget.hovered && ui->hovered == target.key) {
        ui->hovered = 0;
    }
    if (widget.hovered && input->pressed) {
        ui->pressed = target.key;
        ui->focus = target;
    }
    widget.focused = ui->focus.key == target.key;
    widget.held = ui->pressed == target.key && input->held;
    widget.activated = (widget.hovered && ui->pressed == target.key && input->released) ||
                       (widget.focused && ui_take_nav(ui, NAV_ACCEPT));
    if (widget.activated) {
        ui->sound = UI_SOUND_CLICK;
    }
    return widget;
}

void ui_set_id(Ui *ui, const char *id) {
    if (ui->targets.count > 0) {
        text_copy(ui->targets.items[ui->targets.count - 1].id, UI_ID_SIZE, id);
    }
}

void ui_prefer_last(Ui *ui) {
    if (ui->targets.count > 0 && ui->preferred == 0) {
        ui->preferred = ui->targets.items[ui->targets.count - 1].key;
    }
}

void ui_focus_last(Ui *ui) {
    if (ui->targets.count > 0) {
        ui->focus = ui->targets.items[ui->targets.count - 1];
        ui->laid_out = false; // input waits until the control has seen its focus
    }
}

// --- Focus

static int32_t index_of(const Ui *ui, uint64_t key) {
    for (int32_t i = 0; i < ui->targets.count; i++) {
        if (ui->targets.items[i].key == key) {
            return i;
        }
    }
    return -1;
}

static float gap_between(float a, float a_length, float b, float b_length) {
    return fmaxf(fmaxf(a - (b + b_length), b - (a + a_length)), 0);
}

// Seen from outside its scroll, a control that is out of sight cannot be stepped to.
static bool is_hidden_from(const FocusTarget *target, const FocusTarget *from) {
    return target->scroll != NULL && target->scroll != from->scroll &&
           !rect_contains(target->window, rect_centre(target->area));
}

// How far a step from one control to another goes; infinite if that is not the step's way.
static float step_cost(const FocusTarget *from, const FocusTarget *to, Nav nav) {
    const Rect a = from->area;
    const Rect b = to->area;
    const float ahead = nav == NAV_UP     ? a.y - rect_bottom(b)
                        : nav == NAV_DOWN ? b.y - rect_bottom(a)
                        : nav == NAV_LEFT ? a.x - rect_right(b)
                                          : b.x - rect_right(a);
    if (ahead < -1 || is_hidden_from(to, from)) {
        return INFINITY;
    }
    const bool vertical = nav == NAV_UP || nav == NAV_DOWN;
    const float aside = vertical ? gap_between(a.x, a.width, b.x, b.width)
                                 : gap_between(a.y, a.height, b.y, b.height);
    const float misaligned = vertical ? fabsf(a.x - b.x) : fabsf(a.y - b.y);
    // A list is walked to its end before the focus leaves it.
    const float leaving =
        vertical && from->scroll != NULL && from->scroll != to->scroll ? ENDLESS : 0;
    return ahead + SIDEWAYS_COST * aside + misaligned / 100 + leaving;
}

// With NAV_NONE, the nearest to where the focus was.
static int32_t nearest_target(const Ui *ui, Nav nav, int32_t fallback) {
    float least = INFINITY;
    int32_t nearest = fallback;
    for (int32_t i = 0; i < ui->targets.count; i++) {
        const FocusTarget *target = &ui->targets.items[i];
        const float cost =
            nav == NAV_NONE
                ? vec2_length(vec2_sub(rect_centre(target->area), rect_centre(ui->focus.area)))
                : step_cost(&ui->focus, target, nav);
        if (cost < least) {
            least = cost;
            nearest = i;
        }
    }
    return nearest;
}

static void reveal(const FocusTarget *target) {
    if (target->scroll != NULL) {
        const Rect area = rect_grow(target->area, UI_ROW);
        target->scroll->offset += fmaxf(rect_bottom(area) - rect_bottom(target->window), 0) -
                                  fmaxf(target->window.y - area.y, 0);
    }
}

static void move_focus(Ui *ui) {
    const int32_t count = ui->targets.count;
    const Nav nav = ui->input.nav;
    int32_t from = index_of(ui, ui->focus.key != 0 ? ui->focus.key : ui->preferred);
    if (from < 0) {
        from = ui->focus.key != 0 ? nearest_target(ui, NAV_NONE, 0) : 0;
    }
    ui->focus = ui->targets.items[from];
    int32_t to = from;
    if (nav == NAV_NEXT || nav == NAV_PREVIOUS) {
        to = (from + (nav == NAV_NEXT ? 1 : count - 1)) % count;
    } else if (nav >= NAV_UP && nav <= NAV_RIGHT) {
        to = nearest_target(ui, nav, from);
    }
    if (to != from) {
        ui->focus = ui->targets.items[to];
        ui->sound = MAX(ui->sound, UI_SOUND_HOVER);
        ui->laid_out = false;
        reveal(&ui->focus);
    }
}

static void log_controls(Ui *ui) {
    const FocusTarget *end = ui->targets.items + ui->targets.count;
    uint64_t layout = 1;
    for (const FocusTarget *target = ui->targets.items; target < end; target++) {
        // The key stays the same when the control scrolls or gets another label.
        layout = hash_add(hash_add(layout, target->key), (uint64_t)round_to_int(target->area.y));
        layout = hash_bytes(layout, target->id, strlen(target->id));
    }
    for (const FocusTarget *target = ui->targets.items; target < end && layout != ui->logged_layout;
         target++) {
        const Vec2 pixel = painter_to_pixel(&ui->painter, rect_centre(target->area));
        log_info("control \"%s\" at %d %d", target->id,
                 round_to_int(pixel.x / ui->pixels_per_point),
                 round_to_int(pixel.y / ui->pixels_per_point));
    }
    ui->logged_layout = layout;
}

static void log_focus(Ui *ui) {
    if (ui->focus.key != ui->logged_focus.key || !text_equal(ui->focus.id, ui->logged_focus.id)) {
        ui->logged_focus = ui->focus;
        log_info("focus of player %d: \"%s\"", ui->player + 1, ui->focus.id);
    }
}

static void log_text(TextLog *text_log) {
    const uint64_t hash = hash_bytes(0, text_log->labels, strlen(text_log->labels));
    if (hash != text_log->logged) {
        log_info("page text: | %s", text_log->labels);
    }
    text_log->logged = hash;
}

void ui_end(Ui *ui) {
    if (ui->logs_controls && ui->player == 0) {
        log_controls(ui);
    }
    if (ui->laid_out && ui->targets.count > 0) {
        move_focus(ui);
    }
    if (ui->logs_controls) {
        log_focus(ui);
    }
    if (ui->text_log != NULL) {
        log_text(ui->text_log);
    }
    if (!ui->input.held) {
        ui->pressed = 0;
    }
}

// --- Scrolling

static float scroll_reach(const Scroll *scroll, Rect window) {
    return fmaxf(scroll->content_height - window.height, 0);
}

Rect ui_scroll_begin(Ui *ui, Scroll *scroll, Rect window) {
    if (!ui->disabled && points_at(ui, window)) {
        scroll->offset -= ui->input.wheel * SCROLL_STEP;
    }
    scroll->offset = roundf(CLAMP(scroll->offset, 0, scroll_reach(scroll, window)));
    ui->scroll = scroll;
    ui->window = window;
    ui->targets_before_scroll = ui->targets.count;
    painter_push_clip(&ui->painter, rect_grow(window, FOCUS_MARGIN));
    const float bar = scroll_reach(scroll, window) > 0 ? BAR_WIDTH + UI_GAP : 0;
    return (Rect){window.x, window.y - scroll->offset, window.width - bar, ENDLESS};
}

// The bar takes the focus only where the scroll has no controls that could lead them.
static void run_bar(Ui *ui, Scroll *scroll, Rect window, bool takes_focus) {
    const float reach = scroll_reach(scroll, window);
    const Rect track = {rect_right(window) - BAR_WIDTH, window.y, BAR_WIDTH, window.height};
    const float length = fmaxf(window.height * window.height / scroll->content_height, UI_ROW);
    const int32_t targets = ui->targets.count;
    const FocusTarget focus = ui->focus;
    const WidgetState widget = ui_widget(ui, inset(track, -BAR_WIDTH), "scroll bar");
    if (!takes_focus) {
        ui->targets.count = targets;
        ui->focus = focus;
    }
    if (widget.held) {
        scroll->offset = reach * (ui->pointer.y - track.y - length / 2) / (track.height - length);
    } else if (widget.focused && scroll->offset > 0 && ui_take_nav(ui, NAV_UP)) {
        scroll->offset -= SCROLL_STEP;
    } else if (widget.focused && scroll->offset < reach - 1 && ui_take_nav(ui, NAV_DOWN)) {
        scroll->offset += SCROLL_STEP;
    }
    const float top = track.y + (track.height - length) * saturate(scroll->offset / reach);
    const bool lit = widget.hovered || widget.held || ui_shows_focus(ui, widget);
    painter_panel(&ui->painter, track, BAR_WIDTH / 2, colour_fade(COLOUR_WHITE, 0.08F));
    painter_panel(&ui->painter, (Rect){track.x, top, BAR_WIDTH, length}, BAR_WIDTH / 2,
                  lit ? COLOUR_GOLD : colour_fade(COLOUR_WHITE, 0.4F));
}

void ui_scroll_end(Ui *ui, Rect rest) {
    Scroll *scroll = ui->scroll;
    painter_pop_clip(&ui->painter);
    ui->scroll = NULL;
    scroll->content_height = roundf(rest.y - UI_GAP - (ui->window.y - scroll->offset));
    scroll->offset += ui->scroll_by;
    ui->scroll_by = 0;
    if (scroll_reach(scroll, ui->window) > 0) {
        run_bar(ui, scroll, ui->window, ui->targets.count == ui->targets_before_scroll);
    }
}

void ui_scroll_to(Ui *ui, Rect area) {
    if (ui->scroll != NULL && !rect_lies_within(area, rect_grow(ui->window, 1))) {
        ui->scroll_by = rect_centre(area).y - rect_centre(ui->window).y;
    }
}

bool ui_is_visible(const Ui *ui, Rect area) {
    return ui->scroll == NULL ||
           gap_between(area.y, area.height, ui->window.y, ui->window.height) <= FOCUS_MARGIN;
}
