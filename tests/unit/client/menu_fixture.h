// The menus on a screen in memory, for driving with made-up events.
#pragma once

#include "client/screens/menu/page.h"
#include "tests/unit/client/test_display.h"

#define MENU_TEST(name) static void name(void **state)
#define KEYS(desk, ...) press_keys(desk, (const SDL_Scancode[]){__VA_ARGS__, SDL_SCANCODE_UNKNOWN})

typedef struct {
    Display *display;
    RenderAssets art;
    Prefs prefs;
    RunLibrary *library; // in memory
    Menu *menu;
    AppAction wish; // the last that was not APP_NONE
    Seconds now;
    JoinRequest request;
    Session *session;
} MenuFixture;

static inline int menu_fixture_setup(void **state) {
    MenuFixture *fixture = NEW(MenuFixture);
    Error error;
    fixture->display = test_display_open(400, 240);
    fixture->art.canvas = display_canvas(fixture->display);
    fixture->art.font = font_create(fixture->art.canvas, &error);
    fixture->art.entity_art = entity_art_create(fixture->art.canvas, NULL, &error);
    *state = fixture;
    return fixture->art.font == NULL || fixture->art.entity_art == NULL;
}

static inline void close_menu(MenuFixture *fixture) {
    if (fixture->session != NULL) {
        menu_end_stay(fixture->menu);
        session_destroy(fixture->session);
        fixture->session = NULL;
    }
    menu_destroy(fixture->menu);
    run_library_close(fixture->library);
}

static inline int menu_fixture_teardown(void **state) {
    MenuFixture *fixture = *state;
    close_menu(fixture);
    entity_art_destroy(fixture->art.entity_art);
    font_destroy(fixture->art.font);
    display_destroy(fixture->display);
    free(fixture);
    return 0;
}

// Until all input is used up, and its outcome shows.
static inline void run_frames(MenuFixture *fixture) {
    for (int32_t quiet = 0; quiet < 2; quiet += fixture->menu->ui.input.queue.count == 0) {
        fixture->now += 0.01;
        font_update(fixture->art.font);
        menu_prepare(fixture->menu, display_area(fixture->display), 1, fixture->now);
        const AppAction *wish = menu_run(fixture->menu);
        if (wish->kind != APP_NONE) {
            fixture->wish = *wish;
        }
        display_present(fixture->display);
    }
}

// The shelf of maps is slow to fill, so it goes from each menu to the next.
static inline MenuFixture *menu_fixture_reset(void **state) {
    MenuFixture *fixture = *state;
    MapList *maps = NULL;
    if (fixture->menu != NULL) {
        maps = fixture->menu->maps;
        fixture->menu->maps = NULL;
    }
    close_menu(fixture);
    fixture->prefs = prefs_default();
    fixture->wish.kind = APP_NONE;
    fixture->library = run_library_open(NULL);
    fixture->menu = menu_create(&fixture->art, &fixture->prefs, "", fixture->library);
    fixture->menu->maps = maps;
    return fixture;
}

static inline MenuFixture *menu_fixture_at(void **state, const char *path) {
    MenuFixture *fixture = menu_fixture_reset(state);
    menu_open(fixture->menu, path);
    run_frames(fixture);
    return fixture;
}

// All at once, as a quick typist's keys reach a slow frame.
static inline void press_keys(MenuFixture *fixture, const SDL_Scancode *keys) {
    for (; *keys != SDL_SCANCODE_UNKNOWN; keys++) {
        menu_input(fixture->menu, &(SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = *keys}}, 1);
    }
    run_frames(fixture);
}

// A letter each: the D-pad's u, d, l and r, the buttons a, b, x and y, > for RB and s for Start.
static inline void press_pad(MenuFixture *fixture, const char *buttons) {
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
        menu_input(fixture->menu, events, COUNT_OF(events));
    }
    run_frames(fixture);
}
