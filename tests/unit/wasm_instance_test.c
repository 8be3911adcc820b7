// Running a WebAssembly module: traps, fuel, the limits on memory and calls, and imports.
#include "shared/base/text.h"
#include "shared/wasm/limits.h"
#include "shared/wasm/wasm.h"
#include "tests/support/check.h"
#include "tests/support/wat.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_PAGES = 4, FUEL = 100000 };

// The start of the function that `call` calls.
#define MAIN "(func $main (export \"main\") (param $n i32) (result i32) "

#define IMPORTS                                                                                    \
    "(import \"host\" \"reverse\" (func $reverse (param i32 i64 f32 f64) (result f64 f32 i64 "     \
    "i32)))"                                                                                       \
    "(import \"host\" \"sum\" (func $sum (param i32 i32) (result i32)))"                           \
    "(import \"host\" \"refuse\" (func $refuse))"                                                  \
    "(import \"host\" \"forget\" (func $forget (result i32)))"

typedef struct {
    WasmModule *module;
    WasmInstance *instance; // NULL if it was refused
    Error error;
} Fixture;

static void sum_bytes(WasmInstance *instance, WasmValue *values) {
    const uint32_t size = values[1].u32;
    const uint8_t *bytes = wasm_memory(instance, values[0].u32, size);
    values[0].u32 = 0;
    if (bytes != NULL && wasm_charge(instance, size)) {
        for (uint32_t i = 0; i < size; i++) {
            values[0].u32 += bytes[i];
        }
    }
}

static void call_import(void *context, int32_t import, WasmValue *values) {
    const Fixture *fixture = context;
    const char *name = wasm_module_import(fixture->module, import).name;
    if (text_equal(name, "reverse")) {
        const WasmValue reversed[] = {values[3], values[2], values[1], values[0]};
        memcpy(values, reversed, sizeof reversed);
    } else if (text_equal(name, "sum")) {
        sum_bytes(fixture->instance, values);
    } else if (text_equal(name, "refuse")) {
        wasm_trap(fixture->instance, "refusal %d", 1);
        wasm_trap(fixture->instance, "refusal %d", 2);
    }
}

static WasmInstance *instantiate(Fixture *fixture) {
    const WasmHost host = {call_import, fixture, (int64_t)MAX_PAGES * WASM_PAGE_BYTES};
    return wasm_instance_create(fixture->module, host, &fixture->error);
}

static void start(Fixture *fixture, const char *text) {
    const Bytes bytes = wat_compile(text);
    *fixture = (Fixture){0};
    fixture->module = wasm_module_load(bytes.data, bytes.size, &fixture->error);
    free(bytes.data);
    assert_string_equal(fixture->error.text, "");
    fixture->instance = instantiate(fixture);
}

static void finish(Fixture *fixture) {
    wasm_instance_destroy(fixture->instance);
    wasm_module_destroy(fixture->module);
}

static bool call(Fixture *fixture, WasmValue *value, int64_t fuel) {
    require(fixture->instance != NULL);
    wasm_set_fuel(fixture->instance, fuel);
    return wasm_call(fixture->instance, wasm_module_export(fixture->module, "main").index, value,
                     &fixture->error);
}

static int32_t result_of(Fixture *fixture, int32_t argument) {
    WasmValue value = {.i32 = argument};
    if (!call(fixture, &value, FUEL)) {
        fail_msg("%s", fixture->error.text);
    }
    return value.i32;
}

static const char *trap_of(Fixture *fixture, int32_t argument) {
    return call(fixture, &(WasmValue){.i32 = argument}, FUEL) ? "no trap" : fixture->error.text;
}

static int64_t cost_of(Fixture *fixture, int32_t argument) {
    result_of(fixture, argument);
    return FUEL - wasm_fuel(fixture->instance);
}

static int32_t global_of(const Fixture *fixture) {
    return wasm_global(fixture->instance, wasm_module_export(fixture->module, "global").index).i32;
}

