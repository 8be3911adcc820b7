// Finds a whisper's recipient, and sends it only if that is certainly whom the player meant.
#pragma once

#include "client/screens/match/chat_command_context.h"

// `line` is "PLAYER TEXT". Without text, it opens the chat input for a whisper to that player.
void whisper_to_named(const ChatCommandContext *chat, const char *line);

// To whoever last whispered or was whispered to.
void whisper_reply(const ChatCommandContext *chat, const char *text);

// To the player whom the chat input was opened for.
void whisper_to_chosen(const ChatCommandContext *chat, const char *text);
