// The part of the model that is not the match: who is here, what they say, votes and pages.
#pragma once

#include "session/bus.h"
#include "session/model.h"

typedef struct {
    Identity identity;
    Model *model;
    Bus *bus;
    ServerPage draft; // the page that is arriving
} Lounge;

// False if the message is of no kind that belongs here.
bool lounge_receive(Lounge *lounge, const Message *message, Seconds now);

// Makes the message for the server, and shows the text to its author. False if `to` is no person.
bool lounge_whisper(Lounge *lounge, PlayerId from, PlayerId to, const char *text, Message *message);

// Puts a line of the client's own in the chat.
void lounge_remark(const Lounge *lounge, const char *text);

void lounge_release(Lounge *lounge);
