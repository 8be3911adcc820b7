// The game's own frames on a screen in memory, for driving the menus with made-up events.
#pragma once

#include "client/app/frame.h"
#include "client/screens/menu/menu_screen.h"
#include "client/screens/route_editor/route_editor_screen.h"
#include "shared/base/text.h"
#include "tests/unit/client/test_display.h"

#include <SDL.h>

#define MENU_TEST(name) static void name(void **state)
#define KEYS(fixture, ...)                                                                         \
    press_keys(fixture, (const SDL_Scancode[]){__VA_ARGS__, SDL_SCANCODE_UNKNOWN})

enum { NO_ACTION = -1 };

typedef struct {
    Display *display;
    RenderAssets art;
    Prefs prefs;
    RunLibrary *library; // in memory
    UserData user_data;
    ScreenStack stack;
    Navigation navigation;
    Frame frame;
    // The last action that would start or end a match, a demo or the game. It is not carried out.
    AppAction action;
    int32_t action_kind; // or NO_ACTION
    Seconds now;
    bool skips_drawing; // which takes most of a frame's time
} MenuFixture;

static inline int menu_fixture_setup_sized(void **state, int32_t width, int32_t height) {
    MenuFixture *fixture = NEW(MenuFixture);
    Error error;
    fixture->display = test_display_open(width, height);
    fixture->art.canvas = display_canvas(fixture->display);
    fixture->art.font = font_create(fixture->art.canvas, &error);
    fixture->art.entity_art = entity_art_create(fixture->art.canvas, NULL, &error);
    *state = fixture;
    return fixture->art.font == NULL || fixture->art.entity_art == NULL;
}

static inline int menu_fixture_setup(void **state) {
    return menu_fixture_setup_sized(state, 400, 240);
}

static inline void close_screens(MenuFixture *fixture) {
    if (fixture->library != NULL) {
        frame_release(&fixture->frame);
        navigation_release(&fixture->navigation);
        screen_stack_release(&fixture->stack);
        run_library_close(fixture->library);
    }
}

static inline int menu_fixture_teardown(void **state) {
    MenuFixture *fixture = *state;
    close_screens(fixture);
    entity_art_destroy(fixture->art.entity_art);
    font_destroy(fixture->art.font);
    display_destroy(fixture->display);
    free(fixture);
    return 0;
}

static inline void hold_back_actions(MenuFixture *fixture) {
    AppActions *actions = &fixture->stack.actions;
    int32_t kept = 0;
    for (int32_t i = 0; i < actions->count; i++) {
        const AppActionKind kind = actions->items[i].kind;
        if (kind == APP_EDIT_RUN || kind == APP_CLOSE_SCREEN || kind == APP_SHOW_FOLDER ||
            kind == APP_IMPORT_FILE || kind == APP_SCREENSHOT ||
            (kind >= APP_ASK_COMMUNITY && kind <= APP_SIGN_OUT)) {
            actions->items[kept++] = actions->items[i];
        } else if (kind <= APP_QUIT) {
            fixture->action = actions->items[i];
            fixture->action_kind = (int32_t)kind;
        }
    }
    actions->count = kept;
}

// Until all input is used up, and its outcome shows.
static inline void run_frames(MenuFixture *fixture) {
    for (int32_t quiet = 0; quiet < 2; quiet += fixture->stack.ui.input.queue.count == 0) {
        Error error;
        fixture->now += 0.01;
        require(frame_events(&fixture->frame, fixture->now, &error));
        frame_input(&fixture->frame, fixture->now);
        frame_simulation(&fixture->frame, false, fixture->now);
        require(fixture->skips_drawing || frame_rendering(&fixture->frame, NULL, &error));
        hold_back_actions(fixture);
    }
}

// A fresh menu. The folder may be empty text, and must last as long as the menu.
static inline MenuFixture *menu_fixture_reset(void **state, const char *data_folder) {
    MenuFixture *fixture = *state;
    // The list of maps is slow to fill, so it goes from each menu to the next.
    Listings lists = {fixture->art.canvas, data_folder, .runs = run_library_open(NULL)};
    if (fixture->library != NULL && data_folder[0] == '\0' &&
        fixture->stack.lists.data_folder[0] == '\0') {
        lists.maps = fixture->stack.lists.maps;
        fixture->stack.lists.maps = NULL;
    }
    close_screens(fixture);
    fixture->prefs = prefs_default();
    fixture->action_kind = NO_ACTION;
    fixture->library = lists.runs;
    screen_stack_init(&fixture->stack, &fixture->art, &fixture->prefs, lists);
    screen_stack_push(&fixture->stack, menu_screen_create(&fixture->art, (CueSink){0}, false));
    fixture->navigation = (Navigation){&fixture->stack, loader_create(&fixture->user_data, false),
                                       .user_data = &fixture->user_data};
    fixture->frame = (Frame){&fixture->navigation, .display = fixture->display};
    SDL_PumpEvents();
    SDL_FlushEvents(SDL_FIRSTEVENT, SDL_LASTEVENT);
    return fixture;
}

