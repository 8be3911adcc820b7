// Decides whom a whisper goes to. It is sent only if that is surely whom the player meant.
#pragma once

#include "client/screens/match/chat_context.h"

// `line` is "PLAYER TEXT". Without text, the composer opens a whisper to that player.
void whisper_to_named(const ChatContext *chat, const char *line);

// To whoever last whispered or was whispered to.
void whisper_reply(const ChatContext *chat, const char *text);

// To whomever the composer was opened for.
void whisper_to_chosen(const ChatContext *chat, const char *text);
