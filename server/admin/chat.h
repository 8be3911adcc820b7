// Players' chat: rate limits, mutes, relaying, and passing commands on.
#pragma once

#include "server/admin/chat_commands.h"

void chat_receive(const ChatContext *chat, Client *client, const SayMessage *say, Seconds now);
void chat_receive_command(const ChatContext *chat, Client *client, const CommandMessage *message,
                          Seconds now);
void chat_relay_whisper(const ChatContext *chat, Client *client, const Message *message,
                        Seconds now);
