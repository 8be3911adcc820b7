// /hud: moves, resizes and hides the items of the HUD. In a match the real HUD shows beneath it.
#include "client/screens/page_stack.h"

#include "client/view/hud/hud_layout.h"
#include "client/view/hud/hud_shapes.h"
#include "client/view/world/seat_context.h"
#include "shared/base/text.h"

#define NUDGE 10.0F
#define HANDLE_SIZE 14.0F
#define PANEL_WIDTH 300.0F
#define PANEL_PADDING 10.0F
#define ROW 30.0F

enum { PANEL_ROWS = 6 };

typedef enum { DRAG_NONE, DRAG_ITEM, DRAG_HANDLE, DRAG_PANEL } Drag;

typedef struct {
    bool has_opened;
    bool race; // as for hud_layout_make
    HudItem chosen;
    bool is_nudging; // the arrows, the D-pad and the stick move the item, and not the focus
    Drag drag;
    Vec2 drag_offset;  // from the pointer to the point that is dragged
    Vec2 fixed_corner; // the top left of an item whose handle is dragged
    Vec2 panel_shift;  // from its usual place
} HudEditor;

static HudLayout layout_of(const PageContext *context) {
    const HudEditor *editor = context->state;
    return hud_layout_make(context->ui->painter.area, context->prefs, editor->race);
}

static Rect chosen_place(const PageContext *context) {
    const HudEditor *editor = context->state;
    return layout_of(context).places[editor->chosen];
}

static Vec2 bottom_right(Rect rect) {
    return (Vec2){rect_right(rect), rect_bottom(rect)};
}

static Rect handle_of(Rect place) {
    return (Rect){rect_right(place) - HANDLE_SIZE, rect_bottom(place) - HANDLE_SIZE, HANDLE_SIZE,
                  HANDLE_SIZE};
}

static Vec2 usual_panel_centre(Rect area) {
    return vec2_add(rect_centre(area), (Vec2){0, 80});
}

static Rect panel_of(const PageContext *context) {
    const HudEditor *editor = context->state;
    const Rect area = context->ui->painter.area;
    const float height = PANEL_ROWS * (ROW + UI_GAP) - UI_GAP + 2 * PANEL_PADDING;
    const Rect panel =
        rect_around(vec2_add(usual_panel_centre(area), editor->panel_shift), PANEL_WIDTH, height);
    return (Rect){CLAMP(panel.x, 0, area.width - panel.width),
                  CLAMP(panel.y, 0, area.height - height), panel.width, height};
}

// Steps to the next item that this layout has. With a `step` of 0 it stays if it can.
static void choose_next(const PageContext *context, int32_t step) {
    HudEditor *editor = context->state;
    const HudLayout layout = layout_of(context);
    do {
        editor->chosen = (HudItem)(((int32_t)editor->chosen + step + HUD_OVERLAY) % HUD_OVERLAY);
        step = step != 0 ? step : 1;
    } while (layout.places[editor->chosen].width == 0);
}

static void move_chosen(const PageContext *context, Vec2 centre) {
    const HudEditor *editor = context->state;
    hud_item_move(context->prefs, editor->chosen, context->ui->painter.area, centre);
}

static void resize_chosen(const PageContext *context, int32_t steps) {
    const HudEditor *editor = context->state;
    hud_item_resize(context->prefs, editor->chosen,
                    hud_item_size(context->prefs, editor->chosen) + steps * HUD_SIZE_STEP);
}

// --- The mouse

// Of the items under the pointer it takes the chosen one, or else the last, which is drawn on top.
static bool choose_under_pointer(const PageContext *context) {
    HudEditor *editor = context->state;
    const Vec2 pointer = context->ui->pointer;
    const HudLayout layout = layout_of(context);
    for (HudItem item = HUD_OVERLAY;
         item-- > 0 && !rect_contains(layout.places[editor->chosen], pointer);) {
        editor->chosen = rect_contains(layout.places[item], pointer) ? item : editor->chosen;
    }
    return rect_contains(layout.places[editor->chosen], pointer);
}

static void start_drag(const PageContext *context) {
    HudEditor *editor = context->state;
    const Vec2 pointer = context->ui->pointer;
    const Rect panel = panel_of(context);
    if (rect_contains(panel, pointer) && !editor->is_nudging) {
        editor->drag = pointer.y < panel.y + PANEL_PADDING + ROW ? DRAG_PANEL : DRAG_NONE;
        editor->drag_offset = vec2_sub(rect_centre(panel), pointer);
    } else if (choose_under_pointer(context)) {
        const Rect place = chosen_place(context);
        const bool resizes = rect_contains(rect_grow(handle_of(place), 4), pointer);
        editor->drag = resizes ? DRAG_HANDLE : DRAG_ITEM;
        editor->drag_offset = vec2_sub(resizes ? bottom_right(place) : rect_centre(place), pointer);
        editor->fixed_corner = (Vec2){place.x, place.y};
    }
    editor->is_nudging = false;
}

