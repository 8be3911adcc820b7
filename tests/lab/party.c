#include "lab/party.h"

#include "base/text.h"

#include <math.h>
#include <string.h>

static const Seconds START = 1000; // no clock starts at 0

// An ordered packet that is lost comes again a round trip later, and holds up those behind it.
static void transmit(Guest *guest, DelayLine *line, Seconds *ordered, const Packet *packet) {
    Party *party = guest->party;
    Seconds due = party->now;
    Seconds delay = 0;
    for (int32_t tries = 0;
         !link_quality_roll(guest->quality, &party->random, &delay) && tries < 30; tries++) {
        if (packet->delivery == DELIVERY_LOOSE) {
            return;
        }
        due += guest->quality.round_trip + 0.1;
    }
    due += delay;
    if (packet->delivery != DELIVERY_LOOSE) {
        due = *ordered = fmax(due, *ordered);
    }
    delay_line_add(line, due, (int32_t)guest->peer, packet->data, packet->size);
}

static void send_down(void *context, PeerId peer, const Packet *packet) {
    Guest *guest = ((Party *)context)->guests.items[peer];
    guest->bytes_down += packet->size;
    guest->largest_packet = MAX(guest->largest_packet, packet->size);
    transmit(guest, &guest->downward, &guest->ordered_down, packet);
}

static void send_up(void *context, PeerId peer, const Packet *packet) {
    Guest *guest = context;
    assert(peer == guest->peer);
    guest->bytes_up += packet->size;
    transmit(guest, &guest->party->upward, &guest->ordered_up, packet);
}

void party_forge(Guest *guest, const Message *message) {
    outlet_send((Outlet){send_up, guest}, guest->peer, message);
}

Party *party_create(const ServerConfig *config, const Rotation *maps, ServerServices services) {
    Party *party = NEW(Party);
    party->now = START;
    party->next_tick = START + TICK_SECONDS;
    party->random.seed = config->start.seed;
    services.outlet = (Outlet){send_down, party};
    party->server_key = identity_create().key;
    party->server = server_create(config, maps, &services, START);
    return party;
}

void party_leave(Guest *guest) {
    if (guest->session != NULL) {
        session_destroy(guest->session);
        guest->session = NULL;
        guest->model = NULL;
        guest->next_frame = HUGE_VAL;
    }
}

void party_destroy(Party *party) {
    server_destroy(party->server);
    for (int32_t i = 0; i < party->guests.count; i++) {
        party_leave(party->guests.items[i]);
        delay_line_release(&party->guests.items[i]->downward);
        free(party->guests.items[i]);
    }
    free(party->guests.items);
    delay_line_release(&party->upward);
    free(party);
}

static Seconds on_own_clock(const Guest *guest, Seconds time) {
    return time * guest->clock_rate;
}

Guest *party_invite_as(Party *party, SessionSetup setup, uint32_t host, LinkQuality quality) {
    Guest *guest = NEW(Guest);
    *guest = (Guest){.party = party,
                     .quality = quality,
                     .frames_per_second = 60,
                     .clock_rate = 1,
                     .peer = (PeerId)party->guests.count,
                     .next_frame = party->now + random_real(&party->random, 0, STEP_SECONDS)};
    *LIST_ADD(party->guests) = guest;
    setup.outlet = (Outlet){send_up, guest};
    guest->identity = setup.identity;
    guest->session = session_create(&setup);
    guest->model = session_model(guest->session);
    ChannelBinding binding = {.server = party->server_key};
    secret_bytes(binding.hash, sizeof binding.hash);
    Arrival connected = {
        guest->peer,
        party->now,
        quality.round_trip,
        {MESSAGE_CONNECTED, .connected = {{host, 1}, setup.identity.key, binding}}};
    server_receive(party->server, &connected);
    connected.message.connected = (ConnectedMessage){{0, DEFAULT_PORT}, party->server_key, binding};
    session_receive(guest->session, &connected);
    return guest;
}

Guest *party_invite(Party *party, const char *name, const char *password, LinkQuality quality) {
    SessionSetup setup = {
        .identity = identity_create(), .map_cache = party->map_cache, .password = password};
    text_copy(setup.join.profile.name, NAME_SIZE, name);
    return party_invite_as(party, setup, 0, quality);
}

static Arrival unwrap(const Guest *guest, const Parcel *parcel) {
    Arrival arrival = {
        .peer = guest->peer, .at = parcel->due, .round_trip = guest->quality.round_trip};
    const bool decoded = message_decode(parcel->data, parcel->size, &arrival.message);
    assert(decoded);
    free(parcel->data);
    return arrival;
}

static void tick(Party *party) {
    for (Parcel parcel; delay_line_take(&party->upward, party->now, &parcel);) {
        const Arrival arrival = unwrap(party->guests.items[parcel.route], &parcel);
        if (party->overhear != NULL) {
            party->overhear(party, &arrival.message);
        }
        server_receive(party->server, &arrival);
    }
    server_tick(party->server, party->now);
    party->next_tick += TICK_SECONDS;
    if (party->after_tick != NULL) {
        party->after_tick(party);
    }
}

static void frame(Guest *guest) {
    const Seconds now = guest->party->now;
    for (Parcel parcel; delay_line_take(&guest->downward, now, &parcel);) {
        Arrival arrival = unwrap(guest, &parcel);
        arrival.at = on_own_clock(guest, arrival.at);
        if (guest->overhear != NULL) {
            guest->overhear(guest, &arrival.message);
        }
        session_receive(guest->session, &arrival);
    }
    if (guest->before_frame != NULL && guest->model->state == CONNECTION_PLAYING) {
        guest->before_frame(guest);
    }
    session_update(guest->session, on_own_clock(guest, now));
    if (guest->after_frame != NULL && guest->model->state == CONNECTION_PLAYING) {
        guest->after_frame(guest);
    }
    guest->next_frame += 1 / guest->frames_per_second;
}

void party_run(Party *party, Seconds duration) {
    const Seconds end = party->now + duration;
    for (;;) {
        Guest *next = NULL;
        Seconds due = party->next_tick;
        for (int32_t i = 0; i < party->guests.count; i++) {
            if (party->guests.items[i]->next_frame < due) {
                next = party->guests.items[i];
                due = next->next_frame;
            }
        }
        party->now = fmin(due, end);
        if (due > end) {
            return;
        }
        if (next != NULL) {
            frame(next);
        } else {
            tick(party);
        }
    }
}

State *party_state(Party *party) {
    return world_edit(server_world(party->server));
}

PlayerId guest_player(const Guest *guest) {
    return guest->model->seats[0].player;
}

Controls *guest_controls(const Guest *guest) {
    return session_controls(guest->session, 0);
}
