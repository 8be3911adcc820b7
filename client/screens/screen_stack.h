// The screens that are open, the menu lowest, and what they share.
#pragma once

#include "client/screens/page_runner.h"

typedef struct {
    RenderAssets art;
    Prefs *prefs;
    LIST(Screen) screens;
    Listings lists;
    Ui ui;
    PageRunner pages;
    Toasts toasts;
    bool hides_toasts; // while a frame is made for a screenshot
    Problems problems;
    DrawList ui_list;   // the widgets, from Input to Rendering
    AppActions actions; // from one Input to the next
} ScreenStack;

// It must not move. The preferences are borrowed, and the lists are taken over.
void screen_stack_init(ScreenStack *stack, const RenderAssets *art, Prefs *prefs, Listings lists);
void screen_stack_release(ScreenStack *stack);

// Call these only before a frame's Events, since the draw list may point into a screen.
void screen_stack_push(ScreenStack *stack, Screen screen);
void screen_stack_pop(ScreenStack *stack);

bool screen_stack_top_is(const ScreenStack *stack, const ScreenType *type);

// The `self` of the screen of that type, or NULL if none is open.
void *screen_stack_find(const ScreenStack *stack, const ScreenType *type);

// --- Each frame, in this order. `area` is in pixels.

bool screen_stack_events(ScreenStack *stack, const DeviceEvents *events, Seconds now, Error *error);
void screen_stack_input(ScreenStack *stack, const DeviceEvents *events, Rect area,
                        float pixels_per_point, Seconds now);
// Carries out the actions that change stored files.
void screen_stack_apply_actions(ScreenStack *stack);
void screen_stack_update(ScreenStack *stack, Rect area, float pixels_per_point, bool waits_for_art,
                         Seconds now);
void screen_stack_draw(const ScreenStack *stack, Canvas *canvas);
