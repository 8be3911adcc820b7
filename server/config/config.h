// What a host can choose. One table of options serves the flags, the config file and the console.
#pragma once

#include "server/bots/bots.h"
#include "server/config/name_list.h"
#include "shared/base/options.h"
#include "shared/base/path.h"
#include "shared/mod/mod_manifest.h"
#include "shared/net/protocol/message.h"
#include "shared/sim/mode.h"
#include "shared/sim/mutator.h"

enum {
    MAX_ROTATION = 64,
    MAX_VOTE_OPTIONS = 16,
    MAX_RELAYS = 4,
    MAX_MOD_SETTINGS = 64,
    SKILL_MIXED = SKILL_COUNT,
    DEFAULT_MAX_PLAYERS = 64,
    MODE_BY_MAP = -1, // no mode is named, so each map is played in its map_default_mode
};

// Something that the host lets players vote for.
typedef struct {
    char name[NAME_SIZE];
    char command[CHAT_SIZE]; // for the console
} VoteOption;

typedef struct {
    int32_t count;
    VoteOption items[MAX_VOTE_OPTIONS];
} VoteOptions;

// The host's value for a setting in a mod's manifest.
typedef struct {
    char mod[MOD_NAME_SIZE], name[MOD_KEY_SIZE];
    double value;
} HostModSetting;

typedef struct {
    int32_t count;
    HostModSetting items[MAX_MOD_SETTINGS];
} HostModSettings;

// A plain value. An empty text is one that was not given.
typedef struct {
    char map[PATH_SIZE];
    char rotation[PATH_SIZE]; // further maps, separated by commas
    bool vary_maps;           // without those, each match is on another shipped map
    int32_t mode;             // a Mode's id, or MODE_BY_MAP; a mod with rules may build on another
    NameList mods;            // names or folders
    bool adds_mods;           // the next --mod adds to those, and does not replace them
    HostModSettings mod_settings;
    int32_t bots;
    int32_t skill; // a Skill, or SKILL_MIXED
    bool lobby;    // opens whenever the server has no people
    Tunings tunings;
    MutatorSet mutators;                 // laid over those
    bool adds_mutators;                  // as `adds_mods`
    int32_t score_limits[MODE_ID_LIMIT]; // that tuning, as each mode had it when last played

    char name[TITLE_SIZE], password[TITLE_SIZE];
    bool password_given;   // even an empty one
    char welcome[2048];    // paragraphs, a line each
    int32_t max_players;   // 0 for the default, or as many as `bots` if that is more
    int32_t download_rate; // kB a second, for all clients together
    bool votes;
    VoteOptions vote_options;
    bool log_json;
    bool record_demos;
    int32_t demo_space; // MB

    // These count only at the start. They come last, which is how config_change knows them.
    struct {
        char bind[HOST_NAME_SIZE];
        int32_t port;                   // 0 for any that is free
        bool lan;                       // answer LAN searches
        bool is_private;                // a player's own, which no other computer can join
        char data_folder[PATH_SIZE];    // with none, nothing is remembered and the key is a new one
        char content_folder[PATH_SIZE]; // without one, the folder that has maps/ and mods/
        uint32_t seed;
        char last_map[MAP_NAME_SIZE]; // for `vary_maps` not to begin with
        PublicKey owner;              // is always an admin
        NameList relays;
        bool adds_relays; // as `adds_mods`
        char relay_password[TITLE_SIZE];
        char community[ADDRESS_TEXT_SIZE];
        PublicKey community_key;
        char friends_of[PATH_SIZE]; // an identity file
    } start;
} ServerConfig;

// Reads the settings again from wherever they came from.
typedef struct {
    bool (*read)(void *context, ServerConfig *config, Error *error); // may be NULL
    void *context;
} ConfigSource;

// With a fresh seed.
ServerConfig config_default(void);

int32_t config_max_players(const ServerConfig *config);

// The named mode, or else the default for the map, which may be NULL.
const Mode *config_mode(const ServerConfig *config, const Map *map);

// As modes_for_map. The tutorial has no end but leaving the server, so its map is an arena unless
// the server is private and has no rotation.
MapModes config_modes_for_map(const ServerConfig *config, const Map *map);

// Of a Skill, or of SKILL_MIXED.
const char *config_skill_name(int32_t skill);

// Reads a mode's name into an int32_t, as its id.
OptionReader option_mode;

// Each appends its options, which write to `config`, and returns the new count. The first are
// about the match, and the game takes them too.
int32_t config_add_match_options(ServerConfig *config, Option *options, int32_t count);
int32_t config_add_hosting_options(ServerConfig *config, Option *options, int32_t count);

// Changes a setting by its name, unless it counts only at the start.
bool config_change(ServerConfig *config, const char *name, const char *text, Error *error);

// A score limit belongs to its mode: 3 rounds make a match, and 3 points of ctf do not.
void config_change_mode(ServerConfig *config, int32_t mode);

bool config_has_rotation(const ServerConfig *config);

// The folder whose maps/ and mods/ the server offers. It may be empty text.
const char *config_content_folder(const ServerConfig *config);

// Applies a JSON file of settings. Any mistake that could leave the server more open is an error.
bool config_read_file(ServerConfig *config, const char *path, Error *error);

// A table of every tuning, on standard output.
void config_print_tunings(void);
