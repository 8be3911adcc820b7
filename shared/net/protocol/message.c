#include "shared/net/protocol/message.h"

#include "shared/base/text.h"
#include "shared/net/transport/bit_stream_members.h"

#include <math.h>
#include <string.h>

enum { CAMERA_SHIFT = UNIT_SHIFT + 3, FARTHEST_CAMERA = 1 << 15 };

static void code_colour(BitStream *stream, uint32_t *rgba) {
    if (bit_stream_bool(stream, *rgba != 0)) {
        CODE(bits, *rgba, 32);
    }
}

static void code_profile(BitStream *stream, Profile *profile) {
    CODE_TEXT(profile->name);
    CODE_TEXT(profile->skin_choice.skin);
    for (int32_t i = 0; i < SKIN_CHOICE_PARTS; i++) {
        CODE_TEXT(profile->skin_choice.parts[i]);
        code_colour(stream, &profile->skin_choice.colours[i]);
    }
    code_colour(stream, &profile->skin_choice.fallback_body);
    code_colour(stream, &profile->skin_choice.fallback_feet);
}

static void code_join(BitStream *stream, Message *message) {
    JoinMessage *join = &message->join;
    code_profile(stream, &join->profile);
    CODE_BYTES(join->resume);
    if (CODE_BOOL(join->has_proof)) {
        CODE_BYTES(join->proof);
    }
}

static void code_ready(BitStream *stream, Message *message) {
    CODE(bits, message->ready.first_tick, 32);
}

static void code_download_request(BitStream *stream, Message *message) {
    CODE(bits, message->download_request.first_tick, 32);
    CODE(int, message->download_request.received, 0, MAX_MAP_DOWNLOAD);
    CODE(int, message->download_request.package, DOWNLOAD_MAP, MAX_MODS - 1);
}

static void code_download_chunk(BitStream *stream, Message *message) {
    CODE(bits, message->download_chunk.first_tick, 32);
    bit_stream_data(stream, message->download_chunk.data,
                    CODE(int, message->download_chunk.size, 1, TRANSFER_CHUNK_SIZE));
}

static void code_seat(BitStream *stream, Message *message) {
    CODE(int, message->seat.seat, 0, MAX_SEATS - 1);
    if (CODE_BOOL(message->seat.taken)) {
        code_profile(stream, &message->seat.profile);
        CODE_BOOL(message->seat.is_unplugged);
        CODE_BOOL(message->seat.is_dummy);
    }
}

static void code_button(BitStream *stream, Button *button) {
    CODE_BOOL(button->held);
    button->presses = (uint8_t)bit_stream_int(stream, button->presses, 0, PRESS_CYCLE - 1);
}

// Each input is delta-coded against the one before.
static void code_input(BitStream *stream, Input *input, const Input *before) {
    if (bit_stream_is_reading(stream)) {
        *input = *before;
    }
    if (bit_stream_bool(stream, !input_same_keys(input, before))) {
        CODE(int, input->move, -1, 1);
        code_button(stream, &input->jump);
        code_button(stream, &input->hook);
        code_button(stream, &input->fire);
    }
    if (bit_stream_bool(stream, input->aim != before->aim)) {
        const Angle turn = angle_wrap(input->aim - before->aim + TURN / 2) - TURN / 2;
        input->aim = angle_wrap(before->aim + angle_wrap(bit_stream_signed(stream, turn, 6)));
    }
    if (bit_stream_bool(stream, input->lag != before->lag)) {
        const int64_t lag =
            (int64_t)before->lag + bit_stream_signed(stream, input->lag - before->lag, 1);
        input->lag = bit_stream_require(stream, lag >= 0 && lag <= LAG_MAX) ? (int32_t)lag : 0;
    }
    if (bit_stream_bool(stream, input->weapon != before->weapon ||
                                    input->weapon_presses != before->weapon_presses)) {
        CODE_ENUM(Weapon, input->weapon, WEAPON_COUNT - 1);
        input->weapon_presses =
            (uint8_t)bit_stream_int(stream, input->weapon_presses, 0, PRESS_CYCLE - 1);
    }
}

