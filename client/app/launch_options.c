#include "client/app/launch_options.h"

#include "client/app/navigation.h"
#include "client/screens/demo_export/export_job.h"
#include "client/view/entities/skin_id.h"
#include "server/config/ruleset.h"
#include "shared/base/log.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { SMALLEST_SIDE = 64, LARGEST_SIDE = 8192 };

static bool read_side(const char *text, size_t length, int32_t *side) {
    char digits[24];
    snprintf(digits, sizeof digits, "%.*s", (int)length, text);
    int64_t value = 0;
    if (!text_to_int(digits, &value) || value < SMALLEST_SIDE || value > LARGEST_SIDE) {
        return false;
    }
    *side = (int32_t)value;
    return true;
}

static bool read_window(const Option *option, const char *text, Error *error) {
    LaunchOptions *launch = option->target;
    WindowSize *size = &launch->window;
    launch->window_given = true;
    const char *cross = strchr(text, 'x');
    return (cross != NULL && read_side(text, (size_t)(cross - text), &size->width) &&
            read_side(cross + 1, strlen(cross + 1), &size->height)) ||
           FAIL(error, "\"%s\" is not like 1280x720, with sides from %d to %d", text, SMALLEST_SIDE,
                LARGEST_SIDE);
}

// Into a buffer of `high` bytes. A name may be cut short to fit.
static bool read_name(const Option *option, const char *text, Error *error) {
    (void)error;
    text_copy(option->target, (size_t)option->high, text);
    return true;
}

static bool read_whole_text(const Option *option, const char *text, Error *error) {
    text_copy(option->target, (size_t)option->high, text);
    return text_equal(option->target, text) ||
           FAIL(error, "it must be one line of UTF-8, of at most %.0f bytes", option->high - 1);
}

static bool read_skin(const Option *option, const char *text, Error *error) {
    (void)error;
    skin_id_from_file_name(option->target, text);
    return true;
}

static bool read_community(const Option *option, const char *text, Error *error) {
    char host[HOST_NAME_SIZE];
    uint16_t port = 0;
    return read_whole_text(option, text, error) &&
           address_split(text, DEFAULT_COMMUNITY_PORT, host, &port, error);
}

static bool read_export(const Option *option, const char *text, Error *error) {
    LaunchOptions *launch = option->target;
    ExportFormat format = 0;
    while (format < EXPORT_FORMAT_COUNT &&
           !path_has_extension(text, export_format_extension(format))) {
        format++;
    }
    if (format == EXPORT_FORMAT_COUNT) {
        return FAIL(error, "\"%s\" must end in .mp4, .gif or .demo", text);
    }
    launch->export_request.format = format;
    return option_bytes(&(Option){.target = launch->export_path, .high = PATH_SIZE}, text, error);
}

// --mod alone does not ask for a match, unless the mod has rules.
static bool gives_match_flag(int count, char *const *words, const Option *options,
                             int32_t option_count) {
    bool found = false;
    for (int i = 1; i < count; i++) {
        char flag[64];
        snprintf(flag, sizeof flag, "%.*s", (int)strcspn(words[i], "="), words[i]);
        Error error;
        const Option *option = strncmp(flag, "--", 2) == 0
                                   ? options_find(options, option_count, flag + 2, &error)
                                   : NULL;
        found |= option != NULL && !text_equal(option->name, "mod") &&
                 !text_equal(option->name, "mod-setting");
    }
    return found;
}

static bool names_mode(const NameList *names) {
    bool found = false;
    FOR_EACH_NAME (name, *names) {
        found |= mode_named(name) != NULL;
    }
    return found;
}

// Fills in launch->mods, unless the flags name rules, which only a server can run.
static bool load_own_mods(LaunchOptions *launch, bool *has_rules, Error *error) {
    const ServerConfig *config = &launch->match;
    *has_rules = names_mode(&config->mods) ||
                 (config->mods.text[0] == '\0' && config->mod_settings.count > 0);
    char data_folder[PATH_SIZE];
    memcpy(data_folder, launch->data_folder, sizeof data_folder);
    if (data_folder[0] == '\0' && !path_of_user_data(data_folder)) {
        data_folder[0] = '\0';
    }
    ModLibrary library = {0};
    Ruleset ruleset = {0};
    const bool loaded =
        *has_rules || (mod_library_read(&library, &config->mods, data_folder, error) &&
                       ruleset_make(&ruleset, &library, config, "", NULL, error));
    *has_rules |= ruleset_rules_slot(&ruleset) >= 0;
    for (int32_t i = 0; loaded && !*has_rules && i < ruleset.mod_count; i++) {
        mod_retain(ruleset.mods[i].mod);
        launch->mods.own[launch->mods.own_count++] = ruleset.mods[i];
    }
    mod_library_release(&library);
    return loaded;
}

