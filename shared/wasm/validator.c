#include "shared/wasm/validator.h"

#include <string.h>

// Unreachable code may pop operands that were never pushed. They fit any type.
enum { ANY_TYPE = '?' };

typedef struct {
    Opcode opcode; // OP_BLOCK, OP_LOOP, OP_IF or OP_ELSE
    FunctionType type;
    int32_t height;   // of the operand stack below the block
    bool unreachable; // from here to the block's end
} Block;

struct Validator {
    WasmReader *reader;
    const WasmModule *module;
    LIST(char) locals, operands;
    LIST(Block) blocks; // the first is the function's body
};

static const char *type_name(char type) {
    return type == 'i'   ? "i32"
           : type == 'l' ? "i64"
           : type == 'f' ? "f32"
           : type == 'd' ? "f64"
                         : "a value";
}

static bool same_types(ValueTypes a, ValueTypes b) {
    return a.count == b.count && memcmp(a.letters, b.letters, (size_t)a.count) == 0;
}

// --- The operand stack

static Block *innermost(const Validator *validator) {
    return &validator->blocks.items[validator->blocks.count - 1];
}

static void push_all(Validator *validator, ValueTypes types) {
    const int32_t count = validator->operands.count + types.count;
    if (count > WASM_MAX_OPERANDS) {
        wasm_read_fail(validator->reader, "too many operands: the limit is %d", WASM_MAX_OPERANDS);
    }
    LIST_RESERVE(validator->operands, count);
    memcpy(validator->operands.items + validator->operands.count, types.letters,
           (size_t)types.count);
    validator->operands.count = count;
}

static void push(Validator *validator, char type) {
    push_all(validator, (ValueTypes){&type, 1});
}

// Returns the operand's type if that is known, or else the expected one.
static char pop(Validator *validator, char expected) {
    const Block *block = innermost(validator);
    if (validator->operands.count == block->height) {
        if (!block->unreachable) {
            wasm_read_fail(validator->reader, "type mismatch: expected %s, but found nothing",
                           type_name(expected));
        }
        return expected;
    }
    const char found = validator->operands.items[--validator->operands.count];
    if (found == ANY_TYPE) {
        return expected;
    }
    if (found != expected && expected != ANY_TYPE) {
        wasm_read_fail(validator->reader, "type mismatch: expected %s, but found %s",
                       type_name(expected), type_name(found));
    }
    return found;
}

static void pop_all(Validator *validator, ValueTypes types) {
    for (int32_t i = types.count - 1; i >= 0; i--) {
        pop(validator, types.letters[i]);
    }
}

static void apply(Validator *validator, FunctionType type) {
    pop_all(validator, params_of(type));
    push_all(validator, results_of(type));
}

// --- Blocks and branches

static void open_block(Validator *validator, Opcode opcode, FunctionType type) {
    if (validator->blocks.count > WASM_MAX_NESTED_BLOCKS) {
        wasm_read_fail(validator->reader, "too many nested blocks: the limit is %d",
                       WASM_MAX_NESTED_BLOCKS);
    }
    *LIST_ADD(validator->blocks) = (Block){opcode, type, .height = validator->operands.count};
    push_all(validator, params_of(type));
}

static Block close_block(Validator *validator) {
    const Block block = *innermost(validator);
    pop_all(validator, results_of(block.type));
    if (validator->operands.count != block.height) {
        wasm_read_fail(validator->reader, "type mismatch: a block ends with operands left over");
    }
    validator->blocks.count--;
    return block;
}

static void validate_else(Validator *validator) {
    if (innermost(validator)->opcode != OP_IF) {
        wasm_read_fail(validator->reader, "else without if");
    }
    open_block(validator, OP_ELSE, close_block(validator).type);
}

static void validate_end(Validator *validator) {
    const Block block = close_block(validator);
    if (block.opcode == OP_IF && !same_types(params_of(block.type), results_of(block.type))) {
        wasm_read_fail(validator->reader, "type mismatch: an if with that type needs an else");
    }
    push_all(validator, results_of(block.type));
}

static void mark_unreachable(Validator *validator) {
    Block *block = innermost(validator);
    validator->operands.count = block->height;
    block->unreachable = true;
}

// The values that a branch to that label takes along.
static ValueTypes label_types(const Validator *validator, uint64_t label) {
    if (label >= (uint64_t)validator->blocks.count) {
        wasm_read_fail(validator->reader, "unknown label %u", (uint32_t)label);
        return (ValueTypes){"", 0};
    }
    const Block *block = innermost(validator) - label;
    return block->opcode == OP_LOOP ? params_of(block->type) : results_of(block->type);
}

static void validate_br_if(Validator *validator, uint64_t label) {
    const ValueTypes types = label_types(validator, label);
    pop(validator, 'i');
    pop_all(validator, types);
    push_all(validator, types);
}

