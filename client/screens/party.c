#include "client/screens/party.h"

Party party_make(void) {
    return (Party){.first_pad = NO_GAMEPAD};
}

int32_t party_guest_count(const Party *party) {
    int32_t count = 0;
    for (int32_t seat = 1; seat < MAX_SEATS; seat++) {
        count += party->guests[seat].present;
    }
    return count;
}

int32_t party_seat_of_pad(const Party *party, SDL_JoystickID pad) {
    for (int32_t seat = 1; seat < MAX_SEATS && pad != NO_GAMEPAD; seat++) {
        if (party->guests[seat].present && party->guests[seat].pad == pad) {
            return seat;
        }
    }
    return NO_SEAT;
}

bool party_is_join_press(const SDL_Event *event) {
    return event->type == SDL_CONTROLLERBUTTONDOWN &&
           (event->cbutton.button == SDL_CONTROLLER_BUTTON_A ||
            event->cbutton.button == SDL_CONTROLLER_BUTTON_START);
}
