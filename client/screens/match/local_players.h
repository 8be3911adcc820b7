// The players at this screen, and the pads and seats assigned to them.
#pragma once

#include "client/screens/match/local_player.h"

typedef enum { SEAT_FREE, SEAT_OF_PLAYER, SEAT_OF_DUMMY } SeatUse;

// The first player has the keyboard and mouse, and is the only one who can have a dummy.
typedef struct {
    Session *session;
    PlayerViewSetup views; // the setup of every view, except for its seat
    LocalPlayer items[MAX_SEATS];
    int32_t count;
    bool keyboard_used;
    SeatUse seats[MAX_SEATS], sent_seats[MAX_SEATS];
} LocalPlayers;

// All but the first of `count` wait for a pad.
void local_players_init(LocalPlayers *players, Session *session, const PlayerViewSetup *views,
                        int32_t count);
void local_players_release(LocalPlayers *players);

// Handles pads being unplugged and plugged in. Pass every event.
void local_players_handle_hotplug(LocalPlayers *players, const SDL_Event *event);

// The player whom the event belongs to, or NULL. A press on an unassigned pad may assign it to a
// player, or add a player, and is then consumed.
LocalPlayer *local_players_route(LocalPlayers *players, const SDL_Event *event);

void local_players_drop_last(LocalPlayers *players);
void local_players_set_dummy(LocalPlayers *players, bool present);

// Once a frame: tells the server which seats were taken or freed, once the connection is playing.
void local_players_send_seats(LocalPlayers *players);
