// The core of the immediate-mode menus: which control is under the pointer, which has the focus,
// and scrolling. Everything is in the painter's units. The focus follows a control by its place
// on the page, since labels change and repeat.
#pragma once

#include "client/platform/input/text_field.h"
#include "client/ui/ui_input.h"
#include "client/ui/ui_painter.h"

typedef enum {
    UI_SOUND_NONE,
    UI_SOUND_HOVER,
    UI_SOUND_CLICK,
    UI_SOUND_BACK,
    UI_SOUND_ERROR
} UiSound;

// A zeroed one is at the top.
typedef struct {
    float offset, content_height;
} Scroll;

enum { UI_ID_SIZE = 48 };

// A control, as the last frame saw it.
typedef struct {
    uint64_t key; // a hash of its place
    char id[UI_ID_SIZE];
    Rect area;
    Scroll *scroll; // that it lies in; may be NULL
    Rect window;    // of that scroll
} FocusTarget;

// For typing with a pad.
typedef struct {
    char *text; // NULL while it is hidden
    size_t size;
    bool secret, capitals;
    FocusTarget focus_before;
} ScreenKeyboard;

// A page's labels in the order of painting, each followed by " | ", and cut to fit.
typedef struct {
    char labels[2000];
    uint64_t logged; // a hash of them
} TextLog;

// A zeroed one is ready. Release it with ui_release.
typedef struct {
    UiPainter painter;
    UiInput input;
    Vec2 pointer;
    Seconds now;
    UiSound sound; // what this frame should sound like

    LIST(FocusTarget) targets;
    FocusTarget focus; // its key is 0 until the page's first frame has ended
    uint64_t hovered, pressed, preferred;
    bool laid_out; // the page has been laid out with this focus, and can take input
    bool disabled; // while set, controls are only painted

    Scroll *scroll; // the open one
    Rect window;
    int32_t targets_before_scroll;
    float scroll_by; // when it closes

    bool typing;         // a text box has the focus
    bool wants_raw_keys; // a key is being bound, which an input method would swallow
    Rect typed_area;     // of that box, in pixels
    TextField field;     // its caret, and what an input method is composing
    ScreenKeyboard keyboard;

    bool logs_controls; // the focus, and each one's id and centre in window points, as they change
    uint64_t logged_layout; // a hash of it
    FocusTarget logged_focus;
    TextLog *text_log; // owned; NULL unless the text is logged as it changes
    int32_t player;    // whose it is, counted from 0. The mouse is the first player's
    float pixels_per_point;
} Ui;

// How the player is treating a control in this frame.
typedef struct {
    bool hovered, focused;
    bool held; // the mouse went down on it, and still is
    bool activated;
} WidgetState;

void ui_release(Ui *ui);

// A frame's controls go between these two.
void ui_begin(Ui *ui, UiPainter painter, float pixels_per_point, Seconds now);
void ui_end(Ui *ui);

// Call when another page is about to show.
void ui_reset_focus(Ui *ui);

// Makes `area` a control that the mouse, the keys and a pad can reach. It paints nothing. Its
// id is its label, or else a word for what it does; several may share one.
WidgetState ui_widget(Ui *ui, Rect area, const char *id);

// Gives the last control another id, for one whose label does not say what it is.
void ui_set_id(Ui *ui, const char *id);

// The last control gets the focus when the page opens. Otherwise the first does.
void ui_prefer_last(Ui *ui);

// Gives the last control the focus now.
void ui_focus_last(Ui *ui);

// Whether this frame's step is `nav`. If so it is used up, and moves no focus.
bool ui_take_nav(Ui *ui, Nav nav);

// Whether the focus should be marked: not while the mouse is in use.
bool ui_shows_focus(const Ui *ui, WidgetState widget);

// Returns an endless column to cut rows from, clipped to `window`. Pass what is left of it to
// ui_scroll_end. Scrolls do not nest, and `scroll` must not move.
Rect ui_scroll_begin(Ui *ui, Scroll *scroll, Rect window);
void ui_scroll_end(Ui *ui, Rect rest);

// Brings `area` to the middle of the open scroll in the next frame, unless all of it shows.
void ui_scroll_to(Ui *ui, Rect area);

// Whether any of `area` shows in the open scroll, for skipping the drawing of long lists.
bool ui_is_visible(const Ui *ui, Rect area);
