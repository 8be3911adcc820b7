#include "replay/script.h"

#include "sim/fields.h"

static const CommandKind COMMANDS[STROKE_KIND_COUNT] = {[STROKE_LEAVE] = COMMAND_LEAVE,
                                                        [STROKE_TEAM] = COMMAND_TEAM,
                                                        [STROKE_STANCE] = COMMAND_STANCE,
                                                        [STROKE_RESTART] = COMMAND_KILL};

// Each member of the input is one digit of the value, in a base of its own.
Stroke stroke_of_input(int32_t step, PlayerId player, const Input *input) {
    int64_t value = 0;
    for (const Field *field = INPUT_FIELDS.fields + INPUT_FIELDS.count;
         field-- > INPUT_FIELDS.fields;) {
        value = value * (field->high - field->low + 1) + field_get(field, input) - field->low;
    }
    return (Stroke){step, STROKE_INPUT, (uint8_t)player, value};
}

Input stroke_input(const Stroke *stroke) {
    Input input = {0};
    int64_t value = stroke->value;
    for (const Field *field = INPUT_FIELDS.fields; field < INPUT_FIELDS.fields + INPUT_FIELDS.count;
         field++) {
        const int32_t base = field->high - field->low + 1;
        field_set(field, &input, (int32_t)(value % base) + field->low);
        value /= base;
    }
    return input;
}

Command stroke_command(const Stroke *stroke) {
    return (Command){COMMANDS[stroke->kind], stroke->player, (int32_t)stroke->value};
}

bool stroke_of_command(int32_t step, Command command, Stroke *stroke) {
    for (StrokeKind kind = STROKE_LEAVE; kind < STROKE_KIND_COUNT; kind++) {
        if (COMMANDS[kind] == command.kind) {
            *stroke = (Stroke){step, (uint8_t)kind, (uint8_t)command.player, command.value};
            return true;
        }
    }
    return false;
}

void script_append(Script *to, const Script *from, int32_t first, int32_t earlier, int32_t end,
                   const IdSet *only) {
    for (int32_t i = first; i < from->strokes.count && from->strokes.items[i].step - earlier < end;
         i++) {
        Stroke stroke = from->strokes.items[i];
        if (only != NULL && !id_set_has(only, stroke.player)) {
            continue;
        }
        stroke.step -= earlier;
        if (stroke.kind == STROKE_ARRIVE) {
            *LIST_ADD(to->arrivals) = from->arrivals.items[stroke.value];
            stroke.value = to->arrivals.count - 1;
        }
        *LIST_ADD(to->strokes) = stroke;
    }
}

void script_release(Script *script) {
    free(script->strokes.items);
    free(script->arrivals.items);
    *script = (Script){0};
}
