// How `hookline-lab wasm-spec` counts the commands of a script.
#include "tests/lab/wasm_spec.h"

#include "tests/support/check.h"
#include "tests/support/process.h"

#include <stdlib.h>

#define MODULE                                                                                     \
    "(module $M (global (export \"g\") i64 (i64.const -1)) (memory (export \"m\") 1)"              \
    "  (func (export \"div\") (param i32) (result i32) (i32.div_u (i32.const 6) (local.get 0)))"   \
    "  (func (export \"\\00\\\\\\ef\\bb\\bf\") (result f32 f64) (f32.const nan) (f64.const -0))"   \
    "  (func $deep (export \"deep\") (call $deep)))"                                               \
    "(register \"lib\" $M)"

static void assert_counts(const char *script, int32_t passed, int32_t failed, int32_t skipped) {
    const char *path = scratch_path("script.json");
    free(PROCESS_RUN("wast2json", "--no-check", "--enable-multi-memory",
                     scratch_file("script.wast", script), "-o", path));
    WasmSpecCounts counts;
    Error error;
    require(wasm_spec_run(path, &counts, &error));
    assert_int_equal(counts.passed, passed);
    assert_int_equal(counts.failed, failed);
    assert_int_equal(counts.skipped, skipped);
}

TEST(each_kind_of_command_passes_if_it_holds) {
    assert_counts(
        MODULE
        "(invoke \"div\" (i32.const 1))"
        "(assert_return (get \"g\") (i64.const -1))"
        "(assert_return (invoke \"\\00\\\\\\ef\\bb\\bf\") (f32.const nan:canonical) (f64.const -0))"
        "(assert_trap (invoke \"div\" (i32.const 0)) \"integer divide by zero\")"
        "(assert_exhaustion (invoke \"deep\") \"call stack exhausted\")"
        "(module (import \"spectest\" \"print_i32\" (func (param i32)))"
        "  (func (export \"linked\") (import \"lib\" \"div\") (param i32) (result i32)))"
        "(assert_return (invoke \"linked\" (i32.const 2)) (i32.const 3))"
        "(assert_trap (invoke \"linked\" (i32.const 0)) \"integer divide by zero\")"
        "(assert_return (invoke $M \"div\" (i32.const 3)) (i32.const 2))"
        "(assert_unlinkable (module (import \"lib\" \"div\" (func))) \"incompatible import type\")"
        "(assert_unlinkable (module (import \"spectest\" \"none\" (func))) \"unknown import\")"
        "(assert_unlinkable (module (memory 0) (data (i32.const 0) \"a\")) \"does not fit\")"
        "(assert_trap (module (memory 0) (data (i32.const 0) \"a\")) \"out of bounds\")"
        "(assert_invalid (module (func (result i32))) \"type mismatch\")"
        "(assert_invalid (module (memory 0) (memory 0)) \"multiple memories\")"
        "(assert_malformed (module binary \"\") \"unexpected end\")",
        18, 0, 0);
}

TEST(each_kind_of_command_fails_if_it_does_not_hold) {
    assert_counts(
        MODULE "(invoke \"div\" (i32.const 0))"
               "(assert_return (get \"g\") (i64.const 1))"
               "(assert_return (invoke \"\\00\\\\\\ef\\bb\\bf\") (f32.const nan) (f64.const 0))"
               "(assert_trap (invoke \"div\" (i32.const 1)) \"integer divide by zero\")"
               "(assert_trap (invoke \"div\" (i32.const 0)) \"integer overflow\")"
               "(assert_exhaustion (invoke \"div\" (i32.const 0)) \"call stack exhausted\")"
               "(assert_unlinkable (module) \"unknown import\")"
               "(assert_trap (module) \"out of bounds\")"
               "(assert_invalid (module) \"type mismatch\")"
               "(assert_malformed (module binary \"\\00asm\\01\\00\\00\\00\") \"unexpected end\")"
               "(module (func (result i32)))",
        2, 11, 0);
}

TEST(modules_that_we_do_not_accept_are_skipped_with_their_commands) {
    assert_counts(MODULE "(assert_malformed (module quote \"(\") \"unexpected end\")"
                         "(module (func (export \"f\") (result v128) (v128.const i64x2 0 0)))"
                         "(assert_return (invoke \"f\") (v128.const i64x2 0 0))"
                         "(module (func (export \"f\") (param externref)))"
                         "(invoke \"f\" (ref.null extern))"
                         "(module (memory 0) (memory 0))"
                         "(module (import \"spectest\" \"global_i32\" (global i32)))"
                         "(assert_trap (module (func unreachable) (start 0)) \"unreachable\")"
                         "(assert_return (invoke $M \"div\" (i32.const 3)) (i32.const 2))"
                         "(module (import \"lib\" \"m\" (memory 1)))"
                         "(assert_return (invoke $M \"div\" (i32.const 3)) (i32.const 2))",
                  3, 0, 10);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_command_passes_if_it_holds),
        cmocka_unit_test(each_kind_of_command_fails_if_it_does_not_hold),
        cmocka_unit_test(modules_that_we_do_not_accept_are_skipped_with_their_commands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
