// The height of the operand stack is known at every instruction, so each operand has a fixed slot.
// Two things save most of the copying between slots:
//
// - local.get and constants emit nothing. Their operand is *deferred*: whatever uses it reads the
//   local or the constant directly. It is *spilled*, or copied to its own slot, only if it must be.
// - local.set changes the `dest` of the instruction that computed the value.
//
// So `local.get 0, i32.const 1, i32.add, local.set 0` becomes one instruction.
#include "shared/wasm/translator.h"

enum {
    // Only this many operands at the top may be deferred, so that finding them takes a fixed time.
    MAX_DEFERRED = 16,
    // Instructions between two checks of the fuel, in code that has no jumps of its own.
    FUEL_CHECK_INTERVAL = 1000,
    NO_INSTRUCTION = -1,
};

typedef struct {
    uint16_t slot;     // its own, a local's, or IMMEDIATE_SLOT
    uint64_t constant; // 0 unless it is one
} Operand;

typedef struct {
    FunctionType type;
    int32_t height;     // of the operand stack below the block
    int32_t loop_start; // NO_INSTRUCTION unless it is a loop
    // Lists of jumps whose target is not known yet. Each jump's `distance` is the index of the
    // next.
    int32_t jumps_to_else, jumps_to_end;
} Block;

struct Translator {
    WasmModule *module;
    Function *function;
    LIST(Operand) operands;
    LIST(Block) blocks;     // the first is the function's body
    int32_t last_result;    // the last instruction, if local.set may change its `dest`
    bool unreachable;       // then nothing is emitted until the block's `else` or `end`
    int32_t skipped_blocks; // that were opened in unreachable code
    int32_t last_fuel_check;
};

static int32_t next_index(const Translator *translator) {
    return translator->module->code.count;
}

static void emit(Translator *translator, Instruction instruction) {
    *LIST_ADD(translator->module->code) = instruction;
    translator->last_result = NO_INSTRUCTION;
}

static void emit_copy(Translator *translator, uint16_t dest, Operand source) {
    emit(translator, (Instruction){OP_COPY, dest, source.slot, .immediate = source.constant});
}

// --- The operand stack

static uint16_t own_slot(const Translator *translator, int32_t height) {
    return (uint16_t)(translator->function->local_count + height);
}

// The own slot of the lowest of the top `count` operands.
static uint16_t top_slot(const Translator *translator, int32_t count) {
    return own_slot(translator, translator->operands.count - count);
}

static void spill(Translator *translator, int32_t height) {
    Operand *operand = &translator->operands.items[height];
    const uint16_t slot = own_slot(translator, height);
    if (operand->slot != slot) {
        emit_copy(translator, slot, *operand);
        *operand = (Operand){.slot = slot};
    }
}

static int32_t lowest_deferred(const Translator *translator, int32_t count) {
    return MAX(translator->operands.count - MIN(count, MAX_DEFERRED), 0);
}

static void spill_top(Translator *translator, int32_t count) {
    for (int32_t i = lowest_deferred(translator, count); i < translator->operands.count; i++) {
        spill(translator, i);
    }
}

static void push(Translator *translator, Operand operand) {
    if (translator->operands.count >= MAX_DEFERRED) {
        spill(translator, translator->operands.count - MAX_DEFERRED);
    }
    *LIST_ADD(translator->operands) = operand;
    Function *function = translator->function;
    function->frame_size = MAX(function->frame_size, top_slot(translator, 0));
}

// For values that are already in their own slots.
static void push_results(Translator *translator, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        push(translator, (Operand){.slot = top_slot(translator, 0)});
    }
}

static Operand pop(Translator *translator) {
    assert(translator->operands.count > 0);
    return translator->operands.items[--translator->operands.count];
}

// For an instruction whose `immediate` is taken, and so cannot hold a constant operand.
static uint16_t pop_slot(Translator *translator) {
    assert(translator->operands.count > 0);
    if (translator->operands.items[translator->operands.count - 1].slot == IMMEDIATE_SLOT) {
        spill_top(translator, 1);
    }
    return pop(translator).slot;
}

