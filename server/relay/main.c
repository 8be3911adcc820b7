// hookline-relay: gives servers that cannot be reached a public port.
#include "server/relay/relay.h"
#include "server/relay/relay_limits.h"
#include "shared/base/clock.h"
#include "shared/base/data_folder.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/limits.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/options_file.h"
#include "shared/base/signals.h"
#include "shared/base/standard_streams.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/transport/endpoint.h"

#include <math.h>
#include <string.h>

enum { MAX_PEERS = RELAY_MAX_PORTS + 256, FLAGS_ONLY = 2 };

typedef struct {
    const char *file;
    Seconds duration;
    char bind[HOST_NAME_SIZE], password[TITLE_SIZE], data_folder[PATH_SIZE];
    int32_t port, rate;
    PortRange ports;
} Config;

static bool read_config(int count, char **words, Config *config, ExitCode *code) {
    *config = (Config){.duration = HUGE_VAL,
                       .port = DEFAULT_RELAY_PORT,
                       .rate = RELAY_DEFAULT_RATE,
                       .ports = DEFAULT_RELAY_PORTS};
    path_of_user_data(config->data_folder);
    const Option options[] = {
        {"config", "FILE", "settings as JSON, by the names below; flags win", option_config_path,
         .target = &config->file},
        {"duration", "SECONDS", "stop after this long", option_number, &config->duration,
         .high = 1e9},
        {"password", "TEXT", "what servers must give (default: one that it makes and keeps)",
         option_buffer, config->password, .high = sizeof config->password, .guards_access = true},
        {"port", "N", "the UDP port that servers dial (default 8315; 0: any free one)", option_int,
         &config->port, .high = UINT16_MAX, .guards_access = true},
        {"relay-ports", "FIRST-LAST", "the public UDP ports given to servers (default 8400-8499)",
         option_port_range, .target = &config->ports, .guards_access = true},
        {"relay-rate", "KB_PER_S", "the most for each server (default 10000)", option_int,
         &config->rate, .low = 10, .high = 1000000},
        {"bind", "ADDR", "the address to listen on (default: all)", option_buffer, config->bind,
         .high = sizeof config->bind, .guards_access = true},
        {"data-dir", "DIR", "for its key, password and leases (default ~/.local/share/hookline)",
         option_path, config->data_folder, .high = sizeof config->data_folder,
         .guards_access = true},
    };
    const Program program = {"hookline-relay", "Gives Hookline servers a public port.", options,
                             COUNT_OF(options)};
    return options_parse_with_file(&program, FLAGS_ONLY, &config->file, count, words, code);
}

static bool load_password(const char *path, char password[TITLE_SIZE], Error *error) {
    uint8_t random[16];
    char line[2 * sizeof random + 2];
    secure_random_bytes(random, sizeof random);
    hex_encode(line, random, sizeof random);
    text_append(line, sizeof line, "\n");
    Bytes bytes;
    // Another relay on this folder may make the file first.
    if ((!file_exists(path) && !file_write_new(path, line, strlen(line), FILE_PRIVATE, error) &&
         !file_exists(path)) ||
        !file_read(path, TITLE_SIZE, &bytes, error)) {
        return false;
    }
    char *text = (char *)bytes.data + (strncmp((char *)bytes.data, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    text[strcspn(text, "\r\n")] = '\0';
    text_copy(password, TITLE_SIZE, text);
    free(bytes.data);
    log_info("servers need the password in %s", path);
    return password[0] != '\0' || FAIL(error, "%s is empty: delete it to get a new password", path);
}

static bool open_data(Config *config, Identity *identity, Error *error) {
    char key_file[PATH_SIZE];
    char password_file[PATH_SIZE];
    snprintf(key_file, sizeof key_file, "%s/relay-key.json", config->data_folder);
    snprintf(password_file, sizeof password_file, "%s/relay-password.txt", config->data_folder);
    return data_folder_prepare(config->data_folder, error) &&
           identity_load(key_file, identity, error) &&
           (config->password[0] != '\0' || load_password(password_file, config->password, error));
}

static DecodeResult on_event(void *relay, const TransportEvent *event) {
    return relay_handle_event(relay, event);
}

static void serve_until(Endpoint *endpoint, Relay *relay, Seconds end) {
    for (Seconds now = clock_now(); now < end && !signals_want_stop(); now = clock_now()) {
        endpoint_poll(endpoint, now, on_event, relay);
        relay_update(relay, now);
        endpoint_flush(endpoint);
        Socket sockets[MAX_ENDPOINT_SOCKETS];
        bool readable[MAX_ENDPOINT_SOCKETS];
        wait_for_sockets(sockets, readable, endpoint_sockets(endpoint, sockets),
                         fmin(end, now + endpoint_max_poll_interval(endpoint)));
    }
}

static bool serve(Config *config, Seconds start, Error *error) {
    Identity identity;
    Endpoint *endpoint = open_data(config, &identity, error)
                             ? endpoint_listen(config->bind, (uint16_t)config->port,
                                               1U << SERVICE_RELAY, MAX_PEERS, &identity, error)
                             : NULL;
    if (endpoint == NULL) {
        return false;
    }
    endpoint_set_quotas(endpoint, (PeerQuotas){RELAY_PEERS_PER_HOST, RELAY_BACKLOG,
                                               RELAY_PEERS_PER_HOST * RELAY_BACKLOG});
    char lease_file[PATH_SIZE];
    snprintf(lease_file, sizeof lease_file, "%s/relay-leases.json", config->data_folder);
    const RelaySetup setup = {endpoint_address(endpoint).host,
                              config->ports,
                              config->rate,
                              endpoint_sink(endpoint),
                              identity,
                              config->password,
                              lease_file,
                              clock_date()};
    Relay *relay = relay_create(&setup, clock_now(), error);
    if (relay != NULL) {
        log_info("listening on %s (UDP), with the ports %d-%d for servers",
                 address_text(endpoint_address(endpoint)).text, config->ports.first,
                 config->ports.last);
        serve_until(endpoint, relay, start + config->duration);
        relay_destroy(relay);
        log_info("stopped");
    }
    endpoint_destroy(endpoint);
    return relay != NULL;
}

static ExitCode run(int count, char **words) {
    const Seconds start = clock_now();
    Config config;
    ExitCode code = EXIT_DONE;
    if (!read_config(count, words, &config, &code)) {
        return code;
    }
    signals_catch();
    log_start_thread();
    Error error;
    if (!serve(&config, start, &error)) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    return EXIT_DONE;
}

int main(int count, char **words) {
    standard_streams_reserve();
    return (int)standard_streams_finish(run(count, words));
}
