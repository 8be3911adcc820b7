#include "client/screens/match/local_players.h"

#include "shared/base/text.h"

// The bytes of the first player's name that are kept, so that the suffix still shows where long
// names are cut.
enum { NAME_PREFIX_LENGTH = 20 };

// NO_SEAT if all are taken.
static int32_t take_seat(LocalPlayers *players, SeatUse use) {
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (players->seats[seat] == SEAT_FREE) {
            players->seats[seat] = use;
            return seat;
        }
    }
    return NO_SEAT;
}

// NULL if all seats are taken.
static LocalPlayer *add_player(LocalPlayers *players, Device device) {
    PlayerViewSetup setup = players->views;
    setup.seat = take_seat(players, SEAT_OF_PLAYER);
    if (setup.seat == NO_SEAT) {
        return NULL;
    }
    players->items[players->count] = local_player_make(players->session, &setup, device);
    return &players->items[players->count++];
}

void local_players_init(LocalPlayers *players, Session *session, const PlayerViewSetup *views,
                        int32_t count) {
    *players = (LocalPlayers){session, *views, .sent_seats = {SEAT_OF_PLAYER}};
    add_player(players, DEVICE_KEYBOARD_MOUSE);
    for (int32_t i = 1; i < count; i++) {
        add_player(players, DEVICE_PAD);
    }
}

void local_players_release(LocalPlayers *players) {
    for (int32_t i = 0; i < players->count; i++) {
        player_view_destroy(players->items[i].view);
    }
}

static LocalPlayer *owner_of(LocalPlayers *players, SDL_JoystickID pad) {
    for (int32_t i = 0; i < players->count; i++) {
        if (players->items[i].pad == pad) {
            return &players->items[i];
        }
    }
    return NULL;
}

static LocalPlayer *first_with_pad_state(LocalPlayers *players, PadState state) {
    for (int32_t i = 0; i < players->count; i++) {
        if (players->items[i].pad_state == state) {
            return &players->items[i];
        }
    }
    return NULL;
}

static void assign_pad(LocalPlayer *player, SDL_JoystickID pad) {
    if (player != NULL) {
        player->pad = pad;
        player->pad_state = PAD_OK;
        player->input.device = DEVICE_PAD;
    }
}

void local_players_handle_hotplug(LocalPlayers *players, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        const SDL_JoystickID pad = SDL_JoystickGetDeviceInstanceID(event->cdevice.which);
        if (pad != NO_GAMEPAD && owner_of(players, pad) == NULL) {
            assign_pad(first_with_pad_state(players, PAD_LOST), pad);
        }
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        LocalPlayer *player = owner_of(players, event->cdevice.which);
        if (player != NULL) {
            player->pad = NO_GAMEPAD;
            player->pad_state = player->input.device == DEVICE_PAD ? PAD_LOST : PAD_OK;
            local_player_release_keys(player);
        }
    }
}

// Who gets an unassigned pad. Players without a device come first. That includes the first player
// if they have not used the keyboard, since they then started the match with this pad.
static LocalPlayer *player_for_pad(LocalPlayers *players, SDL_GameControllerButton button) {
    LocalPlayer *first = &players->items[0];
    LocalPlayer *waiting = first_with_pad_state(players, PAD_LOST);
    waiting = waiting != NULL ? waiting : first_with_pad_state(players, PAD_UNASSIGNED);
    if (waiting != NULL) {
        return waiting;
    }
    if (first->pad == NO_GAMEPAD &&
        (!players->keyboard_used || button == SDL_CONTROLLER_BUTTON_BACK)) {
        return first;
    }
    const bool joins = button == SDL_CONTROLLER_BUTTON_START || button == SDL_CONTROLLER_BUTTON_A;
    return joins ? add_player(players, DEVICE_PAD) : NULL;
}

static LocalPlayer *route_keyboard_mouse(LocalPlayers *players, const SDL_Event *event) {
    if (event->type == SDL_KEYDOWN || event->type == SDL_MOUSEBUTTONDOWN) {
        players->keyboard_used = true;
        players->items[0].pad_state = PAD_OK;
    }
    return &players->items[0];
}

LocalPlayer *local_players_route(LocalPlayers *players, const SDL_Event *event) {
    const SDL_JoystickID pad = gamepad_of_event(event);
    if (pad == NO_GAMEPAD) {
        return route_keyboard_mouse(players, event);
    }
    LocalPlayer *owner = owner_of(players, pad);
    if (owner != NULL) {
        return owner;
    }
    if (event->type == SDL_CONTROLLERBUTTONDOWN) {
        assign_pad(player_for_pad(players, event->cbutton.button), pad);
    } else if (event->type == SDL_CONTROLLERAXISMOTION &&
               event->caxis.axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT &&
               abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2) {
        assign_pad(player_for_pad(players, SDL_CONTROLLER_BUTTON_INVALID), pad);
        return owner_of(players, pad);
    }
    return NULL;
}

void local_players_drop_last(LocalPlayers *players) {
    if (players->count > 1) {
        LocalPlayer *player = &players->items[--players->count];
        local_player_release_keys(player);
        player_view_destroy(player->view);
        players->seats[player->seat] = SEAT_FREE;
    }
}

void local_players_set_dummy(LocalPlayers *players, bool present) {
    LocalPlayer *player = &players->items[0];
    if (present == (player->dummy.seat != NO_SEAT)) {
        return;
    }
    if (present) {
        player->dummy = (Dummy){.seat = take_seat(players, SEAT_OF_DUMMY)};
        return;
    }
    if (players->seats[player->seat] == SEAT_OF_DUMMY) {
        local_player_swap_with_dummy(player);
    }
    local_player_release_keys(player);
    players->seats[player->dummy.seat] = SEAT_FREE;
    player->dummy = (Dummy){.seat = NO_SEAT};
}

// A dummy has its owner's skin. An extra player has none, so their name picks one.
static Profile profile_for(const LocalPlayers *players, int32_t seat) {
    const Model *model = players->views.model;
    const Profile *own = &model->profiles[model->seats[0].player];
    Profile profile = {.name = ""};
    char suffix[16] = "";
    if (players->seats[seat] == SEAT_OF_DUMMY) {
        profile.skin_choice = own->skin_choice;
        text_append(suffix, sizeof suffix, "'s dummy");
    } else {
        text_append(suffix, sizeof suffix, " %d", seat + 1);
    }
    text_copy(profile.name, NAME_PREFIX_LENGTH + 1, own->name);
    text_trim(profile.name);
    text_append(profile.name, sizeof profile.name, "%s", suffix);
    return profile;
}

void local_players_send_seats(LocalPlayers *players) {
    const Model *model = players->views.model;
    if (model->state != CONNECTION_PLAYING || model->seats[0].player == NOBODY) {
        return;
    }
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        if (players->sent_seats[seat] != players->seats[seat]) {
            players->sent_seats[seat] = players->seats[seat];
            const Profile profile = profile_for(players, seat);
            session_set_seat(players->session, seat,
                             players->seats[seat] != SEAT_FREE ? &profile : NULL);
        }
    }
}