static void drag_handle_to(const PageContext *context, Vec2 corner) {
    const HudEditor *editor = context->state;
    const HudLayout layout = layout_of(context);
    const Rect usual =
        rect_scale(layout.places[editor->chosen], 1 / hud_layout_scale(&layout, editor->chosen));
    const Vec2 wanted = vec2_sub(corner, editor->fixed_corner);
    const float percent = 100 * (wanted.x + wanted.y) / (usual.width + usual.height);
    move_chosen(context, editor->fixed_corner); // so that no neighbour limits its size
    hud_item_resize(context->prefs, editor->chosen,
                    round_to_int(percent / HUD_SIZE_STEP) * HUD_SIZE_STEP);
    const Rect place = chosen_place(context);
    move_chosen(context,
                vec2_add_scaled(editor->fixed_corner, (Vec2){place.width, place.height}, 0.5F));
}

// A click that does not move must leave the item at its default position, which suits any window.
static void continue_drag(const PageContext *context) {
    HudEditor *editor = context->state;
    const Vec2 to = vec2_add(context->ui->pointer, editor->drag_offset);
    const Rect place = chosen_place(context);
    if (editor->drag == DRAG_PANEL) {
        editor->panel_shift = vec2_sub(to, usual_panel_centre(context->ui->painter.area));
    } else if (editor->drag == DRAG_ITEM && vec2_length(vec2_sub(to, rect_centre(place))) > 0.5F) {
        move_chosen(context, to);
    } else if (editor->drag == DRAG_HANDLE &&
               vec2_length(vec2_sub(to, bottom_right(place))) > 0.5F) {
        drag_handle_to(context, to);
    }
}

static void read_mouse(const PageContext *context) {
    HudEditor *editor = context->state;
    const UiInput *input = &context->ui->input;
    if (input->pressed) {
        start_drag(context);
    }
    continue_drag(context);
    editor->drag = input->held ? editor->drag : DRAG_NONE;
    if (input->wheel != 0 && !rect_contains(panel_of(context), context->ui->pointer) &&
        choose_under_pointer(context)) {
        resize_chosen(context, round_to_int(input->wheel));
    }
}

// --- Keys and pads

static int32_t take_step(Ui *ui, Nav back, Nav forth) {
    return (int32_t)ui_take_nav(ui, forth) - (int32_t)ui_take_nav(ui, back);
}

static void read_steps(const PageContext *context) {
    HudEditor *editor = context->state;
    Ui *ui = context->ui;
    choose_next(context, take_step(ui, NAV_PREVIOUS, NAV_NEXT));
    if (!editor->is_nudging) {
        return;
    }
    const Vec2 step = {(float)take_step(ui, NAV_LEFT, NAV_RIGHT),
                       (float)take_step(ui, NAV_UP, NAV_DOWN)};
    if (vec2_length(step) > 0) {
        move_chosen(context, vec2_add_scaled(rect_centre(chosen_place(context)), step, NUDGE));
    }
    editor->is_nudging = !ui_take_nav(ui, NAV_ACCEPT) && !ui_take_nav(ui, NAV_BACK);
}

// --- Painting

static bool overlaps_another(const Prefs *prefs, const HudLayout *layout, HudItem item) {
    bool overlaps = false;
    for (HudItem other = 0; other < HUD_OVERLAY; other++) {
        overlaps |= other != item && hud_item_is_shown(prefs, other) &&
                    !rect_is_empty(rect_overlap(layout->places[item], layout->places[other]));
    }
    return overlaps;
}

static void paint_item(const PageContext *context, const HudLayout *layout, HudItem item) {
    const HudEditor *editor = context->state;
    const UiPainter *painter = &context->ui->painter;
    const Rect place = layout->places[item];
    const bool is_shown = hud_item_is_shown(context->prefs, item);
    const bool overlaps = is_shown && overlaps_another(context->prefs, layout, item);
    const Colour colour = item == editor->chosen ? COLOUR_GOLD
                          : overlaps             ? COLOUR_ALARM
                          : is_shown             ? COLOUR_WHITE
                                                 : COLOUR_MUTED;
    const Colour border = colour_fade(colour, is_shown ? 1 : 0.5F);
    painter_panel(painter, place, 0, colour_fade(COLOUR_OUTLINE, is_shown ? 0.45F : 0.15F));
    hud_vignette(painter, place, 2, border, border);
    painter_panel(painter, handle_of(place), 0, border);
    char label[TITLE_SIZE] = "";
    text_append(label, sizeof label,
                !is_shown  ? "%s (hidden)"
                : overlaps ? "%s (overlaps)"
                           : "%s",
                hud_item_label(item));
    painter_text(
        painter, label, rect_centre(place),
        (TextStyle){14, colour, ALIGN_CENTRE, .outline = true, .max_width = place.width - 8});
}

