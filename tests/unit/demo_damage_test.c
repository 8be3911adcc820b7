// Demos that are cut off or corrupted.
#include "tests/unit/demo_fixture.h"

TEST(a_demo_that_is_cut_anywhere_plays_its_whole_blocks) {
    const Bytes bytes = record_bytes("cut", 12);
    DemoIndex index;
    Error error;
    require(demo_read_index((DemoSource){.data = bytes.data, .size = bytes.size}, &index, &error));
    assert_int_equal(index.blocks.count, 4);
    for (size_t size = 0; size < bytes.size; size += 211) {
        Tick last = 0;
        for (int32_t i = 0; i < index.blocks.count; i++) {
            const DemoChunk *block = &index.blocks.items[i];
            last = block->offset + block->size <= size ? block->last : last;
        }
        Demo *demo = demo_open_bytes(bytes.data, size, &error);
        assert_int_equal(demo != NULL ? read_through(demo).frames : 0, last);
        if (demo == NULL) {
            assert_contains(error.text, size == 0 ? "not a Hookline demo" : "cut short");
        }
        demo_close(demo);
    }

    bytes.data[index.blocks.items[2].offset + 40] ^= 1;
    DemoPlayer *demo_player = play_bytes(bytes);
    demo_player_seek(demo_player, 9);
    demo_player_update(demo_player, 1);
    assert_int_equal(demo_player_model(demo_player)->now->step,
                     index.blocks.items[1].last * STEPS_PER_TICK);
    assert_true(demo_is_truncated(demo_player_demo(demo_player)));
    demo_player_destroy(demo_player);

    bytes.data[8] = DEMO_VERSION + 1;
    assert_null(demo_open_bytes(bytes.data, bytes.size, &error));
    assert_contains(error.text, "this release reads up to");
    free(index.blocks.items);
    free(bytes.data);
}

// The checksums are made right, so that the damage gets to the decoder.
TEST(garbled_frames_never_make_the_demo_longer_or_its_time_go_back) {
    const Bytes bytes = record_bytes("garbled", 2);
    const DemoSource source = {.data = bytes.data, .size = bytes.size};
    DemoIndex index;
    Error error;
    require(demo_read_index(source, &index, &error));
    const DemoChunk *block = &index.blocks.items[1];
    Random random = {.seed = 1};
    int32_t shortened = 0;
    for (int32_t round = 0; round < 150; round++) {
        Bytes contents;
        require(demo_read_chunk(source, block, 1 << 20, &contents, &error));
        for (int32_t i = 0; i < 3; i++) {
            contents.data[random_next(&random) % contents.size] = (uint8_t)random_next(&random);
        }
        ByteWriter out = {0};
        byte_writer_bytes(&out, bytes.data, block->offset - DEMO_CHUNK_HEADER_SIZE);
        demo_write_chunk(&out, *block, contents);
        DemoPlayer *demo_player = play_bytes((Bytes){out.items, (size_t)out.count});
        for (int32_t frame = 1; frame < 30; frame++) {
            const uint32_t step = demo_player_model(demo_player)->now->step;
            demo_player_update(demo_player, frame * 0.1);
            assert_between(demo_player_model(demo_player)->now->step, step,
                           block->last * STEPS_PER_TICK);
        }
        assert_true(demo_player_position(demo_player)->paused);
        shortened += demo_is_truncated(demo_player_demo(demo_player));
        demo_player_destroy(demo_player);
        free(out.items);
        free(contents.data);
    }
    assert_true(shortened > 50);
    free(index.blocks.items);
    free(bytes.data);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_demo_that_is_cut_anywhere_plays_its_whole_blocks),
        cmocka_unit_test(garbled_frames_never_make_the_demo_longer_or_its_time_go_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
