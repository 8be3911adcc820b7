// Runs random valid modules in our interpreter and in wabt's, and compares the bits of every
// result, the cause of every trap, the calls of imports, and the memory.
//   wasm_differential_test [--count N] [--seed N]
#include "shared/base/file_write.h"
#include "shared/base/options.h"
#include "shared/base/text.h"
#include "shared/wasm/limits.h"
#include "shared/wasm/wasm.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/random_wat.h"
#include "tests/support/wat.h"

#include <stdlib.h>
#include <string.h>

enum { CALLS_OF_EACH_EXPORT = 3, BINARYEN_INPUT_BYTES = 16384 };

static const char LAB[] = BIN_DIR "/hookline-lab";

static int32_t module_count = 20; // from each generator
static uint32_t first_seed = 1;

// --- Generators. Each writes a module to `path`, and returns its text.

static char *generate_stack_code(uint32_t seed, const char *path) {
    char *text = random_wat(seed);
    wat_compile_file(scratch_file("generated.wat", text), path);
    return text;
}

// Its bulk memory would bring passive segments, which Lime1 lacks.
static char *generate_with_binaryen(uint32_t seed, const char *path) {
    Random random = {.seed = seed};
    uint8_t input[BINARYEN_INPUT_BYTES];
    for (int32_t i = 0; i < COUNT_OF(input); i++) {
        input[i] = (uint8_t)random_next(&random);
    }
    const char *input_path = scratch_path("input");
    Error error;
    require(file_write(input_path, input, sizeof input, &error));
    free(PROCESS_RUN("wasm-opt", "--translate-to-fuzz", input_path, "--mvp-features",
                     "--enable-sign-ext", "--enable-nontrapping-float-to-int",
                     "--enable-multivalue", "-o", path));
    return PROCESS_RUN("wasm2wat", path);
}

// --- Added exports. wasm-interp calls only functions without parameters, and rounds floats.

// Ends a function: it calls that one with random arguments, and gives the bits of the results.
static void write_caller(FILE *out, WasmExport function, int32_t reset, Random *random) {
    const char *results = strchr(function.signature, ':') + 1;
    const int32_t count = (int32_t)strlen(results);
    for (int32_t i = 0; i < count; i++) {
        fprintf(out, " (result i64)");
    }
    for (int32_t i = 0; i < count; i++) {
        fprintf(out, " (local %s)", wat_type_name(results[i]));
    }
    fprintf(out, "\ncall %d\n", reset);
    for (const char *param = function.signature; *param != ':'; param++) {
        wat_write_random_constant(out, *param, random);
    }
    fprintf(out, "call %d\n", function.index);
    for (int32_t i = count - 1; i >= 0; i--) {
        fprintf(out, "local.set %d\n", i);
    }
    for (int32_t i = 0; i < count; i++) {
        fprintf(out, "local.get %d ", i);
        wat_write_to_bits(out, results[i]);
    }
    fprintf(out, ")\n");
}

// Two pages are all that our generator's modules can have. Binaryen's use the first few bytes.
static const char MEMORY_HASH[] =
    "(func (export \"memory's size and hash\") (result i32 i64) (local $at i32) (local $hash i64)"
    "  (local.set $at (select (i32.const 131072) (i32.const 65536)"
    "    (i32.gt_u (memory.size) (i32.const 1))))"
    "  (loop (local.set $at (i32.sub (local.get $at) (i32.const 8)))"
    "    (i64.rotl (i64.xor (local.get $hash) (i64.load (local.get $at))) (i64.const 29))"
    "    (local.set $hash (i64.mul (i64.const 0x9E3779B97F4A7C15)))"
    "    (br_if 0 (local.get $at)))"
    "  (memory.size) (local.get $hash))";

// Writes all but the last parenthesis. The specification leaves the bits of a computed NaN open,
// and wabt chooses the same as we do, except when it promotes one. Multiplying by 1 changes no
// other value.
static void write_module_start(FILE *out, const char *text) {
    static const char PROMOTE[] = "f64.promote_f32";
    for (const char *at = strstr(text, PROMOTE); at != NULL; at = strstr(text, PROMOTE)) {
        fprintf(out, "%.*s%s f64.const 1 f64.mul", (int)(at - text), text, PROMOTE);
        text = at + strlen(PROMOTE);
    }
    fprintf(out, "%.*s", (int)(strrchr(text, ')') - text), text);
}

static WasmModule *load(const char *path, uint32_t seed) {
    Bytes bytes;
    Error error;
    require(file_read(path, WASM_MAX_MODULE_BYTES, &bytes, &error));
    WasmModule *module = wasm_module_load(bytes.data, bytes.size, &error);
    free(bytes.data);
    if (module == NULL) {
        fail_msg("seed %u: %s", seed, error.text);
    }
    return module;
}

