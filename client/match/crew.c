#include "match/crew.h"

#include "base/text.h"

enum {
    NAME_STEM = 20
}; // bytes; short enough for the end of a name to show where long ones are cut

// NO_SEAT if all are taken.
static int32_t take_seat(Crew *crew, SeatUse use) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (crew->seats[seat] == SEAT_FREE) {
            crew->seats[seat] = use;
            return seat;
        }
    }
    return NO_SEAT;
}

// NULL if all seats are taken.
static LocalPlayer *add_player(Crew *crew, Device device) {
    ViewSetup setup = crew->views;
    setup.seat = take_seat(crew, SEAT_OF_PLAYER);
    if (setup.seat == NO_SEAT) {
        return NULL;
    }
    crew->players[crew->count] = local_start(crew->session, &setup, device);
    return &crew->players[crew->count++];
}

void crew_init(Crew *crew, Session *session, const ViewSetup *views, int32_t count) {
    *crew = (Crew){session, *views, .announced = {SEAT_OF_PLAYER}};
    add_player(crew, DEVICE_DESK);
    for (int32_t i = 1; i < count; i++) {
        add_player(crew, DEVICE_PAD);
    }
}

void crew_release(Crew *crew) {
    for (int32_t i = 0; i < crew->count; i++) {
        view_destroy(crew->players[i].view);
    }
}

static LocalPlayer *holder_of(Crew *crew, SDL_JoystickID pad) {
    for (int32_t i = 0; i < crew->count; i++) {
        if (crew->players[i].pad == pad) {
            return &crew->players[i];
        }
    }
    return NULL;
}

static LocalPlayer *first_in_need(Crew *crew, Need need) {
    for (int32_t i = 0; i < crew->count; i++) {
        if (crew->players[i].need == need) {
            return &crew->players[i];
        }
    }
    return NULL;
}

static void hand_over(LocalPlayer *player, SDL_JoystickID pad) {
    if (player != NULL) {
        player->pad = pad;
        player->need = NEED_NOTHING;
        player->hands.device = DEVICE_PAD;
    }
}

void crew_follow_plugs(Crew *crew, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        const SDL_JoystickID pad = SDL_JoystickGetDeviceInstanceID(event->cdevice.which);
        if (pad != NO_PAD && holder_of(crew, pad) == NULL) {
            hand_over(first_in_need(crew, NEED_LOST_PAD), pad);
        }
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        LocalPlayer *player = holder_of(crew, event->cdevice.which);
        if (player != NULL) {
            player->pad = NO_PAD;
            player->need = player->hands.device == DEVICE_PAD ? NEED_LOST_PAD : NEED_NOTHING;
            local_release(player);
        }
    }
}

// Those who have no other way to play come first. The first player may be one of them: someone who
// has not touched the keyboard got here with this pad.
static LocalPlayer *claimant(Crew *crew, SDL_GameControllerButton button) {
    LocalPlayer *first = &crew->players[0];
    LocalPlayer *waiting = first_in_need(crew, NEED_LOST_PAD);
    waiting = waiting != NULL ? waiting : first_in_need(crew, NEED_FIRST_PAD);
    if (waiting != NULL) {
        return waiting;
    }
    if (first->pad == NO_PAD && (!crew->desk_used || button == SDL_CONTROLLER_BUTTON_BACK)) {
        return first;
    }
    const bool joins = button == SDL_CONTROLLER_BUTTON_START || button == SDL_CONTROLLER_BUTTON_A;
    return joins ? add_player(crew, DEVICE_PAD) : NULL;
}

static LocalPlayer *route_desk(Crew *crew, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN) {
        crew->desk_used = true;
        crew->players[0].need = NEED_NOTHING;
    }
    return &crew->players[0];
}

LocalPlayer *crew_route(Crew *crew, const SDL_Event *event) {
    const SDL_JoystickID pad = pad_of_event(event);
    if (pad == NO_PAD) {
        return route_desk(crew, event);
    }
    LocalPlayer *holder = holder_of(crew, pad);
    if (holder != NULL) {
        return holder;
    }
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        hand_over(claimant(crew, event->cbutton.button), pad);
    } else if (event->type == SDL_CONTROLLERAXISMOTION &&
               event->caxis.axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT &&
               abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2) {
        hand_over(claimant(crew, SDL_CONTROLLER_BUTTON_INVALID), pad);
        return holder_of(crew, pad);
    }
    return NULL;
}

void crew_drop_last(Crew *crew) {
    if (crew->count > 1) {
        LocalPlayer *player = &crew->players[--crew->count];
        local_release(player);
        view_destroy(player->view);
        crew->seats[player->seat] = SEAT_FREE;
    }
}

void crew_set_dummy(Crew *crew, bool present) {
    LocalPlayer *player = &crew->players[0];
    if (present == (player->dummy.seat != NO_SEAT)) {
        return;
    }
    if (present) {
        player->dummy = (Dummy){.seat = take_seat(crew, SEAT_OF_DUMMY)};
        return;
    }
    if (crew->seats[player->seat] == SEAT_OF_DUMMY) {
        local_swap(player);
    }
    local_release(player);
    crew->seats[player->dummy.seat] = SEAT_FREE;
    player->dummy = (Dummy){.seat = NO_SEAT};
}

// A dummy looks like its owner. A guest has no skin, and so gets one by their name.
static Profile profile_for(const Crew *crew, int32_t seat) {
    const Model *model = crew->views.model;
    const Profile *own = &model->profiles[model->seats[0].player];
    Profile profile = {.name = ""};
    char suffix[16] = "";
    if (crew->seats[seat] == SEAT_OF_DUMMY) {
        profile.look = own->look;
        text_append(suffix, sizeof suffix, "'s dummy");
    } else {
        text_append(suffix, sizeof suffix, " %d", seat + 1);
    }
    text_copy(profile.name, NAME_STEM + 1, own->name);
    text_trim(profile.name);
    text_append(profile.name, sizeof profile.name, "%s", suffix);
    return profile;
}

void crew_announce(Crew *crew) {
    const Model *model = crew->views.model;
    if (model->state != CONNECTION_PLAYING || model->seats[0].player == NOBODY) {
        return;
    }
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        if (crew->announced[seat] != crew->seats[seat]) {
            crew->announced[seat] = crew->seats[seat];
            const Profile profile = profile_for(crew, seat);
            session_set_seat(crew->session, seat, crew->seats[seat] != SEAT_FREE ? &profile : NULL);
        }
    }
}