// The chosen one is on top.
static void paint_items(const PageContext *context) {
    const HudEditor *editor = context->state;
    const HudLayout layout = layout_of(context);
    for (HudItem item = 0; item < HUD_OVERLAY; item++) {
        if (item != editor->chosen && layout.places[item].width > 0) {
            paint_item(context, &layout, item);
        }
    }
    paint_item(context, &layout, editor->chosen);
}

static void paint_nudge_hint(const PageContext *context) {
    const Ui *ui = context->ui;
    const Rect bar = rect_around(rect_centre(panel_of(context)), 260, 36);
    const bool by_pad = ui->input.device == DEVICE_GAMEPAD;
    painter_panel(&ui->painter, bar, UI_RADIUS, COLOUR_SHEET);
    Vec2 at = {bar.x + 16, rect_centre(bar).y};
    at.x += painter_key_hint(&ui->painter, by_pad ? "D-pad" : "Arrows", "Move", at);
    painter_key_hint(&ui->painter, by_pad ? "A" : "Enter", "Put it down", at);
}

// --- The panel

static void run_item_controls(const PageContext *context, Rect *rest) {
    HudEditor *editor = context->state;
    Ui *ui = context->ui;
    Prefs *prefs = context->prefs;
    choose_next(context,
                ui_stepper(ui, cut_top(rest, ROW), "Item", hud_item_label(editor->chosen)));
    char size[32] = "";
    const HudLayout layout = layout_of(context);
    const int32_t wanted = hud_item_size(prefs, editor->chosen);
    const int32_t fitted = round_to_int(100 * hud_layout_scale(&layout, editor->chosen));
    text_append(size, sizeof size, "%d%%", wanted);
    if (fitted < wanted) {
        text_append(size, sizeof size, ", but %d%% fits", fitted);
    }
    resize_chosen(context, ui_stepper(ui, cut_top(rest, ROW), "Size", size));
    const Rect row = cut_top(rest, ROW);
    const bool is_shown = hud_item_is_shown(prefs, editor->chosen);
    editor->is_nudging = ui_toggle_button(ui, column_of(row, 0, 3), "Move", false);
    if (ui_toggle_button(ui, column_of(row, 1, 3), is_shown ? "Hide" : "Show", false)) {
        hud_item_show(prefs, editor->chosen, !is_shown);
    }
    if (ui_toggle_button(ui, column_of(row, 2, 3), "Reset", false)) {
        hud_item_reset(prefs, editor->chosen);
    }
}

static void run_panel(const PageContext *context) {
    HudEditor *editor = context->state;
    Ui *ui = context->ui;
    const Rect panel = panel_of(context);
    painter_panel(&ui->painter, panel, 14, COLOUR_SHEET);
    Rect rest = rect_grow(panel, -PANEL_PADDING);
    const Rect title = inset(cut_top(&rest, ROW), 4);
    ui_label(ui, title, "HUD", (TextStyle){18, .colour = COLOUR_GOLD});
    ui_label(ui, title,
             ui->input.device == DEVICE_GAMEPAD ? "LB and RB choose an item"
                                                : "Drag an item, or its corner",
             aligned(TEXT_NOTE, ALIGN_RIGHT));
    run_item_controls(context, &rest);
    if (ui_stepper(ui, cut_top(&rest, ROW), "Items of", editor->race ? "A race" : "A fight") != 0) {
        editor->race = !editor->race;
        choose_next(context, 0);
    }
    const Rect row = cut_top(&rest, ROW);
    if (ui_toggle_button(ui, column_of(row, 0, 2), "Reset all", false)) {
        for (HudItem item = 0; item < HUD_OVERLAY; item++) {
            hud_item_reset(context->prefs, item);
        }
    }
    if (ui_toggle_button(ui, column_of(row, 1, 2), "Done", true)) {
        page_stack_back(context->stack);
    }
}

static void run_hud_editor(const PageContext *context, Rect body) {
    (void)body;
    HudEditor *editor = context->state;
    const MatchInfo *match = context->match;
    SeatContext seat_context;
    if (!editor->has_opened && match != NULL &&
        seat_context_get(match->model, match->seat, &seat_context)) {
        editor->race = seat_context.mode->race;
    }
    editor->has_opened = true;
    read_steps(context);
    read_mouse(context);
    paint_items(context);
    if (editor->is_nudging) {
        paint_nudge_hint(context);
    } else {
        run_panel(context);
    }
}

const Page HUD_EDITOR_PAGE = {"/hud", .run = run_hud_editor, .state_size = sizeof(HudEditor),
                              .takes_no_text = true};
