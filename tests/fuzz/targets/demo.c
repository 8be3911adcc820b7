// A demo, with playback and seeking. Its chunks are parts, packed here, so mutations get past the
// checksums.
#include "tests/fuzz/target.h"

#include "client/model/demo/demo_player.h"
#include "shared/replay/demo/demo_trim.h"

#include <string.h>

// A tag is a DemoChunkKind, or else the part goes into the file as it is. A block's part starts
// with its first and last tick.
enum { RAW = 0, TICKS_SIZE = 2 * sizeof(Tick), FRAMES = 6 };

static ByteWriter assemble(const Sample *sample) {
    ByteWriter file = {0};
    demo_write_signature(&file);
    for (const SamplePart *part = sample->items; part < sample->items + sample->count; part++) {
        DemoChunk chunk = {.kind = part->tag};
        Bytes contents = part->bytes;
        if (part->tag == CHUNK_BLOCK && contents.size >= TICKS_SIZE) {
            memcpy(&chunk.first, contents.data, sizeof(Tick));
            memcpy(&chunk.last, contents.data + sizeof(Tick), sizeof(Tick));
            contents = (Bytes){contents.data + TICKS_SIZE, contents.size - TICKS_SIZE};
        }
        if (part->tag == RAW) {
            byte_writer_bytes(&file, contents.data, contents.size);
        } else {
            demo_write_chunk(&file, chunk, contents);
        }
    }
    return file;
}

static void watch(DemoPlayer *demo_player) {
    static const double PLACES[] = {0, 0.9, 0.3, 1};
    Seconds now = 1;
    for (int32_t i = 0; i < COUNT_OF(PLACES); i++) {
        demo_player_seek(demo_player, PLACES[i] * demo_player_position(demo_player)->length);
        demo_player_change_speed(demo_player, 1);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            now += 0.05;
            demo_player_update(demo_player, now);
        }
        demo_player_cycle_target(demo_player, 1);
    }
    demo_player_destroy(demo_player);
}

static void trim(const Demo *original) {
    Demo *demo = demo_open_again(original);
    Bytes part = {0};
    Error error;
    if (demo_trim(demo, 0.1, 0.5, NULL, &part, &error)) {
        demo_close(demo_open_bytes(part.data, part.size, &error));
    }
    free(part.data);
    demo_close(demo);
}

static bool run(const Sample *sample) {
    const ByteWriter file = assemble(sample);
    Error error;
    Demo *demo = demo_open_bytes(file.items, (size_t)file.count, &error);
    if (demo != NULL) {
        trim(demo);
        watch(demo_player_create(demo));
    }
    free(file.items);
    return demo != NULL;
}

static void add_chunk(Sample *seed, DemoSource source, const DemoChunk *chunk) {
    Bytes contents;
    Error error;
    const bool unpacked = demo_read_chunk(source, chunk, 1 << 24, &contents, &error);
    assert(unpacked);
    ByteWriter part = {0};
    byte_writer_bytes(&part, (Tick[]){chunk->first, chunk->last},
                      chunk->kind == CHUNK_BLOCK ? TICKS_SIZE : 0);
    byte_writer_bytes(&part, contents.data, contents.size);
    sample_add(seed, (int32_t)chunk->kind, part.items, (size_t)part.count);
    free(part.items);
    free(contents.data);
}

static void take_apart(Sample *seed, Bytes file) {
    const DemoSource source = {.data = file.data, .size = file.size};
    DemoIndex index;
    Error error;
    const bool indexed = demo_read_index(source, &index, &error);
    assert(indexed);
    char *label = demo_label_text(&index.label);
    sample_add_text(seed, CHUNK_LABEL, label);
    free(label);
    add_chunk(seed, source, &index.layout);
    add_chunk(seed, source, &index.map);
    for (int32_t i = 0; i < MIN(index.blocks.count, 2); i++) {
        add_chunk(seed, source, &index.blocks.items[i]);
    }
    free(index.blocks.items);
}

static void prepare(Samples *seeds) {
    Sample files = {0};
    sample_add_file(&files, RAW, TEST_DATA "/released/0.1-ctf-server.demo");
    sample_add_file(&files, RAW, TEST_DATA "/released/0.1-race-client.demo");
    take_apart(samples_add(seeds), files.items[0].bytes);
    const Bytes small = files.items[1].bytes;
    take_apart(samples_add(seeds), small);
    sample_add(samples_add(seeds), RAW, small.data + DEMO_SIGNATURE_SIZE,
               small.size - DEMO_SIGNATURE_SIZE);
    sample_release(&files);
}

const FuzzTarget FUZZ_TARGET = {prepare, run, .quick_rounds = 150};
