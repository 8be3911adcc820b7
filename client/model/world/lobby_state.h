// The part of the model that is not the match: who is here, what they say, votes and pages.
#pragma once

#include "client/model/world/event_bus.h"
#include "client/model/world/model.h"

typedef struct {
    Identity identity;
    Model *model;
    EventBus *bus;
    ServerPage draft; // the page that is arriving
} LobbyState;

// False if the message is of no kind that belongs here.
bool lobby_state_receive(LobbyState *lobby, const Message *message, Seconds now);

// Makes the message for the server, and shows the text to its author. False if `to` is no person.
bool lobby_state_whisper(LobbyState *lobby, PlayerId from, PlayerId to, const char *text,
                         Message *message);

// Puts a line of the client's own in the chat.
void lobby_state_print(const LobbyState *lobby, const char *text);

void lobby_state_release(LobbyState *lobby);