static bool check_community_flags(const LaunchOptions *launch, bool list_servers, bool list_lan,
                                  Error *error) {
    if (launch->join != NULL && launch->request.address[0] != '\0') {
        return FAIL(error, "--join and --connect each name a server: give only one of them");
    }
    if (list_servers && (list_lan || launch->join != NULL)) {
        return FAIL(error, "--list-servers does not go with %s",
                    list_lan ? "--list-lan" : "--join");
    }
    return !address_is_key(launch->request.address) ||
           FAIL(error, "--connect takes an address; for a listed server's key, use --join");
}

// Also fills in what the flags leave open.
static bool check_export_flags(LaunchOptions *launch, Error *error) {
    ExportRequest *request = &launch->export_request;
    if (launch->export_path[0] == '\0') {
        return (isnan(request->from) && isinf(request->to)) ||
               FAIL(error, "--from and --to need --export");
    }
    if (launch->demo == NULL) {
        return FAIL(error, "--export needs --demo FILE, the demo to export");
    }
    if (launch->mode != LAUNCH_EXPORT || launch->page != NULL || launch->screenshot != NULL ||
        launch->trace != NULL) {
        return FAIL(error, "--export shows no window: it does not go with --page, --screenshot, "
                           "--trace or listing servers");
    }
    snprintf(request->demo_path, sizeof request->demo_path, "%s", launch->demo);
    request->from = isnan(request->from) ? 0 : request->from;
    return request->from < request->to ||
           FAIL(error, "--to (%g) must be later than --from (%g)", request->to, request->from);
}

void launch_options_release(LaunchOptions *launch) {
    while (launch->mods.own_count > 0) {
        mod_release(launch->mods.own[--launch->mods.own_count].mod);
    }
}

static LaunchMode window_mode(const LaunchOptions *launch, bool connects, bool hosts) {
    if (launch->demo != NULL) {
        return launch->export_path[0] != '\0' ? LAUNCH_EXPORT : LAUNCH_DEMO;
    }
    return connects ? LAUNCH_CONNECT : hosts ? LAUNCH_PLAY : LAUNCH_MENU;
}

