#include "shared/wasm/constant_expression.h"

#include "shared/wasm/decoder.h"

typedef struct {
    char types[WASM_MAX_CONSTANT_OPERANDS];
    uint64_t values[WASM_MAX_CONSTANT_OPERANDS];
    int32_t count;
} ConstantStack;

static uint64_t pop(WasmReader *reader, ConstantStack *stack, char type) {
    if (stack->count == 0 || stack->types[stack->count - 1] != type) {
        wasm_read_fail(reader, "type mismatch in a constant expression");
        return 0;
    }
    return stack->values[--stack->count];
}

static void push(WasmReader *reader, ConstantStack *stack, char type, uint64_t value) {
    if (stack->count == WASM_MAX_CONSTANT_OPERANDS) {
        wasm_read_fail(reader, "too many operands in a constant expression: the limit is %d",
                       WASM_MAX_CONSTANT_OPERANDS);
        return;
    }
    stack->types[stack->count] = type;
    stack->values[stack->count++] = type == 'i' ? (uint32_t)value : value;
}

static void evaluate(WasmReader *reader, ConstantStack *stack,
                     const DecodedInstruction *instruction) {
    const Opcode opcode = instruction->opcode;
    const bool adds = opcode == OP_I32_ADD || opcode == OP_I64_ADD;
    const bool subtracts = opcode == OP_I32_SUB || opcode == OP_I64_SUB;
    const bool multiplies = opcode == OP_I32_MUL || opcode == OP_I64_MUL;
    if (opcode >= OP_I32_CONST && opcode <= OP_F64_CONST) {
        push(reader, stack, results_of(instruction->type).letters[0], instruction->immediate);
    } else if (adds || subtracts || multiplies) {
        const char type = results_of(instruction->type).letters[0];
        const uint64_t b = pop(reader, stack, type);
        const uint64_t a = pop(reader, stack, type);
        push(reader, stack, type, adds ? a + b : subtracts ? a - b : a * b);
    } else if (opcode == OP_GLOBAL_GET) {
        // Lime1 lets it read only an imported global, and we accept none.
        wasm_read_unsupported(reader, "global.get in a constant expression");
    } else {
        wasm_read_fail(reader, "constant expression required");
    }
}

uint64_t wasm_read_constant_expression(WasmReader *reader, const WasmModule *module, char type) {
    ConstantStack stack = {0};
    DecodedInstruction instruction = {0};
    while (wasm_decode(reader, module, &instruction) && instruction.opcode != OP_END) {
        evaluate(reader, &stack, &instruction);
    }
    free(instruction.labels.items);
    const uint64_t value = pop(reader, &stack, type);
    if (stack.count > 0) {
        wasm_read_fail(reader, "type mismatch: a constant expression gives more than one value");
    }
    return value;
}
