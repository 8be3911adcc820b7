#include "client/view/hud/hud_editor.h"

#include "client/view/hud/hud_shapes.h"

#define NUDGE 10.0F

typedef enum {
    EDITOR_NONE,
    EDITOR_RESET,
    EDITOR_DONE,
    EDITOR_NEXT,
    EDITOR_PREVIOUS,
    EDITOR_LEFT,
    EDITOR_RIGHT,
    EDITOR_UP,
    EDITOR_DOWN,
} ConsoleContext;

static const struct {
    ConsoleContext context;
    const char *key;
} BINDINGS[] = {{EDITOR_RESET, "R"},
                {EDITOR_RESET, "Pad y"},
                {EDITOR_DONE, "Escape"},
                {EDITOR_DONE, "Pad b"},
                {EDITOR_DONE, "Return"},
                {EDITOR_DONE, "Pad start"},
                {EDITOR_NEXT, "Tab"},
                {EDITOR_NEXT, "Pad rightshoulder"},
                {EDITOR_PREVIOUS, "Pad leftshoulder"},
                {EDITOR_LEFT, "Left"},
                {EDITOR_LEFT, "Pad dpleft"},
                {EDITOR_RIGHT, "Right"},
                {EDITOR_RIGHT, "Pad dpright"},
                {EDITOR_UP, "Up"},
                {EDITOR_UP, "Pad dpup"},
                {EDITOR_DOWN, "Down"},
                {EDITOR_DOWN, "Pad dpdown"}};

// Placed so that it overlaps no item's default place, in any window.
static Rect panel_in(Rect area) {
    const Vec2 middle = rect_centre(area);
    return rect_around((Vec2){middle.x + 73, middle.y + 60}, 224, 132);
}

static Rect button_in(Rect area, ConsoleContext context) {
    const Rect panel = panel_in(area);
    return (Rect){panel.x + (context == EDITOR_RESET ? 10.0F : 116.0F), rect_bottom(panel) - 42, 98,
                  32};
}

static ConsoleContext command_of(const SDL_Event *event) {
    SDL_Event press = *event;
    if (press.type == SDL_KEYDOWN) {
        press.key.repeat = 0; // a held arrow keeps nudging
    }
    for (int32_t i = 0; i < COUNT_OF(BINDINGS); i++) {
        if (key_is_down_after(key_from_name(BINDINGS[i].key), &press, false)) {
            return BINDINGS[i].context;
        }
    }
    return EDITOR_NONE;
}

static void run_command(HudEditor *editor, ConsoleContext context, Rect area, HudPositions *moved) {
    if (context == EDITOR_RESET) {
        *moved = (HudPositions){0};
    } else if (context == EDITOR_DONE) {
        *editor = (HudEditor){0};
    } else if (context == EDITOR_NEXT || context == EDITOR_PREVIOUS) {
        const HudLayout layout = hud_layout_make(area, moved, editor->race);
        do {
            editor->chosen =
                (editor->chosen + (context == EDITOR_NEXT ? 1 : HUD_OVERLAY - 1)) % HUD_OVERLAY;
        } while (layout.places[editor->chosen].width == 0);
    } else if (context != EDITOR_NONE) {
        const Vec2 direction = {(float)((context == EDITOR_RIGHT) - (context == EDITOR_LEFT)),
                                (float)((context == EDITOR_DOWN) - (context == EDITOR_UP))};
        const Vec2 middle =
            rect_centre(hud_layout_make(area, moved, editor->race).places[editor->chosen]);
        hud_layout_move(moved, area, editor->chosen, vec2_add_scaled(middle, direction, NUDGE));
    }
}

