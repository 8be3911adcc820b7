// Runs the code of bytecode.h. Validation has settled types, slots and jump targets, so what is
// left to check is what depends on values: addresses, table indexes, divisors, the stack and fuel.
#include "shared/base/text.h"
#include "shared/wasm/instance.h"
#include "shared/wasm/numerics.h"

// An instruction costs one unit of fuel, and one more for this many bytes that it copies or clears.
enum { BYTES_PER_FUEL = 16 };

typedef enum {
    RUNNING,
    FINISHED,
    TRAP_BY_HOST,
    TRAP_OUT_OF_FUEL,
    TRAP_OUT_OF_MEMORY,
    TRAP_STACK_EXHAUSTED,
    TRAP_UNREACHABLE,
    TRAP_OUT_OF_BOUNDS,
    TRAP_DIVIDE_BY_ZERO,
    TRAP_OVERFLOW,
    TRAP_INVALID_CONVERSION,
    TRAP_UNDEFINED_ELEMENT,
    TRAP_UNINITIALIZED_ELEMENT,
    TRAP_TYPE_MISMATCH,
    STATUS_COUNT,
} Status;

// In the specification's words, where it has any.
static const char *const TRAP_CAUSES[] = {
    [TRAP_OUT_OF_FUEL] = "out of fuel",
    [TRAP_OUT_OF_MEMORY] = "out of memory",
    [TRAP_STACK_EXHAUSTED] = "call stack exhausted",
    [TRAP_UNREACHABLE] = "unreachable executed",
    [TRAP_OUT_OF_BOUNDS] = "out of bounds memory access",
    [TRAP_DIVIDE_BY_ZERO] = "integer divide by zero",
    [TRAP_OVERFLOW] = "integer overflow",
    [TRAP_INVALID_CONVERSION] = "invalid conversion to integer",
    [TRAP_UNDEFINED_ELEMENT] = "undefined element",
    [TRAP_UNINITIALIZED_ELEMENT] = "uninitialized element",
    [TRAP_TYPE_MISMATCH] = "indirect call type mismatch",
};
ASSERT_ROWS(TRAP_CAUSES, STATUS_COUNT);

// It stays in the processor's registers only if every function that takes it is inlined.
typedef struct {
    WasmInstance *instance;
    const Instruction *next;
    const Instruction *uncharged; // those from here up to `next` have run, and not yet taken fuel
    uint64_t *frame;
    int32_t depth; // of the instance's `calls`
} Machine;

#define ALWAYS_INLINE inline __attribute__((always_inline))

// Takes the fuel for the instructions since the last charge, and for `bytes` of further work.
// Code can only repeat by a jump or a call, and the translator keeps straight runs of it short.
static ALWAYS_INLINE bool charge(Machine *machine, uint64_t bytes) {
    machine->instance->fuel -=
        (machine->next - machine->uncharged) + (int64_t)(bytes / BYTES_PER_FUEL);
    machine->uncharged = machine->next;
    return machine->instance->fuel >= 0;
}

// --- Jumps and calls

static ALWAYS_INLINE Status jump(Machine *machine, const Instruction *target, uint64_t bytes) {
    if (!charge(machine, bytes)) {
        return TRAP_OUT_OF_FUEL;
    }
    machine->next = machine->uncharged = target;
    return RUNNING;
}

// The ranges may overlap, with `to` the lower. Returns the bytes copied.
static ALWAYS_INLINE uint64_t copy_slots(uint64_t *to, const uint64_t *from, uint16_t count) {
    for (int32_t i = 0; i < count; i++) {
        to[i] = from[i];
    }
    return count * sizeof *to;
}

