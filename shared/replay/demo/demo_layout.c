#include "shared/replay/demo/demo_layout.h"

#include "shared/base/text.h"
#include "shared/replay/demo/demo_note.h"

enum { MAX_COORDINATE = HIGHEST_COORDINATE, MAX_SHIFT = 31 };

// `flag` is the WITH_ that an event needs to have the member, or 0 if all do.
typedef struct {
    uint32_t flag;
    Field field;
} EventField;

#define MEMBER(flag, member, min, max, shift)                                                      \
    {                                                                                              \
        flag, {                                                                                    \
            .name = #member, .offset = offsetof(Event, member),                                    \
            .size = sizeof(((Event *)NULL)->member), .low = (min), .high = (max),                  \
            .dropped_bits = (shift)                                                                \
        }                                                                                          \
    }

static const EventField MEMBERS[] = {
    MEMBER(0, stage, 0, MAX_STAGES - 1, 0),
    MEMBER(0, tee, NOBODY, MAX_PLAYERS - 1, 0),
    MEMBER(WITH_OTHER, other, NOBODY, MAX_PLAYERS - 1, 0),
    MEMBER(WITH_WEAPON, weapon, 0, WEAPON_COUNT - 1, 0),
    MEMBER(WITH_SHOT, shot, 0, SERIAL_CYCLE - 1, 0),
    MEMBER(WITH_AMOUNT, amount, 0, MAP_MAX_PICKUPS - 1, 0),
    MEMBER(WITH_ANGLE, angle, 0, TURN - 1, 7),
    MEMBER(WITH_AT, at.x, -MAX_COORDINATE, MAX_COORDINATE, UNIT_SHIFT),
    MEMBER(WITH_AT, at.y, -MAX_COORDINATE, MAX_COORDINATE, UNIT_SHIFT),
    MEMBER(WITH_FROM, from.x, -MAX_COORDINATE, MAX_COORDINATE, UNIT_SHIFT),
    MEMBER(WITH_FROM, from.y, -MAX_COORDINATE, MAX_COORDINATE, UNIT_SHIFT),
    MEMBER(WITH_KILL, kill.streak, 0, UINT8_MAX, 0),
    MEMBER(WITH_KILL, kill.ended_streak, 0, UINT8_MAX, 0),
    MEMBER(WITH_KILL, kill.has_health, 0, 1, 0),
    MEMBER(WITH_KILL, kill.health, 0, UINT8_MAX, 0),
    MEMBER(WITH_KILL, kill.armor, 0, UINT8_MAX, 0),
};

static DemoKind *add_kind(DemoKinds *kinds, const char *name, int32_t native) {
    DemoKind *kind = LIST_ADD(*kinds);
    *kind = (DemoKind){.native = native};
    text_copy(kind->name, sizeof kind->name, name);
    return kind;
}

static void add_field(DemoKind *kind, const char *name, DemoField field) {
    text_copy(field.name, sizeof field.name, name);
    *LIST_ADD(kind->fields) = field;
}

static void add_native_field(DemoKind *kind, const Field *field, int32_t shift) {
    const int32_t rate = (field->coding == DELTA_COUNTUP) - (field->coding == DELTA_COUNTDOWN);
    add_field(kind, field->name, (DemoField){.shift = shift, .rate = rate, .field = field});
}

DemoLayout demo_layout_native(const Tunings *tunings) {
    DemoLayout layout = {.tunings = *tunings};
    RecordSchemas *schemas = NEW(RecordSchemas);
    record_schemas_init(schemas);
    for (int32_t type = 0; type < RECORD_TYPE_COUNT; type++) {
        // Nothing is predicted from a demo, so it needs no close tees, and an own tee need only add
        // to what others see.
        if (type == RECORD_CLOSE_TEE) {
            continue;
        }
        const RecordSchema *schema = &schemas->of[type];
        DemoKind *kind = add_kind(&layout.records, schema->name, type);
        for (int32_t i = 0; i < schema->count; i++) {
            const RecordColumn *column = &schema->columns[i];
            if (type != RECORD_OWN_TEE || column->field->sent_to == TO_OWNER) {
                add_native_field(kind, column->field, column->blur);
            }
        }
    }
    free(schemas);
    for (int32_t native = 0; native < EVENT_KIND_COUNT; native++) {
        const EventInfo *info = event_info((EventKind)native);
        DemoKind *kind = add_kind(&layout.events, info->name, native);
        for (const EventField *member = MEMBERS; member < MEMBERS + COUNT_OF(MEMBERS); member++) {
            if ((info->members & member->flag) == member->flag) {
                add_native_field(kind, &member->field, member->field.dropped_bits);
            }
        }
    }
    return layout;
}

