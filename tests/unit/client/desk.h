// The menus on a screen in memory, for driving with made-up events.
#pragma once

#include "menu/page.h"
#include "screen.h"

#define TEST_AT_DESK(name) static void name(void **state)
#define KEYS(desk, ...) press_keys(desk, (const SDL_Scancode[]){__VA_ARGS__, SDL_SCANCODE_UNKNOWN})

typedef struct {
    Display *display;
    Art art;
    Prefs prefs;
    Logbook *logbook; // in memory
    Menu *menu;
    Wish wish; // the last that was not WISH_NONE
    Seconds now;
    Invitation invitation;
    Session *session;
} Desk;

static inline int open_screen(void **state) {
    Desk *desk = NEW(Desk);
    Error error;
    desk->display = screen_open(400, 240);
    desk->art.canvas = display_canvas(desk->display);
    desk->art.font = font_create(desk->art.canvas, &error);
    desk->art.figures = figures_create(desk->art.canvas, NULL, &error);
    *state = desk;
    return desk->art.font == NULL || desk->art.figures == NULL;
}

static inline void close_menu(Desk *desk) {
    if (desk->session != NULL) {
        menu_end_stay(desk->menu);
        session_destroy(desk->session);
        desk->session = NULL;
    }
    menu_destroy(desk->menu);
    logbook_close(desk->logbook);
}

static inline int close_screen(void **state) {
    Desk *desk = *state;
    close_menu(desk);
    figures_destroy(desk->art.figures);
    font_destroy(desk->art.font);
    display_destroy(desk->display);
    free(desk);
    return 0;
}

// Until all input is used up, and its outcome shows.
static inline void run_frames(Desk *desk) {
    for (int32_t quiet = 0; quiet < 2; quiet += desk->menu->ui.gestures.queue.count == 0) {
        desk->now += 0.01;
        font_prepare(desk->art.font);
        menu_prepare(desk->menu, display_area(desk->display), 1, desk->now);
        const Wish *wish = menu_run(desk->menu);
        if (wish->kind != WISH_NONE) {
            desk->wish = *wish;
        }
        display_present(desk->display);
    }
}

// The shelf of maps is slow to fill, so it goes from each menu to the next.
static inline Desk *desk_afresh(void **state) {
    Desk *desk = *state;
    Shelf *shelf = NULL;
    if (desk->menu != NULL) {
        shelf = desk->menu->shelf;
        desk->menu->shelf = NULL;
    }
    close_menu(desk);
    desk->prefs = prefs_default();
    desk->wish.kind = WISH_NONE;
    desk->logbook = logbook_open(NULL);
    desk->menu = menu_create(&desk->art, &desk->prefs, "", desk->logbook);
    desk->menu->shelf = shelf;
    return desk;
}

static inline Desk *desk_at(void **state, const char *path) {
    Desk *desk = desk_afresh(state);
    menu_open(desk->menu, path);
    run_frames(desk);
    return desk;
}

// All at once, as a quick typist's keys reach a slow frame.
static inline void press_keys(Desk *desk, const SDL_Scancode *keys) {
    for (; *keys != SDL_SCANCODE_UNKNOWN; keys++) {
        menu_input(desk->menu, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = *keys}}, 1);
    }
    run_frames(desk);
}

// A letter each: the D-pad's u, d, l and r, the buttons a, b, x and y, > for RB and s for Start.
static inline void press_pad(Desk *desk, const char *buttons) {
    static const uint8_t CODES[128] = {['u'] = SDL_CONTROLLER_BUTTON_DPAD_UP,
                                       ['d'] = SDL_CONTROLLER_BUTTON_DPAD_DOWN,
                                       ['l'] = SDL_CONTROLLER_BUTTON_DPAD_LEFT,
                                       ['r'] = SDL_CONTROLLER_BUTTON_DPAD_RIGHT,
                                       ['a'] = SDL_CONTROLLER_BUTTON_A,
                                       ['b'] = SDL_CONTROLLER_BUTTON_B,
                                       ['x'] = SDL_CONTROLLER_BUTTON_X,
                                       ['y'] = SDL_CONTROLLER_BUTTON_Y,
                                       ['>'] = SDL_CONTROLLER_BUTTON_RIGHTSHOULDER,
                                       ['s'] = SDL_CONTROLLER_BUTTON_START};
    for (; *buttons != '\0'; buttons++) {
        const uint8_t code = CODES[(uint8_t)*buttons];
        const SDL_Event events[] = {{.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = code}},
                                    {.cbutton = {SDL_CONTROLLERBUTTONUP, .button = code}}};
        menu_input(desk->menu, events, COUNT_OF(events));
    }
    run_frames(desk);
}
