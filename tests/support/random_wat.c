#include "tests/support/random_wat.h"

#include "shared/base/text.h"
#include "shared/wasm/numerics.h"
#include "shared/wasm/opcodes.h"
#include "tests/support/check.h"

#include <ctype.h>
#include <inttypes.h>

enum { FUNCTION_COUNT = 5, MAX_DEPTH = 5, MAX_VALUES = 4, DATA_BYTES = 128, STACK_SIZE = 512 };

static const char TYPES[] = "ilfd";

typedef struct {
    char params[MAX_VALUES + 1], results[MAX_VALUES + 1];
} Signature;

// The types of a block's operands, the top one last.
typedef struct {
    char types[STACK_SIZE];
} Stack;

typedef struct {
    FILE *out;
    Random random;
    Signature functions[FUNCTION_COUNT];
    char locals[MAX_VALUES + 2 * sizeof TYPES];
    const char *labels[MAX_DEPTH + 1]; // the types that a branch takes; the function's first
    int32_t depth;                     // the innermost label
} Generator;

typedef struct {
    const char *name, *params, *results;
} Operation;

#define UNARY(name, opcode, in, out, ...) {#name, LETTER_##in, LETTER_##out},
#define BINARY(name, opcode, in, out, ...) {#name, LETTER_##in LETTER_##in, LETTER_##out},
#define DIVISION(name, opcode, type, ...) {#name, LETTER_##type LETTER_##type, LETTER_##type},
#define LOAD(name, opcode, type, ...) {#name, "", LETTER_##type},
#define STORE(name, opcode, type, ...) {#name, LETTER_##type, ""},

static const Operation ARITHMETIC[] = {UNARY_INSTRUCTIONS(UNARY) BINARY_INSTRUCTIONS(BINARY)};
static const Operation DIVISIONS[] = {DIVISION_INSTRUCTIONS(DIVISION)};
static const Operation TRUNCATIONS[] = {TRUNCATION_INSTRUCTIONS(UNARY)};
static const Operation ACCESSES[] = {LOAD_INSTRUCTIONS(LOAD) STORE_INSTRUCTIONS(STORE)};

#define WRITE(generator, ...) fprintf((generator)->out, __VA_ARGS__)
#define ANY_OF(generator, array) ((array)[below(generator, COUNT_OF(array))])

static int32_t below(Generator *generator, int32_t count) {
    return random_int(&generator->random, 0, count - 1);
}

static bool one_in(Generator *generator, int32_t count) {
    return below(generator, count) == 0;
}

// --- Types and constants

static int32_t type_index(char type) {
    return (int32_t)(strchr(TYPES, type) - TYPES);
}

const char *wat_type_name(char type) {
    static const char *const NAMES[] = {"i32", "i64", "f32", "f64"};
    return NAMES[type_index(type)];
}

void wat_write_to_bits(FILE *out, char type) {
    static const char *const CODE[] = {
        "i64.extend_i32_u", "", "i32.reinterpret_f32 i64.extend_i32_u", "i64.reinterpret_f64"};
    fprintf(out, "%s\n", CODE[type_index(type)]);
}

void wat_write_random_constant(FILE *out, char type, Random *random) {
    static const char *const FLOATS[] = {"0",      "0.5",     "1.5",     "2.5",    "inf",
                                         "nan",    "nan:0x1", "0x1p31",  "0x1p32", "0x1p63",
                                         "0x1p64", "0x1p127", "0x1p-149"};
    const bool at_edge = random_int(random, 0, 3) == 0;
    const bool negative = random_int(random, 0, 2) == 0;
    fprintf(out, "%s.const ", wat_type_name(type));
    if (type == 'i' || type == 'l') {
        const uint64_t mask = type == 'i' ? UINT32_MAX : UINT64_MAX;
        const int32_t shift = random_int(random, 0, type == 'i' ? 31 : 63);
        const uint64_t edges[] = {0, 1, mask / 2 + 1, UINT64_C(1) << shift};
        const uint64_t bits = at_edge ? edges[random_int(random, 0, COUNT_OF(edges) - 1)]
                                      : (random_next(random) & mask) >> shift;
        fprintf(out, "%" PRIu64 "\n", (negative ? ~bits : bits) & mask);
    } else if (at_edge) {
        fprintf(out, "%s%s\n", negative ? "-" : "",
                FLOATS[random_int(random, 0, COUNT_OF(FLOATS) - 1)]);
    } else {
        const double fraction = random_real(random, -1, 1);
        fprintf(out, "%a\n", ldexp(fraction, random_int(random, -4, 34)));
    }
}

