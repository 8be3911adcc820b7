#include "shared/replay/run/input_log_json.h"

#include "shared/base/text.h"
#include "shared/sim/fields.h"

#include <stdio.h>
#include <string.h>

enum { WORD_SIZE = 48 };

static const struct {
    const char *name;
    int32_t max;
} COMMANDS[INPUT_CHANGE_KIND_COUNT] = {
    [INPUT_CHANGE_ARRIVE] = {"arrive", INT32_MAX},
    [INPUT_CHANGE_LEAVE] = {"leave", 0},
    [INPUT_CHANGE_TEAM] = {"team", TEAM_COUNT - 1},
    [INPUT_CHANGE_STANCE] = {"stance", STANCE_GHOST},
    [INPUT_CHANGE_RESTART] = {"restart", 0},
};

static void inputs_at_start(const Run *run, Input inputs[MAX_PLAYERS]) {
    memset(inputs, 0, MAX_PLAYERS * sizeof *inputs);
    for (int32_t i = 0; i < run->start.players.count; i++) {
        inputs[run->start.players.items[i].id] = run->start.players.items[i].tee.input;
    }
}

static void write_changes(char *line, size_t size, const Input *before, const Input *input) {
    for (const Field *field = INPUT_FIELDS.fields; field < INPUT_FIELDS.fields + INPUT_FIELDS.count;
         field++) {
        if (field_get(field, input) != field_get(field, before)) {
            text_append(line, size, " %s=%d", field->name, field_get(field, input));
        }
    }
}

cJSON *input_log_to_json(const Run *run) {
    Input inputs[MAX_PLAYERS];
    inputs_at_start(run, inputs);
    cJSON *list = cJSON_CreateArray();
    for (int32_t i = 0; i < run->input_log.changes.count; i++) {
        const InputChange *change = &run->input_log.changes.items[i];
        char line[8 * WORD_SIZE];
        snprintf(line, sizeof line, "%d %d", change->step, change->player);
        if (change->kind == INPUT_CHANGE_CONTROLS) {
            const Input input = input_change_to_input(change);
            write_changes(line, sizeof line, &inputs[change->player], &input);
            inputs[change->player] = input;
        } else {
            text_append(line, sizeof line, " %s=%lld", COMMANDS[change->kind].name,
                        (long long)change->value);
        }
        cJSON_AddItemToArray(list, cJSON_CreateString(line));
    }
    return list;
}

static bool read_number(const char *text, const char *name, int32_t low, int32_t high,
                        int32_t *value, Error *error) {
    int64_t number = 0;
    if (!text_to_int(text, &number) || number < low || number > high) {
        return FAIL(error, "%s must be a whole number from %d to %d", name, low, high);
    }
    *value = (int32_t)number;
    return true;
}

// Sets a member of the input, or makes the change a command.
static bool read_word(char *word, Input *input, InputChange *change, Error *error) {
    char *text = word + strcspn(word, "=");
    if (*text == '=') {
        *text++ = '\0';
    }
    int32_t value = 0;
    for (const Field *field = INPUT_FIELDS.fields; field < INPUT_FIELDS.fields + INPUT_FIELDS.count;
         field++) {
        if (text_equal(word, field->name)) {
            const bool done = read_number(text, word, field->low, field->high, &value, error);
            field_set(field, input, value);
            return done;
        }
    }
    for (InputChangeKind kind = INPUT_CHANGE_ARRIVE; kind < INPUT_CHANGE_KIND_COUNT; kind++) {
        if (text_equal(word, COMMANDS[kind].name)) {
            const bool done = read_number(text, word, 0, COMMANDS[kind].max, &value, error);
            change->kind = (uint8_t)kind;
            change->value = value;
            return done;
        }
    }
    return FAIL(error, "there is no key or deed \"%s\"", word);
}

static bool read_line(const char *line, Run *run, Input inputs[MAX_PLAYERS], Error *error) {
    InputLog *input_log = &run->input_log;
    const int32_t earliest = input_log->changes.count > 0
                                 ? input_log->changes.items[input_log->changes.count - 1].step
                                 : 0;
    char step[WORD_SIZE];
    char word[WORD_SIZE];
    text_take_word(&line, step, sizeof step);
    text_take_word(&line, word, sizeof word);
    InputChange change = {.kind = INPUT_CHANGE_CONTROLS};
    PlayerId player = 0;
    bool done = read_number(step, "the step", earliest, MAX_RUN_STEPS, &change.step, error) &&
                read_number(word, "the player", 0, MAX_PLAYERS - 1, &player, error);
    change.player = (CompactId)player;
    while (done && *line != '\0') {
        text_take_word(&line, word, sizeof word);
        done = read_word(word, &inputs[player], &change, error);
    }
    if (done && change.kind == INPUT_CHANGE_ARRIVE &&
        (change.value >= input_log->arrivals.count ||
         input_log->arrivals.items[change.value].id != player)) {
        return FAIL(error, "player %d is not at that place in \"arrivals\"", player);
    }
    *LIST_ADD(input_log->changes) =
        change.kind == INPUT_CHANGE_CONTROLS
            ? input_change_from_input(change.step, player, &inputs[player])
            : change;
    return done;
}

bool input_log_from_json(const cJSON *list, Run *run, Error *error) {
    Input inputs[MAX_PLAYERS];
    inputs_at_start(run, inputs);
    const cJSON *line = NULL;
    cJSON_ArrayForEach (line, list) {
        const int32_t number = run->input_log.changes.count + 1;
        if (number > MAX_INPUT_CHANGES) {
            return FAIL(error, "more than %d keystrokes", MAX_INPUT_CHANGES);
        }
        if (!read_line(cJSON_IsString(line) ? line->valuestring : "", run, inputs, error)) {
            return FAIL_IN(error, "keystroke %d", number);
        }
    }
    return true;
}
