// What a host can choose.
#pragma once

#include "base/options.h"
#include "bots/bots.h"
#include "net/message.h"

enum { MAX_ROTATION = 64, SKILL_MIXED = SKILL_COUNT, DEFAULT_MAX_PLAYERS = 64 };

// Texts are borrowed, and must outlive the server.
typedef struct {
    const char *name, *password;
    const char *bind; // NULL for every address
    int32_t port;     // 0 for any that is free
    const char *map;
    const char *rotation; // further maps, separated by commas; may be NULL
    int32_t mode;         // a Mode's id
    int32_t bots;
    int32_t skill;       // a Skill, or SKILL_MIXED
    int32_t max_players; // 0 for the default, or as many as `bots` if that is more
    uint32_t seed;
    Tunings tunings;
} ServerConfig;

// With a fresh seed.
ServerConfig config_default(void);

int32_t config_max_players(const ServerConfig *config);

// Reads a mode's name into an int32_t, as its id.
OptionReader option_mode;

// Each appends its options, which write to `config`, and returns the new count. The first are
// about the match, and the game takes them too; the second are about being reached.
int32_t config_add_match_options(ServerConfig *config, Option *options, int32_t count);
int32_t config_add_hosting_options(ServerConfig *config, Option *options, int32_t count);

// A table of every tuning, on standard output.
void config_print_tunings(void);
