#include "shared/net/snapshot/entity_record.h"

#include <string.h>

enum {
    USUAL_GRAVITY = 1422,     // used only for prediction: other gravity costs a few bits
    FIRST_POSITION_BITS = 23, // in place of `typical`, for a position with no base
};

static bool is_timer(const Field *field) {
    return field->coding == DELTA_COUNTDOWN || field->coding == DELTA_COUNTUP;
}

static void schema_init(RecordSchema *schema, const char *name, const FieldTable *table,
                        uint8_t audience) {
    *schema = (RecordSchema){.name = name};
    RecordColumn *group = NULL;
    bool group_pending = false;
    for (int32_t i = 0; i < table->count; i++) {
        const Field *field = &table->fields[i];
        group_pending = group_pending || field->starts_group;
        if ((field->sent_to & audience) == 0) {
            continue;
        }
        assert(schema->count < MAX_COLUMNS);
        const int32_t index = schema->count++;
        const int32_t blur = audience == TO_OTHERS ? field->dropped_bits : 0;
        const bool second_axis =
            index > 0 && schema->columns[index - 1].field->coding == field->coding;
        schema->columns[index] = (RecordColumn){
            .field = field,
            .blur = blur,
            .typical = MAX(field->typical_bits - blur, 0),
            .low = field->low >> blur,
            .high = is_timer(field) ? MAX_TIMER + 1 : field->high >> blur,
            .partner = field->coding == DELTA_FROM_TEE ? TEE_FIELD_X + second_axis : index - 2,
        };
        schema->blank[index] = CLAMP(0, schema->columns[index].low, schema->columns[index].high);
        group = group_pending ? &schema->columns[index] : group;
        group_pending = false;
        if (group != NULL) {
            assert(field->coding != DELTA_GRAVITY && field->coding != DELTA_VELOCITY);
            group->group_end = schema->count;
        }
    }
}

void record_schemas_init(RecordSchemas *schemas) {
    schema_init(&schemas->of[RECORD_STAGE], "stage", &STAGE_FIELDS, TO_OTHERS);
    schema_init(&schemas->of[RECORD_PLAYER], "player", &PLAYER_FIELDS, TO_OTHERS);
    schema_init(&schemas->of[RECORD_OWN_TEE], "own_tee", &TEE_FIELDS, TO_OWNER);
    schema_init(&schemas->of[RECORD_TEE], "tee", &TEE_FIELDS, TO_OTHERS);
    schema_init(&schemas->of[RECORD_PROJECTILE], "projectile", &PROJECTILE_FIELDS, TO_OTHERS);
    schema_init(&schemas->of[RECORD_FLAG], "flag", &FLAG_FIELDS, TO_OTHERS);
    schema_init(&schemas->of[RECORD_PICKUP], "pickup", &PICKUP_FIELDS, TO_OTHERS);
    schema_init(&schemas->of[RECORD_SWITCH], "switch", &SWITCH_FIELDS, TO_OTHERS);
    schema_init(&schemas->of[RECORD_CLOSE_TEE], "close_tee", &TEE_FIELDS, TO_CLOSE);
    schema_init(&schemas->of[RECORD_SPAWNED_PICKUP], "spawned_pickup", &SPAWNED_PICKUP_FIELDS,
                TO_OTHERS);
    schema_init(&schemas->of[RECORD_RACE_TEE], "race_tee", &TEE_FIELDS, TO_RACE);
    schema_init(&schemas->of[RECORD_RACE_PROJECTILE], "race_projectile", &PROJECTILE_FIELDS,
                TO_RACE);
    schema_init(&schemas->of[RECORD_TURRET_SHOT], "turret_shot", &TURRET_SHOT_FIELDS, TO_OTHERS);
    schema_init(&schemas->of[RECORD_PAUSE], "pause", &PAUSE_FIELDS, TO_OTHERS);
}

// A timer is sent as 0 when stopped, and otherwise as 1 + the low bits of its end or start step.
static int32_t timer_stamp(const Field *field, int32_t timer, uint32_t step) {
    const uint32_t at =
        field->coding == DELTA_COUNTDOWN ? step + (uint32_t)timer : step - (uint32_t)timer;
    return timer == 0 ? 0 : 1 + (int32_t)(at & MAX_TIMER);
}

static int32_t timer_of(const Field *field, int32_t stamp, uint32_t step) {
    const uint32_t at = (uint32_t)stamp - 1;
    return stamp == 0
               ? 0
               : (int32_t)((field->coding == DELTA_COUNTDOWN ? at - step : step - at) & MAX_TIMER);
}

void entity_record_pack(const RecordSchema *schema, const void *entity, uint32_t step,
                        int32_t *values) {
    for (int32_t i = 0; i < schema->count; i++) {
        const RecordColumn *column = &schema->columns[i];
        const Field *field = column->field;
        const int32_t raw = field_get(field, entity);
        const int32_t value = CLAMP(raw, field->low, field->high);
        if (is_timer(field)) {
            values[i] = timer_stamp(field, value, step);
        } else if (column->blur == 0) {
            values[i] = value;
        } else {
            // Positions round down, as in the position history. Speeds round toward 0, so that slow
            // ones become 0.
            const bool down = field->coding == DELTA_VELOCITY || value >= 0;
            values[i] = down ? value >> column->blur : -(-value >> column->blur);
        }
    }
}

