#include "server/game/replication.h"

#include "shared/base/hash.h"
#include "shared/sim/race.h"
#include "shared/sim/view_range.h"

static Vec view_centre(const State *state, const Seat *seat) {
    const Player *subject = &state->players[seat->spectate_target.player];
    if (seat->spectate_target.kind == SPECTATE_PLAYER && subject->present &&
        subject->stage == state->players[seat->player].stage) {
        return state->tees[seat->spectate_target.player].position;
    }
    return seat->spectate_target.kind == SPECTATE_POSITION ? seat->spectate_target.position
                                                           : state->tees[seat->player].position;
}

static ClientInterest interest_of(const Game *game, const Client *client) {
    const State *state = game_state(game);
    const uint64_t races = race_stages(state);
    ClientInterest interest = {0};
    for (const Seat *seat = client->seats; seat < client->seats + MAX_SEATS; seat++) {
        if (seat->player != NOBODY) {
            const StageId stage = state->players[seat->player].stage;
            interest.areas[interest.count++] =
                (InterestArea){seat->player, stage,
                               view_range_with_margin(state, &game->world->rules, seat->player,
                                                      view_centre(state, seat))};
            if ((races >> stage & 1) != 0 &&
                race_shows_other_stages(game->world->map, &state->stages[stage])) {
                interest.other_stages |= races;
            }
        }
    }
    return interest;
}

static void send_stage_list(const ClientTable *clients, const State *state) {
    Message message = {.kind = MESSAGE_STAGES};
    stage_list_make(&message.stages, state);
    const uint64_t hash =
        state->stage_ids.count > 1 ? hash_bytes(0, &message.stages, sizeof message.stages) | 1 : 0;
    for (int32_t i = 0; i < clients->list.count; i++) {
        Client *client = clients->list.items[i];
        if (client->state == CLIENT_PLAYING && client->sent_stages_hash != hash) {
            client->sent_stages_hash = hash;
            client_table_send(clients, client, &message);
        }
    }
}

static void send_auto_camera(const AutoCamera *auto_camera, const ClientTable *clients,
                             Client *client, const State *state) {
    for (int32_t index = 0; index < MAX_SEATS; index++) {
        Seat *seat = &client->seats[index];
        if (seat->player == NOBODY || !view_range_is_free(state, seat->player)) {
            continue;
        }
        const PlayerId target = auto_camera_target(auto_camera, state->players[seat->player].stage);
        if (target != seat->auto_camera_target) {
            seat->auto_camera_target = target;
            client_table_send(
                clients, client,
                &(Message){.kind = MESSAGE_AUTO_CAMERA, .auto_camera = {index, target}});
        }
    }
}

static void send_snapshot(SnapshotHistory *history, const ClientTable *clients, Client *client,
                          const Game *game) {
    const ClientInterest interest = interest_of(game, client);
    for (int32_t i = 0; i < game->events.count; i++) {
        Event event = game->events.items[i];
        if (client_interest_filter_event(&interest, game_state(game), &event)) {
            snapshot_writer_add_event(client->snapshot_writer, &event);
        }
    }
    const int64_t tick = game_last_tick(game);
    Message message = {.kind = MESSAGE_SNAPSHOT};
    SnapshotMessage *snapshot = &message.snapshot;
    snapshot->inputs_ahead = (int32_t)MAX(client->input_tick - tick, -TICK_WINDOW);
    snapshot->clock = client->clock;
    snapshot->clock.ticks_ahead = (int32_t)MAX(client->clock_tick - tick, -TICK_WINDOW);
    client->clock.present = false;
    snapshot_writer_send(client->snapshot_writer, history, &interest, &message, clients->sink,
                         client->peer);
}

void replication_send_snapshots(Replication *replication, const ClientTable *clients,
                                const Game *game, const Roster *roster) {
    send_stage_list(clients, game_state(game));
    if (clients->list.count == 0) {
        return;
    }
    snapshot_history_add(replication->snapshot_history, game_state(game), game->world->map,
                         &game->world->rules, roster->seat_of);
    replay_buffer_add(&replication->recent, snapshot_history_newest(replication->snapshot_history),
                      game->events.items, game->events.count);
    for (int32_t i = 0; i < clients->list.count; i++) {
        if (clients->list.items[i]->state == CLIENT_PLAYING) {
            send_snapshot(replication->snapshot_history, clients, clients->list.items[i], game);
            send_auto_camera(&replication->auto_camera, clients, clients->list.items[i],
                             game_state(game));
        }
    }
}