static void emit_with_result(Translator *translator, Instruction instruction) {
    instruction.dest = top_slot(translator, 0);
    emit(translator, instruction);
    translator->last_result = next_index(translator) - 1;
    push_results(translator, 1);
}

// --- Blocks and branches

static Block *block_at(const Translator *translator, uint64_t label) {
    return &translator->blocks.items[translator->blocks.count - 1 - (int32_t)label];
}

static int32_t branch_value_count(const Block *block) {
    return block->loop_start != NO_INSTRUCTION ? block->type.param_count : block->type.result_count;
}

static void emit_forward_jump(Translator *translator, Instruction jump, int32_t *list) {
    jump.distance = *list;
    *list = next_index(translator);
    emit(translator, jump);
}

// Makes the next instruction the target of the list's jumps.
static void resolve_jumps(Translator *translator, int32_t *list) {
    while (*list != NO_INSTRUCTION) {
        Instruction *jump = &translator->module->code.items[*list];
        const int32_t rest = (int32_t)jump->distance;
        jump->distance = next_index(translator) - *list;
        *list = rest;
    }
    translator->last_result = NO_INSTRUCTION;
}

static void emit_jump(Translator *translator, Instruction jump, Block *target) {
    if (target->loop_start == NO_INSTRUCTION) {
        emit_forward_jump(translator, jump, &target->jumps_to_end);
    } else {
        jump.distance = target->loop_start - next_index(translator);
        emit(translator, jump);
    }
}

// Spills the values that a branch takes along, and returns the jump that puts them in place.
static Instruction prepare_branch(Translator *translator, const Block *target) {
    const int32_t count = branch_value_count(target);
    spill_top(translator, count);
    const uint16_t from = top_slot(translator, count);
    const uint16_t to = own_slot(translator, target->height);
    return count == 0 || from == to
               ? (Instruction){.opcode = OP_JUMP}
               : (Instruction){OP_JUMP_WITH_VALUES, to, from, .b = (uint16_t)count};
}

static void translate_br(Translator *translator, Block *target) {
    emit_jump(translator, prepare_branch(translator, target), target);
    translator->unreachable = true;
}

static void translate_br_if(Translator *translator, Block *target) {
    const uint16_t condition = pop_slot(translator);
    const Instruction jump = prepare_branch(translator, target);
    if (jump.opcode == OP_JUMP) {
        emit_jump(translator, (Instruction){OP_JUMP_IF, .a = condition}, target);
    } else {
        emit(translator, (Instruction){OP_JUMP_UNLESS, .a = condition, .distance = 2});
        emit_jump(translator, jump, target);
    }
}

static void translate_br_table(Translator *translator, const uint32_t *labels, int32_t count) {
    const uint16_t index = pop_slot(translator);
    // All labels take the same values. With those spilled, each branch is one instruction.
    spill_top(translator, branch_value_count(block_at(translator, labels[0])));
    emit(translator, (Instruction){OP_JUMP_TABLE, .a = index, .immediate = (uint64_t)count - 1});
    for (int32_t i = 0; i < count; i++) {
        translate_br(translator, block_at(translator, labels[i]));
    }
}

static void translate_return(Translator *translator) {
    const int32_t count = translator->function->type.result_count;
    spill_top(translator, count);
    emit(translator,
         (Instruction){OP_RETURN, .a = top_slot(translator, count), .b = (uint16_t)count});
    translator->unreachable = true;
}

static void open_block(Translator *translator, Opcode opcode, FunctionType type) {
    const uint16_t condition = opcode == OP_IF ? pop_slot(translator) : 0;
    // A spill inside the block would happen on only some of the paths through it.
    spill_top(translator, MAX_DEFERRED);
    Block block = {type, translator->operands.count - type.param_count, NO_INSTRUCTION,
                   NO_INSTRUCTION, NO_INSTRUCTION};
    if (opcode == OP_LOOP) {
        block.loop_start = next_index(translator);
        translator->last_result = NO_INSTRUCTION;
    } else if (opcode == OP_IF) {
        emit_forward_jump(translator, (Instruction){OP_JUMP_UNLESS, .a = condition},
                          &block.jumps_to_else);
    }
    *LIST_ADD(translator->blocks) = block;
}