// `reset_name` is the export that lets loops and calls run again, once they have reached their
// limit.
static void add_exports(const char *path, const char *text, const char *reset_name, uint32_t seed) {
    WasmModule *module = load(path, seed);
    const WasmExport reset = wasm_module_export(module, reset_name);
    require(reset.kind == WASM_FUNCTION);
    const char *wat_path = scratch_path("extended.wat");
    FILE *out = file_open_stream(wat_path);
    require(out != NULL);
    write_module_start(out, text);
    Random random = {.seed = seed};
    for (int32_t round = 0; round < CALLS_OF_EACH_EXPORT; round++) {
        for (int32_t i = 0; i < wasm_module_export_count(module); i++) {
            const WasmExport target =
                wasm_module_export(module, wasm_module_export_name(module, i));
            if (target.kind == WASM_FUNCTION && target.index != reset.index) {
                fprintf(out, "(func (export \"export %d, round %d\")", i, round);
                write_caller(out, target, reset.index, &random);
            }
        }
    }
    fprintf(out, "%s)\n", MEMORY_HASH);
    fclose(out);
    wat_compile_file(wat_path, path);
    wasm_module_destroy(module);
}

// --- Comparing

typedef struct {
    int32_t returns, traps, import_calls;
} Totals;

static const char TRAP_MARK[] = "=> error: ";

// Each adds details after the cause, and wabt has its own words for some causes.
static bool is_same_trap(const char *ours, const char *wabts) {
    static const char *const WORDINGS[][2] = {
        {"undefined element", "undefined table index"},
        {"uninitialized element", "uninitialized table element"},
        {"indirect call type mismatch", "indirect call signature mismatch"},
    };
    const size_t length = strcspn(ours, ",");
    for (int32_t i = 0; i < COUNT_OF(WORDINGS); i++) {
        if (strncmp(ours, WORDINGS[i][0], length) == 0) {
            return text_equal(wabts, WORDINGS[i][1]);
        }
    }
    return strncmp(ours, wabts, length) == 0;
}

static bool is_same_line(const char *ours, const char *wabts) {
    const char *trap = strstr(ours, TRAP_MARK);
    if (trap == NULL) {
        return text_equal(ours, wabts);
    }
    const size_t cause_at = (size_t)(trap - ours) + strlen(TRAP_MARK);
    return strncmp(ours, wabts, cause_at) == 0 && is_same_trap(ours + cause_at, wabts + cause_at);
}

static void compare_runs(const char *path, uint32_t seed, Totals *totals) {
    char *ours = PROCESS_RUN(LAB, "wasm-run", path);
    char *wabts = PROCESS_RUN("wasm-interp", "--enable-extended-const", "--dummy-import-func",
                              "--run-all-exports", path);
    assert_contains(ours, "memory's size and hash() => i32:");
    for (char *our_rest = ours, *wabts_rest = wabts; our_rest != NULL;) {
        const char *our_line = strsep(&our_rest, "\n");
        const char *wabts_line = strsep(&wabts_rest, "\n");
        require(our_line != NULL && wabts_line != NULL);
        if (!is_same_line(our_line, wabts_line) || (our_rest == NULL) != (wabts_rest == NULL)) {
            fail_msg("seed %u:\nours: %s\nwabt: %s", seed, our_line, wabts_line);
        }
        if (strstr(our_line, "called host") != NULL) {
            totals->import_calls++;
        } else if (strstr(our_line, TRAP_MARK) != NULL) {
            totals->traps++;
        } else if (our_line[0] != '\0') {
            totals->returns++;
        }
    }
    free(ours);
    free(wabts);
}

static void compare_modules(char *(*generate)(uint32_t seed, const char *path),
                            const char *reset_name) {
    const char *path = scratch_path("module.wasm");
    Totals totals = {0};
    for (int32_t i = 0; i < module_count; i++) {
        const uint32_t seed = first_seed + (uint32_t)i;
        char *text = generate(seed, path);
        add_exports(path, text, reset_name, seed);
        free(text);
        compare_runs(path, seed, &totals);
    }
    print_message("%d modules agree: %d returns, %d traps, %d calls of imports\n", module_count,
                  totals.returns, totals.traps, totals.import_calls);
}

TEST(stack_code_runs_as_in_wabt) {
    compare_modules(generate_stack_code, RANDOM_WAT_RESET);
}

TEST(modules_from_binaryen_run_as_in_wabt) {
    compare_modules(generate_with_binaryen, "hangLimitInitializer");
}

int main(int count, char **words) {
    const Option options[] = {
        {"count", "N", "modules from each generator", option_int, &module_count, 1, .high = 1e6},
        {"seed", "N", "of the first module", option_seed, .target = &first_seed},
    };
    const Program program = {"wasm_differential_test", "Compares our interpreter with wabt's.",
                             options, COUNT_OF(options)};
    ExitCode code = EXIT_DONE;
    if (!options_parse(&program, count, words, &code)) {
        return (int)code;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stack_code_runs_as_in_wabt),
        cmocka_unit_test(modules_from_binaryen_run_as_in_wabt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
