// Seeded mutations of a sample that keep enough of its structure to get past the first check.
#pragma once

#include "shared/base/hash.h"
#include "tests/fuzz/sample.h"

// Changes bytes in place, within `room`, and returns their new size.
typedef size_t ByteMutator(uint8_t *data, size_t size, size_t room);

// One change: to the order of the parts, to a tag, to a value in a part that is JSON, or to a
// part's bytes. It borrows from the seeds. `helper` may be NULL.
void mutate(Sample *sample, const Samples *seeds, Random *random, ByteMutator *helper);

// For mutate.c. False if the part is not JSON. The donor need not be.
bool mutate_json(SamplePart *part, const SamplePart *donor, Random *random);

#define PICK(random, array) ((array)[random_int(random, 0, COUNT_OF(array) - 1)])