static void choose_types(Generator *generator, char types[MAX_VALUES + 1]) {
    const int32_t count = below(generator, MAX_VALUES + 1);
    for (int32_t i = 0; i < count; i++) {
        types[i] = TYPES[below(generator, 4)];
    }
    types[count] = '\0';
}

static void write_types(Generator *generator, const char *keyword, const char *types) {
    for (; *types != '\0'; types++) {
        WRITE(generator, " (%s %s)", keyword, wat_type_name(*types));
    }
}

static void write_signature(Generator *generator, const Signature *signature) {
    write_types(generator, "param", signature->params);
    write_types(generator, "result", signature->results);
    WRITE(generator, "\n");
}

// --- Operands

static int32_t any_local(Generator *generator, char type) {
    int32_t local = 0;
    do {
        local = below(generator, (int32_t)strlen(generator->locals));
    } while (generator->locals[local] != type);
    return local;
}

static void write_operands(Generator *generator, const char *types) {
    for (; *types != '\0'; types++) {
        if (one_in(generator, 2)) {
            WRITE(generator, "local.get %d\n", any_local(generator, *types));
        } else if (one_in(generator, 4)) {
            WRITE(generator, "global.get $%c\n", *types);
        } else {
            wat_write_random_constant(generator->out, *types, &generator->random);
        }
    }
}

static void give(Stack *stack, const char *types) {
    require(strlen(stack->types) + strlen(types) < STACK_SIZE);
    text_append(stack->types, STACK_SIZE, "%s", types);
}

// Supplies an instruction's operands: those on the stack that fit, and then new ones.
static void take(Generator *generator, Stack *stack, const char *types) {
    const size_t height = strlen(stack->types);
    size_t fitting = MIN(height, strlen(types));
    while (strncmp(stack->types + height - fitting, types, fitting) != 0) {
        fitting--;
    }
    write_operands(generator, types + fitting);
    stack->types[height - fitting] = '\0';
}

// Takes the top operand, or a new one, and returns its type.
static char take_any(Generator *generator, Stack *stack) {
    const size_t height = strlen(stack->types);
    const char type[] = {*(height > 0 ? &stack->types[height - 1] : &TYPES[below(generator, 4)]),
                         0};
    take(generator, stack, type);
    return type[0];
}

// Takes those operands and then an i32, which is often 0.
static void take_with_condition(Generator *generator, Stack *stack, const char *types) {
    char all[MAX_VALUES + 2];
    snprintf(all, sizeof all, "%si", types);
    take(generator, stack, all);
    if (one_in(generator, 2)) {
        WRITE(generator, "i32.const 1 i32.and\n");
    }
}

// Most addresses are near the start of the memory. A few are at the end of its first page.
static void take_address(Generator *generator, Stack *stack) {
    take(generator, stack, "i");
    if (one_in(generator, 60)) {
        WRITE(generator, "i32.const 15 i32.and i32.const 65520 i32.add\n");
    } else if (!one_in(generator, 200)) {
        WRITE(generator, "i32.const %d i32.and\n", DATA_BYTES - 1);
    }
}

// --- Instructions

typedef void InstructionWriter(Generator *generator, Stack *stack);

// I32_TRUNC_F32_S is written i32.trunc_f32_s.
static void write_operation(Generator *generator, Stack *stack, const Operation *operation) {
    for (int32_t i = 0; operation->name[i] != '\0'; i++) {
        fputc(i == 3 ? '.' : tolower(operation->name[i]), generator->out);
    }
    WRITE(generator, " ");
    give(stack, operation->results);
}

static void write_arithmetic(Generator *generator, Stack *stack) {
    const size_t height = strlen(stack->types);
    const Operation *operation = &ANY_OF(generator, ARITHMETIC);
    while (height > 0 && operation->params[0] != stack->types[height - 1]) {
        operation = &ANY_OF(generator, ARITHMETIC);
    }
    take(generator, stack, operation->params);
    write_operation(generator, stack, operation);
}

