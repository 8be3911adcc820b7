#include "ui/ui.h"

#include "base/hash.h"
#include "ui/cut.h"

#define ENDLESS 1e6F
#define SCROLL_STEP 56.0F
#define FOCUS_MARGIN 4.0F // a scroll leaves this much room for the focus ring
#define BAR_WIDTH 6.0F
#define SIDEWAYS_COST 4.0F

void ui_release(Ui *ui) {
    gestures_release(&ui->gestures);
    free(ui->stops.items);
}

void ui_begin(Ui *ui, Pen pen, float pixels_per_point, Seconds now) {
    if (ui->settled) {
        gestures_advance(&ui->gestures, ui->typing, now);
    } else {
        gestures_rest(&ui->gestures);
    }
    ui->pen = pen;
    ui->now = now;
    ui->pointer = pen_from_pixel(&pen, vec2_scale(ui->gestures.pointer, pixels_per_point));
    ui->feel = FEEL_NOTHING;
    ui->stops.count = 0;
    ui->preferred = 0;
    ui->settled = true;
    ui->typing = false;
    ui->inert = ui->keyboard.text != NULL;
}

void ui_turn_page(Ui *ui) {
    ui->focus = (Stop){0};
    ui->pressed = 0;
    ui->settled = false;
    ui->keyboard = (ScreenKeyboard){0};
}

bool ui_take(Ui *ui, Nav nav) {
    const bool taken = !ui->inert && ui->gestures.nav == nav;
    if (taken) {
        ui->gestures.nav = NAV_NONE;
    }
    return taken;
}

bool ui_shows_focus(const Ui *ui, Touch touch) {
    return touch.focused && ui->gestures.hand != HAND_ON_MOUSE;
}

static Stop stop_at(const Ui *ui, Rect area) {
    const float top = ui->scroll != NULL ? area.y + ui->scroll->offset : area.y;
    uint64_t id = hash_add(1, (uint64_t)round_to_int(area.x));
    id = hash_add(id, (uint64_t)round_to_int(area.width));
    // A sum with the offset can fall on either side of a half, so tops are taken coarsely.
    id = hash_add(id, (uint64_t)floor_to_int(top / 4 + 0.01F));
    return (Stop){hash_add(id, ui->scroll != NULL), area, ui->scroll, ui->window};
}

static bool points_at(const Ui *ui, Rect area) {
    return ui->gestures.pointing && rect_contains(area, ui->pointer) &&
           (ui->scroll == NULL || rect_contains(ui->window, ui->pointer));
}

Touch ui_touch(Ui *ui, Rect area) {
    if (ui->inert) {
        return (Touch){0};
    }
    const Gestures *gestures = &ui->gestures;
    const Stop stop = stop_at(ui, area);
    *LIST_ADD(ui->stops) = stop;
    Touch touch = {.hovered = gestures->hand == HAND_ON_MOUSE && points_at(ui, area)};
    if (touch.hovered && ui->hovered != stop.id) {
        ui->hovered = stop.id;
        ui->feel = MAX(ui->feel, FEEL_HOVER);
    } else if (!touch.hovered && ui->hovered == stop.id) {
        ui->hovered = 0;
    }
    if (touch.hovered && gestures->pressed) {
        ui->pressed = stop.id;
        ui->focus = stop;
    }
    touch.focused = ui->focus.id == stop.id;
    touch.held = ui->pressed == stop.id && gestures->held;
    touch.chosen = (touch.hovered && ui->pressed == stop.id && gestures->released) ||
                   (touch.focused && ui_take(ui, NAV_ACCEPT));
    if (touch.chosen) {
        ui->feel = FEEL_CLICK;
    }
    return touch;
}

void ui_prefer_last(Ui *ui) {
    if (ui->stops.count > 0 && ui->preferred == 0) {
        ui->preferred = ui->stops.items[ui->stops.count - 1].id;
    }
}

// --- Focus

static int32_t index_of(const Ui *ui, uint64_t id) {
    for (int32_t i = 0; i < ui->stops.count; i++) {
        if (ui->stops.items[i].id == id) {
            return i;
        }
    }
    return -1;
}

static float gap_between(float a, float a_length, float b, float b_length) {
    return fmaxf(fmaxf(a - (b + b_length), b - (a + a_length)), 0);
}

// Seen from outside its scroll, a control that is out of sight cannot be stepped to.
static bool is_hidden_from(const Stop *stop, const Stop *from) {
    return stop->scroll != NULL && stop->scroll != from->scroll &&
           !rect_contains(stop->window, rect_centre(stop->area));
}

