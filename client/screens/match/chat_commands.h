// What becomes of a line of chat: it is said, whispered, or is one of the client's own commands.
#pragma once

#include "client/screens/match/chat_context.h"

// /w, /r, /ignore and what the logbook can answer of /ghost are handled here. Other commands go to
// the server.
void chat_commands_submit(const ChatContext *chat, const char *line);

// Opens a whisper to whoever last whispered or was whispered to, or else a line that starts "/w ".
void chat_commands_reply(const ChatContext *chat);
