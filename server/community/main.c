// hookline-community: accounts, friends, a server list and a relay.
#include "server/community/community_runner.h"
#include "server/relay/relay_limits.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/options_file.h"
#include "shared/base/signals.h"
#include "shared/base/standard_streams.h"
#include "shared/base/system_paths.h"

#include <math.h>

enum { FLAGS_ONLY = 2 };

static bool parse(int count, char **words, CommunityConfig *config, Seconds *duration,
                  ExitCode *code) {
    const char *file = NULL;
    CommunityLimits *limits = &config->limits;
    const Option options[] = {
        {"config", "FILE", "settings as JSON, by the names below; flags win", option_config_path,
         .target = &file},
        {"duration", "SECONDS", "stop after this long", option_number, duration, .high = 1e9},
        {"port", "N", "the UDP port (default 8314; 0: any free one)", option_int, &config->port,
         .high = UINT16_MAX, .guards_access = true},
        {"bind", "ADDR", "the address to listen on (default: all)", option_buffer, config->bind,
         .high = sizeof config->bind, .guards_access = true},
        {"relay-ports", "FIRST-LAST", "the public UDP ports lent to servers (default 8400-8499)",
         option_port_range, .target = &config->relay_ports, .guards_access = true},
        {"relay-rate", "KB_PER_S", "the most for each relayed server (default 10000)", option_int,
         &config->relay_rate, .low = 10, .high = 1000000},
        {"data-dir", "DIR", "for its key and database (default ~/.local/share/hookline)",
         option_path, config->data_folder, .high = PATH_SIZE, .guards_access = true},
        {"publish", "FILE", "keep the list of public servers there, as JSON", option_path,
         config->publish, .high = PATH_SIZE},
        {"max-accounts", "N", "take no new accounts past this many (default 100000)", option_int,
         &limits->max_accounts, .high = 1000000, .guards_access = true},
        {"accounts-per-address", "N", "the most registered from one address (default 500)",
         option_int, &limits->accounts_per_address, .high = 1000000, .guards_access = true},
        {"servers-per-address", "N", "the most listed from one address (default 50)", option_int,
         &limits->servers_per_address, .high = 1000, .guards_access = true},
        {"connections-per-address", "N", "the most games and servers at one address (default 300)",
         option_int, &limits->connections_per_address, .low = 1, .high = 4000,
         .guards_access = true},
    };
    const Program program = {"hookline-community",
                             "Keeps accounts, friends and a server list for Hookline players.",
                             options, COUNT_OF(options)};
    return options_parse_with_file(&program, FLAGS_ONLY, &file, count, words, code);
}

static ExitCode run(int count, char **words) {
    const Seconds start = clock_now();
    CommunityConfig config = {.port = DEFAULT_COMMUNITY_PORT,
                              .relay_ports = DEFAULT_RELAY_PORTS,
                              .relay_rate = RELAY_DEFAULT_RATE,
                              .limits = community_limits_default()};
    path_of_user_data(config.data_folder);
    Seconds duration = HUGE_VAL;
    ExitCode code = EXIT_DONE;
    if (!parse(count, words, &config, &duration, &code)) {
        return code;
    }
    signals_catch();
    log_start_thread();
    Error error;
    if (!community_run(&config, start + duration, &error)) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    log_info("stopped");
    return EXIT_DONE;
}

int main(int count, char **words) {
    standard_streams_reserve();
    return (int)standard_streams_finish(run(count, words));
}
