// Collects the chat messages that a test client receives.
#pragma once

#include "tests/lab/test_network.h"

typedef struct {
    Listener listener;
    char text[8192]; // a line for each message
} Transcript;

// The transcript's address must not change while the client's session runs.
void transcript_follow(Transcript *transcript, TestClient *client);

// Sends a chat message to all, and runs the network until any answer is back.
void test_client_say(TestClient *client, const char *text);
void test_client_command(TestClient *client, GameCommand command);