// How far a step from one control to another goes; infinite if that is not the step's way.
static float step_cost(const Stop *from, const Stop *to, Nav nav) {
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
static int32_t nearest_stop(const Ui *ui, Nav nav, int32_t fallback) {
    float least = INFINITY;
    int32_t nearest = fallback;
    for (int32_t i = 0; i < ui->stops.count; i++) {
        const Stop *stop = &ui->stops.items[i];
        const float cost =
            nav == NAV_NONE
                ? vec2_length(vec2_sub(rect_centre(stop->area), rect_centre(ui->focus.area)))
                : step_cost(&ui->focus, stop, nav);
        if (cost < least) {
            least = cost;
            nearest = i;
        }
    }
    return nearest;
}

static void reveal(const Stop *stop) {
    if (stop->scroll != NULL) {
        const Rect area = rect_grow(stop->area, UI_ROW);
        stop->scroll->offset += fmaxf(rect_bottom(area) - rect_bottom(stop->window), 0) -
                                fmaxf(stop->window.y - area.y, 0);
    }
}

static void move_focus(Ui *ui) {
    const int32_t count = ui->stops.count;
    const Nav nav = ui->gestures.nav;
    int32_t from = index_of(ui, ui->focus.id != 0 ? ui->focus.id : ui->preferred);
    if (from < 0) {
        from = ui->focus.id != 0 ? nearest_stop(ui, NAV_NONE, 0) : 0;
    }
    ui->focus = ui->stops.items[from];
    int32_t to = from;
    if (nav == NAV_NEXT || nav == NAV_PREVIOUS) {
        to = (from + (nav == NAV_NEXT ? 1 : count - 1)) % count;
    } else if (nav >= NAV_UP && nav <= NAV_RIGHT) {
        to = nearest_stop(ui, nav, from);
    }
    if (to != from) {
        ui->focus = ui->stops.items[to];
        ui->feel = MAX(ui->feel, FEEL_HOVER);
        ui->settled = false;
        reveal(&ui->focus);
    }
}

void ui_end(Ui *ui) {
    if (ui->settled && ui->stops.count > 0) {
        move_focus(ui);
    }
    if (!ui->gestures.held) {
        ui->pressed = 0;
    }
}

// --- Scrolling

static float scroll_reach(const Scroll *scroll, Rect window) {
    return fmaxf(scroll->content_height - window.height, 0);
}

Rect ui_scroll_begin(Ui *ui, Scroll *scroll, Rect window) {
    if (!ui->inert && points_at(ui, window)) {
        scroll->offset -= ui->gestures.wheel * SCROLL_STEP;
    }
    scroll->offset = roundf(CLAMP(scroll->offset, 0, scroll_reach(scroll, window)));
    ui->scroll = scroll;
    ui->window = window;
    ui->stops_before_scroll = ui->stops.count;
    canvas_push_clip(ui->pen.art->canvas, pen_to_pixels(&ui->pen, rect_grow(window, FOCUS_MARGIN)));
    const float bar = scroll_reach(scroll, window) > 0 ? BAR_WIDTH + UI_GAP : 0;
    return (Rect){window.x, window.y - scroll->offset, window.width - bar, ENDLESS};
}

// The bar is a stop for the keys only where the scroll has no controls that could lead them.
static void run_bar(Ui *ui, Scroll *scroll, Rect window, bool is_stop) {
    const float reach = scroll_reach(scroll, window);
    const Rect track = {rect_right(window) - BAR_WIDTH, window.y, BAR_WIDTH, window.height};
    const float length = fmaxf(window.height * window.height / scroll->content_height, UI_ROW);
    const int32_t stops = ui->stops.count;
    const Stop focus = ui->focus;
    const Touch touch = ui_touch(ui, inset(track, -BAR_WIDTH));
    if (!is_stop) {
        ui->stops.count = stops;
        ui->focus = focus;
    }
    if (touch.held) {
        scroll->offset = reach * (ui->pointer.y - track.y - length / 2) / (track.height - length);
    } else if (touch.focused && scroll->offset > 0 && ui_take(ui, NAV_UP)) {
        scroll->offset -= SCROLL_STEP;
    } else if (touch.focused && scroll->offset < reach - 1 && ui_take(ui, NAV_DOWN)) {
        scroll->offset += SCROLL_STEP;
    }
    const float top = track.y + (track.height - length) * saturate(scroll->offset / reach);
    const bool lit = touch.hovered || touch.held || ui_shows_focus(ui, touch);
    pen_panel(&ui->pen, track, BAR_WIDTH / 2, colour_fade(COLOUR_WHITE, 0.08F));
    pen_panel(&ui->pen, (Rect){track.x, top, BAR_WIDTH, length}, BAR_WIDTH / 2,
              lit ? COLOUR_GOLD : colour_fade(COLOUR_WHITE, 0.4F));
}

void ui_scroll_end(Ui *ui, Rect rest) {
    Scroll *scroll = ui->scroll;
    canvas_pop_clip(ui->pen.art->canvas);
    ui->scroll = NULL;
    scroll->content_height = roundf(rest.y - UI_GAP - (ui->window.y - scroll->offset));
    if (scroll_reach(scroll, ui->window) > 0) {
        run_bar(ui, scroll, ui->window, ui->stops.count == ui->stops_before_scroll);
    }
}

bool ui_can_see(const Ui *ui, Rect area) {
    return ui->scroll == NULL ||
           gap_between(area.y, area.height, ui->window.y, ui->window.height) <= FOCUS_MARGIN;
}