static void validate_br_table(Validator *validator, const uint32_t *labels, int32_t count) {
    const ValueTypes types = label_types(validator, labels[0]);
    for (int32_t i = 1; i < count; i++) {
        const ValueTypes other = label_types(validator, labels[i]);
        if (same_types(types, other)) {
            continue;
        }
        if (innermost(validator)->unreachable && types.count == other.count) {
            wasm_read_unsupported(validator->reader, "reference types, which allow a type mismatch "
                                                     "between the labels of br_table");
        } else {
            wasm_read_fail(validator->reader, "type mismatch between the labels of br_table");
        }
    }
    pop(validator, 'i');
    pop_all(validator, types);
    mark_unreachable(validator);
}

// --- Variables

static void add_locals(Validator *validator, uint32_t count, char type) {
    if (count > (uint32_t)(WASM_MAX_LOCALS - validator->locals.count)) {
        wasm_read_fail(validator->reader, "too many locals: the limit is %d", WASM_MAX_LOCALS);
        return;
    }
    LIST_RESERVE(validator->locals, validator->locals.count + (int32_t)count);
    memset(validator->locals.items + validator->locals.count, type, count);
    validator->locals.count += (int32_t)count;
}

static void validate_local(Validator *validator, Opcode opcode, uint64_t index) {
    if (index >= (uint64_t)validator->locals.count) {
        wasm_read_fail(validator->reader, "unknown local %u", (uint32_t)index);
        return;
    }
    if (opcode != OP_LOCAL_GET) {
        pop(validator, validator->locals.items[index]);
    }
    if (opcode != OP_LOCAL_SET) {
        push(validator, validator->locals.items[index]);
    }
}

static void validate_global(Validator *validator, Opcode opcode, uint64_t index) {
    const Global *global = &validator->module->globals.items[index];
    if (opcode == OP_GLOBAL_GET) {
        push(validator, global->type);
    } else if (global->is_mutable) {
        pop(validator, global->type);
    } else {
        wasm_read_fail(validator->reader, "global %u is immutable", (uint32_t)index);
    }
}

// --- A function

Validator *wasm_validator_create(WasmReader *reader, const WasmModule *module, FunctionType type) {
    Validator *validator = NEW(Validator);
    validator->reader = reader;
    validator->module = module;
    *LIST_ADD(validator->blocks) = (Block){.opcode = OP_BLOCK, .type = type};
    for (int32_t i = 0; i < type.param_count; i++) {
        *LIST_ADD(validator->locals) = params_of(type).letters[i];
    }
    const int32_t groups = wasm_read_count(reader, WASM_MAX_LOCALS, "locals");
    for (int32_t i = 0; i < groups; i++) {
        const uint32_t count = wasm_read_u32(reader);
        add_locals(validator, count, wasm_read_value_type(reader));
    }
    return validator;
}

void wasm_validator_destroy(Validator *validator) {
    free(validator->locals.items);
    free(validator->operands.items);
    free(validator->blocks.items);
    free(validator);
}

int32_t wasm_validator_local_count(const Validator *validator) {
    return validator->locals.count;
}

bool wasm_validator_is_done(const Validator *validator) {
    return validator->blocks.count == 0;
}

bool wasm_validate(Validator *validator, const DecodedInstruction *instruction) {
    const Opcode opcode = instruction->opcode;
    if (opcode == OP_IF || opcode == OP_CALL_INDIRECT || opcode == OP_SELECT) {
        pop(validator, 'i');
    }
    switch (opcode) {
    case OP_BLOCK:
    case OP_LOOP:
    case OP_IF:
        pop_all(validator, params_of(instruction->type));
        open_block(validator, opcode, instruction->type);
        break;
    case OP_ELSE:
        validate_else(validator);
        break;
    case OP_END:
        validate_end(validator);
        break;
    case OP_UNREACHABLE:
        mark_unreachable(validator);
        break;
    case OP_RETURN:
        pop_all(validator, results_of(validator->blocks.items[0].type));
        mark_unreachable(validator);
        break;
    case OP_BR:
        pop_all(validator, label_types(validator, instruction->immediate));
        mark_unreachable(validator);
        break;
    case OP_BR_IF:
        validate_br_if(validator, instruction->immediate);
        break;
    case OP_BR_TABLE:
        validate_br_table(validator, instruction->labels.items, instruction->labels.count);
        break;
    case OP_DROP:
        pop(validator, ANY_TYPE);
        break;
    case OP_SELECT:
        push(validator, pop(validator, pop(validator, ANY_TYPE)));
        break;
    case OP_LOCAL_GET:
    case OP_LOCAL_SET:
    case OP_LOCAL_TEE:
        validate_local(validator, opcode, instruction->immediate);
        break;
    case OP_GLOBAL_GET:
    case OP_GLOBAL_SET:
        validate_global(validator, opcode, instruction->immediate);
        break;
    default:
        apply(validator, instruction->type);
    }
    return !validator->reader->failed;
}