// --- Traps

TEST(a_trap_names_its_cause_and_function_and_the_next_call_works) {
    static const struct {
        const char *code;
        int32_t bad, good; // arguments
        const char *cause;
    } CASES[] = {
        {"(if (local.get $n) (then unreachable)) (i32.const 0)", 1, 0, "unreachable executed"},
        {"(i32.rem_u (i32.const 1) (local.get $n))", 0, 1, "integer divide by zero"},
        {"(i32.div_s (local.get $n) (i32.const -1))", INT32_MIN, 1, "integer overflow"},
        {"(i32.trunc_f32_s (f32.reinterpret_i32 (local.get $n)))", -1, 0,
         "invalid conversion to integer"},
        {"(i32.load (local.get $n))", 65533, 65532, "out of bounds memory access"},
        {"(i32.load offset=4 (local.get $n))", -4, 0, "out of bounds memory access"},
        {"(i64.store (local.get $n) (i64.const 0)) (i32.const 0)", 65529, 65528,
         "out of bounds memory access"},
        {"(memory.fill (i32.const 1) (i32.const 0) (local.get $n)) (i32.const 0)", -1, 65535,
         "out of bounds memory access"},
        {"(memory.copy (local.get $n) (i32.const 0) (i32.const 6)) (i32.const 0)", 65531, 65530,
         "out of bounds memory access"},
        {"(memory.copy (i32.const 0) (local.get $n) (i32.const 6)) (i32.const 0)", 65531, 65530,
         "out of bounds memory access"},
        {"(call_indirect (result i32) (local.get $n))", 1, 0, "indirect call type mismatch"},
        {"(call_indirect (result i32) (local.get $n))", 2, 0, "uninitialized element"},
        {"(call_indirect (result i32) (local.get $n))", 3, 0, "undefined element"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "(memory 1) (table 3 funcref) (elem (i32.const 0) $one $main)"
                 "(func $one (result i32) (i32.const 1))" MAIN "%s)",
                 CASES[i].code);
        Fixture fixture;
        start(&fixture, text);
        snprintf(text, sizeof text, "%s, in function 1", CASES[i].cause);
        assert_string_equal(trap_of(&fixture, CASES[i].bad), text);
        assert_string_equal(trap_of(&fixture, CASES[i].good), "no trap");
        finish(&fixture);
    }
}

TEST(calls_may_be_nested_up_to_the_limit) {
    static const char *const MODULES[] = {
        MAIN "(if (local.get $n) (then (drop (call $main (i32.sub (local.get $n) (i32.const 1))))))"
             "(i32.const 0))",
        MAIN "(if (local.get $n) (then (drop (call_indirect (param i32) (result i32)"
             "  (i32.sub (local.get $n) (i32.const 1)) (i32.const 0)))))"
             "(i32.const 0)) (table funcref (elem $main))",
    };
    for (int32_t i = 0; i < COUNT_OF(MODULES); i++) {
        Fixture fixture;
        start(&fixture, MODULES[i]);
        assert_contains(trap_of(&fixture, WASM_MAX_CALL_DEPTH), "call stack exhausted");
        assert_string_equal(trap_of(&fixture, WASM_MAX_CALL_DEPTH - 1), "no trap");
        finish(&fixture);
    }
}

TEST(large_frames_exhaust_the_stack_sooner) {
    enum { LOCALS = 1000, FITTING = WASM_STACK_SLOTS / LOCALS };
    char text[8 * LOCALS] = MAIN "(local";
    for (int32_t i = 1; i < LOCALS; i++) {
        text_append(text, sizeof text, " i64");
    }
    text_append(text, sizeof text,
                ") (if (local.get $n) (then"
                "  (drop (call $main (i32.sub (local.get $n) (i32.const 1)))))) (i32.const 0))");
    Fixture fixture;
    start(&fixture, text);
    assert_contains(trap_of(&fixture, FITTING), "call stack exhausted");
    assert_true(cost_of(&fixture, FITTING - 1) > FITTING * LOCALS / 2); // for clearing them
    finish(&fixture);
}

