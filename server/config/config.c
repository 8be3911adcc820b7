#include "server/config/config.h"

#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/options_file.h"
#include "shared/base/text.h"
#include "shared/sim/mode.h"
#include "shared/units/mutator_text.h"
#include "shared/units/units.h"

#include <stdio.h>
#include <string.h>

ServerConfig config_default(void) {
    return (ServerConfig){
        .mode = MODE_BY_MAP,
        .skill = SKILL_MIXED,
        .tunings = tunings_default(),
        .name = "Hookline server",
        .download_rate = 1000,
        .votes = true,
        .demo_space = 1000,
        .start = {.port = DEFAULT_PORT, .lan = true, .seed = clock_random_seed()}};
}

int32_t config_max_players(const ServerConfig *config) {
    return config->max_players > 0 ? config->max_players : MAX(DEFAULT_MAX_PLAYERS, config->bots);
}

static const Mode *default_mode(const ServerConfig *config, const Map *map) {
    const Mode *mode = map_default_mode(map);
    const bool allows_tutorial = config->start.is_private && !config_has_rotation(config);
    return mode->tutorial && !allows_tutorial ? map_default_mode(NULL) : mode;
}

const Mode *config_mode(const ServerConfig *config, const Map *map) {
    return config->mode == MODE_BY_MAP ? default_mode(config, map) : mode_with_id(config->mode);
}

MapModes config_modes_for_map(const ServerConfig *config, const Map *map) {
    MapModes modes = modes_for_map(map);
    modes.by_default = default_mode(config, map);
    return modes;
}

bool option_mode(const Option *option, const char *text, Error *error) {
    const Mode *mode = mode_named(text);
    if (mode != NULL) {
        *(int32_t *)option->target = mode->id;
        return true;
    }
    error_set(error, "there is no mode \"%s\"; the modes are:", text);
    for (int32_t i = 0; mode_at(i) != NULL; i++) {
        text_append(error->text, sizeof error->text, " %s", mode_at(i)->name);
    }
    return false;
}

const char *config_skill_name(int32_t skill) {
    return skill == SKILL_MIXED ? "mixed" : skill_name((Skill)skill);
}

static bool read_skill(const Option *option, const char *text, Error *error) {
    for (int32_t skill = 0; skill <= SKILL_MIXED; skill++) {
        if (text_equal_ignoring_case(text, config_skill_name(skill))) {
            *(int32_t *)option->target = skill;
            return true;
        }
    }
    return FAIL(error, "\"%s\" is not easy, normal, hard or mixed", text);
}

static bool read_tuning(const Option *option, const char *text, Error *error) {
    return tunings_assign(option->target, text, error);
}

static bool read_mutator(const Option *option, const char *text, Error *error) {
    ServerConfig *config = option->target;
    config->mutators = config->adds_mutators ? config->mutators : 0;
    config->adds_mutators = true;
    return mutators_parse(text, &config->mutators, error);
}

// A flag that is short for --tune: its `low` is the tuning's id.
static bool read_one_tuning(const Option *option, const char *text, Error *error) {
    return tunings_set(option->target, (TuningId)option->low, text, error);
}

// A tuning that is on or off.
static bool read_tuning_switch(const Option *option, const char *text, Error *error) {
    bool on = false;
    return option_switch(&(Option){.target = &on}, text, error) &&
           read_one_tuning(option, on ? "1" : "0", error);
}

// One of the same name is replaced, or with an empty command removed.
static bool read_vote_option(const Option *option, const char *text, Error *error) {
    VoteOptions *options = option->target;
    const size_t length = strcspn(text, "=");
    if (length == 0 || length >= NAME_SIZE || text[length] == '\0' ||
        strlen(text + length + 1) >= CHAT_SIZE) {
        return FAIL(error, "\"%s\" is not NAME=COMMAND, of at most %d and %d bytes", text,
                    NAME_SIZE - 1, CHAT_SIZE - 1);
    }
    VoteOption given = {0};
    text_copy(given.name, length + 1, text);
    text_copy(given.command, sizeof given.command, text + length + 1);
    int32_t at = 0;
    while (at < options->count && !text_equal_ignoring_case(options->items[at].name, given.name)) {
        at++;
    }
    if (at == MAX_VOTE_OPTIONS) {
        return FAIL(error, "there can be at most %d", MAX_VOTE_OPTIONS);
    }
    options->items[at] = given;
    options->count = MAX(options->count, at + 1);
    if (given.command[0] == '\0') {
        options->items[at] = options->items[--options->count];
    }
    return true;
}

