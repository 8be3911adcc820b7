#include "shared/wasm/decoder.h"

#include "shared/wasm/numerics.h"

enum { OPCODE_PREFIX = 0xFC, EMPTY_BLOCK_TYPE = 0x40 };

typedef struct {
    FunctionType type;
    uint32_t access_size; // of a load or store
} OpcodeInfo;

#define UNARY_INFO(name, opcode, in, out, ...) [opcode] = {{LETTER_##in ":" LETTER_##out, 1, 1}, 0},
#define BINARY_INFO(name, opcode, in, out, ...)                                                    \
    [opcode] = {{LETTER_##in LETTER_##in ":" LETTER_##out, 2, 1}, 0},
#define DIVISION_INFO(name, opcode, type, ...) BINARY_INFO(name, opcode, type, type, 0)
#define LOAD_INFO(name, opcode, type, size, ...) [opcode] = {{"i:" LETTER_##type, 1, 1}, size},
#define STORE_INFO(name, opcode, type, size) [opcode] = {{"i" LETTER_##type ":", 2, 0}, size},

// The instructions whose type follows from their opcode.
static const OpcodeInfo OPCODES[] = {
    // clang-format off
    [OP_NOP] = {{":", 0, 0}, 0},
    [OP_I32_CONST] = {{":i", 0, 1}, 0},
    [OP_I64_CONST] = {{":l", 0, 1}, 0},
    [OP_F32_CONST] = {{":f", 0, 1}, 0},
    [OP_F64_CONST] = {{":d", 0, 1}, 0},
    [OP_MEMORY_SIZE] = {{":i", 0, 1}, 0},
    [OP_MEMORY_GROW] = {{"i:i", 1, 1}, 0},
    [OP_MEMORY_COPY] = {{"iii:", 3, 0}, 0},
    [OP_MEMORY_FILL] = {{"iii:", 3, 0}, 0},
    UNARY_INSTRUCTIONS(UNARY_INFO)
    BINARY_INSTRUCTIONS(BINARY_INFO)
    DIVISION_INSTRUCTIONS(DIVISION_INFO)
    TRUNCATION_INSTRUCTIONS(UNARY_INFO)
    LOAD_INSTRUCTIONS(LOAD_INFO)
    STORE_INSTRUCTIONS(STORE_INFO)
    // clang-format on
};

// Opcodes of later versions of WebAssembly, so that an error can say which feature to turn off.
static const struct {
    uint32_t first, last;
    const char *feature;
} LATER_OPCODES[] = {
    {0x06, 0x0A, "exception handling"},
    {0x12, 0x13, "tail calls"},
    {0x14, 0x15, "typed function references"},
    {0x18, 0x19, "exception handling"},
    {0x1C, 0x1C, "reference types"},
    {0x1F, 0x1F, "exception handling"},
    {0x25, 0x26, "reference types"},
    {0xD0, 0xD6, "reference types"},
    {0xFB, 0xFB, "garbage collection"},
    {0xFD, 0xFD, "SIMD"},
    {0xFE, 0xFE, "threads"},
    {0x108, 0x10E, "bulk memory, other than memory.copy and memory.fill"},
    {0x10F, 0x111, "reference types"},
    {0x113, 0x116, "wide arithmetic"},
};

static void refuse_opcode(WasmReader *reader, uint64_t opcode) {
    for (int32_t i = 0; i < COUNT_OF(LATER_OPCODES); i++) {
        if (opcode >= LATER_OPCODES[i].first && opcode <= LATER_OPCODES[i].last) {
            wasm_read_unsupported(reader, LATER_OPCODES[i].feature);
            return;
        }
    }
    wasm_read_fail(reader, "illegal opcode 0x%02X", *reader->item);
}

// The type that takes nothing and gives one value.
static FunctionType type_giving(char letter) {
    const Opcode constant = letter == 'i'   ? OP_I32_CONST
                            : letter == 'l' ? OP_I64_CONST
                            : letter == 'f' ? OP_F32_CONST
                                            : OP_F64_CONST;
    return OPCODES[constant].type;
}

// One signed number: the index of a type, or a negative one in a single byte for a short form.
static FunctionType read_block_type(WasmReader *reader, const WasmModule *module) {
    const uint8_t *start = reader->at;
    const int64_t index = wasm_read_signed(reader, 33);
    if (reader->failed || *start == EMPTY_BLOCK_TYPE) {
        return OPCODES[OP_NOP].type;
    }
    if (index >= 0 && index < module->types.count) {
        return module->types.items[index];
    }
    reader->at = start;
    if (index >= 0) {
        wasm_read_fail(reader, "unknown type %u", (uint32_t)index);
    }
    return type_giving(wasm_read_value_type(reader));
}

static void read_labels(WasmReader *reader, DecodedInstruction *instruction) {
    const int32_t count = wasm_read_count(reader, WASM_MAX_MODULE_BYTES, "labels");
    instruction->labels.count = 0;
    for (int32_t i = 0; i <= count; i++) {
        *LIST_ADD(instruction->labels) = wasm_read_u32(reader);
    }
}

static void read_call(WasmReader *reader, const WasmModule *module, DecodedInstruction *call) {
    const int32_t function = wasm_read_index(reader, module->functions.count, "function");
    if (!reader->failed) {
        call->immediate = (uint64_t)function;
        call->type = module->functions.items[function].type;
    }
}

static void read_call_indirect(WasmReader *reader, const WasmModule *module,
                               DecodedInstruction *call) {
    const int32_t type = wasm_read_index(reader, module->types.count, "type");
    wasm_read_index(reader, module->table.exists, "table");
    if (!reader->failed) {
        call->immediate = (uint64_t)type;
        call->type = module->types.items[type];
    }
}

static void require_memory(WasmReader *reader, const WasmModule *module) {
    if (!module->memory.exists) {
        wasm_read_fail(reader, "unknown memory 0");
    }
}

// Unlike a table's index, it may not be padded.
static void read_memory_index(WasmReader *reader, const WasmModule *module) {
    if (wasm_read_byte(reader) != 0) {
        wasm_read_fail(reader, "zero byte expected, for the index of the memory");
    }
    require_memory(reader, module);
}

static uint32_t read_memory_offset(WasmReader *reader, const WasmModule *module, uint32_t size) {
    require_memory(reader, module);
    const uint32_t alignment_log2 = wasm_read_u32(reader);
    if (alignment_log2 > trailing_zeros(size, 32)) {
        wasm_read_fail(reader, "alignment must not be larger than natural");
    }
    return wasm_read_u32(reader);
}

bool wasm_decode(WasmReader *reader, const WasmModule *module, DecodedInstruction *instruction) {
    reader->item = reader->at;
    uint64_t opcode = wasm_read_byte(reader);
    if (opcode == OPCODE_PREFIX) {
        opcode = PREFIXED_OPCODES + (uint64_t)wasm_read_u32(reader);
    }
    if (opcode >= (uint64_t)COUNT_OF(OPCODES)) {
        refuse_opcode(reader, opcode);
        return false;
    }
    const OpcodeInfo *info = &OPCODES[opcode];
    instruction->opcode = (Opcode)opcode;
    instruction->type = info->type;
    instruction->immediate = 0;
    switch (instruction->opcode) {
    case OP_UNREACHABLE:
    case OP_ELSE:
    case OP_END:
    case OP_RETURN:
    case OP_DROP:
    case OP_SELECT:
        break;
    case OP_BLOCK:
    case OP_LOOP:
    case OP_IF:
        instruction->type = read_block_type(reader, module);
        break;
    case OP_BR:
    case OP_BR_IF:
    case OP_LOCAL_GET:
    case OP_LOCAL_SET:
    case OP_LOCAL_TEE:
        instruction->immediate = wasm_read_u32(reader);
        break;
    case OP_BR_TABLE:
        read_labels(reader, instruction);
        break;
    case OP_CALL:
        read_call(reader, module, instruction);
        break;
    case OP_CALL_INDIRECT:
        read_call_indirect(reader, module, instruction);
        break;
    case OP_GLOBAL_GET:
    case OP_GLOBAL_SET:
        instruction->immediate = (uint64_t)wasm_read_index(reader, module->globals.count, "global");
        break;
    case OP_I32_CONST:
        instruction->immediate = (uint32_t)wasm_read_signed(reader, 32);
        break;
    case OP_I64_CONST:
        instruction->immediate = (uint64_t)wasm_read_signed(reader, 64);
        break;
    case OP_F32_CONST:
        instruction->immediate = wasm_read_little_endian(reader, 4);
        break;
    case OP_F64_CONST:
        instruction->immediate = wasm_read_little_endian(reader, 8);
        break;
    case OP_MEMORY_COPY:
        read_memory_index(reader, module);
        read_memory_index(reader, module);
        break;
    case OP_MEMORY_SIZE:
    case OP_MEMORY_GROW:
    case OP_MEMORY_FILL:
        read_memory_index(reader, module);
        break;
    default:
        if (info->type.signature == NULL) {
            refuse_opcode(reader, opcode);
        } else if (info->access_size > 0) {
            instruction->immediate = read_memory_offset(reader, module, info->access_size);
        }
    }
    return !reader->failed;
}