static inline void open_page(MenuFixture *fixture, const char *path) {
    navigation_open_path(&fixture->navigation, path);
    run_frames(fixture);
}

static inline MenuFixture *menu_fixture_at(void **state, const char *path) {
    MenuFixture *fixture = menu_fixture_reset(state, "");
    open_page(fixture, path);
    return fixture;
}

static inline const char *shown_path(const MenuFixture *fixture) {
    return fixture->stack.pages.path;
}

// NULL unless it is open.
static inline RouteEditor *open_editor(const MenuFixture *fixture) {
    const RouteEditorScreen *screen = screen_stack_find(&fixture->stack, &ROUTE_EDITOR_SCREEN);
    return screen != NULL ? route_editor_screen_editor(screen) : NULL;
}

static inline void queue_event(SDL_Event event) {
    require(SDL_PushEvent(&event) == 1);
}

static inline void send_event(MenuFixture *fixture, SDL_Event event) {
    queue_event(event);
    run_frames(fixture);
}

// All at once, as a quick typist's keys reach a slow frame.
static inline void press_keys(MenuFixture *fixture, const SDL_Scancode *keys) {
    for (; *keys != SDL_SCANCODE_UNKNOWN; keys++) {
        queue_event((SDL_Event){.key = {SDL_KEYDOWN, .keysym.scancode = *keys}});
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
        queue_event((SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONDOWN, .button = code}});
        queue_event((SDL_Event){.cbutton = {SDL_CONTROLLERBUTTONUP, .button = code}});
    }
    run_frames(fixture);
}

// The first control with that id. The test fails if the page has none.
static inline FocusTarget find_control(const MenuFixture *fixture, const char *id) {
    const Ui *ui = &fixture->stack.ui;
    int32_t i = 0;
    while (i < ui->targets.count && !text_equal(ui->targets.items[i].id, id)) {
        i++;
    }
    if (i == ui->targets.count) {
        check_failed(id, __FILE__, __LINE__);
    }
    return ui->targets.items[i];
}

// Walks there with the D-pad, so the test also fails if a pad cannot reach it.
static inline void focus_control(MenuFixture *fixture, const char *id) {
    const Ui *ui = &fixture->stack.ui;
    for (int32_t steps = 0; ui->focus.key != find_control(fixture, id).key; steps++) {
        require(steps < 32);
        const Rect from = ui->focus.area;
        const Rect to = find_control(fixture, id).area;
        const bool same_row = to.y < rect_bottom(from) && from.y < rect_bottom(to);
        const bool overlaps = to.x < rect_right(from) && from.x < rect_right(to);
        const char *across = to.x > from.x ? "r" : "l";
        const char *along = to.y > from.y ? "d" : "u";
        const uint64_t before = ui->focus.key;
        press_pad(fixture, same_row && !overlaps ? across : along);
        if (ui->focus.key == before) {
            press_pad(fixture, across);
        }
    }
}

static inline void choose_control(MenuFixture *fixture, const char *id) {
    focus_control(fixture, id);
    press_pad(fixture, "a");
}

// `at` is in UI units.
static inline void send_mouse(MenuFixture *fixture, uint32_t type, Vec2 at) {
    const Vec2 pixel = painter_to_pixel(&fixture->stack.ui.painter, at);
    const int32_t x = round_to_int(pixel.x);
    const int32_t y = round_to_int(pixel.y);
    send_event(fixture,
               type == SDL_MOUSEMOTION
                   ? (SDL_Event){.motion = {type, .x = x, .y = y}}
                   : (SDL_Event){.button = {type, .button = SDL_BUTTON_LEFT, .x = x, .y = y}});
}

static inline void click_control(MenuFixture *fixture, const char *id) {
    const Vec2 at = rect_centre(find_control(fixture, id).area);
    send_mouse(fixture, SDL_MOUSEBUTTONDOWN, at);
    send_mouse(fixture, SDL_MOUSEBUTTONUP, at);
}
