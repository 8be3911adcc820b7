#include "server/server_runner.h"

#include "server/internet_access.h"
#include "shared/base/clock.h"
#include "shared/base/data_folder.h"
#include "shared/base/file.h"
#include "shared/base/histogram.h"
#include "shared/base/log.h"
#include "shared/base/signals.h"
#include "shared/base/standard_streams.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/discovery/lan_responder.h"
#include "shared/net/protocol/message_link.h"
#include "shared/replay/demo/demo_io.h"
#include "shared/units/units.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

// After a longer stall the lost time is skipped, since a burst of ticks would be unplayable.
static const Seconds MAX_CATCH_UP = 0.25;
static const Seconds POLL_PERIOD = 0.1;

// In the order of start-up.
struct ServerRunner {
    Store *store;
    DemoIo *demos;
    MessageLink *link;
    Server *server; // NULL once it has stopped
    LanResponder *responder;
    InternetAccess *internet;
    PublicKey key;
    Thread *thread;
    atomic_bool stopping;
    StdinReader stdin_reader;
    Seconds due, poll_due;
    int64_t late_ticks;
    Histogram tick_times;
    ServerTotals totals;
};

// If the folder cannot be written, the server still runs, and only keeps nothing for next time.
static bool open_data(const char *folder, Identity *identity, ServerServices *services,
                      Error *error) {
    *identity = identity_create();
    if (folder[0] == '\0') {
        return true;
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/server-key.json", folder);
    if (!data_folder_prepare(folder, error) || !identity_load(path, identity, error)) {
        if (file_exists(path)) {
            return false;
        }
        log_write_alert(LOG_ERROR, "%s; the server's key will not be kept", error->text);
    }
    snprintf(path, sizeof path, "%s/hookline.db", folder);
    services->store =
        store_open(path, services->date, &services->grants, &services->sanctions, error);
    return services->store != NULL;
}

static void start_lan_responder(ServerRunner *runner) {
    const ServerInfo info = server_info(runner->server);
    Error error;
    runner->responder = lan_responder_create(message_link_address(runner->link), &info, &error);
    if (runner->responder == NULL) {
        log_alert("%s; the server will not show in LAN lists", error.text);
    }
}

ServerRunner *server_runner_create(const ServerConfig *config, ConfigSource source, Error *error) {
    Rotation maps;
    ListingChoice listing;
    if (!listing_choice_from_config(config, &listing, error) ||
        !rotation_load(&maps, config, error)) {
        return NULL;
    }
    ServerServices services = {.source = source, .date = clock_date(), .threaded = true};
    Identity identity;
    MessageLink *link = open_data(config->start.data_folder, &identity, &services, error)
                            ? message_link_listen(config->start.bind, (uint16_t)config->start.port,
                                                  &identity, error)
                            : NULL;
    if (link == NULL) {
        store_close(services.store);
        free(services.grants.items);
        free(services.sanctions.items);
        rotation_release(&maps);
        return NULL;
    }
    services.sink = message_link_sink(link);
    ServerRunner *runner = NEW(ServerRunner);
    runner->store = services.store;
    if (config->start.data_folder[0] != '\0') {
        runner->demos = services.demos = demo_io_create(config->start.data_folder);
    }
    runner->link = link;
    runner->server = server_create(config, &maps, &services, clock_now());
    if (config->start.lan) {
        start_lan_responder(runner);
    }
    runner->internet =
        internet_access_create(config, &identity, message_link_net_thread(link), runner->server);
    internet_access_set_listing(runner->internet, &listing);
    runner->key = identity.key;
    log_info("listening on %s (UDP), with the key %s",
             address_text(message_link_address(link)).text, key_fingerprint(identity.key).text);
    return runner;
}

static void on_message(void *context, const ReceivedMessage *received) {
    server_receive(context, received);
}

static void stop_serving(ServerRunner *runner) {
    lan_responder_destroy(runner->responder);
    runner->responder = NULL;
    if (runner->server != NULL) {
        message_link_receive(runner->link, on_message, runner->server);
        runner->totals = server_totals(runner->server);
        server_destroy(runner->server);
        runner->server = NULL;
        message_link_flush(runner->link);
    }
}

void server_runner_destroy(ServerRunner *runner) {
    if (runner->thread != NULL) {
        runner->stopping = true;
        message_link_wake(runner->link);
        thread_join(runner->thread);
    }
    stop_serving(runner);
    message_link_destroy(runner->link);
    internet_access_destroy(runner->internet); // after the goodbyes have gone through its tunnels
    store_close(runner->store);
    demo_io_destroy(runner->demos);
    free(runner);
}

uint16_t server_runner_port(const ServerRunner *runner) {
    return message_link_address(runner->link).port;
}

PublicKey server_runner_key(const ServerRunner *runner) {
    return runner->key;
}

void server_runner_set_listing(ServerRunner *runner, const ListingChoice *choice) {
    internet_access_set_listing(runner->internet, choice != NULL ? choice : &(ListingChoice){0});
}

ListingStatus server_runner_listing_status(ServerRunner *runner) {
    return internet_access_listing_status(runner->internet);
}

static void tick(ServerRunner *runner, Seconds now) {
    const Seconds lateness = now - runner->due;
    runner->late_ticks += lateness > TICK_SECONDS / 2;
    if (lateness > MAX_CATCH_UP) {
        log_warning("fell %.0f ms behind", lateness * 1000);
        runner->due = now;
    }
    message_link_receive(runner->link, on_message, runner->server);
    server_tick(runner->server, runner->due);
    histogram_add(&runner->tick_times, clock_now() - now);
    internet_access_update(runner->internet, now);
    runner->due += TICK_SECONDS;
    message_link_set_next_tick(runner->link, runner->due);
}

static void poll_commands_and_files(ServerRunner *runner, bool reads_stdin) {
    char typed[STDIN_LINE_SIZE];
    for (int32_t i = 0;
         i < 64 && reads_stdin && stdin_reader_read_line(&runner->stdin_reader, typed); i++) {
        server_command(runner->server, typed);
    }
    server_watch_files(runner->server);
    if (runner->responder != NULL) {
        const ServerInfo info = server_info(runner->server);
        lan_responder_update(runner->responder, &info);
    }
}

// In the background, the game handles signals and standard input, and stops the server itself.
static bool should_stop(const ServerRunner *runner, bool in_foreground) {
    return runner->stopping || server_wants_to_stop(runner->server) ||
           (in_foreground && signals_want_stop());
}

static void serve(ServerRunner *runner, Seconds end, bool in_foreground) {
    const LogListener listener = log_listen(server_log_listener(runner->server));
    runner->due = clock_now();
    for (Seconds now = runner->due; now < end && !should_stop(runner, in_foreground);
         now = clock_now()) {
        if (now >= runner->due) {
            tick(runner, now);
        } else {
            message_link_receive(runner->link, on_message, runner->server);
        }
        message_link_flush(runner->link);
        if (now >= runner->poll_due) {
            runner->poll_due = now + POLL_PERIOD;
            poll_commands_and_files(runner, in_foreground);
        }
        message_link_wait(runner->link, fmin(runner->due, end));
    }
    log_listen(listener);
    stop_serving(runner);
}

void server_runner_run(ServerRunner *runner, Seconds end) {
    serve(runner, end, true);
}

static void serve_in_background(void *context) {
    serve(context, HUGE_VAL, false);
}

void server_runner_run_in_background(ServerRunner *runner) {
    runner->thread = thread_start("server", serve_in_background, runner);
}

cJSON *server_runner_statistics(const ServerRunner *runner) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "ticks", (double)runner->tick_times.count);
    cJSON_AddNumberToObject(root, "late_ticks", (double)runner->late_ticks);
    cJSON *times = cJSON_AddObjectToObject(root, "tick_ms");
    cJSON_AddNumberToObject(times, "p50", histogram_quantile(&runner->tick_times, 0.5) * 1000);
    cJSON_AddNumberToObject(times, "p99", histogram_quantile(&runner->tick_times, 0.99) * 1000);
    cJSON_AddNumberToObject(times, "max", runner->tick_times.longest * 1000);
    cJSON_AddNumberToObject(root, "peak_players", runner->totals.peak_players);
    cJSON_AddNumberToObject(root, "kills", (double)runner->totals.kills);
    cJSON_AddNumberToObject(root, "captures", (double)runner->totals.captures);
    return root;
}