static ALWAYS_INLINE Status call(Machine *machine, const Function *function, uint64_t *frame) {
    WasmInstance *instance = machine->instance;
    if (machine->depth == WASM_MAX_CALL_DEPTH ||
        frame - instance->stack + function->frame_size > WASM_STACK_SLOTS) {
        return TRAP_STACK_EXHAUSTED;
    }
    instance->calls[machine->depth++] = (CallRecord){function, machine->next, machine->frame};
    machine->frame = frame;
    const int32_t params = function->type.param_count;
    const size_t cleared = (size_t)(function->local_count - params) * sizeof *frame;
    if (cleared > 0) {
        memset(frame + params, 0, cleared);
    }
    return jump(machine, instance->module->code.items + function->entry, cleared);
}

static ALWAYS_INLINE Status call_indirect(Machine *machine, const Instruction *instruction) {
    const WasmModule *module = machine->instance->module;
    const uint32_t element = (uint32_t)machine->frame[instruction->b];
    if (element >= module->table.initial) {
        return TRAP_UNDEFINED_ELEMENT;
    }
    const int32_t index = machine->instance->table[element];
    if (index == NO_FUNCTION) {
        return TRAP_UNINITIALIZED_ELEMENT;
    }
    const Function *function = &module->functions.items[index];
    // A module may declare a type twice, so different pointers can still be the same type.
    const char *expected = module->types.items[instruction->immediate].signature;
    if (function->type.signature != expected && !text_equal(function->type.signature, expected)) {
        return TRAP_TYPE_MISMATCH;
    }
    return call(machine, function, machine->frame + instruction->a);
}

static ALWAYS_INLINE Status return_from_call(Machine *machine, const Instruction *instruction) {
    const CallRecord *record = &machine->instance->calls[machine->depth - 1];
    const uint64_t bytes =
        copy_slots(machine->frame, machine->frame + instruction->a, instruction->b);
    machine->frame = record->caller_frame;
    machine->depth--;
    return jump(machine, record->return_to, bytes);
}

static Status run_import(WasmInstance *instance, int32_t import, uint64_t *frame) {
    const FunctionType type = instance->module->functions.items[import].type;
    WasmValue values[MAX(WASM_MAX_PARAMS, WASM_MAX_RESULTS)];
    // A result that the host leaves unset must not show the module our stack.
    for (int32_t i = type.param_count; i < type.result_count; i++) {
        values[i].u64 = 0;
    }
    wasm_values_from_slots(params_of(type), frame, values);
    instance->host.call(instance->host.context, import, values);
    wasm_values_to_slots(results_of(type), values, frame);
    return instance->has_trapped ? TRAP_BY_HOST : RUNNING;
}

static ALWAYS_INLINE Status call_host(Machine *machine, int32_t import) {
    const int32_t slots = machine->instance->module->functions.items[import].frame_size;
    return charge(machine, (uint64_t)slots * sizeof(WasmValue))
               ? run_import(machine->instance, import, machine->frame)
               : TRAP_OUT_OF_FUEL;
}

// --- Memory

static ALWAYS_INLINE Status memory_grow(Machine *machine, uint32_t pages, uint64_t *result) {
    WasmInstance *instance = machine->instance;
    if (!wasm_may_grow(instance, pages)) {
        *result = s32_to_slot(-1);
        return RUNNING;
    }
    if (!charge(machine, (uint64_t)pages * WASM_PAGE_BYTES)) {
        return TRAP_OUT_OF_FUEL;
    }
    *result = instance->memory_size / WASM_PAGE_BYTES;
    // A result of -1 would let the module go on differently on this one machine.
    return wasm_grow(instance, pages) ? RUNNING : TRAP_OUT_OF_MEMORY;
}

static ALWAYS_INLINE Status memory_copy(Machine *machine, uint32_t to, uint32_t from,
                                        uint32_t size) {
    const WasmInstance *instance = machine->instance;
    if (!wasm_in_bounds(instance, to, size) || !wasm_in_bounds(instance, from, size)) {
        return TRAP_OUT_OF_BOUNDS;
    }
    if (!charge(machine, size)) {
        return TRAP_OUT_OF_FUEL;
    }
    memmove(instance->memory + to, instance->memory + from, size);
    return RUNNING;
}

