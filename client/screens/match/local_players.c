#include "client/screens/match/local_players.h"

#include "client/view/world/seat_context.h"
#include "shared/base/text.h"

// The bytes of the first player's name that are kept, for a seat that is named after them.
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

static LocalPlayer *add_player_at(LocalPlayers *players, int32_t seat) {
    PlayerViewSetup setup = players->views;
    setup.seat = seat;
    players->seats[seat] = SEAT_OF_PLAYER;
    players->has_changed[seat] = true;
    players->items[players->count] =
        local_player_make(players->session, &setup, seat == 0 ? DEVICE_KEYBOARD_MOUSE : DEVICE_PAD);
    return &players->items[players->count++];
}

// NULL if all seats are taken.
static LocalPlayer *add_guest(LocalPlayers *players) {
    const int32_t seat = take_seat(players, SEAT_OF_PLAYER);
    return seat != NO_SEAT ? add_player_at(players, seat) : NULL;
}

static void assign_pad(LocalPlayer *player, SDL_JoystickID pad) {
    if (player != NULL) {
        player->pad = pad;
        player->pad_state = PAD_OK;
        player->input.device = DEVICE_PAD;
    }
}

void local_players_init(LocalPlayers *players, Session *session, const PlayerViewSetup *views,
                        const Party *party, int32_t count) {
    *players = (LocalPlayers){session, *views, .keyboard_used = party_guest_count(party) > 0};
    LocalPlayer *first = add_player_at(players, 0);
    assign_pad(gamepad_is_connected(party->first_pad) ? first : NULL, party->first_pad);
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        const Guest *guest = &party->guests[seat];
        const bool has_pad = guest->present && gamepad_is_connected(guest->pad);
        if (has_pad || (guest->present && !guest->is_choosing)) {
            LocalPlayer *player = add_player_at(players, seat);
            player->profile = guest->profile;
            player->is_choosing = guest->is_choosing;
            player->pad_state = PAD_LOST;
            assign_pad(has_pad ? player : NULL, guest->pad);
        }
    }
    while (players->count < count) {
        add_guest(players);
    }
    local_players_set_dummy(players, party->has_dummy);
}

Party local_players_party(const LocalPlayers *players) {
    Party party = {players->items[0].pad, .has_dummy = players->items[0].dummy.seat != NO_SEAT};
    for (const LocalPlayer *player = players->items + 1; player < players->items + players->count;
         player++) {
        party.guests[player->seat] = (Guest){player->pad_state != PAD_UNASSIGNED,
                                             player->is_choosing, player->pad, player->profile};
    }
    return party;
}

void local_players_release(LocalPlayers *players) {
    for (int32_t i = 0; i < players->count; i++) {
        player_view_destroy(players->items[i].view);
    }
}

int32_t local_players_index_of_seat(const LocalPlayers *players, int32_t seat) {
    int32_t index = players->count - 1;
    while (index > 0 && players->items[index].seat != seat) {
        index--;
    }
    return index;
}

int32_t local_players_index_of_pad(const LocalPlayers *players, SDL_JoystickID pad) {
    int32_t index = pad != NO_GAMEPAD ? players->count - 1 : 0;
    while (index > 0 && players->items[index].pad != pad) {
        index--;
    }
    return index;
}

static LocalPlayer *owner_of(LocalPlayers *players, SDL_JoystickID pad) {
    LocalPlayer *player = &players->items[local_players_index_of_pad(players, pad)];
    return player->pad == pad ? player : NULL;
}

static LocalPlayer *first_with_pad_state(LocalPlayers *players, PadState state) {
    for (int32_t i = 0; i < players->count; i++) {
        if (players->items[i].pad_state == state) {
            return &players->items[i];
        }
    }
    return NULL;
}

void local_players_handle_hotplug(LocalPlayers *players, const SDL_Event *event) {
    if (event->type == SDL_CONTROLLERDEVICEADDED) {
        const SDL_JoystickID pad = SDL_JoystickGetDeviceInstanceID(event->cdevice.which);
        if (pad != NO_GAMEPAD && owner_of(players, pad) == NULL) {
            assign_pad(first_with_pad_state(players, PAD_LOST), pad);
        }
    } else if (event->type == SDL_CONTROLLERDEVICEREMOVED) {
        LocalPlayer *player = owner_of(players, event->cdevice.which);
        if (player != NULL && player->is_choosing) {
            local_players_drop(players, player->seat);
        } else if (player != NULL) {
            player->pad = NO_GAMEPAD;
            player->pad_state = player->input.device == DEVICE_PAD ? PAD_LOST : PAD_OK;
            local_player_release_keys(player);
        }
    }
}