static Fixed code_camera_axis(BitStream *stream, Fixed value) {
    const int32_t coarse = CLAMP(value >> CAMERA_SHIFT, 0, FARTHEST_CAMERA);
    return bit_stream_count(stream, coarse, 8, FARTHEST_CAMERA) << CAMERA_SHIFT;
}

static void code_spectate_target(BitStream *stream, SpectateTarget *spectate_target) {
    CODE_ENUM(SpectateKind, spectate_target->kind, SPECTATE_PLAYER);
    if (spectate_target->kind == SPECTATE_POSITION) {
        spectate_target->position.x = code_camera_axis(stream, spectate_target->position.x);
        spectate_target->position.y = code_camera_axis(stream, spectate_target->position.y);
    } else if (spectate_target->kind == SPECTATE_PLAYER) {
        CODE(int, spectate_target->player, 0, MAX_PLAYERS - 1);
    }
}

static void code_inputs(BitStream *stream, Message *message) {
    InputsMessage *inputs = &message->inputs;
    CODE(bits, inputs->tick, TICK_BITS);
    inputs->acked_ago = bit_stream_count(stream, inputs->acked_ago + 1, 2, INT16_MAX) - 1;
    CODE(int, inputs->next_event, 0, EVENT_CYCLE - 1);
    CODE(count, inputs->step_count, 3, MAX_SENT_INPUTS);
    int32_t used = 0;
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        if (!CODE_BOOL(inputs->taken[seat]) ||
            !bit_stream_require(stream, used + inputs->step_count <= MAX_SENT_INPUTS)) {
            continue;
        }
        code_spectate_target(stream, &inputs->spectate_targets[seat]);
        for (int32_t i = 0; i < inputs->step_count; i++, used++) {
            code_input(stream, &inputs->inputs[used],
                       i > 0 ? &inputs->inputs[used - 1] : &(Input){0});
        }
    }
}

static void code_say(BitStream *stream, Message *message) {
    CODE(int, message->say.seat, 0, MAX_SEATS - 1);
    CODE_ENUM(ChatChannel, message->say.channel, CHANNEL_CONSOLE);
    CODE_TEXT(message->say.text);
}

static void code_command(BitStream *stream, Message *message) {
    CODE(int, message->command.seat, 0, MAX_SEATS - 1);
    game_command_code(stream, &message->command.command);
}

static void code_tunings(BitStream *stream, Tunings *tunings) {
    for (TuningId id = 0; id < TUNING_COUNT; id++) {
        const TuningInfo *info = tuning_info(id);
        CODE(int, tunings->values[id], info->min, info->max);
    }
}

static void code_welcome(BitStream *stream, Message *message) {
    WelcomeMessage *welcome = &message->welcome;
    CODE_TEXT(welcome->server_name);
    CODE_TEXT(welcome->map_name);
    CODE_BYTES(welcome->map_digest);
    CODE(int, welcome->map_size, 1, MAX_MAP_DOWNLOAD);
    CODE(bits, welcome->first_tick, 32);
    code_tunings(stream, &welcome->tunings);
    CODE_BYTES(welcome->resume);
    CODE(int, welcome->mod_count, 0, MAX_MODS);
}

static void code_new_tunings(BitStream *stream, Message *message) {
    code_tunings(stream, &message->tunings);
}

static void code_queue(BitStream *stream, Message *message) {
    CODE(int, message->queue.place, 1, MAX_PLAYERS);
}

static void code_player_profile(BitStream *stream, Message *message) {
    CODE(int, message->profile.player, 0, MAX_PLAYERS - 1);
    if (CODE_BOOL(message->profile.present)) {
        code_profile(stream, &message->profile.profile);
        CODE_BYTES(message->profile.key);
        CODE_ENUM(Role, message->profile.role, ROLE_ADMIN);
        CODE_BOOL(message->profile.is_registered);
    }
}