static void write_division(Generator *generator, Stack *stack) {
    const Operation *operation = &ANY_OF(generator, DIVISIONS);
    take(generator, stack, operation->params);
    if (!one_in(generator, 8)) {
        const char *type = wat_type_name(operation->results[0]);
        WRITE(generator, "%s.const 1 %s.or\n", type, type);
    }
    write_operation(generator, stack, operation);
}

static void write_truncation(Generator *generator, Stack *stack) {
    const Operation *operation = &ANY_OF(generator, TRUNCATIONS);
    take(generator, stack, operation->params);
    if (!one_in(generator, 4)) {
        const char *type = wat_type_name(operation->params[0]);
        WRITE(generator, "%s.abs %s.const 1e9 %s.min\n", type, type, type);
    }
    write_operation(generator, stack, operation);
}

// Sometimes it pushes more than the translator defers.
static void write_pushes(Generator *generator, Stack *stack) {
    for (int32_t left = one_in(generator, 20) ? 10 : 1; left > 0; left--) {
        char types[MAX_VALUES + 1];
        choose_types(generator, types);
        write_operands(generator, types);
        give(stack, types);
    }
}

static void write_assignment(Generator *generator, Stack *stack) {
    const char type[] = {take_any(generator, stack), 0};
    if (one_in(generator, 6)) {
        WRITE(generator, "global.set $%s\n", type);
    } else if (one_in(generator, 2)) {
        WRITE(generator, "local.set %d\n", any_local(generator, type[0]));
    } else {
        WRITE(generator, "local.tee %d\n", any_local(generator, type[0]));
        give(stack, type);
    }
}

static void write_discard(Generator *generator, Stack *stack) {
    const char type = take_any(generator, stack);
    if (one_in(generator, 8)) {
        WRITE(generator, "drop\n");
    } else {
        wat_write_to_bits(generator->out, type);
        WRITE(generator, "call %s\n", one_in(generator, 30) ? "$log" : "$add_to_hash");
    }
}

static void write_select(Generator *generator, Stack *stack) {
    const char type = TYPES[below(generator, 4)];
    const char pair[] = {type, type, 0};
    take_with_condition(generator, stack, pair);
    WRITE(generator, "select\n");
    give(stack, pair + 1);
}

static void write_access(Generator *generator, Stack *stack) {
    const Operation *operation = &ANY_OF(generator, ACCESSES);
    take_address(generator, stack);
    write_operands(generator, operation->params);
    write_operation(generator, stack, operation);
    WRITE(generator, "offset=%u\n",
          one_in(generator, 200) ? UINT32_MAX : (uint32_t)below(generator, 9));
}

static void write_bulk_access(Generator *generator, Stack *stack) {
    take_address(generator, stack);
    take_address(generator, &(Stack){0});
    take_address(generator, &(Stack){0});
    WRITE(generator, "memory.%s\n", one_in(generator, 2) ? "copy" : "fill");
}

static void write_memory_size(Generator *generator, Stack *stack) {
    if (one_in(generator, 2)) {
        take_with_condition(generator, stack, "");
        WRITE(generator, "memory.grow\n");
    } else {
        WRITE(generator, "memory.size\n");
    }
    give(stack, "i");
}

static void write_call(Generator *generator, Stack *stack) {
    const int32_t callee = below(generator, FUNCTION_COUNT);
    take(generator, stack, generator->functions[callee].params);
    if (one_in(generator, 2)) {
        WRITE(generator, "call $f%d\n", callee);
    } else {
        WRITE(generator, "i32.const %d call_indirect",
              one_in(generator, 20) ? below(generator, FUNCTION_COUNT + 2) : callee);
        write_signature(generator, &generator->functions[callee]);
    }
    give(stack, generator->functions[callee].results);
}

// --- Blocks and branches

static const char *label_types(const Generator *generator, int32_t label) {
    return generator->labels[generator->depth - label];
}

static void write_br_if(Generator *generator, Stack *stack) {
    const int32_t label = below(generator, generator->depth + 1);
    take_with_condition(generator, stack, label_types(generator, label));
    WRITE(generator, "br_if %d\n", label);
    give(stack, label_types(generator, label));
}