// Who gets an unassigned pad. Players without a device come first. That includes the first player
// if they have not used the keyboard, since they then started the match with this pad.
static LocalPlayer *player_for_pad(LocalPlayers *players, const SDL_Event *event) {
    LocalPlayer *first = &players->items[0];
    LocalPlayer *waiting = first_with_pad_state(players, PAD_LOST);
    waiting = waiting != NULL ? waiting : first_with_pad_state(players, PAD_UNASSIGNED);
    if (waiting != NULL) {
        return waiting;
    }
    const bool is_back = event->type == SDL_CONTROLLERBUTTONDOWN &&
                         event->cbutton.button == SDL_CONTROLLER_BUTTON_BACK;
    if (first->pad == NO_GAMEPAD && (!players->keyboard_used || is_back)) {
        return first;
    }
    LocalPlayer *guest = party_is_join_press(event) ? add_guest(players) : NULL;
    if (guest != NULL) {
        guest->is_choosing = true;
    }
    return guest;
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
        LocalPlayer *player = player_for_pad(players, event);
        assign_pad(player, pad);
        // Whoever came through the menus with this pad expects Start to work the first time.
        if (player == players->items && event->cbutton.button == SDL_CONTROLLER_BUTTON_START) {
            return player;
        }
    } else if (event->type == SDL_CONTROLLERAXISMOTION &&
               event->caxis.axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT &&
               abs(event->caxis.value) > SDL_JOYSTICK_AXIS_MAX / 2) {
        assign_pad(player_for_pad(players, event), pad);
        return owner_of(players, pad);
    }
    return NULL;
}

void local_players_set_profile(LocalPlayers *players, int32_t seat, const Profile *profile) {
    const int32_t index = local_players_index_of_seat(players, seat);
    if (index > 0) {
        players->items[index].profile = *profile;
        players->items[index].is_choosing = false;
        players->has_changed[seat] = true;
    }
}

// The server hears of it at once, so that the seat's next guest is a new player there.
static void free_seat(LocalPlayers *players, int32_t seat) {
    players->seats[seat] = SEAT_FREE;
    if (players->is_sent[seat]) {
        players->is_sent[seat] = false;
        session_set_seat(players->session, seat, NULL);
    }
}

void local_players_drop(LocalPlayers *players, int32_t seat) {
    const int32_t index = local_players_index_of_seat(players, seat);
    if (index > 0) {
        LocalPlayer *player = &players->items[index];
        local_player_release_keys(player);
        player_view_destroy(player->view);
        free_seat(players, seat);
        players->count--;
        memmove(player, player + 1, (size_t)(players->count - index) * sizeof *player);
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
    free_seat(players, player->dummy.seat);
    player->dummy = (Dummy){.seat = NO_SEAT};
}

// A dummy has its owner's skin. A guest who has not chosen has none, so their name picks one.
static Profile profile_for(const LocalPlayers *players, int32_t seat) {
    const Model *model = players->views.model;
    const Profile *own = &model->profiles[model->seats[0].player];
    Profile profile = players->items[local_players_index_of_seat(players, seat)].profile;
    if (profile.name[0] != '\0') {
        return profile;
    }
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
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        const LocalPlayer *player = &players->items[local_players_index_of_seat(players, seat)];
        if (players->seats[seat] == SEAT_FREE || player->is_choosing) {
            continue;
        }
        if (seat > 0 && (!players->is_sent[seat] || players->has_changed[seat])) {
            players->is_sent[seat] = true;
            players->has_changed[seat] = false;
            const Profile profile = profile_for(players, seat);
            if (players->seats[seat] == SEAT_OF_DUMMY) {
                session_set_dummy_seat(players->session, seat, &profile);
            } else {
                session_set_seat(players->session, seat, &profile);
            }
        }
        // In a race nobody is killed, and sitting out would end the lap.
        SeatContext seat_context;
        if (seat_context_get(model, seat, &seat_context)) {
            session_set_unplugged(players->session, seat,
                                  player->pad_state == PAD_LOST && !seat_context.mode->race);
        }
    }
}