// A folder's name may have a comma too.
static bool read_mod(const Option *option, const char *text, Error *error) {
    ServerConfig *config = option->target;
    if (!config->adds_mods) {
        config->mods = (NameList){0};
    }
    config->adds_mods = true;
    return file_exists(text) ? name_list_add(&config->mods, text, error)
                             : name_list_split(&config->mods, text, ',', error);
}

// One of the same name is replaced.
static bool read_mod_setting(const Option *option, const char *text, Error *error) {
    HostModSettings *settings = option->target;
    const size_t dot = strcspn(text, ".=");
    const size_t equals = strcspn(text, "=");
    HostModSetting given = {0};
    if (text[dot] != '.' || text[equals] != '=' || dot >= sizeof given.mod ||
        equals - dot > sizeof given.name || !text_to_number(text + equals + 1, &given.value)) {
        return FAIL(error, "\"%s\" is not MOD.NAME=NUMBER", text);
    }
    text_copy(given.mod, dot + 1, text);
    text_copy(given.name, equals - dot, text + dot + 1);
    int32_t at = 0;
    while (at < settings->count &&
           !(text_equal_ignoring_case(settings->items[at].mod, given.mod) &&
             text_equal_ignoring_case(settings->items[at].name, given.name))) {
        at++;
    }
    if (at == MAX_MOD_SETTINGS) {
        return FAIL(error, "there can be at most %d", MAX_MOD_SETTINGS);
    }
    settings->items[at] = given;
    settings->count = MAX(settings->count, at + 1);
    return true;
}

static bool read_password(const Option *option, const char *text, Error *error) {
    ServerConfig *config = option->target;
    config->password_given = true;
    return option_buffer(&(Option){.target = config->password, .high = sizeof config->password},
                         text, error);
}

static bool read_key(const Option *option, const char *text, Error *error) {
    return key_parse(text, option->target) ||
           FAIL(error, "it is not the 64 digits that identity.json has as \"public\"");
}

static bool read_community_key(const Option *option, const char *text, Error *error) {
    return key_parse(text, option->target) || FAIL(error, "it is not a key of 64 digits");
}

static bool check_address(const char *text, Error *error) {
    char host[HOST_NAME_SIZE];
    uint16_t port = 0;
    return address_split(text, DEFAULT_PORT, host, &port, error);
}

static bool read_community(const Option *option, const char *text, Error *error) {
    return (text[0] == '\0' || check_address(text, error)) && option_buffer(option, text, error);
}

static bool read_relay(const Option *option, const char *text, Error *error) {
    ServerConfig *config = (void *)((char *)option->target - offsetof(ServerConfig, start.relays));
    if (!config->start.adds_relays) {
        config->start.relays = (NameList){0};
        config->start.adds_relays = true;
    }
    bool done = name_list_split(&config->start.relays, text, ',', error);
    int32_t count = 0;
    FOR_EACH_NAME (address, config->start.relays) {
        done = done && check_address(address, error) &&
               (++count <= MAX_RELAYS || FAIL(error, "a server can use at most %d", MAX_RELAYS));
    }
    return done;
}

static int32_t append(Option *options, int32_t count, const Option *added, int32_t added_count) {
    assert(count + added_count <= MAX_OPTIONS);
    memcpy(&options[count], added, (size_t)added_count * sizeof *added);
    return count + added_count;
}