// --- Fuel

TEST(every_kind_of_endless_loop_runs_out_of_fuel) {
    static const char *const LOOPS[] = {
        "(loop (br 0))",
        "(loop (br_if 0 (i32.const 1)))",
        "(loop (br_table 0 0 (local.get $n)))",
        "(i32.const 0) (loop (param i32) (br 0 (i32.const 1)))",
    };
    for (int32_t i = 0; i < COUNT_OF(LOOPS); i++) {
        char text[256];
        snprintf(text, sizeof text, MAIN "%s unreachable)", LOOPS[i]);
        Fixture fixture;
        start(&fixture, text);
        assert_contains(trap_of(&fixture, 0), "out of fuel");
        assert_int_equal(wasm_fuel(fixture.instance), 0);
        finish(&fixture);
    }
}

TEST(a_call_needs_exactly_the_fuel_that_it_uses) {
    Fixture fixture;
    start(&fixture, MAIN "(loop (br_if 0 (local.tee $n (i32.sub (local.get $n) (i32.const 1)))))"
                         "(local.get $n))");
    assert_int_equal(wasm_fuel(fixture.instance), 0);
    const int64_t cost = cost_of(&fixture, 100);
    assert_int_equal(cost, 204); // a subtraction and a jump for each turn
    assert_true(call(&fixture, &(WasmValue){.i32 = 100}, cost));
    assert_false(call(&fixture, &(WasmValue){.i32 = 100}, cost - 1));
    finish(&fixture);
}

TEST(a_long_function_without_jumps_stops_soon_after_its_fuel_ends) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    require(out != NULL);
    fputs("(global (export \"global\") (mut i32) (i32.const 0))" MAIN, out);
    for (int32_t i = 1; i <= 5000; i++) {
        fprintf(out, "(global.set 0 (i32.add (local.get $n) (i32.const %d)))", i);
    }
    fputs("(global.get 0))", out);
    fclose(out);
    Fixture fixture;
    start(&fixture, text);
    free(text);
    assert_false(call(&fixture, &(WasmValue){0}, 10));
    assert_between(global_of(&fixture), 1, 500);
    assert_int_equal(result_of(&fixture, 1), 5001);
    finish(&fixture);
}

TEST(filling_copying_and_growing_memory_cost_fuel_by_size) {
    static const char *const MODULES[] = {
        "(memory 1)" MAIN "(memory.fill (i32.const 0) (i32.const 0) (local.get $n)) (i32.const 0))",
        "(memory 1)" MAIN "(memory.copy (i32.const 0) (i32.const 0) (local.get $n)) (i32.const 0))",
        "(memory 1)" MAIN "(memory.grow (i32.shr_u (local.get $n) (i32.const 16))))",
    };
    for (int32_t i = 0; i < COUNT_OF(MODULES); i++) {
        Fixture fixture;
        start(&fixture, MODULES[i]);
        assert_int_equal(cost_of(&fixture, 65536) - cost_of(&fixture, 0), 65536 / 16);
        assert_false(call(&fixture, &(WasmValue){.i32 = 65536}, 1000));
        finish(&fixture);
    }
}

// --- Memory

TEST(memory_grows_to_the_hosts_limit_and_keeps_its_contents) {
    Fixture fixture;
    start(&fixture,
          "(memory 1) (data (i32.const 5) \"\\07\")"
          "(global (export \"global\") (mut i32) (i32.const 0))" MAIN "(memory.grow (local.get $n))"
          "(i32.load (i32.sub (i32.shl (memory.size) (i32.const 16)) (i32.const 4)))"
          "(global.set 0 (i32.add (i32.load8_u (i32.const 5)))))");
    assert_int_equal(result_of(&fixture, -1), -1);
    assert_int_equal(result_of(&fixture, MAX_PAGES), -1);
    for (int32_t pages = 1; pages < MAX_PAGES; pages++) {
        assert_int_equal(result_of(&fixture, 1), pages);
        assert_int_equal(global_of(&fixture), 7);
    }
    assert_int_equal(result_of(&fixture, 1), -1);
    assert_int_equal(result_of(&fixture, 0), MAX_PAGES);
    finish(&fixture);
}

