// The imports of MOD_GROUP_MESSAGES and MOD_GROUP_PAGES: what a server part sends to clients.
#pragma once

#include "server/mods/mod_context.h"

typedef struct {
    char name[MOD_KEY_SIZE], help[TITLE_SIZE];
} ModChatCommand;

// A zeroed one is ready.
typedef struct {
    RateLimiter bytes, lines, shared_bytes; // to everyone
    ModData shared;                         // the newest
    bool shared_has_changed;
    bool has_page;       // one has been begun in this call
    Client *page_client; // NULL if that page is dropped
    const Client *asker; // whose command or button is being handled
    int32_t command_count;
    ModChatCommand commands[MOD_MAX_CHAT_COMMANDS];
} ModMessages;

void mod_messages_handle(ModMessages *messages, const ModContext *mod, ModCall *call);

// Call after each of the mod's functions.
void mod_messages_end_page(ModMessages *messages, const ModContext *mod);

// Call at the end of the mod's tick. A shared state that is over the allowance waits.
void mod_messages_flush(ModMessages *messages, const ModContext *mod);

// Its number, or -1.
int32_t mod_messages_find_command(const ModMessages *messages, const char *name);

// To the clients that are up to date, and to the demo.
void mod_messages_send_to_all(const ModContext *mod, const Message *message);
