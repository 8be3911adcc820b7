// A map as it is downloaded and cached.
#include "tests/fuzz/target.h"

#include "shared/map/map_pack.h"
#include "tests/fuzz/play_map.h"
#include "tests/lab/fixtures.h"
#include "tests/support/full_map.h"

enum { PLAIN, COMPRESSED };

static bool run(const Sample *sample) {
    const SamplePart *part = &sample->items[0];
    Error error;
    Bytes unpacked = {0};
    if (part->tag == COMPRESSED &&
        !pack_decompress(part->bytes, PACK_MAX_BYTES, &unpacked, &error)) {
        return false;
    }
    const Bytes bytes = part->tag == COMPRESSED ? unpacked : part->bytes;
    Map *map = map_unpack(bytes.data, bytes.size, &error);
    free(unpacked.data);
    return play_map(map);
}

static void prepare(Samples *seeds) {
    Map *maps[] = {fixture_arena_map(), fixture_race_map(), full_map()};
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        sample_take(samples_add(seeds), PLAIN, map_pack(maps[i]));
        map_destroy(maps[i]);
    }
    const Bytes compressed = pack_compress(seeds->items[0].items[0].bytes);
    sample_take(samples_add(seeds), COMPRESSED, compressed);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 1500};