// Goes on where jumps arrive, with `count` values on top of what was there before the block.
static void continue_with(Translator *translator, const Block *block, int32_t count) {
    translator->operands.count = block->height;
    push_results(translator, count);
    translator->unreachable = false;
}

static void translate_else(Translator *translator) {
    Block *block = block_at(translator, 0);
    if (!translator->unreachable) {
        translate_br(translator, block);
    }
    resolve_jumps(translator, &block->jumps_to_else);
    continue_with(translator, block, block->type.param_count);
}

static void translate_end(Translator *translator) {
    Block *block = block_at(translator, 0);
    if (!translator->unreachable) {
        spill_top(translator, block->type.result_count);
    }
    resolve_jumps(translator, &block->jumps_to_else);
    resolve_jumps(translator, &block->jumps_to_end);
    continue_with(translator, block, block->type.result_count);
    if (--translator->blocks.count == 0) {
        translate_return(translator);
    }
}

// --- Other instructions

static void translate_call(Translator *translator, const DecodedInstruction *call) {
    const uint16_t table_index = call->opcode == OP_CALL_INDIRECT ? pop_slot(translator) : 0;
    spill_top(translator, call->type.param_count);
    translator->operands.count -= call->type.param_count;
    emit(translator, (Instruction){(uint16_t)call->opcode, .a = top_slot(translator, 0),
                                   .b = table_index, .immediate = call->immediate});
    push_results(translator, call->type.result_count);
}

static void translate_local_set(Translator *translator, uint16_t local) {
    const Operand value = pop(translator);
    // Deferred reads of the local must keep its old value.
    for (int32_t i = lowest_deferred(translator, MAX_DEFERRED); i < translator->operands.count;
         i++) {
        if (translator->operands.items[i].slot == local) {
            spill(translator, i);
        }
    }
    Instruction *code = translator->module->code.items;
    if (translator->last_result != NO_INSTRUCTION &&
        code[translator->last_result].dest == value.slot) {
        code[translator->last_result].dest = local;
        translator->last_result = NO_INSTRUCTION;
    } else {
        emit_copy(translator, local, value);
    }
}

// Takes up to three operands, none of them as a constant: the last in `b`, unless it is the only
// one, and the first of three in `dest`.
static Instruction take_slots(Translator *translator, const DecodedInstruction *source,
                              int32_t count) {
    Instruction instruction = {(uint16_t)source->opcode, .immediate = source->immediate};
    instruction.b = count >= 2 ? pop_slot(translator) : 0;
    instruction.a = count >= 1 ? pop_slot(translator) : 0;
    instruction.dest = count >= 3 ? pop_slot(translator) : 0;
    return instruction;
}

static void translate_select(Translator *translator, const DecodedInstruction *source) {
    const uint16_t condition = pop_slot(translator);
    Instruction select = take_slots(translator, source, 2);
    select.immediate = condition;
    emit_with_result(translator, select);
}

// One of its operands may be a constant.
static void translate_numeric(Translator *translator, const DecodedInstruction *source) {
    const Operand b = source->type.param_count == 2 ? pop(translator) : (Operand){0};
    const Operand a =
        b.slot == IMMEDIATE_SLOT ? (Operand){.slot = pop_slot(translator)} : pop(translator);
    emit_with_result(translator, (Instruction){(uint16_t)source->opcode, .a = a.slot, .b = b.slot,
                                               .immediate = a.constant | b.constant});
}

static void translate_memory_access(Translator *translator, const DecodedInstruction *source) {
    const Instruction instruction = take_slots(translator, source, source->type.param_count);
    if (source->type.result_count > 0) {
        emit_with_result(translator, instruction);
    } else {
        emit(translator, instruction);
    }
}

static bool accesses_memory(Opcode opcode) {
    return (opcode >= OP_I32_LOAD && opcode <= OP_MEMORY_GROW) || opcode == OP_MEMORY_COPY ||
           opcode == OP_MEMORY_FILL;
}

// Follows the nesting of unreachable code, and says whether the instruction is a part of it.
static bool skip_unreachable(Translator *translator, Opcode opcode) {
    if (translator->skipped_blocks == 0 && (opcode == OP_ELSE || opcode == OP_END)) {
        return false;
    }
    translator->skipped_blocks += opcode == OP_BLOCK || opcode == OP_LOOP || opcode == OP_IF;
    translator->skipped_blocks -= opcode == OP_END;
    return true;
}