static ALWAYS_INLINE Status memory_fill(Machine *machine, uint32_t to, uint8_t byte,
                                        uint32_t size) {
    if (!wasm_in_bounds(machine->instance, to, size)) {
        return TRAP_OUT_OF_BOUNDS;
    }
    if (!charge(machine, size)) {
        return TRAP_OUT_OF_FUEL;
    }
    memset(machine->instance->memory + to, byte, size);
    return RUNNING;
}

// --- One instruction

// The slots that the instruction names.
#define DEST frame[instruction->dest]
#define A frame[instruction->a]
#define B frame[instruction->b]

// These make a case of `step` from each row of the tables in opcodes.h.
#define UNARY_CASE(name, opcode, in, out, result)                                                  \
    case OP_##name: {                                                                              \
        const in##_value a = in##_from_slot(A);                                                    \
        DEST = out##_to_slot(result);                                                              \
        return RUNNING;                                                                            \
    }
#define BINARY_CASE(name, opcode, in, out, result)                                                 \
    case OP_##name: {                                                                              \
        const in##_value a = in##_from_slot(A);                                                    \
        const in##_value b = in##_from_slot(B);                                                    \
        DEST = out##_to_slot(result);                                                              \
        return RUNNING;                                                                            \
    }
#define DIVISION_CASE(name, opcode, type, overflows, result)                                       \
    case OP_##name: {                                                                              \
        const type##_value a = type##_from_slot(A);                                                \
        const type##_value b = type##_from_slot(B);                                                \
        if (b == 0 || (overflows)) {                                                               \
            return b == 0 ? TRAP_DIVIDE_BY_ZERO : TRAP_OVERFLOW;                                   \
        }                                                                                          \
        DEST = type##_to_slot(result);                                                             \
        return RUNNING;                                                                            \
    }
#define TRUNCATION_CASE(name, opcode, in, out, low, end)                                           \
    case OP_##name: {                                                                              \
        const double a = (double)in##_from_slot(A);                                                \
        if (!whole_part_fits(a, low, end)) {                                                       \
            return isnan(a) ? TRAP_INVALID_CONVERSION : TRAP_OVERFLOW;                             \
        }                                                                                          \
        DEST = out##_to_slot((out##_value)a);                                                      \
        return RUNNING;                                                                            \
    }
#define LOAD_CASE(name, opcode, type, size, is_signed)                                             \
    case OP_##name: {                                                                              \
        const uint64_t address = (uint32_t)A + instruction->immediate;                             \
        if (!wasm_in_bounds(instance, address, size)) {                                            \
            return TRAP_OUT_OF_BOUNDS;                                                             \
        }                                                                                          \
        const uint64_t bits = load_##size(instance->memory + address);                             \
        DEST = (type##_value)((is_signed) ? sign_extend(bits, 8 * (size)) : bits);                 \
        return RUNNING;                                                                            \
    }
#define STORE_CASE(name, opcode, type, size)                                                       \
    case OP_##name: {                                                                              \
        const uint64_t address = (uint32_t)A + instruction->immediate;                             \
        if (!wasm_in_bounds(instance, address, size)) {                                            \
            return TRAP_OUT_OF_BOUNDS;                                                             \
        }                                                                                          \
        store_##size(instance->memory + address, B);                                               \
        return RUNNING;                                                                            \
    }