static void click(HudEditor *editor, Vec2 pointer, Rect area, HudPositions *moved) {
    for (ConsoleContext context = EDITOR_RESET; context <= EDITOR_DONE; context++) {
        if (rect_contains(button_in(area, context), pointer)) {
            run_command(editor, context, area, moved);
            return;
        }
    }
    // Of the items under the pointer, pick the last, which is drawn on top.
    const HudLayout layout = hud_layout_make(area, moved, editor->race);
    for (HudItem item = 0; item < HUD_OVERLAY; item++) {
        if (rect_contains(layout.places[item], pointer)) {
            editor->dragging = true;
            editor->chosen = item;
            editor->drag_offset = vec2_sub(rect_centre(layout.places[item]), pointer);
        }
    }
}

static Vec2 in_units(const UiPainter *painter, float pixels_per_point, int32_t x, int32_t y) {
    return painter_from_pixel(painter, vec2_scale((Vec2){(float)x, (float)y}, pixels_per_point));
}

void hud_editor_read(HudEditor *editor, const SDL_Event *event, const UiPainter *painter,
                     float pixels_per_point, HudPositions *moved) {
    if (event->type == SDL_MOUSEBUTTONDOWN) {
        editor->device = DEVICE_KEYBOARD_MOUSE;
        click(editor, in_units(painter, pixels_per_point, event->button.x, event->button.y),
              painter->area, moved);
    } else if (event->type == SDL_MOUSEBUTTONUP) {
        editor->dragging = false;
    } else if (event->type == SDL_MOUSEMOTION && editor->dragging) {
        const Vec2 pointer = in_units(painter, pixels_per_point, event->motion.x, event->motion.y);
        hud_layout_move(moved, painter->area, editor->chosen,
                        vec2_add(pointer, editor->drag_offset));
    } else if (event->type == SDL_KEYDOWN || event->type == SDL_CONTROLLERBUTTONDOWN) {
        editor->device = event->type == SDL_KEYDOWN ? DEVICE_KEYBOARD_MOUSE : DEVICE_PAD;
        run_command(editor, command_of(event), painter->area, moved);
    }
}

static void draw_frame(const UiPainter *painter, Rect place, const char *label, Colour colour) {
    painter_panel(painter, place, 0, colour_fade(COLOUR_OUTLINE, 0.45F));
    hud_vignette(painter, place, 2, colour, colour);
    painter_text(
        painter, label, rect_centre(place),
        (TextStyle){14, colour, ALIGN_CENTRE, .outline = true, .max_width = place.width - 8});
}

static void draw_button(const UiPainter *painter, ConsoleContext context, const char *key,
                        const char *meaning) {
    const Rect button = button_in(painter->area, context);
    painter_panel(painter, button, 8, colour_fade(COLOUR_WHITE, 0.14F));
    painter_key_hint(painter, key_label(key_from_name(key)).text, meaning,
                     (Vec2){button.x + 9, rect_centre(button).y});
}

void hud_editor_draw(const HudEditor *editor, const UiPainter *painter, const HudLayout *layout) {
    for (HudItem item = 0; item < HUD_OVERLAY; item++) {
        if (layout->places[item].width > 0) {
            draw_frame(painter, layout->places[item], hud_layout_label(item),
                       item == editor->chosen ? COLOUR_GOLD : COLOUR_WHITE);
        }
    }
    const bool pad = editor->device == DEVICE_PAD;
    const Rect panel = panel_in(painter->area);
    painter_panel(painter, panel, 14, COLOUR_SHEET);
    painter_text(painter, pad ? "Arrange the HUD" : "Drag to arrange",
                 (Vec2){panel.x + 14, panel.y + 21}, (TextStyle){18, .colour = COLOUR_GOLD});
    painter_key_hint(painter, pad ? "LB RB" : "Tab", "Choose an item",
                     (Vec2){panel.x + 14, panel.y + 48});
    painter_key_hint(painter, pad ? "D-pad" : "Arrows", "Move it",
                     (Vec2){panel.x + 14, panel.y + 72});
    draw_button(painter, EDITOR_RESET, pad ? "Pad y" : "R", "Reset");
    draw_button(painter, EDITOR_DONE, pad ? "Pad b" : "Escape", "Done");
}
