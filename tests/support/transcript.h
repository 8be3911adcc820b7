// What a guest reads in the chat.
#pragma once

#include "lab/party.h"

typedef struct {
    Listener listener;
    char text[8192]; // a line for each message
} Transcript;

// The transcript must stay put while the guest's session runs.
void transcript_follow(Transcript *transcript, Guest *guest);

// Says something to all, and runs the party until any answer is back.
void guest_say(Guest *guest, const char *text);
