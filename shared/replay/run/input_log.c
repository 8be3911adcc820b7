#include "shared/replay/run/input_log.h"

#include "shared/sim/fields.h"

static const CommandKind COMMANDS[INPUT_CHANGE_KIND_COUNT] = {
    [INPUT_CHANGE_LEAVE] = COMMAND_LEAVE,
    [INPUT_CHANGE_TEAM] = COMMAND_TEAM,
    [INPUT_CHANGE_STANCE] = COMMAND_STANCE,
    [INPUT_CHANGE_RESTART] = COMMAND_KILL};

// Each member of the input is one digit of the value, in a base of its own.
InputChange input_change_from_input(int32_t step, PlayerId player, const Input *input) {
    int64_t value = 0;
    for (const Field *field = INPUT_FIELDS.fields + INPUT_FIELDS.count;
         field-- > INPUT_FIELDS.fields;) {
        value = value * (field->high - field->low + 1) + field_get(field, input) - field->low;
    }
    return (InputChange){step, INPUT_CHANGE_CONTROLS, (CompactId)player, value};
}

Input input_change_to_input(const InputChange *change) {
    Input input = {0};
    int64_t value = change->value;
    for (const Field *field = INPUT_FIELDS.fields; field < INPUT_FIELDS.fields + INPUT_FIELDS.count;
         field++) {
        const int32_t base = field->high - field->low + 1;
        field_set(field, &input, (int32_t)(value % base) + field->low);
        value /= base;
    }
    return input;
}

Command input_change_to_command(const InputChange *change) {
    return (Command){COMMANDS[change->kind], change->player, (int32_t)change->value};
}

bool input_change_from_command(int32_t step, Command command, InputChange *change) {
    for (InputChangeKind kind = INPUT_CHANGE_LEAVE; kind < INPUT_CHANGE_KIND_COUNT; kind++) {
        if (COMMANDS[kind] == command.kind) {
            *change = (InputChange){step, (uint8_t)kind, (CompactId)command.player, command.value};
            return true;
        }
    }
    return false;
}

void input_log_append(InputLog *to, const InputLog *from, int32_t first, int32_t earlier,
                      int32_t end, const IdSet *only) {
    for (int32_t i = first; i < from->changes.count && from->changes.items[i].step - earlier < end;
         i++) {
        InputChange change = from->changes.items[i];
        if (only != NULL && !id_set_has(only, change.player)) {
            continue;
        }
        change.step -= earlier;
        if (change.kind == INPUT_CHANGE_ARRIVE) {
            *LIST_ADD(to->arrivals) = from->arrivals.items[change.value];
            change.value = to->arrivals.count - 1;
        }
        *LIST_ADD(to->changes) = change;
    }
}

void input_log_release(InputLog *input_log) {
    free(input_log->changes.items);
    free(input_log->arrivals.items);
    *input_log = (InputLog){0};
}