static ALWAYS_INLINE Status step(Machine *machine) {
    WasmInstance *instance = machine->instance;
    const Instruction *instruction = machine->next++;
    uint64_t *frame = machine->frame;
    frame[IMMEDIATE_SLOT] = instruction->immediate;
    switch (instruction->opcode) {
        UNARY_INSTRUCTIONS(UNARY_CASE)
        BINARY_INSTRUCTIONS(BINARY_CASE)
        DIVISION_INSTRUCTIONS(DIVISION_CASE)
        TRUNCATION_INSTRUCTIONS(TRUNCATION_CASE)
        LOAD_INSTRUCTIONS(LOAD_CASE)
        STORE_INSTRUCTIONS(STORE_CASE)
    case OP_COPY:
        DEST = A;
        return RUNNING;
    case OP_SELECT:
        DEST = (uint32_t)frame[instruction->immediate] != 0 ? A : B;
        return RUNNING;
    case OP_GLOBAL_GET:
        DEST = instance->globals[instruction->immediate];
        return RUNNING;
    case OP_GLOBAL_SET:
        instance->globals[instruction->immediate] = A;
        return RUNNING;
    case OP_MEMORY_SIZE:
        DEST = instance->memory_size / WASM_PAGE_BYTES;
        return RUNNING;
    case OP_MEMORY_GROW:
        return memory_grow(machine, (uint32_t)A, &DEST);
    case OP_MEMORY_COPY:
        return memory_copy(machine, (uint32_t)DEST, (uint32_t)A, (uint32_t)B);
    case OP_MEMORY_FILL:
        return memory_fill(machine, (uint32_t)DEST, (uint8_t)A, (uint32_t)B);
    case OP_JUMP:
        return jump(machine, instruction + instruction->distance, 0);
    case OP_JUMP_IF:
        return (uint32_t)A != 0 ? jump(machine, instruction + instruction->distance, 0) : RUNNING;
    case OP_JUMP_UNLESS:
        return (uint32_t)A == 0 ? jump(machine, instruction + instruction->distance, 0) : RUNNING;
    case OP_JUMP_WITH_VALUES:
        return jump(machine, instruction + instruction->distance,
                    copy_slots(&DEST, &A, instruction->b));
    case OP_JUMP_TABLE:
        return jump(machine, machine->next + MIN((uint32_t)A, instruction->immediate), 0);
    case OP_CALL:
        return call(machine, &instance->module->functions.items[instruction->immediate], &A);
    case OP_CALL_INDIRECT:
        return call_indirect(machine, instruction);
    case OP_CALL_HOST:
        return call_host(machine, (int32_t)instruction->immediate);
    case OP_RETURN:
        return return_from_call(machine, instruction);
    case OP_FINISH:
        return charge(machine, 0) ? FINISHED : TRAP_OUT_OF_FUEL;
    default:
        assert(instruction->opcode == OP_UNREACHABLE);
        return TRAP_UNREACHABLE;
    }
}

// The arguments are at the start of the stack, and so are the results afterwards.
static void run(WasmInstance *instance, int32_t function) {
    const Instruction start[] = {{OP_CALL, .immediate = (uint64_t)function}, {.opcode = OP_FINISH}};
    Machine machine = {instance, start, start, instance->stack, .depth = 0};
    Status status = RUNNING;
    while (status == RUNNING) {
        status = step(&machine);
    }
    if (!charge(&machine, 0)) {
        instance->fuel = 0;
    }
    if (status != FINISHED && status != TRAP_BY_HOST) {
        const Function *functions = instance->module->functions.items;
        const int32_t innermost =
            machine.depth > 0 ? (int32_t)(instance->calls[machine.depth - 1].function - functions)
                              : function;
        wasm_trap(instance, "%s, in function %d", TRAP_CAUSES[status], innermost);
    }
}

bool wasm_call(WasmInstance *instance, int32_t function, WasmValue *values, Error *error) {
    assert(!instance->is_running);
    assert(function >= 0 && function < instance->module->functions.count);
    const FunctionType type = instance->module->functions.items[function].type;
    wasm_values_to_slots(params_of(type), values, instance->stack);
    instance->has_trapped = false;
    instance->is_running = true;
    run(instance, function);
    instance->is_running = false;
    if (instance->has_trapped) {
        *error = instance->trap;
        return false;
    }
    wasm_values_from_slots(results_of(type), instance->stack, values);
    return true;
}