TEST(memory_ends_at_the_modules_own_maximum) {
    Fixture fixture;
    start(&fixture, "(memory 2 3)" MAIN "(drop (memory.grow (i32.const 1)))"
                    "(i32.load8_u (local.get $n)))");
    assert_int_equal(result_of(&fixture, 3 * WASM_PAGE_BYTES - 1), 0);
    assert_contains(trap_of(&fixture, 3 * WASM_PAGE_BYTES), "out of bounds");
    finish(&fixture);
}

TEST(a_module_that_does_not_fit_gets_no_instance) {
    static const char *const CASES[][2] = {
        {"(memory 5)", "needs 320 KiB of memory, and the limit is 256"},
        {"(memory 1) (data (i32.const 65535) \"ab\")", "data segment 0 does not fit"},
        {"(memory 1) (data (i32.const -1) \"ab\")", "data segment 0 does not fit"},
        {"(func) (table 1 funcref) (elem (i32.const 0) 0 0)", "element segment 0 does not fit"},
        {"(func) (table 1 funcref) (elem (i32.const -1) 0)", "element segment 0 does not fit"},
    };
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        Fixture fixture;
        start(&fixture, CASES[i][0]);
        assert_null(fixture.instance);
        assert_contains(fixture.error.text, CASES[i][1]);
        finish(&fixture);
    }
}

TEST(instances_of_one_module_share_no_state) {
    Fixture first;
    start(&first, "(memory 1) (global (mut i32) (i32.const 0))" MAIN
                  "(i32.add (i32.load (i32.const 0)) (global.get 0))"
                  "(i32.store (i32.const 0) (local.get $n)) (global.set 0 (local.get $n)))");
    Fixture second = {.module = first.module};
    second.instance = instantiate(&second);
    result_of(&first, 21);
    assert_int_equal(result_of(&second, 0), 0);
    assert_int_equal(result_of(&first, 0), 42);
    wasm_instance_destroy(second.instance);
    finish(&first);
}

// --- Results

TEST(a_computed_nan_always_has_the_same_bits) {
    Fixture fixture;
    start(&fixture, MAIN "(i32.reinterpret_f32 (f32.sqrt (f32.reinterpret_i32 (local.get $n)))))");
    assert_int_equal(result_of(&fixture, -1), 0x7FC00000);          // of another NaN
    assert_int_equal(result_of(&fixture, -0x40800000), 0x7FC00000); // of -1
    finish(&fixture);
}

TEST(an_assignment_at_the_start_of_a_loop_runs_on_every_turn) {
    Fixture fixture;
    start(&fixture, MAIN "(i32.add (local.get $n) (i32.const 1))"
                         "(loop (param i32) (result i32) (local.set $n)"
                         "  (i32.add (local.get $n) (local.get $n))"
                         "  (br_if 0 (i32.lt_u (local.get $n) (i32.const 100)))))");
    assert_int_equal(result_of(&fixture, 0), 256);
    finish(&fixture);
}

// --- Imports

TEST(values_of_every_type_pass_to_an_import_and_back) {
    Fixture fixture;
    start(&fixture,
          IMPORTS "(func (export \"main\") (param i32 i64 f32 f64) (result f64 f32 i64 i32)"
                  "  (call $reverse (local.get 0) (local.get 1) (local.get 2) (local.get 3)))");
    WasmValue values[] = {{.i32 = -1}, {.i64 = INT64_MIN}, {.f32 = 0.5F}, {.f64 = 0.1}};
    assert_true(call(&fixture, values, FUEL));
    assert_true(values[0].f64 == 0.1 && values[1].f32 == 0.5F);
    assert_true(values[2].i64 == INT64_MIN && values[3].i32 == -1);
    finish(&fixture);
}

