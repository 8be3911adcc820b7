// Runs console lines in order, without ever making the tick wait. A line that needs a map stays at
// the front until the map is loaded, and a change to bans or roles is confirmed once it is on disk.
#pragma once

#include "server/admin/console_context.h"
#include "server/admin/votes.h"

typedef struct ConsoleQueue ConsoleQueue;

// Each line runs in a copy of `context`, which needs only its parts of the server set.
ConsoleQueue *console_queue_create(const ConsoleContext *context, Votes *votes, Store *store);
void console_queue_destroy(ConsoleQueue *queue);

// For a client, whose answers go to `channel`; or with a NULL one for the host.
void console_queue_add(ConsoleQueue *queue, const Client *client, ChatChannel channel,
                       const char *line);

// It runs as its console command, which checks the client's role.
void console_queue_add_action(ConsoleQueue *queue, const Client *client, const HostAction *action);

// Calling a vote is queued too, since it may have to load a map.
void console_queue_add_vote(ConsoleQueue *queue, PlayerId caller, VoteKind kind,
                            const char *argument);

// Call once a tick.
void console_queue_update(ConsoleQueue *queue);