// The executor checks the fuel when it jumps. Without this jump to the next instruction, a long
// function would run to its end on no fuel.
static void emit_fuel_check_if_due(Translator *translator) {
    if (next_index(translator) - translator->last_fuel_check >= FUEL_CHECK_INTERVAL) {
        emit(translator, (Instruction){OP_JUMP, .distance = 1});
        translator->last_fuel_check = next_index(translator);
    }
}

void wasm_translate(Translator *translator, const DecodedInstruction *instruction) {
    const Opcode opcode = instruction->opcode;
    const uint64_t immediate = instruction->immediate;
    if (translator->unreachable && skip_unreachable(translator, opcode)) {
        return;
    }
    emit_fuel_check_if_due(translator);
    switch (opcode) {
    case OP_NOP:
        break;
    case OP_UNREACHABLE:
        emit(translator, (Instruction){.opcode = OP_UNREACHABLE});
        translator->unreachable = true;
        break;
    case OP_BLOCK:
    case OP_LOOP:
    case OP_IF:
        open_block(translator, opcode, instruction->type);
        break;
    case OP_ELSE:
        translate_else(translator);
        break;
    case OP_END:
        translate_end(translator);
        break;
    case OP_BR:
        translate_br(translator, block_at(translator, immediate));
        break;
    case OP_BR_IF:
        translate_br_if(translator, block_at(translator, immediate));
        break;
    case OP_BR_TABLE:
        translate_br_table(translator, instruction->labels.items, instruction->labels.count);
        break;
    case OP_RETURN:
        translate_return(translator);
        break;
    case OP_CALL:
    case OP_CALL_INDIRECT:
        translate_call(translator, instruction);
        break;
    case OP_DROP:
        pop(translator);
        break;
    case OP_SELECT:
        translate_select(translator, instruction);
        break;
    case OP_LOCAL_GET:
        push(translator, (Operand){.slot = (uint16_t)immediate});
        break;
    case OP_LOCAL_SET:
        translate_local_set(translator, (uint16_t)immediate);
        break;
    case OP_LOCAL_TEE:
        translate_local_set(translator, (uint16_t)immediate);
        push(translator, (Operand){.slot = (uint16_t)immediate});
        break;
    case OP_GLOBAL_GET:
        emit_with_result(translator, take_slots(translator, instruction, 0));
        break;
    case OP_GLOBAL_SET:
        emit(translator, take_slots(translator, instruction, 1));
        break;
    case OP_I32_CONST:
    case OP_I64_CONST:
    case OP_F32_CONST:
    case OP_F64_CONST:
        push(translator, (Operand){IMMEDIATE_SLOT, immediate});
        break;
    default:
        if (accesses_memory(opcode)) {
            translate_memory_access(translator, instruction);
        } else {
            translate_numeric(translator, instruction);
        }
    }
}

Translator *wasm_translator_create(WasmModule *module, Function *function, int32_t local_count) {
    function->entry = module->code.count;
    function->local_count = local_count;
    function->frame_size = local_count;
    Translator *translator = NEW(Translator);
    *translator = (Translator){module, function, .last_result = NO_INSTRUCTION,
                               .last_fuel_check = function->entry};
    *LIST_ADD(translator->blocks) =
        (Block){function->type, 0, NO_INSTRUCTION, NO_INSTRUCTION, NO_INSTRUCTION};
    return translator;
}

void wasm_translator_destroy(Translator *translator) {
    free(translator->operands.items);
    free(translator->blocks.items);
    free(translator);
}

void wasm_translate_import(WasmModule *module, int32_t import) {
    Function *function = &module->functions.items[import];
    function->entry = module->code.count;
    function->local_count = function->type.param_count;
    function->frame_size = MAX(function->type.param_count, function->type.result_count);
    *LIST_ADD(module->code) = (Instruction){OP_CALL_HOST, .immediate = (uint64_t)import};
    *LIST_ADD(module->code) = (Instruction){.opcode = OP_RETURN}; // the results are in place
}