TEST(an_import_reaches_only_the_modules_memory_and_takes_fuel) {
    Fixture fixture;
    start(&fixture, IMPORTS "(memory 2) (data (i32.const 8) \"\\01\\02\\03\")" MAIN
                            "(call $sum (i32.const 8) (local.get $n)))");
    assert_int_equal(result_of(&fixture, 3), 6);
    assert_int_equal(cost_of(&fixture, 500) - cost_of(&fixture, 0), 500);
    assert_string_equal(trap_of(&fixture, 2 * WASM_PAGE_BYTES - 8), "out of fuel");
    assert_contains(trap_of(&fixture, 2 * WASM_PAGE_BYTES - 7), "out of bounds");
    assert_contains(trap_of(&fixture, -8), "out of bounds");
    finish(&fixture);
}

TEST(an_import_that_traps_ends_the_call_with_its_first_cause) {
    Fixture fixture;
    start(&fixture, IMPORTS "(global (export \"global\") (mut i32) (i32.const 0))" MAIN
                            "(if (local.get $n) (then (call $refuse) (global.set 0 (i32.const 1))))"
                            "(i32.const 7))");
    assert_string_equal(trap_of(&fixture, 1), "refusal 1");
    assert_int_equal(global_of(&fixture), 0);
    assert_int_equal(result_of(&fixture, 0), 7);
    finish(&fixture);
}

TEST(a_result_that_an_import_leaves_unset_is_zero) {
    Fixture fixture;
    start(&fixture, IMPORTS "(memory 1) (data (i32.const 0) \"a\")" MAIN
                            "(drop (call $sum (i32.const 0) (i32.const 1))) (call $forget))");
    assert_int_equal(result_of(&fixture, 0), 0);
    finish(&fixture);
}

TEST(an_instance_that_is_never_called_needs_no_host_function) {
    Fixture fixture;
    start(&fixture, IMPORTS "(memory 1)");
    const WasmHost host = {.max_memory = WASM_PAGE_BYTES};
    WasmInstance *instance = wasm_instance_create(fixture.module, host, &fixture.error);
    assert_non_null(instance);
    wasm_instance_destroy(instance);
    finish(&fixture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_trap_names_its_cause_and_function_and_the_next_call_works),
        cmocka_unit_test(calls_may_be_nested_up_to_the_limit),
        cmocka_unit_test(large_frames_exhaust_the_stack_sooner),
        cmocka_unit_test(every_kind_of_endless_loop_runs_out_of_fuel),
        cmocka_unit_test(a_call_needs_exactly_the_fuel_that_it_uses),
        cmocka_unit_test(a_long_function_without_jumps_stops_soon_after_its_fuel_ends),
        cmocka_unit_test(filling_copying_and_growing_memory_cost_fuel_by_size),
        cmocka_unit_test(memory_grows_to_the_hosts_limit_and_keeps_its_contents),
        cmocka_unit_test(memory_ends_at_the_modules_own_maximum),
        cmocka_unit_test(a_module_that_does_not_fit_gets_no_instance),
        cmocka_unit_test(instances_of_one_module_share_no_state),
        cmocka_unit_test(a_computed_nan_always_has_the_same_bits),
        cmocka_unit_test(an_assignment_at_the_start_of_a_loop_runs_on_every_turn),
        cmocka_unit_test(values_of_every_type_pass_to_an_import_and_back),
        cmocka_unit_test(an_import_reaches_only_the_modules_memory_and_takes_fuel),
        cmocka_unit_test(an_import_that_traps_ends_the_call_with_its_first_cause),
        cmocka_unit_test(a_result_that_an_import_leaves_unset_is_zero),
        cmocka_unit_test(an_instance_that_is_never_called_needs_no_host_function),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
