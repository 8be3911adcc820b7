// Who is at the screen, which pad is whose, and which seats of the connection they take.
#pragma once

#include "client/screens/match/local_player.h"

typedef enum { SEAT_FREE, SEAT_OF_PLAYER, SEAT_OF_DUMMY } SeatUse;

// The first player has the keyboard and mouse, and is the only one who can have a dummy.
typedef struct {
    Session *session;
    PlayerViewSetup views; // all but the seat
    LocalPlayer items[MAX_SEATS];
    int32_t count;
    bool keyboard_used;
    SeatUse seats[MAX_SEATS], sent_seats[MAX_SEATS];
} LocalPlayers;

// All but the first of `count` wait for a pad.
void local_players_init(LocalPlayers *players, Session *session, const PlayerViewSetup *views,
                        int32_t count);
void local_players_release(LocalPlayers *players);

// Follows pads as they are unplugged and plugged in. Pass every event.
void local_players_handle_hotplug(LocalPlayers *players, const SDL_Event *event);

// Whose event it is, or NULL. A press on a pad that is nobody's may find it a player, or add one,
// and is then used up.
LocalPlayer *local_players_route(LocalPlayers *players, const SDL_Event *event);

void local_players_drop_last(LocalPlayers *players);
void local_players_set_dummy(LocalPlayers *players, bool present);

// Once a frame: tells the server of seats taken and given up, as soon as it will listen.
void local_players_send_seats(LocalPlayers *players);