static void write_br_table(Generator *generator, Stack *stack, int32_t default_label) {
    const char *types = label_types(generator, default_label);
    take_with_condition(generator, stack, types);
    WRITE(generator, "br_table");
    for (int32_t i = 0; i < 4; i++) {
        const int32_t label = below(generator, generator->depth + 1);
        if (text_equal(label_types(generator, label), types)) {
            WRITE(generator, " %d", label);
        }
    }
    WRITE(generator, " %d\n", default_label);
}

// The rest of the block is then unreachable.
static void write_exit(Generator *generator, Stack *stack) {
    const int32_t label = below(generator, generator->depth + 1);
    if (one_in(generator, 30)) {
        WRITE(generator, "unreachable\n");
    } else if (one_in(generator, 6)) {
        take(generator, stack, generator->labels[0]);
        WRITE(generator, "return\n");
    } else if (one_in(generator, 2)) {
        take(generator, stack, label_types(generator, label));
        WRITE(generator, "br %d\n", label);
    } else {
        write_br_table(generator, stack, label);
    }
    stack->types[0] = '\0';
}

static void write_counter_check(Generator *generator) {
    WRITE(generator, "call $count_down if\n");
    write_operands(generator, generator->labels[0]);
    WRITE(generator, "return end\n");
}

static InstructionWriter write_block;

static InstructionWriter *any_writer(Generator *generator) {
    static const struct {
        InstructionWriter *write;
        int32_t percent;
    } WRITERS[] = {
        {write_arithmetic, 38}, {write_division, 2},    {write_truncation, 1}, {write_pushes, 9},
        {write_assignment, 17}, {write_discard, 7},     {write_select, 3},     {write_access, 8},
        {write_bulk_access, 1}, {write_memory_size, 1}, {write_call, 2},       {write_br_if, 3},
        {write_block, 8},
    };
    int32_t row = 0;
    for (int32_t left = below(generator, 100); left >= WRITERS[row].percent; row++) {
        left -= WRITERS[row].percent;
    }
    return WRITERS[row].write;
}

// It leaves the types on the stack as they are. The translator may merge the assignment with the
// computation before it, but not where a jump arrives between the two.
static void maybe_write_tee(Generator *generator, const char *stack_types) {
    if (stack_types[0] != '\0' && one_in(generator, 2)) {
        WRITE(generator, "local.tee %d\n", any_local(generator, strchr(stack_types, '\0')[-1]));
    }
}

static void maybe_write_addition(Generator *generator, const char *stack_types) {
    if (stack_types[0] != '\0' && one_in(generator, 2)) {
        const char *top = strchr(stack_types, '\0') - 1;
        write_operands(generator, top);
        WRITE(generator, "%s.add\n", wat_type_name(*top));
    }
}

static void write_body(Generator *generator, const char *params, const char *results) {
    Stack stack = {0};
    give(&stack, params);
    const int32_t length = generator->depth == 0 ? 40 : below(generator, 14);
    for (int32_t i = 0; i < length; i++) {
        const bool exits = length - i <= 2 && one_in(generator, 5);
        (exits ? write_exit : any_writer(generator))(generator, &stack);
    }
    while (strncmp(stack.types, results, strlen(stack.types)) != 0) {
        (one_in(generator, 4) ? write_assignment : write_discard)(generator, &stack);
    }
    write_operands(generator, results + strlen(stack.types));
    maybe_write_addition(generator, results);
}

static void write_block(Generator *generator, Stack *stack) {
    enum { BLOCK, LOOP, IF };
    static const char *const KEYWORDS[] = {"block", "loop", "if"};
    if (generator->depth == MAX_DEPTH) {
        return;
    }
    const int32_t kind = below(generator, COUNT_OF(KEYWORDS));
    Signature type;
    choose_types(generator, type.params);
    choose_types(generator, type.results);
    // Labels with the same types can share a br_table, and such an `if` needs no `else`.
    if (one_in(generator, 2)) {
        snprintf(type.params, sizeof type.params, "%s", label_types(generator, 0));
        memcpy(type.results, type.params, sizeof type.results);
    }
    if (kind == IF) {
        take_with_condition(generator, stack, type.params);
    } else {
        take(generator, stack, type.params);
        maybe_write_addition(generator, type.params);
    }
    WRITE(generator, "%s", KEYWORDS[kind]);
    write_signature(generator, &type);
    generator->labels[++generator->depth] = kind == LOOP ? type.params : type.results;
    maybe_write_tee(generator, type.params);
    if (kind == LOOP) {
        write_counter_check(generator);
    }
    write_body(generator, type.params, type.results);
    if (kind == IF && (!text_equal(type.params, type.results) || one_in(generator, 2))) {
        WRITE(generator, "else\n");
        write_body(generator, type.params, type.results);
    }
    generator->labels[generator->depth--] = NULL;
    WRITE(generator, "end\n");
    maybe_write_tee(generator, type.results);
    give(stack, type.results);
}

