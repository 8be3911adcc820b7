// Hands a target to libFuzzer. If the last argument is a folder, the seeds are written into it.
#include "shared/base/file_write.h"
#include "shared/base/path.h"
#include "tests/fuzz/mutate.h"
#include "tests/fuzz/target.h"

#include <stdio.h>
#include <string.h>

int LLVMFuzzerInitialize(const int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed);
ByteMutator LLVMFuzzerMutate;

static const Samples *seeds;

int LLVMFuzzerInitialize(const int *argc, char ***argv) {
    seeds = target_prepare();
    for (int32_t i = 0; i < seeds->count; i++) {
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/seed-%d", (*argv)[*argc - 1], i);
        const Bytes bytes = sample_join(&seeds->items[i]);
        Error error;
        file_write(path, bytes.data, bytes.size, &error);
        free(bytes.data);
    }
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    target_run(data, size);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    Sample sample = sample_split(data, size);
    mutate(&sample, seeds, &(Random){.seed = seed}, LLVMFuzzerMutate);
    const Bytes bytes = sample_join(&sample);
    size = MIN(bytes.size, room);
    memcpy(data, bytes.data, size);
    free(bytes.data);
    sample_release(&sample);
    return size;
}
