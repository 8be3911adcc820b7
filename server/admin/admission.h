// Who may join: bans, the password, the queue, and players who reconnect.
#pragma once

#include "server/game/seats.h"
#include "shared/net/transport/password_check.h"

// A player whose connection ended a short while ago.
typedef struct {
    PublicKey key;
    ResumeToken token;
    Seconds until;
    int32_t seat;
    Comeback comeback;
} RecentLeaver;

typedef struct {
    PasswordCheck *password_check;
    LIST(RecentLeaver) leavers;

    ClientTable *clients;
    Roster *roster;
    const Seating *seating;
    const Permissions *permissions;
    const ServerConfig *config;
    const ServerClock *clock;
} Admission;

void admission_release(Admission *admission);

void admission_request(Admission *admission, Client *client, const JoinMessage *join);

// A seat that was taken on the client's earlier connection gets its place back.
void admission_change_seat(Admission *admission, Client *client, const SeatMessage *message);

// Call once a tick. Admits those who were waiting for the password check or in the queue.
void admission_update(Admission *admission);

// Call before a client's players are removed.
void admission_remember(Admission *admission, const Game *game, const Client *client);

// Call when the main stage's match restarts, since its number stays the same.
void admission_forget_scores(Admission *admission);

// Those who have dropped out keep their places for that much longer.
void admission_extend_resume_time(Admission *admission, Seconds by);
