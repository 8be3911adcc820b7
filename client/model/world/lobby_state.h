// The part of the model outside the match: the player list, chat, votes, server pages and mods'
// data.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"

typedef struct {
    Identity identity;
    Model *model;
    EventBus *bus;
    ServerPage draft; // the page that is arriving
} LobbyState;

// False if it does not handle that kind of message.
bool lobby_state_receive(LobbyState *lobby, const Message *message, Seconds now);

// Encrypts the message for the server, and shows the text to its author. False if `to` is not a
// connected person.
bool lobby_state_whisper(LobbyState *lobby, PlayerId from, PlayerId to, const char *text,
                         Message *message);

// Shows a local message in the chat.
void lobby_state_print(const LobbyState *lobby, const char *text);

void lobby_state_release(LobbyState *lobby);