int32_t config_add_match_options(ServerConfig *config, Option *options, int32_t count) {
    Tunings *tunings = &config->tunings;
    const Option added[] = {
        {"map", "MAP",
         "a shipped map's name, or a path (default quarry; ravine for ctf, brook for race)",
         option_path, config->map, .high = PATH_SIZE},
        {"rotation", "MAP,MAP",
         "further maps, one after each match; MAP:MODE+MOD gives one its own", option_path,
         config->rotation, .high = PATH_SIZE},
        {"vary-maps", NULL,
         "without a rotation, play each match on another shipped map that suits it", option_switch,
         .target = &config->vary_maps},
        {"mode", "MODE",
         "dm, tdm, ctf, instagib, lms or race (default: race on a race map, else dm)", option_mode,
         .target = &config->mode},
        {"mod", "MOD", "a folder, or gungame, infection, hill or weather; may be repeated",
         read_mod, .target = config},
        {"mod-setting", "MOD.NAME=VALUE", "change one of a mod's settings; may be repeated",
         read_mod_setting, .target = &config->mod_settings},
        {"bots", "N", "add bots until there are N players, people included", option_int,
         &config->bots, .high = MAX_PLAYERS},
        {"bot-skill", "SKILL", "easy, normal, hard or mixed (the default)", read_skill,
         .target = &config->skill},
        {"score-limit", "N", "the score that wins a match (default: by mode)", read_one_tuning,
         tunings, .low = TUNING_score_limit},
        {"time-limit", "SECONDS", "the length of a match (default 600; 0: none)", read_one_tuning,
         tunings, .low = TUNING_time_limit},
        {"warmup", "SECONDS", "free play before the first match (default 0)", read_one_tuning,
         tunings, .low = TUNING_warmup_time},
        {"instagib", NULL, "lasers only and one hit kills, in any mode", read_tuning_switch,
         tunings, .low = TUNING_instagib},
        {"friendly-fire", NULL, "team mates take damage", read_tuning_switch, tunings,
         .low = TUNING_friendly_fire},
        {"mutator", "NAME", "such as low-gravity, grenade-only or endless-hook; may be repeated",
         read_mutator, .target = config},
        {"tune", "NAME=VALUE", "set a tuning; may be repeated", read_tuning, .target = tunings},
        {"seed", "N", "for spawns, ties and bots (default: a fresh one)", option_seed,
         .target = &config->start.seed},
    };
    return append(options, count, added, COUNT_OF(added));
}

int32_t config_add_hosting_options(ServerConfig *config, Option *options, int32_t count) {
    const Option added[] = {
        {"name", "TEXT", "the server's name", option_buffer, config->name,
         .high = sizeof config->name},
        {"password", "TEXT", "what players must give to join", read_password, config,
         .guards_access = true},
        {"welcome", "TEXT", "a page that greets whoever joins", option_bytes, config->welcome,
         .high = sizeof config->welcome},
        {"max-players", "N", "up to 256 (default 64); others queue", option_int,
         &config->max_players, .low = 1, .high = MAX_PLAYERS, .guards_access = true},
        {"download-rate", "KB_PER_S", "for sending the map to all who join (default 1000)",
         option_int, &config->download_rate, .low = 30, .high = 100000},
        {"lobby", "SWITCH",
         "on or off (the default): whether the first match waits until everyone is ready",
         option_switch, .target = &config->lobby},
        {"votes", "SWITCH", "on (the default) or off: whether players may call votes",
         option_switch, .target = &config->votes, .guards_access = true},
        {"vote-option", "NAME=COMMAND", "a further thing to vote for; may be repeated",
         read_vote_option, .target = &config->vote_options},
        {"record-demos", NULL, "record every match into demos/server in the data folder",
         option_switch, .target = &config->record_demos},
        {"demo-space", "MB", "the oldest of those go to keep them within this (default 1000)",
         option_int, &config->demo_space, .low = 1, .high = 1000000},
        {"log-json", NULL, "write the log as JSON lines", option_switch,
         .target = &config->log_json},
        {"port", "N", "the UDP port (default 8313; 0: any free one)", option_int,
         &config->start.port, .high = UINT16_MAX, .guards_access = true},
        {"bind", "ADDR", "the address to listen on (default: all)", option_buffer,
         config->start.bind, .high = sizeof config->start.bind, .guards_access = true},
        {"admin", "KEY", "a player's key that is always an admin", read_key,
         .target = &config->start.owner},
        {"lan", "SWITCH", "on (the default) or off: whether to show in LAN lists", option_switch,
         .target = &config->start.lan, .guards_access = true},
        {"community", "HOST[:PORT]", "a community that lists it, and brings players to it",
         read_community, config->start.community, .high = sizeof config->start.community,
         .guards_access = true},
        {"community-key", "KEY", "the key that the community must have (default: its first)",
         read_community_key, .target = &config->start.community_key, .guards_access = true},
        {"friends-of", "FILE", "list it only for the friends of that identity.json", option_path,
         config->start.friends_of, .high = sizeof config->start.friends_of, .guards_access = true},
        {"relay", "HOST[:PORT]", "a relay that gives it a public port; may be repeated", read_relay,
         .target = &config->start.relays, .guards_access = true, .takes_list = true},
        {"relay-password", "TEXT", "the password of those relays", option_buffer,
         config->start.relay_password, .high = sizeof config->start.relay_password},
        {"data-dir", "DIR", "for the server's key and database (default ~/.local/share/hookline)",
         option_path, config->start.data_folder, .high = PATH_SIZE, .guards_access = true},
    };
    return append(options, count, added, COUNT_OF(added));
}

