#include "shared/net/protocol/ending_messages.h"

#include "shared/net/transport/bit_stream_members.h"
#include "shared/sim/mode.h"

static void code_highlight(BitStream *stream, Highlight *highlight) {
    if (CODE_BOOL(highlight->present)) {
        CODE_BOOL(highlight->is_capture);
        CODE(int, highlight->tee, 0, MAX_PLAYERS - 1);
        CODE(int, highlight->other, NOBODY, MAX_PLAYERS - 1);
        CODE_ENUM(Weapon, highlight->weapon, WEAPON_COUNT - 1);
        CODE(bits, highlight->step, 32);
    }
}

void podium_message_code(BitStream *stream, PodiumMessage *podium) {
    if (!CODE_BOOL(podium->present)) {
        return;
    }
    CODE(int, podium->stage, 0, MAX_STAGES - 1);
    CODE(int, podium->count, 0, MAX_PODIUM);
    for (PodiumEntry *entry = podium->entries; entry < podium->entries + podium->count; entry++) {
        CODE(int, entry->player, 0, MAX_PLAYERS - 1);
        CODE(int, entry->place, 1, MATCH_PODIUM_PLACES);
        CODE(signed, entry->score, 5);
    }
    CODE(int, podium->award_count, 0, MAX_AWARDS);
    for (Award *award = podium->awards; award < podium->awards + podium->award_count; award++) {
        CODE_ENUM(AwardKind, award->kind, AWARD_KIND_COUNT - 1);
        CODE(int, award->player, 0, MAX_PLAYERS - 1);
        CODE(signed, award->value, 6);
    }
    code_highlight(stream, &podium->highlight);
}

void replay_chunk_message_code(BitStream *stream, ReplayChunkMessage *chunk) {
    CODE(int, chunk->left, 0, MAX_REPLAY_BYTES);
    bit_stream_data(stream, chunk->data, CODE(int, chunk->size, 1, REPLAY_CHUNK_SIZE));
}

void next_match_message_code(BitStream *stream, NextMatchMessage *vote) {
    if (!CODE_BOOL(vote->open)) {
        return;
    }
    CODE(int, vote->map_count, 0, MAX_MAP_CHOICES);
    for (MapChoice *map = vote->maps; map < vote->maps + vote->map_count; map++) {
        CODE_TEXT(map->name);
        CODE(int, map->mode, 0, MODE_ID_LIMIT - 1);
        bit_stream_require(stream, mode_with_id(map->mode) != NULL);
        CODE_TEXT(map->mod_title);
    }
    for (int32_t choice = 0; choice <= vote->map_count; choice++) {
        CODE(count, vote->votes[choice], 2, MAX_PLAYERS);
    }
    CODE(count, vote->voters, 2, MAX_PLAYERS);
    CODE(count, vote->chosen, 2, MAX_PLAYERS);
    CODE(int, vote->default_choice, CHOICE_REMATCH, vote->map_count);
    CODE(int, vote->winner, CHOICE_NONE, vote->map_count);
    for (int32_t seat = 0; seat < MAX_SEATS; seat++) {
        CODE(int, vote->seat_choices[seat], CHOICE_ABSTAIN, vote->map_count);
    }
}

void standings_message_code(BitStream *stream, StandingsMessage *standings) {
    CODE(int, standings->first, 0, MAX_SENT_STANDINGS - 1);
    CODE(int, standings->count, 0,
         MIN(STANDINGS_PER_MESSAGE, MAX_SENT_STANDINGS - standings->first));
    for (StandingsRow *row = standings->rows; row < standings->rows + standings->count; row++) {
        CODE_TEXT(row->name);
        CODE(int, row->player, NOBODY, MAX_PLAYERS - 1);
        CODE(signed, row->matches, 4);
        CODE(signed, row->wins, 4);
        CODE(signed, row->points, 6);
        CODE(signed, row->last_points, 3);
    }
}
