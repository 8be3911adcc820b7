// Tells each client what its cameras can see.
#include "server/core.h"

#include "shared/sim/view_range.h"

static Vec gazed_at(const State *state, const Seat *seat) {
    const Player *subject = &state->players[seat->spectate_target.player];
    if (seat->spectate_target.kind == SPECTATE_PLAYER && subject->present &&
        subject->stage == state->players[seat->player].stage) {
        return state->tees[seat->spectate_target.player].position;
    }
    return seat->spectate_target.kind == SPECTATE_POSITION ? seat->spectate_target.position
                                                           : state->tees[seat->player].position;
}

static ClientInterest viewer_of(const Server *server, const Client *client) {
    const State *state = server_state(server);
    ClientInterest interest = {0};
    for (const Seat *seat = client->seats; seat < client->seats + MAX_SEATS; seat++) {
        if (seat->player != NOBODY) {
            interest.areas[interest.count++] =
                (InterestArea){seat->player, state->players[seat->player].stage,
                               view_range_with_margin(state, &server->world->rules, seat->player,
                                                      gazed_at(state, seat))};
        }
    }
    return interest;
}

static void point_out_action(Server *server, Client *client) {
    const State *state = server_state(server);
    for (int32_t index = 0; index < MAX_SEATS; index++) {
        Seat *seat = &client->seats[index];
        if (seat->player == NOBODY || !view_range_is_free(state, seat->player)) {
            continue;
        }
        const PlayerId choice =
            auto_camera_target(&server->auto_camera, state->players[seat->player].stage);
        if (choice != seat->spotlight) {
            seat->spotlight = choice;
            client_send(server, client,
                        &(Message){.kind = MESSAGE_AUTO_CAMERA, .auto_camera = {index, choice}});
        }
    }
}

static void send_snapshot(Server *server, Client *client) {
    const ClientInterest interest = viewer_of(server, client);
    for (int32_t i = 0; i < server->events.count; i++) {
        Event event = server->events.items[i];
        if (client_interest_filter_event(&interest, server_state(server), &event)) {
            snapshot_writer_add_event(client->snapshot_writer, &event);
        }
    }
    const int64_t tick = server_last_tick(server);
    Message message = {.kind = MESSAGE_SNAPSHOT};
    SnapshotMessage *snapshot = &message.snapshot;
    snapshot->inputs_ahead = (int32_t)MAX(client->input_tick - tick, -TICK_WINDOW);
    snapshot->clock = client->clock;
    snapshot->clock.ticks_ahead = (int32_t)MAX(client->clock_tick - tick, -TICK_WINDOW);
    client->clock.present = false;
    snapshot_writer_send(client->snapshot_writer, server->snapshot_history, &interest, &message,
                         server->services.sink, client->peer);
}

void snapshots_send(Server *server) {
    if (server->clients.count == 0) {
        return;
    }
    snapshot_history_add(server->snapshot_history, server_state(server), server->world->map,
                         &server->world->rules, server->seat_of);
    for (int32_t i = 0; i < server->clients.count; i++) {
        if (server->clients.items[i]->state == CLIENT_PLAYING) {
            send_snapshot(server, server->clients.items[i]);
            point_out_action(server, server->clients.items[i]);
        }
    }
}
