// What a view is told each frame about the window and its player.
#pragma once

#include "client/controls/input_state.h"
#include "client/view/hud/chat_input.h"

typedef enum { WHEEL_EMOTES, WHEEL_WEAPONS, WHEEL_QUICK_CHAT } WheelKind;
enum { NO_CHOICE = -1 };

typedef struct {
    bool open;
    WheelKind kind;
    int32_t chosen; // may be NO_CHOICE
    Seconds age;
} Wheel;

// A short press of the weapon wheel's button takes the next weapon, and shows no wheel.
static inline bool wheel_is_tapped(const Wheel *wheel) {
    return wheel->kind == WHEEL_WEAPONS && wheel->age < 0.2;
}

// Pointers must stay valid until the frame has been drawn.
typedef struct {
    Rect viewport; // in pixels
    float pixels_per_point;
    const Prefs *prefs;
    const InputState *input;
    bool has_control; // false while typing, in a menu or without window focus
    Wheel wheel;
    char status[NAME_SIZE + 8]; // whose view it is, or what the dummy does; may be empty
    const char *pad_prompt;     // asks the player to connect a pad; may be empty
    const char *join_address;   // where friends join the player's own server; may be NULL
    // Chat shows in one view only, and the others have NULL.
    const ChatInput *chat;
    bool is_choosing;   // a name and a skin, on a page over the view
    bool has_split_bar; // which shows the clock, the score, the kill feed and the news for it
} FrameContext;

static inline Rect rect_in_points(Rect pixels, float pixels_per_point) {
    return rect_scale(pixels, 1 / pixels_per_point);
}