static void release_kinds(DemoKinds *kinds) {
    for (int32_t i = 0; i < kinds->count; i++) {
        free(kinds->items[i].fields.items);
    }
    free(kinds->items);
}

void demo_layout_release(DemoLayout *layout) {
    release_kinds(&layout->records);
    release_kinds(&layout->events);
    *layout = (DemoLayout){0};
}

int32_t demo_field_default(const Field *field) {
    const bool is_player = field->low == NOBODY && field->high == MAX_PLAYERS - 1;
    return is_player ? NOBODY : CLAMP(0, field->low, field->high);
}

static void describe_kinds(cJSON *array, const DemoKinds *kinds) {
    for (int32_t i = 0; i < kinds->count; i++) {
        const DemoKind *kind = &kinds->items[i];
        cJSON *entry = json_append_object(array);
        cJSON_AddStringToObject(entry, "name", kind->name);
        cJSON *fields = cJSON_AddArrayToObject(entry, "fields");
        for (int32_t j = 0; j < kind->fields.count; j++) {
            const DemoField *field = &kind->fields.items[j];
            cJSON *described = json_append_object(fields);
            cJSON_AddStringToObject(described, "name", field->name);
            cJSON_AddNumberToObject(described, "shift", field->shift);
            cJSON_AddNumberToObject(described, "rate", field->rate);
        }
    }
}

char *demo_layout_text(const DemoLayout *layout) {
    cJSON *json = cJSON_CreateObject();
    describe_kinds(cJSON_AddArrayToObject(json, "records"), &layout->records);
    describe_kinds(cJSON_AddArrayToObject(json, "events"), &layout->events);
    demo_tunings_to_json(json, &layout->tunings, NULL);
    char *text = cJSON_PrintUnformatted(json);
    cJSON_Delete(json);
    return text;
}

static const DemoKind *kind_named(const DemoKinds *kinds, const char *name) {
    for (int32_t i = 0; i < kinds->count; i++) {
        if (text_equal(kinds->items[i].name, name)) {
            return &kinds->items[i];
        }
    }
    return NULL;
}

static const Field *field_named(const DemoKind *kind, const char *name) {
    for (int32_t i = 0; kind != NULL && i < kind->fields.count; i++) {
        if (text_equal(kind->fields.items[i].name, name)) {
            return kind->fields.items[i].field;
        }
    }
    return NULL;
}

static bool read_list(const cJSON *object, const char *key, int32_t max, const cJSON **list,
                      Error *error) {
    return json_array(object, key, list, error) &&
           (cJSON_GetArraySize(*list) <= max || FAIL(error, "there are over %d %s", max, key));
}

static bool read_fields(const cJSON *json, const DemoKind *native, DemoKind *kind, Error *error) {
    const cJSON *fields = NULL;
    if (!read_list(json, "fields", DEMO_MAX_FIELDS, &fields, error)) {
        return false;
    }
    for (const cJSON *entry = fields->child; entry != NULL; entry = entry->next) {
        const char *name = json_text_or(entry, "name", "");
        DemoField field = {.field = field_named(native, name)};
        if (!json_int(entry, "shift", 0, MAX_SHIFT, &field.shift, error) ||
            !json_int(entry, "rate", -1, 1, &field.rate, error)) {
            return false;
        }
        add_field(kind, name, field);
    }
    return true;
}

static bool read_kinds(const cJSON *json, const char *key, const DemoKinds *natives,
                       DemoKinds *kinds, Error *error) {
    const cJSON *list = NULL;
    if (!read_list(json, key, DEMO_MAX_KINDS, &list, error)) {
        return false;
    }
    for (const cJSON *entry = list->child; entry != NULL; entry = entry->next) {
        const char *name = json_text_or(entry, "name", "");
        const DemoKind *native = kind_named(kinds, name) == NULL ? kind_named(natives, name) : NULL;
        DemoKind *kind = add_kind(kinds, name, native != NULL ? native->native : DEMO_UNKNOWN_KIND);
        if (!read_fields(entry, native, kind, error)) {
            return FAIL_IN(error, "\"%s\"", kind->name);
        }
    }
    return true;
}

bool demo_layout_parse(const char *text, size_t size, DemoLayout *layout, Error *error) {
    *layout = (DemoLayout){.tunings = tunings_default()};
    cJSON *json = json_parse(text, size, error);
    if (json == NULL) {
        return false;
    }
    DemoLayout native = demo_layout_native(&layout->tunings);
    const bool done = read_kinds(json, "records", &native.records, &layout->records, error) &&
                      read_kinds(json, "events", &native.events, &layout->events, error);
    demo_tunings_from_json(json, &layout->tunings);
    demo_layout_release(&native);
    cJSON_Delete(json);
    return done;
}
