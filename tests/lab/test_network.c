#include "tests/lab/test_network.h"

#include "shared/base/text.h"

#include <math.h>
#include <string.h>

static const Seconds START = 1000; // real clocks do not start at 0

// A reliable packet that is lost is resent a round trip later, and delays those behind it.
static void transmit(TestClient *client, DelayLine *line, Seconds *reliable_due,
                     const Packet *packet) {
    TestNetwork *network = client->network;
    Seconds due = network->now;
    Seconds delay = 0;
    for (int32_t tries = 0;
         !link_quality_roll(client->quality, &network->random, &delay) && tries < 30; tries++) {
        if (packet->delivery == DELIVERY_UNRELIABLE) {
            return;
        }
        due += client->quality.round_trip + 0.1;
    }
    due += delay;
    if (packet->delivery != DELIVERY_UNRELIABLE) {
        due = *reliable_due = fmax(due, *reliable_due);
    }
    delay_line_add(line, due, (int32_t)client->peer, packet->data, packet->size);
}

static void send_down(void *context, PeerId peer, const Packet *packet) {
    TestClient *client = ((TestNetwork *)context)->clients.items[peer];
    client->bytes_down += packet->size;
    client->largest_packet = MAX(client->largest_packet, packet->size);
    transmit(client, &client->downward, &client->ordered_down, packet);
}

static void send_up(void *context, PeerId peer, const Packet *packet) {
    TestClient *client = context;
    assert(peer == client->peer);
    client->bytes_up += packet->size;
    transmit(client, &client->network->upward, &client->ordered_up, packet);
}

void test_client_send(TestClient *client, const Message *message) {
    message_send((PacketSink){send_up, client}, client->peer, message);
}

TestNetwork *test_network_create(const ServerConfig *config, const Rotation *maps,
                                 ServerServices services) {
    TestNetwork *network = NEW(TestNetwork);
    network->now = START;
    network->next_tick = START + TICK_SECONDS;
    network->random.seed = config->start.seed;
    services.sink = (PacketSink){send_down, network};
    network->server_key = identity_create().key;
    network->server = server_create(config, maps, &services, START);
    return network;
}

void test_client_leave(TestClient *client) {
    if (client->session != NULL) {
        session_destroy(client->session);
        client->session = NULL;
        client->model = NULL;
        client->next_frame = HUGE_VAL;
    }
}

void test_network_destroy(TestNetwork *network) {
    server_destroy(network->server);
    for (int32_t i = 0; i < network->clients.count; i++) {
        test_client_leave(network->clients.items[i]);
        delay_line_release(&network->clients.items[i]->downward);
        free(network->clients.items[i]);
    }
    free(network->clients.items);
    delay_line_release(&network->upward);
    free(network);
}

static Seconds on_own_clock(const TestClient *client, Seconds time) {
    return time * client->clock_rate;
}

TestClient *test_network_add_client_with(TestNetwork *network, SessionSetup setup, uint32_t host,
                                         LinkQuality quality) {
    TestClient *client = NEW(TestClient);
    *client =
        (TestClient){.network = network,
                     .quality = quality,
                     .frames_per_second = 60,
                     .clock_rate = 1,
                     .peer = (PeerId)network->clients.count,
                     .next_frame = network->now + random_real(&network->random, 0, STEP_SECONDS)};
    *LIST_ADD(network->clients) = client;
    setup.sink = (PacketSink){send_up, client};
    client->identity = setup.identity;
    client->session = session_create(&setup);
    client->model = session_model(client->session);
    ChannelBinding binding = {.server = network->server_key};
    secure_random_bytes(binding.hash, sizeof binding.hash);
    ReceivedMessage connected = {
        client->peer,
        network->now,
        quality.round_trip,
        {MESSAGE_CONNECTED, .connected = {{host, 1}, setup.identity.key, binding, SERVICE_GAME}}};
    server_receive(network->server, &connected);
    connected.message.connected =
        (ConnectedMessage){{0, DEFAULT_PORT}, network->server_key, .binding = binding};
    session_receive(client->session, &connected);
    return client;
}

TestClient *test_network_add_client(TestNetwork *network, const char *name, const char *password,
                                    LinkQuality quality) {
    SessionSetup setup = {
        .identity = identity_create(), .map_cache = network->map_cache, .password = password};
    text_copy(setup.join.profile.name, NAME_SIZE, name);
    return test_network_add_client_with(network, setup, 0, quality);
}

static ReceivedMessage decode(const TestClient *client, const DelayedPacket *packet) {
    ReceivedMessage received = {
        .peer = client->peer, .at = packet->due, .round_trip = client->quality.round_trip};
    const bool decoded = message_decode(packet->data, packet->size, &received.message);
    assert(decoded);
    free(packet->data);
    return received;
}

static void tick(TestNetwork *network) {
    for (DelayedPacket packet; delay_line_take(&network->upward, network->now, &packet);) {
        const ReceivedMessage received = decode(network->clients.items[packet.route], &packet);
        if (network->on_message != NULL) {
            network->on_message(network, &received.message);
        }
        server_receive(network->server, &received);
    }
    if (network->before_tick != NULL) {
        network->before_tick(network);
    }
    server_tick(network->server, network->now);
    network->next_tick += TICK_SECONDS;
    if (network->after_tick != NULL) {
        network->after_tick(network);
    }
}

static void frame(TestClient *client) {
    const Seconds now = client->network->now;
    for (DelayedPacket packet; delay_line_take(&client->downward, now, &packet);) {
        ReceivedMessage received = decode(client, &packet);
        received.at = on_own_clock(client, received.at);
        if (client->on_message != NULL) {
            client->on_message(client, &received.message);
        }
        session_receive(client->session, &received);
    }
    if (client->before_frame != NULL && client->model->state == CONNECTION_PLAYING) {
        client->before_frame(client);
    }
    session_update(client->session, on_own_clock(client, now));
    if (client->after_frame != NULL && client->model->state == CONNECTION_PLAYING) {
        client->after_frame(client);
    }
    client->next_frame += 1 / client->frames_per_second;
}

void test_network_run(TestNetwork *network, Seconds duration) {
    const Seconds end = network->now + duration;
    for (;;) {
        TestClient *next = NULL;
        Seconds due = network->next_tick;
        for (int32_t i = 0; i < network->clients.count; i++) {
            if (network->clients.items[i]->next_frame < due) {
                next = network->clients.items[i];
                due = next->next_frame;
            }
        }
        network->now = fmin(due, end);
        if (due > end) {
            return;
        }
        if (next != NULL) {
            frame(next);
        } else {
            tick(network);
        }
    }
}

State *test_network_state(TestNetwork *network) {
    return world_edit(server_world(network->server));
}

PlayerId test_client_player(const TestClient *client) {
    return client->model->seats[0].player;
}

InputLatch *test_client_controls(const TestClient *client) {
    return session_input_latch(client->session, 0);
}
