// The quick pass: a target's seeds, its past findings in tests/data/fuzz, and a fixed series of
// mutations. Given files, it runs only those.
#include "shared/base/folder.h"
#include "tests/fuzz/mutate.h"
#include "tests/fuzz/target.h"

#include <stdio.h>

static void run_file(const char *path) {
    Sample file = {0};
    sample_add_file(&file, 0, path);
    printf("%s\n", path);
    fflush(stdout);
    target_run(file.items[0].bytes.data, file.items[0].bytes.size);
    sample_release(&file);
}

static void run_finding(const char *name, void *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/%s", (const char *)folder, name);
    run_file(path);
}

static bool run_mutated(const Samples *seeds, int32_t index, int32_t changes, Random *random) {
    Bytes bytes = sample_join(&seeds->items[index]);
    Sample sample = sample_split(bytes.data, bytes.size);
    free(bytes.data);
    for (int32_t i = 0; i < changes; i++) {
        mutate(&sample, seeds, random, NULL);
    }
    bytes = sample_join(&sample);
    sample_release(&sample);
    const bool accepted = target_run(bytes.data, bytes.size);
    free(bytes.data);
    return accepted;
}

int main(int argc, char **argv) {
    const Samples *seeds = target_prepare();
    for (int32_t i = 1; i < argc; i++) {
        run_file(argv[i]);
    }
    if (argc > 1) {
        return EXIT_DONE;
    }
    Random random = {.seed = 1};
    for (int32_t i = 0; i < seeds->count; i++) {
        if (!run_mutated(seeds, i, 0, &random)) {
            printf("seed %d is refused\n", i);
            return EXIT_FAILED;
        }
    }
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "%s/fuzz/%s", TEST_DATA, path_file_name(argv[0]));
    folder_visit(folder, run_finding, folder);
    int32_t accepted = 0;
    for (int32_t round = 0; round < FUZZ_TARGET.quick_rounds; round++) {
        accepted += run_mutated(seeds, round % seeds->count, random_int(&random, 1, 2), &random);
    }
    printf("%d seeds; %d of %d mutations accepted\n", seeds->count, accepted,
           FUZZ_TARGET.quick_rounds);
    return EXIT_DONE;
}
