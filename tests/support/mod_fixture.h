// Mods that a test writes in C, and servers that run them.
#pragma once

#include "tests/lab/test_network.h"

// C code as a string.
#define C_SOURCE(...) #__VA_ARGS__

// Writes and builds the mod `name` under scratch_path("mods"), and returns its folder. `members`
// are further ones for mod.json, such as "\"mode\": \"tdm\"". Any but the name may be NULL.
const char *mod_fixture_build(const char *name, const char *members, const char *server_source,
                              const char *client_source);

// A server with those members in its config file, which finds the mods above by name. It plays on
// `map` and takes it over, unless that is NULL.
TestNetwork *mod_fixture_network(const char *config_members, Map *map, ServerServices services);

// The lines logged since the last call of this or of mod_fixture_network, if there are at most
// LOG_KEPT_LINES. Valid until the next call.
const char *take_log(void);

int32_t count_in(const char *text, const char *part);
