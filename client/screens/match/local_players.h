// The players at this screen, and the pads and seats assigned to them.
#pragma once

#include "client/screens/match/local_player.h"
#include "client/screens/party.h"

typedef enum { SEAT_FREE, SEAT_OF_PLAYER, SEAT_OF_DUMMY } SeatUse;

// The first player has the keyboard and mouse, and is the only one who can have a dummy.
typedef struct {
    Session *session;
    PlayerViewSetup views; // the setup of every view, except for its seat
    LocalPlayer items[MAX_SEATS];
    int32_t count;
    bool keyboard_used;
    SeatUse seats[MAX_SEATS];
    bool is_sent[MAX_SEATS];     // the server has been told that the seat is taken
    bool has_changed[MAX_SEATS]; // its profile, since then
} LocalPlayers;

// Seats the party. If it has fewer than `count` players, the rest enter the match at once, and wait
// there for a pad.
void local_players_init(LocalPlayers *players, Session *session, const PlayerViewSetup *views,
                        const Party *party, int32_t count);
void local_players_release(LocalPlayers *players);

// Handles pads being unplugged and plugged in. Pass every event.
void local_players_handle_hotplug(LocalPlayers *players, const SDL_Event *event);

// The player whom the event belongs to, or NULL. A press on an unassigned pad may assign it to a
// player, or add a player, and is then consumed.
LocalPlayer *local_players_route(LocalPlayers *players, const SDL_Event *event);

// As they are now, for the next match or connection.
Party local_players_party(const LocalPlayers *players);

// The index of the guest in that seat, or 0, which is the first player's.
int32_t local_players_index_of_seat(const LocalPlayers *players, int32_t seat);

// The index of the player who has that pad, or else 0.
int32_t local_players_index_of_pad(const LocalPlayers *players, SDL_JoystickID pad);

// Both do nothing unless a guest has that seat. A guest who was choosing enters the match.
void local_players_set_profile(LocalPlayers *players, int32_t seat, const Profile *profile);
void local_players_drop(LocalPlayers *players, int32_t seat);

void local_players_set_dummy(LocalPlayers *players, bool present);

// Once a frame: tells the server which seats were taken, freed or lost their pad, once the
// connection is playing.
void local_players_send_seats(LocalPlayers *players);
