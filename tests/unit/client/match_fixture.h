// A LocalMatch on an offscreen display, connected to a real server in simulated time, and driven by
// SDL events and virtual pads.
#pragma once

#include "client/screens/match/local_match.h"
#include "shared/base/text.h"
#include "tests/lab/fixtures.h"
#include "tests/unit/client/test_display.h"

#include <SDL.h>

typedef struct {
    Display *display;
    RenderAssets art;
    Gamepads *gamepads;
    Prefs prefs;
    ModChoices mods;
    CommunityModel community;
    OnlineInfo online;
    TestNetwork *network;
    TestClient *client;
    const Model *model;
    LocalMatch *match;
    bool covered;
    bool asked_for_menu; // in any frame so far
} MatchFixture;

static inline void fixture_before_frame(TestClient *client) {
    MatchFixture *fixture = client->context;
    SDL_Event events[256];
    int32_t count = 0;
    for (; count < COUNT_OF(events) && SDL_PollEvent(&events[count]); count++) {
        gamepads_handle_event(fixture->gamepads, &events[count]);
    }
    fixture->asked_for_menu |=
        local_match_input(fixture->match, events, count, fixture->covered).menu;
}

static inline void fixture_after_frame(TestClient *client) {
    const MatchFixture *fixture = client->context;
    local_match_update(fixture->match, display_area(fixture->display), 1, client->network->now);
}

// Takes ownership of the display and the network. Returns once the countdown is over.
static inline MatchFixture *match_fixture_open_on(Display *display, TestNetwork *network,
                                                  const char *name, int32_t players) {
    MatchFixture *fixture = NEW(MatchFixture);
    *fixture = (MatchFixture){display, .gamepads = gamepads_create(), .prefs = prefs_default(),
                              .network = network};
    Error error;
    Canvas *canvas = display_canvas(display);
    fixture->art = (RenderAssets){canvas, font_create(canvas, &error),
                                  entity_art_create(canvas, NULL, &error)};
    require(fixture->art.font != NULL && fixture->art.entity_art != NULL);
    TestClient *client = fixture->client = test_network_add_client(network, name, "", CLEAN_LINK);
    fixture->model = client->model;
    fixture->online.community = &fixture->community;
    fixture->match = local_match_create(
        &(LocalMatchSetup){client->session, fixture->art, &fixture->prefs, display_window(display),
                           .local_players = players, .online = &fixture->online});
    client->context = fixture;
    client->before_frame = fixture_before_frame;
    client->after_frame = fixture_after_frame;
    test_network_run(network, 4.5);
    return fixture;
}

// As Ada, in a window of 1280 x 720, on the hall map.
static inline MatchFixture *match_fixture_open(int32_t players) {
    return match_fixture_open_on(test_display_open(1280, 720),
                                 fixture_network(fixture_hall_map(60), "dm", 0, NULL), "Ada",
                                 players);
}

static inline void match_fixture_close(MatchFixture *fixture) {
    local_match_destroy(fixture->match);
    test_network_destroy(fixture->network);
    entity_art_destroy(fixture->art.entity_art);
    font_destroy(fixture->art.font);
    gamepads_destroy(fixture->gamepads);
    display_destroy(fixture->display);
    free(fixture);
}

// Runs long enough for a round trip to the server.
static inline void fixture_settle(const MatchFixture *fixture) {
    test_network_run(fixture->network, 0.3);
}

// The server's copy.
static inline Tee *fixture_tee(const MatchFixture *fixture, int32_t seat) {
    require(fixture->model->seats[seat].player != NOBODY);
    return &test_network_state(fixture->network)->tees[fixture->model->seats[seat].player];
}

static inline double fixture_aim_degrees(const MatchFixture *fixture, int32_t seat) {
    return remainder(angle_to_radians(fixture_tee(fixture, seat)->input.aim) / (double)DEGREE, 360);
}

static inline Image fixture_draw(const MatchFixture *fixture) {
    Error error;
    font_update(fixture->art.font);
    require(local_match_load(fixture->match, &fixture->mods, &error));
    fixture_after_frame(fixture->client);
    local_match_draw(fixture->match, fixture->art.canvas);
    return test_display_capture(fixture->display);
}

// The last text command of the list with exactly that text, or NULL.
static inline const DrawCommand *find_text(const DrawList *list, const char *text) {
    const DrawCommand *found = NULL;
    for (int32_t i = 0; i < list->commands.count; i++) {
        const DrawCommand *command = &list->commands.items[i];
        if (command->kind == DRAW_TEXT &&
            text_equal((const char *)&list->data.items[command->data_at], text)) {
            found = command;
        }
    }
    return found;
}

// `index` counts the local players.
static inline const DrawList *fixture_hud_list(const MatchFixture *fixture, int32_t index) {
    return player_view_painter(fixture->match->players.items[index].view).list;
}

// From now on every frame builds the HUD's draw lists, which is cheaper than drawing.
static inline void fixture_load_views(const MatchFixture *fixture) {
    Error error;
    require(local_match_load(fixture->match, &fixture->mods, &error));
    fixture_after_frame(fixture->client);
}

// --- Keyboard and mouse. Events are queued for the next frame.

static inline void push_event(SDL_Event event) {
    require(SDL_PushEvent(&event) == 1);
}

static inline void push_key(SDL_Scancode code, bool down) {
    push_event((SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = code}});
}

static inline void tap_key(SDL_Scancode code) {
    push_key(code, true);
    push_key(code, false);
}

static inline void move_mouse(int32_t x, int32_t y) {
    push_event((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = x, .y = y}});
}

static inline void push_click(uint8_t which, bool down, int32_t x, int32_t y) {
    push_event((SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP,
                                      .button = which, .x = x, .y = y}});
}

static inline void type_text(const char *text) {
    while (*text != '\0') {
        SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
        text_copy(event.text.text, sizeof event.text.text, text);
        text += strlen(event.text.text);
        push_event(event);
    }
}

static inline void fixture_say(const MatchFixture *fixture, SDL_Scancode opener, const char *line) {
    tap_key(opener);
    type_text(line);
    tap_key(SDL_SCANCODE_RETURN);
    fixture_settle(fixture);
}

// --- Virtual pads

// From -1 to 1; a trigger rests at -1.
static inline void pad_axis(SDL_Joystick *pad, SDL_GameControllerAxis axis, float value) {
    require(SDL_JoystickSetVirtualAxis(pad, axis, (int16_t)(value * SDL_JOYSTICK_AXIS_MAX)) == 0);
}

static inline SDL_Joystick *pad_plug(const MatchFixture *fixture) {
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MISC1, 0));
    require(pad != NULL);
    pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    fixture_settle(fixture);
    return pad;
}

static inline void pad_unplug(const MatchFixture *fixture, SDL_Joystick *pad) {
    int32_t device = 0;
    while (SDL_JoystickGetDeviceInstanceID(device) != SDL_JoystickInstanceID(pad)) {
        require(++device < SDL_NumJoysticks());
    }
    SDL_JoystickClose(pad);
    require(SDL_JoystickDetachVirtual(device) == 0);
    fixture_settle(fixture);
}

static inline void pad_button(const MatchFixture *fixture, SDL_Joystick *pad,
                              SDL_GameControllerButton button, bool down) {
    require(SDL_JoystickSetVirtualButton(pad, button, down) == 0);
    fixture_settle(fixture);
}

static inline void pad_tap(const MatchFixture *fixture, SDL_Joystick *pad,
                           SDL_GameControllerButton button) {
    pad_button(fixture, pad, button, true);
    pad_button(fixture, pad, button, false);
}
