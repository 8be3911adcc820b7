#include "server/game/inputs.h"

#include "shared/units/units.h"

#include <math.h>

// Measures how early the oldest new tick in a packet arrived. That one has the smallest margin,
// which shows both jitter and loss.
static void measure_margin(const Game *game, const ServerClock *clock, Client *client, Tick oldest,
                           Tick newest, Seconds at) {
    if (newest <= client->input_tick) {
        return;
    }
    const Tick tick = MAX(oldest, client->input_tick + 1);
    const Seconds due = clock->now + ((double)tick - game_last_tick(game)) * TICK_SECONDS;
    const double early_ms = floor((due - at) * 1000);
    const int32_t reported = (int32_t)CLAMP(early_ms, -EARLY_LIMIT_MS, EARLY_LIMIT_MS);
    if (!client->clock.present || reported < client->clock.early_ms) {
        client->clock = (ClockReport){.present = true, .early_ms = reported};
        client->clock_tick = tick;
    }
    client->input_tick = newest;
}

void inputs_receive(const Game *game, const ServerClock *clock, Client *client,
                    const InputsMessage *message, Seconds at) {
    const Tick now = game_last_tick(game);
    const Tick tick = tick_near(message->tick, now);
    const Tick span = (Tick)message->step_count / STEPS_PER_TICK;
    const bool plausible = tick >= span && tick <= now + INPUT_BUFFER_STEPS;
    if (client->state != CLIENT_PLAYING || !plausible) {
        return;
    }
    // A packet from before the map changed acknowledges nothing of the present one.
    const Tick acknowledged = tick - (Tick)message->acked_ago;
    if (message->acked_ago >= 0 && acknowledged >= game->first_tick) {
        snapshot_writer_acknowledge(client->snapshot_writer, acknowledged, message->next_event);
    }
    const bool newest = tick > client->input_tick;
    measure_margin(game, clock, client, tick + 1 - MAX(span, 1), tick, at);

    const Input *input = message->inputs;
    for (int32_t index = 0; index < MAX_SEATS; index++) {
        Seat *seat = &client->seats[index];
        for (int32_t left = message->step_count - 1; message->taken[index] && left >= 0; left--) {
            input_buffer_put(&seat->inputs, tick * STEPS_PER_TICK - (uint32_t)left, input++,
                             game_state(game)->step);
        }
        seat->spectate_target = newest ? message->spectate_targets[index] : seat->spectate_target;
    }
}

void inputs_gather(Game *game, const Roster *roster) {
    const State *state = game_state(game);
    FOR_EACH_ID (id, state->player_ids) {
        Client *client = roster->slots[id].client;
        if (client != NULL) {
            game->inputs[id] =
                input_buffer_take(&client->seats[roster->seat_of[id]].inputs, state->step + 1);
        }
    }
    // The tutorial's bot is a target, which stands still.
    if (!pause_halts_play(&state->pause) && !game->ruleset.mode->tutorial) {
        bots_think(game->bots, state, game->inputs);
    }
}
