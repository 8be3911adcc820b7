// What a real relay adds to a round trip, and what it costs beside the server that it carries.
#include "shared/base/clock.h"
#include "shared/base/histogram.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/transport/relay_client.h"
#include "tests/lab/swarm.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdatomic.h>
#include <stdio.h>

enum { PLAYERS = 256, ROUND_TRIPS = 300, ECHO_PORT = 18400 };

#define PASSWORD "benchmark"

static const Seconds SETTLING = 5;
static const Seconds MEASURED = 10;

// A server that returns every packet. It has the relay's first port.
typedef struct {
    NetThread *net;
    RelayClient *relay;
    atomic_bool stopping;
} Echo;

static DecodeResult keep_event(const TransportEvent *event, void *item) {
    *(TransportEvent *)item = *event;
    return DECODED_URGENT;
}

static const Decoder DECODER = {sizeof(TransportEvent), keep_event};

static void send_packet(NetThread *net, PeerId peer) {
    const PacketSink sink = net_thread_sink(net);
    sink.send(sink.context, peer, &(Packet){DELIVERY_UNRELIABLE, .size = 100});
    net_thread_flush(net);
}

static void run_echo(void *context) {
    Echo *echo = context;
    while (!echo->stopping) {
        net_thread_wait(echo->net, clock_now() + 0.03);
        int32_t count = 0;
        const TransportEvent *events = net_thread_receive(echo->net, &count);
        for (int32_t i = 0; i < count; i++) {
            if (events[i].kind == TRANSPORT_PACKET) {
                send_packet(echo->net, events[i].peer);
            }
        }
        relay_client_update(echo->relay, clock_now());
    }
}

static TransportEvent await_event(NetThread *net) {
    for (const Seconds end = clock_now() + 10;; net_thread_wait(net, end)) {
        int32_t count = 0;
        const TransportEvent *events = net_thread_receive(net, &count);
        if (count > 0) {
            require(events->kind == TRANSPORT_CONNECTED || events->kind == TRANSPORT_PACKET);
            return *events;
        }
        require(clock_now() < end);
    }
}

static double median_round_trip_ms(Address address) {
    const Identity identity = identity_create();
    const Dial dial = dial_make(address_text(address).text, SERVICE_GAME, &identity);
    NetThread *net = net_thread_connect(&dial, DECODER);
    const PeerId peer = await_event(net).peer;
    Histogram *times = NEW(Histogram);
    for (int32_t i = 0; i < ROUND_TRIPS; i++) {
        clock_sleep_until(clock_now() + 0.005);
        const Seconds sent = clock_now();
        send_packet(net, peer);
        await_event(net);
        histogram_add(times, clock_now() - sent);
    }
    net_thread_destroy(net);
    const double median = 1000 * histogram_quantile(times, 0.5);
    free(times);
    return median;
}

static void print_round_trips(const char *label, const Echo *echo, Address relay) {
    const double direct = median_round_trip_ms(net_thread_address(echo->net));
    const double relayed = median_round_trip_ms((Address){relay.host, ECHO_PORT});
    printf("Median round trip, %s: %.3f ms directly, %.3f ms relayed\n", label, direct, relayed);
}

typedef struct {
    SwarmOptions options;
    cJSON *result;
} Load;

static void run_load(void *context) {
    Load *load = context;
    Error error;
    load->result = swarm_run(&load->options, clock_now() + SETTLING + MEASURED + 0.5, &error);
}

static void measure_full_server(Process *relay, const Echo *echo, Address relay_address) {
    char text[32];
    Process *server = SERVER_START(text, "--relay", address_text(relay_address).text,
                                   "--relay-password", PASSWORD, "--map", "colossus",
                                   "--max-players", "256", "--lan", "off", "--score-limit", "9999");
    Load load = {.options = {.password = "", .clients = PLAYERS, .seed = 1}};
    Error error;
    require(sscanf(process_await_log(server, "relayed at "), "relayed at %31s", text) == 1 &&
            address_resolve(text, 0, &load.options.server, &error));
    Thread *thread = thread_start("swarm", run_load, &load);
    clock_sleep_until(clock_now() + SETTLING);
    const Seconds start = clock_now();
    const Seconds relay_before = process_cpu_time(relay);
    const Seconds server_before = process_cpu_time(server);
    print_round_trips("beside 256 players", echo, relay_address);
    clock_sleep_until(start + MEASURED);
    const double per_second = 1000 / (clock_now() - start);
    printf("CPU: the relay %.0f ms/s, the server %.0f ms/s\n",
           (process_cpu_time(relay) - relay_before) * per_second,
           (process_cpu_time(server) - server_before) * per_second);
    thread_join(thread);
    printf(
        "%.0f players joined and %.0f dropped; each got %.1f snapshots and %.0f bytes a second\n",
        json_number_or(load.result, "joined", 0), json_number_or(load.result, "dropped", 0),
        json_number_or(load.result, "snapshots_per_s", 0),
        json_number_or(load.result, "down_bytes_per_s", 0));
    cJSON_Delete(load.result);
    process_destroy(server);
}

int main(void) {
    log_set_level(LOG_WARNING);
    Process *relay =
        PROCESS_START((BIN_DIR "/hookline-relay"), "--bind", own_loopback_host(), "--password",
                      PASSWORD, "--relay-ports", "18400-18401", "--duration", "120");
    process_await_log(relay, "listening");
    Address address;
    Error error;
    const Identity identity = identity_create();
    Echo echo = {.net = net_thread_listen("127.0.0.1", 0, 100, &identity, DECODER, &error)};
    require(echo.net != NULL &&
            address_resolve(own_loopback_host(), DEFAULT_RELAY_PORT, &address, &error));
    echo.relay = relay_client_create(&(RelayClientSetup){own_loopback_host(), PASSWORD,
                                                         .identity = identity, .server = echo.net});
    Thread *thread = thread_start("echo", run_echo, &echo);
    process_await_log(relay, "port 18400 is for");

    print_round_trips("alone", &echo, address);
    measure_full_server(relay, &echo, address);

    echo.stopping = true;
    thread_join(thread);
    relay_client_destroy(echo.relay);
    net_thread_destroy(echo.net);
    process_destroy(relay);
    return EXIT_DONE;
}
