#include "server/server_runner.h"

#include "shared/base/clock.h"
#include "shared/base/histogram.h"
#include "shared/base/log.h"
#include "shared/base/signals.h"
#include "shared/base/standard_streams.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/protocol/message_link.h"
#include "shared/replay/demo/demo_io.h"
#include "shared/units/units.h"

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

// After a longer stall the lost time is skipped, since racing through it would help nobody.
static const Seconds LONGEST_CATCH_UP = 0.25;
static const Seconds CHORES_PERIOD = 0.1;

typedef struct {
    char text[PATH_SIZE];
} Line;

typedef LIST(Line) Lines;

// In the order of start-up.
struct ServerRunner {
    Store *store;
    DemoIo *demos;
    MessageLink *link;
    Server *server; // NULL once it has stopped
    LanResponder *responder;
    Mutex *lock; // guards `commands`
    Lines commands;
    Thread *thread;
    atomic_bool stopping;
    StdinReader terminal;
    Seconds due, chores_due;
    int64_t late_ticks;
    Histogram tick_times;
    ServerTotals totals;
};

// A folder that cannot be written costs only memory of earlier runs, so play goes on without it.
static bool open_data(const char *folder, Identity *identity, ServerServices *services,
                      Error *error) {
    *identity = identity_create();
    if (folder[0] == '\0') {
        return true;
    }
    char path[PATH_SIZE];
    // Any other folder may be shared on purpose.
    if (path_of_user_data(path) && text_equal(path, folder)) {
        file_make_private(folder);
    }
    folder_remove_temp_files(folder);
    snprintf(path, sizeof path, "%s/server-key.json", folder);
    if (!folder_create(folder, error) || !identity_load(path, identity, error)) {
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

static void start_beacon(ServerRunner *host) {
    const ServerInfo info = server_info(host->server);
    Error error;
    host->responder = lan_responder_create(message_link_address(host->link), &info, &error);
    if (host->responder == NULL) {
        log_alert("%s; the server will not show in LAN lists", error.text);
    }
}

ServerRunner *server_runner_create(const ServerConfig *config, ConfigSource source, Error *error) {
    Rotation maps;
    if (!rotation_load(&maps, config, error)) {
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
    ServerRunner *host = NEW(ServerRunner);
    host->store = services.store;
    if (config->start.data_folder[0] != '\0') {
        host->demos = services.demos = demo_io_create(config->start.data_folder);
    }
    host->link = link;
    host->server = server_create(config, &maps, &services, clock_now());
    if (config->start.lan) {
        start_beacon(host);
    }
    host->lock = mutex_create();
    log_info("listening on %s (UDP), with the key %s",
             address_text(message_link_address(link)).text, key_fingerprint(identity.key).text);
    return host;
}

static void pass_on(void *context, const ReceivedMessage *received) {
    server_receive(context, received);
}

static void stop_serving(ServerRunner *host) {
    lan_responder_destroy(host->responder);
    host->responder = NULL;
    if (host->server != NULL) {
        message_link_receive(host->link, pass_on, host->server);
        host->totals = server_totals(host->server);
        server_destroy(host->server);
        host->server = NULL;
        message_link_flush(host->link);
    }
}

void server_runner_destroy(ServerRunner *host) {
    if (host->thread != NULL) {
        host->stopping = true;
        message_link_wake(host->link);
        thread_join(host->thread);
    }
    stop_serving(host);
    free(host->commands.items);
    mutex_destroy(host->lock);
    message_link_destroy(host->link);
    store_close(host->store);
    demo_io_destroy(host->demos);
    free(host);
}

uint16_t server_runner_port(const ServerRunner *host) {
    return message_link_address(host->link).port;
}

void server_runner_command(ServerRunner *host, const char *line) {
    mutex_lock(host->lock);
    text_copy(LIST_ADD(host->commands)->text, sizeof(Line), line);
    mutex_unlock(host->lock);
}

static void tick(ServerRunner *host, Seconds now) {
    const Seconds lateness = now - host->due;
    host->late_ticks += lateness > TICK_SECONDS / 2;
    if (lateness > LONGEST_CATCH_UP) {
        log_warning("fell %.0f ms behind", lateness * 1000);
        host->due = now;
    }
    message_link_receive(host->link, pass_on, host->server);
    server_tick(host->server, host->due);
    histogram_add(&host->tick_times, clock_now() - now);
    host->due += TICK_SECONDS;
    message_link_set_next_tick(host->link, host->due);
}

static void do_chores(ServerRunner *host, bool has_terminal) {
    char typed[STDIN_LINE_SIZE];
    for (int32_t i = 0; i < 64 && has_terminal && stdin_reader_read_line(&host->terminal, typed);
         i++) {
        server_command(host->server, typed);
    }
    mutex_lock(host->lock);
    const Lines commands = host->commands;
    host->commands = (Lines){0};
    mutex_unlock(host->lock);
    for (int32_t i = 0; i < commands.count; i++) {
        server_command(host->server, commands.items[i].text);
    }
    free(commands.items);
    server_watch_maps(host->server);
    if (host->responder != NULL) {
        const ServerInfo info = server_info(host->server);
        lan_responder_update(host->responder, &info);
    }
}

// In the background, signals and standard input are the game's, which leaves before it stops us.
static bool should_stop(const ServerRunner *host, bool in_foreground) {
    return host->stopping || server_wants_to_stop(host->server) ||
           (in_foreground && signals_want_stop());
}

static void serve(ServerRunner *host, Seconds end, bool in_foreground) {
    host->due = clock_now();
    for (Seconds now = host->due; now < end && !should_stop(host, in_foreground);
         now = clock_now()) {
        if (now >= host->due) {
            tick(host, now);
        } else {
            message_link_receive(host->link, pass_on, host->server);
        }
        message_link_flush(host->link);
        if (now >= host->chores_due) {
            host->chores_due = now + CHORES_PERIOD;
            do_chores(host, in_foreground);
        }
        message_link_wait(host->link, fmin(host->due, end));
    }
    stop_serving(host);
}

void server_runner_run(ServerRunner *host, Seconds end) {
    serve(host, end, true);
}

static void serve_for_good(void *context) {
    serve(context, HUGE_VAL, false);
}

void server_runner_run_in_background(ServerRunner *host) {
    host->thread = thread_start("server", serve_for_good, host);
}

cJSON *server_runner_statistics(const ServerRunner *host) {
    cJSON *root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "ticks", (double)host->tick_times.count);
    cJSON_AddNumberToObject(root, "late_ticks", (double)host->late_ticks);
    cJSON *times = cJSON_AddObjectToObject(root, "tick_ms");
    cJSON_AddNumberToObject(times, "p50", histogram_quantile(&host->tick_times, 0.5) * 1000);
    cJSON_AddNumberToObject(times, "p99", histogram_quantile(&host->tick_times, 0.99) * 1000);
    cJSON_AddNumberToObject(times, "max", host->tick_times.longest * 1000);
    cJSON_AddNumberToObject(root, "peak_players", host->totals.peak_players);
    cJSON_AddNumberToObject(root, "kills", (double)host->totals.kills);
    cJSON_AddNumberToObject(root, "captures", (double)host->totals.captures);
    return root;
}