bool config_change(ServerConfig *config, const char *name, const char *text, Error *error) {
    Option options[MAX_OPTIONS];
    const int32_t count =
        config_add_hosting_options(config, options, config_add_match_options(config, options, 0));
    const Option *option = options_find(options, count, name, error);
    if (option == NULL) {
        return false;
    }
    if (option->target >= (void *)&config->start) {
        return FAIL(error, "%s can be set only at the start", name);
    }
    const int32_t old_mode = config->mode;
    config->adds_mods = config->adds_mutators = false;
    if (!option->read(option, text, error)) {
        return FAIL_IN(error, "%s", name);
    }
    const int32_t new_mode = config->mode;
    config->mode = old_mode;
    config_change_mode(config, new_mode);
    return true;
}

void config_change_mode(ServerConfig *config, int32_t mode) {
    int32_t *limit = &config->tunings.values[TUNING_score_limit];
    config->score_limits[config_mode(config, NULL)->id] = *limit;
    config->mode = mode;
    *limit = config->score_limits[config_mode(config, NULL)->id];
}

bool config_has_rotation(const ServerConfig *config) {
    return config->rotation[strspn(config->rotation, ", ")] != '\0';
}

const char *config_content_folder(const ServerConfig *config) {
    return config->start.data_folder[0] != '\0' ? config->start.data_folder
                                                : config->start.content_folder;
}

void config_print_tunings(void) {
    static const char *const UNITS[] = {
        [TUNING_UNIT_LENGTH] = "u",    [TUNING_UNIT_SPEED] = "u/s", [TUNING_UNIT_ACCEL] = "u/s2",
        [TUNING_UNIT_SPRING] = "1/s2", [TUNING_UNIT_LOSS] = "1/s",  [TUNING_UNIT_TIME] = "s",
        [TUNING_UNIT_ANGLE] = "rad",   [TUNING_UNIT_RATIO] = "",    [TUNING_UNIT_NUMBER] = "",
    };
    printf("%-20s %8s %-4s %7s %7s\n", "name", "default", "unit", "least", "most");
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        printf("%-20s %8.10g %-4s %7.10g %7.10g  %s\n", info->name,
               (double)info->default_value / TUNING_SCALE, UNITS[info->unit],
               (double)info->min / TUNING_SCALE, (double)info->max / TUNING_SCALE,
               info->description);
    }
}

bool config_read_file(ServerConfig *config, const char *path, Error *error) {
    Option options[MAX_OPTIONS];
    const int32_t count =
        config_add_hosting_options(config, options, config_add_match_options(config, options, 0));
    const bool applied = options_read_file(options, count, path, error);
    config->adds_mods = config->adds_mutators = config->start.adds_relays = false; // flags win
    return applied;
}