void entity_record_unpack(const RecordSchema *schema, const int32_t *values, uint32_t step,
                          void *entity) {
    for (int32_t i = 0; i < schema->count; i++) {
        const RecordColumn *column = &schema->columns[i];
        field_set(column->field, entity,
                  is_timer(column->field) ? timer_of(column->field, values[i], step)
                                          : values[i] * (1 << column->blur));
    }
}

bool entity_record_is_blank(const RecordSchema *schema, const void *entity) {
    for (int32_t i = 0; i < schema->count; i++) {
        if (field_get(schema->columns[i].field, entity) != 0) {
            return false;
        }
    }
    return true;
}

typedef struct {
    BitStream *stream;
    const RecordSchema *schema;
    const int32_t *base;
    bool first;
    int64_t steps_ago;
    uint32_t step;
    int32_t *values;
} Coder;

// The predictor. It uses only the base and earlier columns, which the reader has too.
static int32_t predict(const Coder *coder, int32_t i) {
    const RecordColumn *column = &coder->schema->columns[i];
    int64_t value = coder->base[i];
    if (column->field->coding == DELTA_GRAVITY && value != 0) {
        value += USUAL_GRAVITY * coder->steps_ago >> column->blur;
    } else if (column->field->coding == DELTA_VELOCITY && !coder->first) {
        // Assumes constant acceleration, applied before each step's move.
        const int64_t before = coder->base[column->partner];
        const int64_t gain = coder->values[column->partner] - before;
        const int64_t twice = 2 * before * coder->steps_ago + gain * (coder->steps_ago + 1);
        value += twice * (1 << coder->schema->columns[column->partner].blur) / (2 << column->blur);
    }
    return (int32_t)CLAMP(value, column->low, column->high);
}

// A difference that is known not to be 0.
static int64_t code_change(BitStream *stream, int64_t change, int32_t typical) {
    const bool negative = bit_stream_bool(stream, change < 0);
    const uint32_t size =
        bit_stream_exp_golomb(stream, (uint32_t)(change < 0 ? -change : change) - 1, typical);
    return negative ? -(int64_t)size - 1 : (int64_t)size + 1;
}

static int64_t code_residual(const Coder *coder, const RecordColumn *column, int32_t value,
                             int32_t predicted) {
    BitStream *stream = coder->stream;
    const Field *field = column->field;
    const int32_t cycle = column->high + 1;
    switch (field->coding) {
    case DELTA_NONE:
        return (int64_t)column->high - column->low == 1
                   ? column->high + column->low - predicted
                   : bit_stream_int(stream, value, column->low, column->high);
    case DELTA_WRAPPING: {
        const int32_t change = ((value - predicted + cycle / 2) & (cycle - 1)) - cycle / 2;
        return (predicted + code_change(stream, change, column->typical)) & (cycle - 1);
    }
    case DELTA_FROM_TEE: {
        const int32_t tee = coder->values[column->partner] >>
                            (column->blur - coder->schema->columns[column->partner].blur);
        return (int64_t)tee + bit_stream_signed(stream, value - tee, column->typical);
    }
    case DELTA_COUNTDOWN:
    case DELTA_COUNTUP: {
        const int32_t timer = timer_of(field, value, coder->step);
        return timer_stamp(field, bit_stream_count(stream, timer, column->typical, MAX_TIMER),
                           coder->step);
    }
    default: {
        const bool placed = coder->first && field->coding == DELTA_VELOCITY;
        return predicted +
               code_change(stream, (int64_t)value - predicted,
                           placed ? FIRST_POSITION_BITS - column->blur : column->typical);
    }
    }
}

// Fields that change by themselves come before the groups, so a group is predicted to be unchanged.
static bool code_group_is_unchanged(const Coder *coder, int32_t first, int32_t end) {
    const size_t size = (size_t)(end - first) * sizeof(int32_t);
    BitStream *stream = coder->stream;
    if (bit_stream_bool(stream,
                        !bit_stream_is_reading(stream) &&
                            memcmp(&coder->values[first], &coder->base[first], size) != 0)) {
        return false;
    }
    memcpy(&coder->values[first], &coder->base[first], size);
    return true;
}

// One bit says that a whole group matches the prediction; otherwise each column has such a bit.
static void code_record(BitStream *stream, const RecordSchema *schema, RecordBase base,
                        uint32_t step, int32_t *values) {
    const bool first = base.values == NULL;
    const Coder coder = {stream, schema, first ? schema->blank : base.values, first, base.steps_ago,
                         step,   values};
    for (int32_t i = 0; i < schema->count; i++) {
        const RecordColumn *column = &schema->columns[i];
        if (column->group_end > 0 && code_group_is_unchanged(&coder, i, column->group_end)) {
            i = column->group_end - 1;
            continue;
        }
        const int32_t predicted = predict(&coder, i);
        int64_t value = predicted;
        if (bit_stream_bool(stream, values[i] != predicted)) {
            value = code_residual(&coder, column, values[i], predicted);
        }
        values[i] = bit_stream_require(stream, value >= column->low && value <= column->high)
                        ? (int32_t)value
                        : predicted;
    }
}

void entity_record_write(BitStream *stream, const RecordSchema *schema, RecordBase base,
                         uint32_t step, const int32_t *values) {
    int32_t copy[MAX_COLUMNS];
    memcpy(copy, values, (size_t)schema->count * sizeof *values);
    code_record(stream, schema, base, step, copy);
}

void entity_record_read(BitStream *stream, const RecordSchema *schema, RecordBase base,
                        uint32_t step, int32_t *values) {
    memset(values, 0, (size_t)schema->count * sizeof *values);
    code_record(stream, schema, base, step, values);
}
