// Gives a client's seats their player slots, and brings those players into each map and out again.
#pragma once

#include "server/game/lifetime_stats.h"

// It has no state of its own.
typedef struct {
    const ClientTable *clients;
    Roster *roster;
    Game *game;
    const Permissions *permissions;
    const MatchRecords *records;
    const ServerConfig *config;
    const ServerClock *clock;
} Seating;

// What a player brings back from an earlier connection.
typedef struct {
    ResumeState resume_state;
    PlayerStats stats;
} Comeback;

// False if the server is full. `comeback` is NULL for a new player.
bool seats_take(const Seating *seating, Client *client, int32_t seat, const Profile *profile,
                const Comeback *comeback);
void seats_vacate_all(const Seating *seating, Client *client, const char *reason);
void seats_receive_change(const Seating *seating, Client *client, const SeatMessage *message,
                          const Comeback *comeback);

// Tells the client to load the current map. Its players enter the world when it says it is ready.
void seats_send_welcome(const Seating *seating, Client *client);
void seats_receive_ready(const Seating *seating, Client *client, const ReadyMessage *ready);

// For a client that chats, whose players are not idle then.
void seats_reset_idle(const Seating *seating, const Client *client);
