// Passes each message from a client to the part of the server that handles it.
#pragma once

#include "server/admin/admission.h"
#include "server/admin/chat.h"
#include "server/admin/host_lists.h"
#include "server/mods/mod_host.h"

typedef struct {
    ClientTable *clients;
    Admission *admission;
    const Seating *seating;
    const ChatContext *chat;
    HostLists *host_lists;
    ModHost *mod_host;
    const RaceService *race;
    const Game *game;
    const Roster *roster;
    const Permissions *permissions;
    const ServerClock *clock;
} Dispatcher;

void dispatch_message(const Dispatcher *dispatcher, const ReceivedMessage *received);