static void code_snapshot(BitStream *stream, Message *message) {
    SnapshotMessage *snapshot = &message->snapshot;
    CODE(count, snapshot->baseline_ago, 2, SNAPSHOT_HISTORY_TICKS - 1);
    CODE(bits, snapshot->tick, snapshot->baseline_ago == 0 ? 32 : TICK_BITS);
    snapshot->part_count =
        bit_stream_count(stream, snapshot->part_count - 1, 0, MAX_SNAPSHOT_PARTS - 1) + 1;
    CODE(int, snapshot->part, 0, snapshot->part_count - 1);
    const int32_t span = TICK_WINDOW;
    CODE(signed, snapshot->inputs_ahead, 0);
    bit_stream_require(stream, snapshot->inputs_ahead >= -span && snapshot->inputs_ahead <= span);
    ClockReport *clock = &snapshot->clock;
    if (CODE_BOOL(clock->present)) {
        clock->ticks_ahead =
            snapshot->inputs_ahead % (2 * span) -
            bit_stream_count(stream, snapshot->inputs_ahead - clock->ticks_ahead, 0, 2 * span);
        CODE(signed, clock->early_ms, 5);
        bit_stream_require(stream,
                           clock->early_ms >= -EARLY_LIMIT_MS && clock->early_ms <= EARLY_LIMIT_MS);
    }
    // The body is the rest of the packet.
    if (!bit_stream_is_reading(stream)) {
        bit_stream_append(stream, snapshot->body, snapshot->body_bits);
        return;
    }
    snapshot->body_bits = MIN(stream->limit - stream->position, SNAPSHOT_BODY * 8);
    BitStream body = bit_stream_writer(snapshot->body, SNAPSHOT_BODY);
    for (int32_t left = snapshot->body_bits; left > 0; left -= 32) {
        bit_stream_bits(&body, bit_stream_bits(stream, 0, MIN(left, 32)), MIN(left, 32));
    }
}

static void code_chat(BitStream *stream, Message *message) {
    CODE(int, message->chat.from, NOBODY, MAX_PLAYERS - 1);
    CODE_ENUM(ChatChannel, message->chat.channel, CHANNEL_SERVER);
    CODE_TEXT(message->chat.text);
}

static void code_auto_camera(BitStream *stream, Message *message) {
    CODE(int, message->auto_camera.seat, 0, MAX_SEATS - 1);
    CODE(int, message->auto_camera.player, NOBODY, MAX_PLAYERS - 1);
}

static void code_stats(BitStream *stream, Message *message) {
    CODE(int, message->stats.count, 0, STATS_ROWS);
    for (int32_t i = 0; i < message->stats.count; i++) {
        StatsRow *row = &message->stats.rows[i];
        CODE(int, row->player, 0, MAX_PLAYERS - 1);
        CODE(count, row->ping_ms, 5, STATS_LIMIT);
        CODE(count, row->kills, 3, STATS_LIMIT);
        CODE(count, row->deaths, 3, STATS_LIMIT);
    }
}

static void code_stages(BitStream *stream, Message *message) {
    stage_list_code(stream, &message->stages);
}

static void code_whisper(BitStream *stream, Message *message) {
    WhisperMessage *whisper = &message->whisper;
    CODE(int, whisper->from, 0, MAX_PLAYERS - 1);
    CODE(int, whisper->to, 0, MAX_PLAYERS - 1);
    bit_stream_data(stream, whisper->sealed,
                    CODE(int, whisper->size, SEAL_OVERHEAD, COUNT_OF(whisper->sealed)));
}

static void code_vote(BitStream *stream, Message *message) {
    VoteMessage *vote = &message->vote;
    CODE_BOOL(vote->open);
    CODE_ENUM(VoteScope, vote->scope, VOTE_TEAM);
    CODE_TEXT(vote->question);
    CODE(int, vote->yes, 0, MAX_PLAYERS);
    CODE(int, vote->no, 0, MAX_PLAYERS);
    CODE(int, vote->voters, 0, MAX_PLAYERS);
    CODE(int, vote->seconds_left, 0, UINT8_MAX);
    CODE_BOOL(vote->answered);
}

static void code_vote_choice(BitStream *stream, Message *message) {
    vote_choice_code(stream, &message->vote_choice);
}

