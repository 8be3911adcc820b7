// What a guest reads in the chat.
#pragma once

#include "tests/lab/test_network.h"

typedef struct {
    Listener listener;
    char text[8192]; // a line for each message
} Transcript;

// The transcript must stay put while the guest's session runs.
void transcript_follow(Transcript *transcript, TestClient *client);

// Says something to all, and runs the party until any answer is back.
void test_client_say(TestClient *client, const char *text);
