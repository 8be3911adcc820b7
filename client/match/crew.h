// Who is at the screen, which pad is whose, and which seats of the connection they take.
#pragma once

#include "match/local.h"

typedef enum { SEAT_FREE, SEAT_OF_PLAYER, SEAT_OF_DUMMY } SeatUse;

// The first player has the keyboard and mouse, and is the only one who can have a dummy.
typedef struct {
    Session *session;
    ViewSetup views; // all but the seat
    LocalPlayer players[MAX_SEATS];
    int32_t count;
    bool desk_used;
    SeatUse seats[MAX_SEATS], announced[MAX_SEATS];
} Crew;

// All but the first of `count` wait for a pad.
void crew_init(Crew *crew, Session *session, const ViewSetup *views, int32_t count);
void crew_release(Crew *crew);

// Follows pads as they are unplugged and plugged in. Pass every event.
void crew_follow_plugs(Crew *crew, const SDL_Event *event);

// Whose event it is, or NULL. A press on a pad that is nobody's may find it a player, or add one,
// and is then used up.
LocalPlayer *crew_route(Crew *crew, const SDL_Event *event);

void crew_drop_last(Crew *crew);
void crew_set_dummy(Crew *crew, bool present);

// Once a frame: tells the server of seats taken and given up, as soon as it will listen.
void crew_announce(Crew *crew);