static void code_page(BitStream *stream, Message *message) {
    PageItem *item = &message->page;
    CODE_ENUM(PageItemKind, item->kind, PAGE_END);
    CODE_TEXT(item->text);
    if (CODE_BOOL(item->has_command)) {
        game_command_code(stream, &item->command);
    }
    CODE(int, item->cell_count, 0, PAGE_CELLS);
    for (int32_t i = 0; i < item->cell_count; i++) {
        CODE_TEXT(item->cells[i]);
    }
}

static void code_lap(BitStream *stream, Message *message) {
    LapMessage *lap = &message->lap;
    CODE_ENUM(LapUpdate, lap->update, LAP_UPDATE_RECORD);
    CODE(int, lap->seat, 0, MAX_SEATS - 1);
    CODE_BYTES(lap->id);
    CODE(int, lap->runners, 1, MAX_PLAYERS);
    CODE(bits, lap->step, 32);
    if (lap->update == LAP_UPDATE_SPLIT) {
        Split *split = &lap->split;
        CODE(int, split->waypoint, FINISH_LINE, MAX_WAYPOINTS);
        CODE(int, split->keys, 0, ALL_KEYS);
        const uint32_t high = bit_stream_bits(stream, (uint32_t)(split->time_ns >> 32), 17);
        split->time_ns =
            (int64_t)high << 32 | bit_stream_bits(stream, (uint32_t)split->time_ns, 32);
    }
}

static void code_ask_record(BitStream *stream, Message *message) {
    CODE(int, message->ask_record.runners, 1, MAX_PLAYERS);
}

static void code_menu(BitStream *stream, Message *message) {
    CODE_BOOL(message->menu_is_open);
}

static void code_run_transfer(BitStream *stream, Message *message) {
    RunTransferMessage *transfer = &message->run_transfer;
    CODE_ENUM(RunTransferKind, transfer->kind, RUN_TRANSFER_GHOST);
    CODE(int, transfer->left, 0, MAX_RUN_TRANSFER);
    bit_stream_data(stream, transfer->data, CODE(int, transfer->size, 1, TRANSFER_CHUNK_SIZE));
}

static void code_mod_offer(BitStream *stream, Message *message) {
    ModOffer *offer = &message->mod_offer;
    CODE(int, offer->slot, 0, MAX_MODS - 1);
    CODE_TEXT(offer->name);
    CODE_BYTES(offer->digest);
    CODE(int, offer->size, 1, MOD_MAX_PACKAGE);
    CODE_BOOL(offer->has_rules);
    for (int32_t i = 0; i < MOD_MAX_SETTINGS; i++) {
        uint32_t bits = 0;
        memcpy(&bits, &offer->settings.values[i], sizeof bits);
        CODE(bits, bits, 32);
        memcpy(&offer->settings.values[i], &bits, sizeof bits);
        bit_stream_require(stream, isfinite(offer->settings.values[i]));
    }
}

static void code_mod_data(BitStream *stream, Message *message) {
    ModData *data = &message->mod_data;
    CODE(int, data->slot, 0, MAX_MODS - 1);
    CODE_ENUM(ModDataKind, data->kind, MOD_DATA_KIND_COUNT - 1);
    CODE(int, data->seat, 0, MAX_SEATS - 1);
    CODE(count, data->number, 2, UINT16_MAX);
    bit_stream_data(stream, data->data, CODE(int, data->size, 0, mod_data_limit(data->kind)));
}

static void code_player_tunings(BitStream *stream, Message *message) {
    PlayerTuningsMessage *tunings = &message->player_tunings;
    CODE(int, tunings->count, 0, MAX_SENT_PLAYER_TUNINGS);
    for (PlayerTuning *change = tunings->changes; change < tunings->changes + tunings->count;
         change++) {
        CODE(int, change->player, 0, MAX_PLAYERS - 1);
        CODE_ENUM(TuningId, change->id, TUNING_COUNT - 1);
        const TuningInfo *info = tuning_info(change->id);
        CODE(int, change->value, TUNING_UNSET, info->max);
        bit_stream_require(stream,
                           tuning_is_per_player(change->id) &&
                               (change->value == TUNING_UNSET || change->value >= info->min));
    }
}