bool launch_options_parse(LaunchOptions *launch, int count, char *const *words, ExitCode *code) {
    *launch = (LaunchOptions){
        .match = config_default(),
        .window = {1280, 720},
        .fps = FPS_OF_SCREEN,
        .local_players = 1,
        .export_request = {.from = (Seconds)NAN, .to = HUGE_VAL, .followed = NOBODY},
        .duration = INFINITY};
    launch->match.bots = QUICK_MATCH_PLAYERS;
    bool play = false;
    bool list_lan = false;
    bool list_servers = false;
    JoinRequest *request = &launch->request;
    const Option own[] = {
        {"play", NULL, "host a match against bots, without the menu", option_switch,
         .target = &play},
        {"connect", "HOST[:PORT]", "join a server", read_whole_text, request->address,
         .high = SERVER_ADDRESS_SIZE},
        {"demo", "FILE", "watch a demo", option_text, .target = &launch->demo},
        {"export", "FILE", "with --demo: write it as an .mp4, a .gif or a .demo, and exit",
         read_export, .target = launch},
        {"from", "SECONDS", "where the exported part starts (default 0)", option_number,
         &launch->export_request.from, .high = 1e9},
        {"to", "SECONDS", "where it ends (default: at the demo's end)", option_number,
         &launch->export_request.to, .high = 1e9},
        {"route", "FILE.run", "open a run in the route editor", option_text,
         .target = &launch->route},
        {"list-lan", NULL, "print the LAN's servers as JSON, with no window", option_switch,
         .target = &list_lan},
        {"community", "HOST[:PORT]", "use this community, for this run", read_community,
         launch->community, .high = SERVER_ADDRESS_SIZE},
        {"list-servers", NULL, "print the community's servers as JSON, with no window",
         option_switch, .target = &list_servers},
        {"join", "NAME|KEY", "join a server that the community lists", option_text,
         .target = &launch->join},
        {"page", "PATH", "open the menu there, such as /settings/controls", option_text,
         .target = &launch->page},
        {"name", "TEXT", "your name, for this run", read_name, launch->profile.name,
         .high = NAME_SIZE},
        {"skin", "NAME", "your skin, for this run", read_skin,
         .target = launch->profile.skin_choice.skin},
        {"password", "TEXT", "the server's password", read_whole_text, request->password,
         .high = TITLE_SIZE},
        {"window", "WxH", "the window's size (default 1280x720)", read_window, .target = launch},
        {"fps", "N", "the most frames a second (default: the screen's; 0: uncapped)", option_int,
         &launch->fps, .high = MOST_FPS},
        {"local-players", "N", "how many share the screen (default 1)", option_int,
         &launch->local_players, .low = 1, .high = MAX_SEATS},
        {"data-dir", "DIR", "your settings, key, skins and maps", option_path, launch->data_folder,
         .high = PATH_SIZE},
        {"duration", "SECONDS", "quit after this long", option_number, &launch->duration,
         .high = 1e9},
        {"screenshot", "FILE.png", "save the last frame", option_text,
         .target = &launch->screenshot},
        {"trace", "FILE", "write a line of JSON for each frame of a match", option_text,
         .target = &launch->trace},
        {"log-controls", NULL, "log where each control is, for scripts that click", option_switch,
         .target = &launch->log_controls},
        {"log-text", NULL, "log the text of the open page, for scripts that read it", option_switch,
         .target = &launch->log_text},
    };
    Option options[MAX_OPTIONS];
    memcpy(options, own, sizeof own);
    const Program program = {"hookline", "Plays Hookline.", options,
                             config_add_match_options(&launch->match, options, COUNT_OF(own))};
    if (!options_parse(&program, count, words, code)) {
        return false;
    }
    const bool connects = request->address[0] != '\0' || launch->join != NULL;
    const bool has_match_flag = gives_match_flag(count, words, options + COUNT_OF(own),
                                                 program.option_count - COUNT_OF(own));
    const bool hosts_anyway = !connects && (play || has_match_flag);
    bool has_rules = false;
    Error error;
    if (!list_lan && !list_servers && !hosts_anyway && !load_own_mods(launch, &has_rules, &error)) {
        log_error("%s", error.text);
        *code = EXIT_FAILED;
        return false;
    }
    const bool describes_match = has_match_flag || has_rules;
    launch->mode = list_lan       ? LAUNCH_LIST_LAN
                   : list_servers ? LAUNCH_LIST_SERVERS
                                  : window_mode(launch, connects, play || describes_match);
    text_copy(launch->match.password, sizeof launch->match.password, request->password);
    if (play && connects) {
        log_error("--play hosts a match and %s joins one: give only one of them",
                  launch->join != NULL ? "--join" : "--connect");
    } else if (!check_community_flags(launch, list_servers, list_lan, &error) ||
               !check_export_flags(launch, &error)) {
        log_error("%s", error.text);
    } else if (has_rules && (connects || launch->demo != NULL)) {
        log_error("--mod: with --connect or --demo it takes only client-only mods; rules run on "
                  "the server");
    } else if (launch->demo != NULL && (play || connects || describes_match)) {
        log_error("--demo shows a recorded match: it does not go with hosting or joining one");
    } else if (launch->route != NULL && launch->mode != LAUNCH_MENU) {
        log_error("--route opens the route editor: it does not go with a match or a demo");
    } else if (launch->page != NULL &&
               !navigation_check_path(
                   launch->page, launch->mode != LAUNCH_MENU && launch->demo == NULL, &error)) {
        log_error("--page: %s", error.text);
    } else {
        return true;
    }
    *code = EXIT_USAGE;
    return false;
}

const char *launch_options_community(const LaunchOptions *launch, const Prefs *prefs) {
    return launch->community[0] != '\0' ? launch->community : prefs->community.address;
}

void launch_options_override(const LaunchOptions *launch, Prefs *prefs) {
    if (launch->community[0] != '\0') {
        text_copy(prefs->community.address, sizeof prefs->community.address, launch->community);
    }
    if (launch->profile.name[0] != '\0') {
        text_copy(prefs->profile.name, sizeof prefs->profile.name, launch->profile.name);
    }
    if (launch->profile.skin_choice.skin[0] != '\0') {
        prefs->profile.skin_choice = launch->profile.skin_choice;
    }
    if (launch->fps != FPS_OF_SCREEN) {
        prefs->video.frame_cap = launch->fps;
        prefs->video.vsync = false;
    }
    prefs->video.fullscreen &= !launch->window_given;
}
