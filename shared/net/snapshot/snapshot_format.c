#include "shared/net/snapshot/snapshot_format.h"

enum { FARTHEST_UNITS = HIGHEST_COORDINATE / UNIT, ANGLE_BLUR = 7 };

int32_t code_unchanged(BitStream *stream, int32_t count) {
    return bit_stream_count(stream, count, 0, MAX_FRAME_ENTRIES);
}

// In unary.
SnapshotOperation code_operation(BitStream *stream, SnapshotOperation operation) {
    SnapshotOperation coded = OPERATION_UPDATE;
    while (coded < OPERATION_DEFERRED && bit_stream_bool(stream, coded < operation)) {
        coded++;
    }
    return coded;
}

RecordKey code_key(BitStream *stream, RecordKey key) {
    const RecordType type =
        (RecordType)bit_stream_int(stream, (int32_t)record_key_type(key), 0, RECORD_TYPE_COUNT - 1);
    const bool starts_with_player =
        type == RECORD_PROJECTILE || type == RECORD_RACE_PROJECTILE || type == RECORD_TURRET_SHOT;
    const int32_t high =
        bit_stream_count(stream, record_key_id(key) >> 8, starts_with_player ? 4 : 0, UINT8_MAX);
    return record_key(type, high << 8 | (int32_t)bit_stream_bits(stream, key, 8));
}

static PlayerId code_player(BitStream *stream, PlayerId id) {
    return bit_stream_count(stream, id + 1, 4, MAX_PLAYERS) - 1;
}

static Fixed code_coordinate(BitStream *stream, Fixed value, Fixed origin, int32_t typical) {
    const int32_t units = CLAMP(value / UNIT, -FARTHEST_UNITS, FARTHEST_UNITS);
    const int64_t coded =
        (int64_t)origin / UNIT + bit_stream_signed(stream, units - origin / UNIT, typical);
    return bit_stream_require(stream, coded >= -FARTHEST_UNITS && coded <= FARTHEST_UNITS)
               ? (Fixed)coded * UNIT
               : 0;
}

static Vec code_point(BitStream *stream, Vec point, Vec origin, int32_t typical) {
    const Fixed x = code_coordinate(stream, point.x, origin.x, typical);
    return (Vec){x, code_coordinate(stream, point.y, origin.y, typical)};
}

static void code_kill(BitStream *stream, KillDetails *kill) {
    kill->streak = (uint8_t)bit_stream_count(stream, kill->streak, 1, UINT8_MAX);
    kill->ended_streak = (uint8_t)bit_stream_count(stream, kill->ended_streak, 1, UINT8_MAX);
    kill->has_health = bit_stream_bool(stream, kill->has_health);
    if (kill->has_health) {
        kill->health = (uint8_t)bit_stream_bits(stream, kill->health, 8);
        kill->armor = (uint8_t)bit_stream_bits(stream, kill->armor, 8);
    }
}

void code_event(BitStream *stream, Event *event, uint32_t step) {
    event->kind =
        (EventKind)bit_stream_count(stream, (int32_t)event->kind, 2, EVENT_KIND_COUNT - 1);
    event->step = step - (uint32_t)bit_stream_count(stream, (int32_t)(step - event->step), 1,
                                                    OLDEST_EVENT_STEPS);
    event->stage = bit_stream_count(stream, event->stage, 0, MAX_STAGES - 1);
    event->tee = code_player(stream, event->tee);
    const uint32_t members = event_info(event->kind)->members;
    event->other = (members & WITH_OTHER) != 0 ? code_player(stream, event->other) : NOBODY;
    if ((members & WITH_WEAPON) != 0) {
        event->weapon = (Weapon)bit_stream_int(stream, (int32_t)event->weapon, 0, WEAPON_COUNT - 1);
    }
    if ((members & WITH_SHOT) != 0) {
        event->shot = (uint8_t)bit_stream_bits(stream, event->shot, 8);
    }
    if ((members & WITH_AMOUNT) != 0) {
        event->amount = bit_stream_count(stream, event->amount, 2, MAP_MAX_PICKUPS - 1);
    }
    if ((members & WITH_ANGLE) != 0) {
        event->angle =
            bit_stream_int(stream, event->angle >> ANGLE_BLUR, 0, (TURN >> ANGLE_BLUR) - 1)
            << ANGLE_BLUR;
    }
    if ((members & WITH_AT) != 0) {
        event->at = code_point(stream, event->at, (Vec){1024 * UNIT, 1024 * UNIT}, 9);
    }
    if ((members & WITH_FROM) != 0) {
        event->from = code_point(stream, event->from, event->at, 8);
    }
    if ((members & WITH_KILL) != 0) {
        code_kill(stream, &event->kill);
    }
}