static void code_host_action(BitStream *stream, Message *message) {
    host_action_code(stream, &message->host_action);
}

static void code_host_answer(BitStream *stream, Message *message) {
    host_answer_code(stream, &message->host_answer);
}

static void code_host_list(BitStream *stream, Message *message) {
    host_list_code(stream, &message->host_list);
}

static void code_host_log(BitStream *stream, Message *message) {
    host_log_code(stream, &message->host_log);
}

static void code_host_settings(BitStream *stream, Message *message) {
    host_settings_code(stream, &message->host_settings);
}

static void code_tournament(BitStream *stream, Message *message) {
    tournament_message_code(stream, &message->tournament);
}

static void code_podium(BitStream *stream, Message *message) {
    podium_message_code(stream, &message->podium);
}

static void code_replay_chunk(BitStream *stream, Message *message) {
    replay_chunk_message_code(stream, &message->replay_chunk);
}

static void code_next_match(BitStream *stream, Message *message) {
    next_match_message_code(stream, &message->next_match);
}

static void code_standings(BitStream *stream, Message *message) {
    standings_message_code(stream, &message->standings);
}

static void code_goodbye(BitStream *stream, Message *message) {
    CODE_ENUM(DisconnectReason, message->goodbye.cause, DISCONNECT_PASSWORD);
    CODE_TEXT(message->goodbye.reason);
}

static const struct {
    void (*code)(BitStream *stream, Message *message); // NULL for a message with no body
    Delivery delivery;
} KINDS[] = {
    [MESSAGE_SNAPSHOT] = {code_snapshot, DELIVERY_UNRELIABLE},
    [MESSAGE_INPUTS] = {code_inputs, DELIVERY_UNRELIABLE},
    [MESSAGE_JOIN] = {code_join, DELIVERY_RELIABLE},
    [MESSAGE_WELCOME] = {code_welcome, DELIVERY_RELIABLE},
    [MESSAGE_DOWNLOAD_REQUEST] = {code_download_request, DELIVERY_RELIABLE},
    [MESSAGE_DOWNLOAD_CHUNK] = {code_download_chunk, DELIVERY_BULK},
    [MESSAGE_READY] = {code_ready, DELIVERY_RELIABLE},
    [MESSAGE_SEAT] = {code_seat, DELIVERY_RELIABLE},
    [MESSAGE_PROFILE] = {code_player_profile, DELIVERY_RELIABLE},
    [MESSAGE_SAY] = {code_say, DELIVERY_RELIABLE},
    [MESSAGE_COMMAND] = {code_command, DELIVERY_RELIABLE},
    [MESSAGE_CHAT] = {code_chat, DELIVERY_RELIABLE},
    [MESSAGE_AUTO_CAMERA] = {code_auto_camera, DELIVERY_RELIABLE},
    [MESSAGE_ASK_STATS] = {NULL, DELIVERY_RELIABLE},
    [MESSAGE_STATS] = {code_stats, DELIVERY_RELIABLE},
    [MESSAGE_QUEUE] = {code_queue, DELIVERY_RELIABLE},
    [MESSAGE_TUNINGS] = {code_new_tunings, DELIVERY_RELIABLE},
    [MESSAGE_STAGES] = {code_stages, DELIVERY_RELIABLE},
    [MESSAGE_WHISPER] = {code_whisper, DELIVERY_RELIABLE},
    [MESSAGE_VOTE] = {code_vote, DELIVERY_RELIABLE},
    [MESSAGE_VOTE_CHOICE] = {code_vote_choice, DELIVERY_RELIABLE},
    [MESSAGE_PAGE] = {code_page, DELIVERY_RELIABLE},
    [MESSAGE_LAP] = {code_lap, DELIVERY_RELIABLE},
    [MESSAGE_ASK_RECORD] = {code_ask_record, DELIVERY_RELIABLE},
    [MESSAGE_MENU] = {code_menu, DELIVERY_RELIABLE},
    [MESSAGE_RUN_TRANSFER] = {code_run_transfer, DELIVERY_BULK},
    [MESSAGE_MOD_OFFER] = {code_mod_offer, DELIVERY_RELIABLE},
    [MESSAGE_MOD_DATA] = {code_mod_data, DELIVERY_RELIABLE},
    [MESSAGE_PLAYER_TUNINGS] = {code_player_tunings, DELIVERY_RELIABLE},
    [MESSAGE_HOST_ACTION] = {code_host_action, DELIVERY_RELIABLE},
    [MESSAGE_HOST_ANSWER] = {code_host_answer, DELIVERY_RELIABLE},
    [MESSAGE_HOST_SETTINGS] = {code_host_settings, DELIVERY_RELIABLE},
    [MESSAGE_ASK_HOST_LISTS] = {NULL, DELIVERY_RELIABLE},
    [MESSAGE_HOST_LIST] = {code_host_list, DELIVERY_RELIABLE},
    [MESSAGE_HOST_LOG] = {code_host_log, DELIVERY_RELIABLE},
    [MESSAGE_TOURNAMENT] = {code_tournament, DELIVERY_RELIABLE},
    [MESSAGE_PODIUM] = {code_podium, DELIVERY_RELIABLE},
    [MESSAGE_REPLAY_CHUNK] = {code_replay_chunk, DELIVERY_RELIABLE},
    [MESSAGE_NEXT_MATCH] = {code_next_match, DELIVERY_RELIABLE},
    [MESSAGE_STANDINGS] = {code_standings, DELIVERY_RELIABLE},
    [MESSAGE_GOODBYE] = {code_goodbye, DELIVERY_THEN_CLOSE},
};
ASSERT_ROWS(KINDS, MESSAGE_CONNECTED);

