// A folder of demos: what is pruned, and what a full disk or a kill leaves behind.
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/replay/demo/demo_folder.h"
#include "shared/replay/demo/demo_reader.h"
#include "shared/replay/demo/demo_writer.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"
#include "tests/support/scene.h"

#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

#define RAVINE_DEMO TEST_DATA "/released/0.1-ctf-server.demo"

enum { FIRST_BLOCK_TICKS = TICKS_PER_SECOND, BLOCK_TICKS = 5 * TICKS_PER_SECOND };

static const DemoDestination NO_ROOM = {DEMOS_SERVER, 1};

// Returns whether it went well.
static bool record(const char *data_folder, DemoDestination destination, int32_t ticks) {
    Sandbox *scene = sandbox_create(fixture_hall_map(30), "dm", NULL, 1);
    sandbox_join(scene, false);
    const Tunings tunings = tunings_default();
    DemoIo *demo_io = demo_io_create(data_folder);
    DemoWriter *writer = demo_writer_create(demo_io, destination, &(DemoLabel){.map = "hall"},
                                            scene->map, demo_layout_native(&tunings));
    for (int32_t tick = 0; tick < ticks; tick++) {
        sandbox_step(scene);
        sandbox_step(scene);
        demo_writer_frame(writer, sandbox_state(scene), &scene->world.rules, &(IdSet){0});
    }
    demo_writer_destroy(writer);
    demo_io_flush(demo_io);
    Error error;
    const bool failed = demo_io_has_failed(demo_io, &error);
    demo_io_destroy(demo_io);
    sandbox_destroy(scene);
    return !failed;
}

typedef struct {
    char text[PATH_SIZE];
} Path;

static Path path_in(const char *data_folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/demos/server/%s", data_folder, name);
    return path;
}

// The first `size` bytes, or all.
static void put(const char *data_folder, const char *name, const char *source, size_t size) {
    Bytes bytes;
    Error error;
    require(file_read(source, 1 << 20, &bytes, &error));
    require(folder_create(path_in(data_folder, "").text, &error));
    File *file = file_create(path_in(data_folder, name).text, &error);
    require(file != NULL && file_append(file, bytes.data, MIN(size, bytes.size), &error));
    file_close(file);
    free(bytes.data);
}

typedef struct {
    const char *data_folder;
    int32_t files, playable, whole; // the last have both blocks
} Count;

static void count_file(const char *name, void *context) {
    Count *count = context;
    DemoLabel label;
    Error error;
    const bool plays = demo_read_label(path_in(count->data_folder, name).text, &label, &error);
    count->files++;
    count->playable += plays;
    count->whole += plays && label.ticks == FIRST_BLOCK_TICKS + BLOCK_TICKS - 1;
}

static Count count_in(const char *data_folder) {
    Count count = {.data_folder = data_folder};
    folder_visit(path_in(data_folder, "").text, count_file, &count);
    return count;
}

static Path named_like_ravine(const char *format) {
    DemoLabel label;
    Error error;
    require(demo_read_label(RAVINE_DEMO, &label, &error));
    Path name = {"2026-01-01_12-00-00_"};
    text_append(name.text, sizeof name.text, "%s%s", label.map, format);
    return name;
}

TEST(only_the_recorders_own_demos_are_pruned) {
    const char *folder = scratch_path("own");
    put(folder, named_like_ravine(".demo").text, RAVINE_DEMO, SIZE_MAX);
    put(folder, named_like_ravine("_2.demo").text, RAVINE_DEMO, SIZE_MAX);
    put(folder, named_like_ravine("_best.demo").text, RAVINE_DEMO, SIZE_MAX);
    put(folder, "final.demo", RAVINE_DEMO, SIZE_MAX);
    assert_true(record(folder, NO_ROOM, 1));
    assert_int_equal(count_in(folder).files, 3);

    // A friend's, under the name that their recorder gave it.
    put(folder, named_like_ravine(".demo").text, RAVINE_DEMO, SIZE_MAX);
    assert_true(record(folder, NO_ROOM, 1) && record(folder, NO_ROOM, 1));
    assert_int_equal(count_in(folder).files, 4);
    assert_true(file_exists(path_in(folder, named_like_ravine(".demo").text).text));
    assert_true(file_exists(path_in(folder, named_like_ravine("_best.demo").text).text));
    assert_true(file_exists(path_in(folder, "final.demo").text));
}

