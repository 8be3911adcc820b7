// A real match on a screen that is not there, against a real server in simulated time, played by
// SDL's events and virtual pads.
#pragma once

#include "base/text.h"
#include "lab/grounds.h"
#include "match/core.h"
#include "screen.h"

#include <SDL.h>

typedef struct {
    Display *display;
    Art art;
    Pads *pads;
    Prefs prefs;
    Party *party;
    Guest *guest;
    const Model *model;
    Match *match;
    bool covered;
    bool asked_for_menu; // ever
} Couch;

static inline void couch_before_frame(Guest *guest) {
    Couch *couch = guest->context;
    SDL_Event events[256];
    int32_t count = 0;
    for (; count < COUNT_OF(events) && SDL_PollEvent(&events[count]); count++) {
        pads_handle_event(couch->pads, &events[count]);
    }
    couch->asked_for_menu |= match_input(couch->match, events, count, couch->covered).menu;
}

static inline void couch_after_frame(Guest *guest) {
    const Couch *couch = guest->context;
    match_update(couch->match, display_area(couch->display), 1, guest->party->now);
}

// Takes over both. It returns once the countdown is over.
static inline Couch *couch_open_on(Display *display, Party *party, const char *name,
                                   int32_t players) {
    Couch *couch = NEW(Couch);
    *couch = (Couch){display, .pads = pads_create(), .prefs = prefs_default(), .party = party};
    Error error;
    Canvas *canvas = display_canvas(display);
    couch->art = (Art){canvas, font_create(canvas, &error), figures_create(canvas, NULL, &error)};
    require(couch->art.font != NULL && couch->art.figures != NULL);
    Guest *guest = couch->guest = party_invite(party, name, "", CLEAN_LINK);
    couch->model = guest->model;
    couch->match = match_create(&(MatchSetup){guest->session, couch->art, &couch->prefs,
                                              display_window(display), .local_players = players});
    guest->context = couch;
    guest->before_frame = couch_before_frame;
    guest->after_frame = couch_after_frame;
    party_run(party, 4.5);
    return couch;
}

// As Ada, in a window of 1280 x 720, in a bare hall.
static inline Couch *couch_open(int32_t players) {
    return couch_open_on(screen_open(1280, 720), ground_party(ground_hall(60), "dm", 0, NULL),
                         "Ada", players);
}

static inline void couch_close(Couch *couch) {
    match_destroy(couch->match);
    party_destroy(couch->party);
    figures_destroy(couch->art.figures);
    font_destroy(couch->art.font);
    pads_destroy(couch->pads);
    display_destroy(couch->display);
    free(couch);
}

// Long enough for the server to have heard, and to have been heard.
static inline void couch_settle(const Couch *couch) {
    party_run(couch->party, 0.3);
}

// As the server has it.
static inline Tee *couch_tee(const Couch *couch, int32_t seat) {
    require(couch->model->seats[seat].player != NOBODY);
    return &party_state(couch->party)->tees[couch->model->seats[seat].player];
}

static inline double couch_aim_degrees(const Couch *couch, int32_t seat) {
    return remainder(radians_of(couch_tee(couch, seat)->input.aim) / (double)DEGREE, 360);
}

static inline Image couch_draw(const Couch *couch) {
    Error error;
    font_prepare(couch->art.font);
    require(match_prepare(couch->match, &error));
    match_draw(couch->match);
    return screen_take(couch->display);
}

// --- The desk. Events wait for the next frame.

static inline void push(SDL_Event event) {
    require(SDL_PushEvent(&event) == 1);
}

static inline void key(SDL_Scancode code, bool down) {
    push((SDL_Event){.key = {down ? SDL_KEYDOWN : SDL_KEYUP, .keysym.scancode = code}});
}

static inline void tap(SDL_Scancode code) {
    key(code, true);
    key(code, false);
}

static inline void move_mouse(int32_t x, int32_t y) {
    push((SDL_Event){.motion = {SDL_MOUSEMOTION, .x = x, .y = y}});
}

static inline void click(uint8_t which, bool down, int32_t x, int32_t y) {
    push((SDL_Event){.button = {down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP, .button = which,
                                .x = x, .y = y}});
}

static inline void type(const char *text) {
    while (*text != '\0') {
        SDL_Event event = {.text = {.type = SDL_TEXTINPUT}};
        text_copy(event.text.text, sizeof event.text.text, text);
        text += strlen(event.text.text);
        push(event);
    }
}

static inline void couch_say(const Couch *couch, SDL_Scancode opener, const char *line) {
    tap(opener);
    type(line);
    tap(SDL_SCANCODE_RETURN);
    couch_settle(couch);
}

// --- Virtual pads

// From -1 to 1; a trigger rests at -1.
static inline void pad_axis(SDL_Joystick *pad, SDL_GameControllerAxis axis, float value) {
    require(SDL_JoystickSetVirtualAxis(pad, axis, (int16_t)(value * SDL_JOYSTICK_AXIS_MAX)) == 0);
}

static inline SDL_Joystick *pad_plug(const Couch *couch) {
    SDL_Joystick *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MISC1, 0));
    require(pad != NULL);
    pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, -1);
    pad_axis(pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, -1);
    couch_settle(couch);
    return pad;
}

static inline void pad_unplug(const Couch *couch, SDL_Joystick *pad) {
    int32_t device = 0;
    while (SDL_JoystickGetDeviceInstanceID(device) != SDL_JoystickInstanceID(pad)) {
        require(++device < SDL_NumJoysticks());
    }
    SDL_JoystickClose(pad);
    require(SDL_JoystickDetachVirtual(device) == 0);
    couch_settle(couch);
}

static inline void pad_button(const Couch *couch, SDL_Joystick *pad,
                              SDL_GameControllerButton button, bool down) {
    require(SDL_JoystickSetVirtualButton(pad, button, down) == 0);
    couch_settle(couch);
}

static inline void pad_tap(const Couch *couch, SDL_Joystick *pad, SDL_GameControllerButton button) {
    pad_button(couch, pad, button, true);
    pad_button(couch, pad, button, false);
}