// --- The module

static void write_function(Generator *generator, int32_t index) {
    const Signature *type = &generator->functions[index];
    snprintf(generator->locals, sizeof generator->locals, "%s%s%s", type->params, TYPES, TYPES);
    generator->labels[0] = type->results;
    WRITE(generator, "(func $f%d (export \"f%d\")", index, index);
    write_signature(generator, type);
    write_types(generator, "local", generator->locals + strlen(type->params));
    write_counter_check(generator);
    for (const char *local_type = TYPES; *local_type != '\0'; local_type++) {
        wat_write_random_constant(generator->out, *local_type, &generator->random);
        WRITE(generator, "local.set %d\n", any_local(generator, *local_type));
    }
    write_body(generator, "", type->results);
    WRITE(generator, ")\n");
}

static void write_state(Generator *generator) {
    for (const char *type = TYPES; *type != '\0'; type++) {
        WRITE(generator, "(global $%c (mut %s) ", *type, wat_type_name(*type));
        wat_write_random_constant(generator->out, *type, &generator->random);
        WRITE(generator, "%s)\n", *type == 'l' ? "i64.const 3 i64.mul i64.const 1 i64.sub" : "");
    }
    WRITE(generator, "(memory 1 2) (data (i32.add (i32.const 1) (i32.const 2)) \"");
    for (int32_t i = 0; i < DATA_BYTES; i++) {
        WRITE(generator, "\\%02x", (uint32_t)below(generator, 256));
    }
    WRITE(generator, "\")\n(table %d funcref) (elem (i32.const 0)", FUNCTION_COUNT + 1);
    for (int32_t i = 0; i < FUNCTION_COUNT; i++) {
        WRITE(generator, " $f%d", i);
    }
    WRITE(generator, ")\n");
}

static void write_support_functions(Generator *generator) {
    WRITE(generator,
          "(global $counter (mut i32) (i32.const 100))\n"
          "(func (export \"" RANDOM_WAT_RESET "\") (global.set $counter (i32.const 100)))\n"
          "(func $count_down (result i32)\n"
          "  (global.set $counter (i32.sub (global.get $counter) (i32.const 1)))\n"
          "  (i32.lt_s (global.get $counter) (i32.const 0)))\n"
          "(global $hash (mut i64) (i64.const 0))\n"
          "(func $add_to_hash (param i64)\n"
          "  (i64.rotl (i64.xor (global.get $hash) (local.get 0)) (i64.const 29))\n"
          "  (global.set $hash (i64.mul (i64.const 0x9E3779B97F4A7C15))))\n"
          "(func (export \"hash\") (result i64)\n");
    for (const char *type = TYPES; *type != '\0'; type++) {
        WRITE(generator, "global.get $%c ", *type);
        wat_write_to_bits(generator->out, *type);
        WRITE(generator, "call $add_to_hash\n");
    }
    WRITE(generator, "global.get $hash)\n");
}

char *random_wat(uint64_t seed) {
    char *text = NULL;
    size_t size = 0;
    Generator generator = {open_memstream(&text, &size), .random = {.seed = seed}};
    require(generator.out != NULL);
    for (int32_t i = 0; i < FUNCTION_COUNT; i++) {
        choose_types(&generator, generator.functions[i].params);
        choose_types(&generator, generator.functions[i].results);
    }
    WRITE(&generator, "(module (import \"host\" \"log\" (func $log (param i64)))\n");
    write_state(&generator);
    for (int32_t i = 0; i < FUNCTION_COUNT; i++) {
        write_function(&generator, i);
    }
    write_support_functions(&generator);
    WRITE(&generator, ")\n");
    fclose(generator.out);
    return text;
}
