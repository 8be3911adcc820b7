// Handles a submitted line of chat: sends it, whispers it, or runs a client-side command.
#pragma once

#include "client/screens/match/chat_command_context.h"

// Handles /w, /r, /ignore, /hookline, /team, and /ghost if the run library can answer it. Other
// commands go to the server.
void chat_commands_submit(const ChatCommandContext *chat, const char *line);

// Opens a whisper to whoever last whispered or was whispered to, or else a line that starts "/w ".
void chat_commands_reply(const ChatCommandContext *chat);
