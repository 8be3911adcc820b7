// Which WebAssembly modules load, and what the error says of those that do not.
#include "shared/base/memory.h"
#include "shared/wasm/limits.h"
#include "shared/wasm/wasm.h"
#include "tests/support/check.h"
#include "tests/support/wat.h"

#include <stdlib.h>
#include <string.h>

#define HEADER "\0asm\1\0\0\0"
#define ONE_FUNCTION                                                                               \
    HEADER "\1\4\1\x60\0\0"                                                                        \
           "\3\2\1\0"
#define BYTES(literal) (const uint8_t *)(literal), sizeof(literal) - 1

// "loaded", or the error.
static Error load_bytes(const uint8_t *bytes, size_t size) {
    Error error = {"loaded"};
    wasm_module_destroy(wasm_module_load(bytes, size, &error));
    return error;
}

static Error load_text(const char *text) {
    const Bytes bytes = wat_compile(text);
    const Error error = load_bytes(bytes.data, bytes.size);
    free(bytes.data);
    return error;
}

static void assert_outcome(Error outcome, const char *words) {
    assert_contains(outcome.text, words);
}

TEST(imports_and_exports_are_listed_with_their_signatures) {
    const Bytes bytes =
        wat_compile("(import \"game\" \"log\" (func (param i32 i64) (result f32 f64)))"
                    "(memory (export \"memory\") 3) (func (export \"a\\00b\") (param f64))");
    Error error;
    WasmModule *module = wasm_module_load(bytes.data, bytes.size, &error);
    free(bytes.data);
    require(module != NULL);
    assert_int_equal(wasm_module_import_count(module), 1);
    assert_string_equal(wasm_module_import(module, 0).module, "game");
    assert_string_equal(wasm_module_import(module, 0).name, "log");
    assert_string_equal(wasm_module_import(module, 0).signature, "il:fd");
    assert_int_equal(wasm_module_export_count(module), 2);
    assert_int_equal(wasm_module_export(module, "memory").kind, WASM_MEMORY);
    assert_int_equal(wasm_module_export(module, "a").kind, WASM_NO_EXPORT);
    assert_string_equal(wasm_module_export(module, "a\300\200b").signature, "d:");
    assert_int_equal(wasm_module_initial_memory(module), 3 * WASM_PAGE_BYTES);
    wasm_module_destroy(module);
}

TEST(an_invalid_module_is_refused_with_the_cause) {
    static const char *const CASES[][2] = {
        {"(func (result i32) (f32.const 1))", "expected i32, but found f32"},
        {"(func (drop))", "expected a value, but found nothing"},
        {"(func (i32.const 1))", "operands left over"},
        {"(func (result i32) (if (result i32) (i32.const 1) (then (i32.const 1))))", "an else"},
        {"(func (block (result i32) (br_table 0 1 (i32.const 0) (i32.const 0))) (drop))", "labels"},
        {"(func (br 1))", "unknown label 1"},
        {"(func (local i32) (drop (local.get 1)))", "unknown local 1"},
        {"(func (drop (global.get 0)))", "unknown global 0"},
        {"(func (call 1))", "unknown function 1"},
        {"(func (call_indirect (i32.const 0)))", "unknown table 0"},
        {"(func (drop (i32.load (i32.const 0))))", "unknown memory 0"},
        {"(memory 1) (func (drop (i32.load align=8 (i32.const 0))))", "alignment"},
        {"(global i32 (i32.const 0)) (func (global.set 0 (i32.const 1)))", "immutable"},
        {"(global i32 (i32.eqz (i32.const 0)))", "constant expression required"},
        {"(table 1 funcref) (elem (i32.const 0) 0)", "unknown function 0"},
        {"(memory 2 1)", "minimum must not be greater than maximum"},
        {"(func (export \"a\") (export \"a\"))", "duplicate export name \"a\""},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_outcome(load_text(CASES[i][0]), CASES[i][1]);
    }
}

