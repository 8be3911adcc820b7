// From clients' packets to the input of each step, and the feedback that sets their clocks.
#include "server/core.h"

#include "shared/units/units.h"

#include <math.h>

// Of the ticks that a packet is first to bring, the oldest had the least time to spare. Its margin
// shows jitter and loss alike.
static void time_arrival(const Server *server, Client *client, Tick oldest, Tick newest,
                         Seconds at) {
    if (newest <= client->input_tick) {
        return;
    }
    const Tick tick = MAX(oldest, client->input_tick + 1);
    const Seconds due = server->now + ((double)tick - server_last_tick(server)) * TICK_SECONDS;
    const double early_ms = floor((due - at) * 1000);
    const int32_t reported = (int32_t)CLAMP(early_ms, -EARLY_LIMIT_MS, EARLY_LIMIT_MS);
    if (!client->clock.present || reported < client->clock.early_ms) {
        client->clock = (ClockReport){.present = true, .early_ms = reported};
        client->clock_tick = tick;
    }
    client->input_tick = newest;
}

void inputs_receive(Server *server, Client *client, const InputsMessage *message, Seconds at) {
    const Tick now = server_last_tick(server);
    const Tick tick = tick_near(message->tick, now);
    const Tick span = (Tick)message->step_count / STEPS_PER_TICK;
    const bool plausible = tick >= span && tick <= now + INPUT_BUFFER_STEPS;
    if (client->state != CLIENT_PLAYING || !plausible) {
        return;
    }
    // A packet from before the map changed acknowledges nothing of the present one.
    const Tick acknowledged = tick - (Tick)message->acked_ago;
    if (message->acked_ago >= 0 && acknowledged >= server->first_tick) {
        snapshot_writer_acknowledge(client->snapshot_writer, acknowledged, message->next_event);
    }
    const bool newest = tick > client->input_tick;
    time_arrival(server, client, tick + 1 - MAX(span, 1), tick, at);

    const Input *input = message->inputs;
    for (int32_t index = 0; index < MAX_SEATS; index++) {
        Seat *seat = &client->seats[index];
        for (int32_t left = message->step_count - 1; message->taken[index] && left >= 0; left--) {
            input_buffer_put(&seat->inputs, tick * STEPS_PER_TICK - (uint32_t)left, input++,
                             server_state(server)->step);
        }
        seat->spectate_target = newest ? message->spectate_targets[index] : seat->spectate_target;
    }
}

void inputs_gather(Server *server) {
    const State *state = server_state(server);
    FOR_EACH_ID (id, state->player_ids) {
        Client *client = server->members[id].client;
        if (client != NULL) {
            server->inputs[id] =
                input_buffer_take(&client->seats[server->seat_of[id]].inputs, state->step + 1);
        }
    }
    bots_think(server->bots, state, server->inputs);
}