TEST(the_oldest_of_four_thousand_go_first) {
    const char *folder = scratch_path("many");
    const char *filler = scratch_file("filler", "twenty bytes of text");
    for (int32_t i = 0; i < 4000; i++) {
        char name[64];
        snprintf(name, sizeof name, "%04d-01-01_00-00-00_hall.demo", 2000 + i);
        put(folder, name, filler, SIZE_MAX);
    }
    assert_true(record(folder, (DemoDestination){DEMOS_SERVER, 45}, 1));
    assert_int_equal(count_in(folder).files, 3);
    assert_true(file_exists(path_in(folder, "5998-01-01_00-00-00_hall.demo").text));
}

TEST(the_list_of_recorded_demos_opens_and_a_later_one_is_left_alone) {
    const char *const lists[] = {TEST_DATA "/released/0.2-lists/recorded.json",
                                 scratch_file("later.json", "{\"version\": 999}")};
    for (int32_t later = 0; later <= 1; later++) {
        const char *folder = scratch_path(later ? "later" : "listed");
        put(folder, ".recorded.json", lists[later], SIZE_MAX);
        put(folder, "2026-01-01_12-00-00_ravine.demo", RAVINE_DEMO, SIZE_MAX);
        const uint64_t stamp = file_change_stamp(path_in(folder, ".recorded.json").text);
        assert_true(record(folder, NO_ROOM, 1));
        assert_int_equal(count_in(folder).files, 1 + later);
        assert_int_equal(file_change_stamp(path_in(folder, ".recorded.json").text) == stamp, later);
    }
}

TEST(a_recording_without_room_or_without_a_frame_leaves_no_file) {
    const char *folder = scratch_path("full");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    for (rlim_t room = 0; room <= 1000; room += 250) {
        setrlimit(RLIMIT_FSIZE, &(struct rlimit){room, usual.rlim_max});
        const bool recorded = record(folder, NO_ROOM, 10);
        setrlimit(RLIMIT_FSIZE, &usual);
        assert_false(recorded);
        assert_int_equal(count_in(folder).files, 0);
    }
    assert_true(record(folder, NO_ROOM, 0));
    assert_int_equal(count_in(folder).files, 0);
}

TEST(empty_demos_are_cleared_away_and_nothing_else) {
    const char *folder = scratch_path("left");
    put(folder, "2026-01-01_12-00-00_a.demo", RAVINE_DEMO, 0);
    put(folder, "2026-01-01_12-00-00_b.demo", RAVINE_DEMO, 25);
    put(folder, "2026-01-01_12-00-00_c.demo", RAVINE_DEMO, 600);
    demo_io_destroy(demo_io_create(folder));
    assert_int_equal(count_in(folder).files, 0);

    put(folder, "2026-01-01_12-00-00_cut.demo", RAVINE_DEMO, 24000);
    put(folder, "2026-01-01_12-00-00_later.demo", scratch_file("version 9999", "HOOKDEMO9999"),
        SIZE_MAX);
    put(folder, "being copied.demo", RAVINE_DEMO, 25);
    demo_io_destroy(demo_io_create(folder));
    assert_int_equal(count_in(folder).files, 3);
}

static bool save_demo(const char *folder, int32_t number, void *context) {
    (void)number;
    (void)context;
    return record(folder, (DemoDestination){DEMOS_SERVER, 1 << 20},
                  FIRST_BLOCK_TICKS + BLOCK_TICKS);
}

static void check_demos(const char *folder, int32_t acknowledged, void *context) {
    (void)context;
    const Count count = count_in(folder);
    assert_int_equal(count.playable, count.files);
    assert_between(count.whole, acknowledged, acknowledged + 1);
    assert_true(record(folder, NO_ROOM, 1));
    assert_int_equal(count_in(folder).files, 1);
}

TEST(a_kill_leaves_only_demos_that_play_and_can_be_pruned) {
    kill_trials_run(&(KillTrials){save_demo, check_demos, NULL});
}

int main(void) {
    log_set_level(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_recorders_own_demos_are_pruned),
        cmocka_unit_test(the_oldest_of_four_thousand_go_first),
        cmocka_unit_test(the_list_of_recorded_demos_opens_and_a_later_one_is_left_alone),
        cmocka_unit_test(a_recording_without_room_or_without_a_frame_leaves_no_file),
        cmocka_unit_test(empty_demos_are_cleared_away_and_nothing_else),
        cmocka_unit_test(a_kill_leaves_only_demos_that_play_and_can_be_pruned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