TEST(a_feature_beyond_the_subset_is_named) {
    static const char *const CASES[][2] = {
        {"(func (param v128))", WASM_UNSUPPORTED ": SIMD"},
        {"(func (drop (ref.null func)))", WASM_UNSUPPORTED ": reference types"},
        {"(func (return_call 0))", WASM_UNSUPPORTED ": tail calls"},
        {"(tag)", WASM_UNSUPPORTED ": exception handling"},
        {"(memory 1 1 shared)", WASM_UNSUPPORTED ": threads"},
        {"(memory i64 1)", WASM_UNSUPPORTED ": 64-bit addresses"},
        {"(memory 1) (memory 1)", WASM_UNSUPPORTED ": multiple memories"},
        {"(memory 1) (data \"a\")", WASM_UNSUPPORTED ": a segment that is passive"},
        {"(func) (start 0)", WASM_UNSUPPORTED ": a start function"},
        {"(import \"a\" \"b\" (memory 1))", WASM_UNSUPPORTED ": an imported memory"},
        {"(import \"a\" \"b\" (table 1 funcref))", WASM_UNSUPPORTED ": an imported table"},
        {"(import \"a\" \"b\" (global i32))", WASM_UNSUPPORTED ": an imported global"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_outcome(load_text(CASES[i][0]), CASES[i][1]);
    }
}

TEST(a_malformed_module_is_refused_with_the_cause_and_place) {
    assert_outcome(load_bytes(BYTES("")), "empty");
    assert_outcome(load_bytes(BYTES("(module)")), "byte 0: not a WebAssembly module");
    assert_outcome(load_bytes(BYTES("\0asm\2\0\0\0")), "byte 4: unknown binary version");
    assert_outcome(load_bytes(BYTES(HEADER "\3\1\0\1\1\0")), "byte 11: section 1 is");
    assert_outcome(load_bytes(BYTES(HEADER "\1\2\0\0")), "bytes left over");
    assert_outcome(load_bytes(BYTES(HEADER "\1\x80\x80\x80\x80\x80\0")), "too long");
    assert_outcome(load_bytes(BYTES(HEADER "\1\x80\x80\x80\x80\x10")), "too large");
    assert_outcome(load_bytes(BYTES(HEADER "\0\2\1\xFF")), "malformed UTF-8");
    assert_outcome(load_bytes(BYTES(HEADER "\2\6\1\0\0\3\x7F\2")), "malformed mutability");
    assert_outcome(load_bytes(BYTES(ONE_FUNCTION)), "inconsistent lengths");
    assert_outcome(load_bytes(BYTES(ONE_FUNCTION "\x0A\5\1\3\0\xFF\x0B")), "byte 23: illegal");
    assert_outcome(load_bytes(BYTES(ONE_FUNCTION "\x0A\5\1\3\0\5\x0B")), "else without if");
}

TEST(a_module_that_is_cut_off_is_refused) {
    static const uint8_t MODULE[] = ONE_FUNCTION "\x0A\7\1\5\0\x41\1\x1A\x0B";
    assert_outcome(load_bytes(BYTES(MODULE)), "loaded");
    for (size_t size = sizeof ONE_FUNCTION; size < sizeof MODULE - 1; size++) {
        assert_outcome(load_bytes(MODULE, size), "unexpected end");
    }
}

TEST(the_table_index_of_an_indirect_call_may_be_padded) {
    assert_outcome(
        load_bytes(BYTES(ONE_FUNCTION "\4\4\1\x70\0\0"
                                      "\x0A\x0D\1\x0B\0\x41\0\x11\0\x80\x80\x80\x80\0\x0B")),
        "loaded");
}

// A module whose text is `start`, then `opening` and `closing` each repeated, and then `end`.
typedef struct {
    const char *what;
    int32_t limit;
    const char *start, *opening, *closing, *end;
} Repetition;

static Error load_repeated(const Repetition *parts, int32_t count) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    require(out != NULL);
    fputs(parts->start, out);
    for (int32_t i = 0; i < 2 * count; i++) {
        fprintf(out, " %s", i < count ? parts->opening : parts->closing);
    }
    fputs(parts->end, out);
    fclose(out);
    const Error error = load_text(text);
    free(text);
    return error;
}

