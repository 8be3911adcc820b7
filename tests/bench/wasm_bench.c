// Our WebAssembly interpreter beside wabt's, on the programs in tests/data/wasm. Each time is that
// of a whole process, from its launch. Ours counts fuel, and wabt's does not.
#include "shared/base/path.h"
#include "tests/support/check.h"
#include "tests/support/process.h"
#include "tests/support/wat.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

enum { RUNS = 3 };

static const char LAB[] = BIN_DIR "/hookline-lab";

// Of all child processes that have ended.
static Seconds children_cpu_time(void) {
    struct rusage usage;
    require(getrusage(RUSAGE_CHILDREN, &usage) == 0);
    return (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

static void measure(const char *name) {
    char source[PATH_SIZE];
    snprintf(source, sizeof source, "%s/wasm/%s.wat", TEST_DATA, name);
    const char *module = scratch_path("bench.wasm");
    wat_compile_file(source, module);
    Seconds our_best = INFINITY;
    Seconds wabt_best = INFINITY;
    for (int32_t run = 0; run < RUNS; run++) {
        const Seconds start = children_cpu_time();
        char *our_result = PROCESS_RUN(LAB, "wasm-run", module);
        const Seconds middle = children_cpu_time();
        char *wabt_result = PROCESS_RUN("wasm-interp", "--run-all-exports", module);
        our_best = fmin(our_best, middle - start);
        wabt_best = fmin(wabt_best, children_cpu_time() - middle);
        assert_string_equal(our_result, wabt_result);
        free(our_result);
        free(wabt_result);
    }
    printf("%-10s | %7.0f | %7.0f | %4.1f\n", name, our_best * 1000, wabt_best * 1000,
           wabt_best / our_best);
}

int main(void) {
    static const char *const PROGRAMS[] = {"integers", "particles", "recursion", "sieve",
                                           "dispatch"};
    printf("program    | ours ms | wabt ms | times as fast (CPU time, best of %d)\n", RUNS);
    for (int32_t i = 0; i < COUNT_OF(PROGRAMS); i++) {
        measure(PROGRAMS[i]);
    }
    return EXIT_DONE;
}
