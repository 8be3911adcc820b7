#include "view/hud/editor.h"

#include "graphics/shapes.h"

#define NUDGE 10.0F

typedef enum {
    ORDER_NONE,
    ORDER_RESET,
    ORDER_DONE,
    ORDER_NEXT,
    ORDER_PREVIOUS,
    ORDER_LEFT,
    ORDER_RIGHT,
    ORDER_UP,
    ORDER_DOWN,
} Order;

static const struct {
    Order order;
    const char *key;
} ORDERS[] = {{ORDER_RESET, "R"},
              {ORDER_RESET, "Pad y"},
              {ORDER_DONE, "Escape"},
              {ORDER_DONE, "Pad b"},
              {ORDER_DONE, "Return"},
              {ORDER_DONE, "Pad start"},
              {ORDER_NEXT, "Tab"},
              {ORDER_NEXT, "Pad rightshoulder"},
              {ORDER_PREVIOUS, "Pad leftshoulder"},
              {ORDER_LEFT, "Left"},
              {ORDER_LEFT, "Pad dpleft"},
              {ORDER_RIGHT, "Right"},
              {ORDER_RIGHT, "Pad dpright"},
              {ORDER_UP, "Up"},
              {ORDER_UP, "Pad dpup"},
              {ORDER_DOWN, "Down"},
              {ORDER_DOWN, "Pad dpdown"}};

// No item's usual place is here, in any window.
static Rect panel_in(Rect area) {
    const Vec2 middle = rect_centre(area);
    return rect_around((Vec2){middle.x + 73, middle.y + 60}, 224, 132);
}

static Rect button_in(Rect area, Order order) {
    const Rect panel = panel_in(area);
    return (Rect){panel.x + (order == ORDER_RESET ? 10.0F : 116.0F), rect_bottom(panel) - 42, 98,
                  32};
}

static Order order_of(const SDL_Event *event) {
    SDL_Event press = *event;
    if (press.type == SDL_KEYDOWN) {
        press.key.repeat = 0; // a held arrow keeps nudging
    }
    for (int32_t i = 0; i < COUNT_OF(ORDERS); i++) {
        if (key_follow(key_named(ORDERS[i].key), &press, false)) {
            return ORDERS[i].order;
        }
    }
    return ORDER_NONE;
}

static void obey(HudEditor *editor, Order order, Rect area, HudPlaces *moved) {
    if (order == ORDER_RESET) {
        *moved = (HudPlaces){0};
    } else if (order == ORDER_DONE) {
        *editor = (HudEditor){0};
    } else if (order == ORDER_NEXT || order == ORDER_PREVIOUS) {
        const Layout layout = layout_for(area, moved, editor->race);
        do {
            editor->chosen =
                (editor->chosen + (order == ORDER_NEXT ? 1 : SPOT_SHEET - 1)) % SPOT_SHEET;
        } while (layout.places[editor->chosen].width == 0);
    } else if (order != ORDER_NONE) {
        const Vec2 way = {(float)((order == ORDER_RIGHT) - (order == ORDER_LEFT)),
                          (float)((order == ORDER_DOWN) - (order == ORDER_UP))};
        const Vec2 middle =
            rect_centre(layout_for(area, moved, editor->race).places[editor->chosen]);
        layout_move(moved, area, editor->chosen, vec2_add_scaled(middle, way, NUDGE));
    }
}

static void click(HudEditor *editor, Vec2 pointer, Rect area, HudPlaces *moved) {
    for (Order order = ORDER_RESET; order <= ORDER_DONE; order++) {
        if (rect_contains(button_in(area, order), pointer)) {
            obey(editor, order, area, moved);
            return;
        }
    }
    // Of those under the pointer, the last is drawn on top.
    const Layout layout = layout_for(area, moved, editor->race);
    for (HudSpot spot = 0; spot < SPOT_SHEET; spot++) {
        if (rect_contains(layout.places[spot], pointer)) {
            editor->dragging = true;
            editor->chosen = spot;
            editor->grip = vec2_sub(rect_centre(layout.places[spot]), pointer);
        }
    }
}

static Vec2 in_units(const Pen *pen, float pixels_per_point, int32_t x, int32_t y) {
    return pen_from_pixel(pen, vec2_scale((Vec2){(float)x, (float)y}, pixels_per_point));
}

void hud_editor_read(HudEditor *editor, const SDL_Event *event, const Pen *pen,
                     float pixels_per_point, HudPlaces *moved) {
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        editor->device = DEVICE_DESK;
        click(editor, in_units(pen, pixels_per_point, event->button.x, event->button.y), pen->area,
              moved);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        editor->dragging = false;
    } else if (event->type == SDL_MOUSEMOTION && editor->dragging) {
        const Vec2 pointer = in_units(pen, pixels_per_point, event->motion.x, event->motion.y);
        layout_move(moved, pen->area, editor->chosen, vec2_add(pointer, editor->grip));
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_CONTROLLERBUTTONDOWN) {
        editor->device = event->type == SDL_KEYDOWN ? DEVICE_DESK : DEVICE_PAD;
        obey(editor, order_of(event), pen->area, moved);
    }
}

static void draw_frame(const Pen *pen, Rect place, const char *label, Colour colour) {
    pen_panel(pen, place, 0, colour_fade(COLOUR_INK, 0.45F));
    shape_vignette(pen->art->canvas, pen_to_pixels(pen, place), 2 * pen->unit, colour, colour);
    pen_text(pen, label, rect_centre(place),
             (TextStyle){14, colour, ALIGN_CENTRE, .outline = true, .max_width = place.width - 8});
}

static void draw_button(const Pen *pen, Order order, const char *key, const char *meaning) {
    const Rect button = button_in(pen->area, order);
    pen_panel(pen, button, 8, colour_fade(COLOUR_WHITE, 0.14F));
    pen_tip(pen, key_label(key_named(key)).text, meaning,
            (Vec2){button.x + 9, rect_centre(button).y});
}

void hud_editor_draw(const HudEditor *editor, const Pen *pen, const Layout *layout) {
    for (HudSpot spot = 0; spot < SPOT_SHEET; spot++) {
        if (layout->places[spot].width > 0) {
            draw_frame(pen, layout->places[spot], layout_label(spot),
                       spot == editor->chosen ? COLOUR_GOLD : COLOUR_WHITE);
        }
    }
    const bool pad = editor->device == DEVICE_PAD;
    const Rect panel = panel_in(pen->area);
    pen_panel(pen, panel, 14, COLOUR_SHEET);
    pen_text(pen, pad ? "Arrange the HUD" : "Drag to arrange", (Vec2){panel.x + 14, panel.y + 21},
             (TextStyle){18, .colour = COLOUR_GOLD});
    pen_tip(pen, pad ? "LB RB" : "Tab", "Choose an item", (Vec2){panel.x + 14, panel.y + 48});
    pen_tip(pen, pad ? "D-pad" : "Arrows", "Move it", (Vec2){panel.x + 14, panel.y + 72});
    draw_button(pen, ORDER_RESET, pad ? "Pad y" : "R", "Reset");
    draw_button(pen, ORDER_DONE, pad ? "Pad b" : "Escape", "Done");
}
