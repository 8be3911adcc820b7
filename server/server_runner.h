// A server on a real socket and the real clock, in this thread or one of its own.
#pragma once

#include "server/online/community_listing.h"
#include "server/server.h"
#include "shared/base/json.h"

typedef struct ServerRunner ServerRunner;

// Loads the maps, opens the data folder and starts to listen.
ServerRunner *server_runner_create(const ServerConfig *config, ConfigSource source, Error *error);

// Stops its thread if it has one, and disconnects the clients.
void server_runner_destroy(ServerRunner *runner);

uint16_t server_runner_port(const ServerRunner *runner);
PublicKey server_runner_key(const ServerRunner *runner);

// Lists it on a community, or with NULL on none, in place of what the config says. Both are for any
// thread.
void server_runner_set_listing(ServerRunner *runner, const ListingChoice *choice);
ListingStatus server_runner_listing_status(ServerRunner *runner);

// Plays, with the console on standard input, until the clock reaches `end`, or a signal or a
// command asks to stop.
void server_runner_run(ServerRunner *runner, Seconds end);

// Plays on a new thread until server_runner_destroy, or a command to stop.
void server_runner_run_in_background(ServerRunner *runner);

// After server_runner_run: what --stats writes. Release it with cJSON_Delete.
cJSON *server_runner_statistics(const ServerRunner *runner);