static void code_message(BitStream *stream, Message *message) {
    message->kind =
        (MessageKind)bit_stream_count(stream, (int32_t)message->kind, 0, COUNT_OF(KINDS) - 1);
    if (KINDS[message->kind].code != NULL) {
        KINDS[message->kind].code(stream, message);
    }
}

void message_encode(const Message *message, Packet *packet) {
    Message copy = *message;
    BitStream stream = bit_stream_writer(packet->data, MAX_PACKET);
    code_message(&stream, &copy);
    assert(!stream.failed);
    packet->delivery = KINDS[message->kind].delivery;
    packet->size = bit_stream_bytes_used(&stream);
}

bool message_decode(const uint8_t *data, int32_t size, Message *message) {
    memset(message, 0, sizeof *message);
    if (size == 0 || size > MAX_PACKET) {
        return false;
    }
    BitStream stream = bit_stream_reader(data, size);
    code_message(&stream, message);
    return !stream.failed && bit_stream_bytes_used(&stream) == size;
}

DecodeResult message_from_event(const TransportEvent *event, ReceivedMessage *received) {
    received->peer = event->peer;
    received->at = event->at;
    received->round_trip = event->round_trip;
    Message *message = &received->message;
    if (event->kind == TRANSPORT_CONNECTED) {
        *message = (Message){MESSAGE_CONNECTED, .connected = *event->peer_info};
        return DECODED_URGENT;
    }
    if (event->kind != TRANSPORT_PACKET) {
        *message = goodbye_message(
            event->kind == TRANSPORT_LOST ? DISCONNECT_LOST : DISCONNECT_REFUSED, event->reason);
    } else if (!message_decode(event->packet->data, event->packet->size, message)) {
        return DECODED_MALFORMED;
    }
    const Delivery delivery = KINDS[message->kind].delivery;
    return delivery == DELIVERY_UNRELIABLE   ? DECODED_ROUTINE
           : delivery == DELIVERY_THEN_CLOSE ? DECODED_FINAL
                                             : DECODED_URGENT;
}

void message_send(PacketSink sink, PeerId peer, const Message *message) {
    Packet packet;
    message_encode(message, &packet);
    sink.send(sink.context, peer, &packet);
}

Message goodbye_message(DisconnectReason cause, const char *reason) {
    Message message = {MESSAGE_GOODBYE, .goodbye.cause = cause};
    text_copy(message.goodbye.reason, sizeof message.goodbye.reason, reason);
    return message;
}