TEST(a_module_may_reach_a_limit_but_not_pass_it) {
    static const Repetition CASES[] = {
        {"too many parameters", WASM_MAX_PARAMS, "(func (param", "i32", "", "))"},
        {"too many results", WASM_MAX_RESULTS, "(func (result", "i32", "", ") unreachable)"},
        {"too many locals", WASM_MAX_LOCALS, "(func (local", "i32", "", "))"},
        {"too many operands", WASM_MAX_OPERANDS, "(func", "i32.const 0", "drop", ")"},
        {"too many operands", WASM_MAX_CONSTANT_OPERANDS - 1, "(global i32 i32.const 0",
         "i32.const 0", "i32.add", ")"},
        {"too many types", WASM_MAX_TYPES, "", "(type (func))", "", ""},
        {"too many imports", WASM_MAX_IMPORTS, "", "(import \"a\" \"b\" (func))", "", ""},
        {"too many globals", WASM_MAX_GLOBALS, "", "(global i32 (i32.const 0))", "", ""},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        assert_outcome(load_repeated(&CASES[i], CASES[i].limit), "loaded");
        assert_outcome(load_repeated(&CASES[i], CASES[i].limit + 1), CASES[i].what);
    }
}

// Returns where the next byte goes.
static uint8_t *write_padded_size(uint8_t *out, size_t size) {
    for (int32_t i = 0; i < 4; i++) {
        *out++ = (uint8_t)((size >> 7 * i & 0x7F) | (i < 3 ? 0x80 : 0));
    }
    return out;
}

// In the binary format, since wat2wasm would run out of stack.
static Error load_nested_blocks(size_t depth) {
    static const uint8_t START[] = ONE_FUNCTION "\x0A";
    const size_t body_size = 3 * depth + 2;
    uint8_t *bytes = NEW_ARRAY(uint8_t, body_size + 64);
    uint8_t *out = write_padded_size(mempcpy(bytes, BYTES(START)), body_size + 5);
    *out++ = 1; // body
    out = write_padded_size(out, body_size);
    *out++ = 0; // locals
    for (size_t i = 0; i < depth; i++) {
        out = mempcpy(out, "\x02\x40", 2);
    }
    memset(out, 0x0B, depth + 1);
    const Error error = load_bytes(bytes, (size_t)(out - bytes) + depth + 1);
    free(bytes);
    return error;
}

TEST(blocks_may_be_nested_up_to_the_limit) {
    assert_outcome(load_nested_blocks(WASM_MAX_NESTED_BLOCKS), "loaded");
    assert_outcome(load_nested_blocks(WASM_MAX_NESTED_BLOCKS + 1), "too many nested blocks");
}

TEST(a_huge_size_is_refused) {
    assert_outcome(load_nested_blocks(WASM_MAX_MODULE_BYTES / 3), "the module is too large");
    assert_outcome(load_text("(table 4000000000 funcref)"), "too many table entries");
    assert_outcome(load_text("(memory 65537)"), "at most 65536 pages");
    assert_outcome(load_bytes(BYTES(ONE_FUNCTION "\x0A\x0A\1\x08\1\xFF\xFF\xFF\xFF\x0F\x7F\x0B")),
                   "too many locals");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(imports_and_exports_are_listed_with_their_signatures),
        cmocka_unit_test(an_invalid_module_is_refused_with_the_cause),
        cmocka_unit_test(a_feature_beyond_the_subset_is_named),
        cmocka_unit_test(a_malformed_module_is_refused_with_the_cause_and_place),
        cmocka_unit_test(a_module_that_is_cut_off_is_refused),
        cmocka_unit_test(the_table_index_of_an_indirect_call_may_be_padded),
        cmocka_unit_test(a_module_may_reach_a_limit_but_not_pass_it),
        cmocka_unit_test(blocks_may_be_nested_up_to_the_limit),
        cmocka_unit_test(a_huge_size_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
