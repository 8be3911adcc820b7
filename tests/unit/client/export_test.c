// Exporting a part of a demo, with the real ffmpeg and with stand-ins that fail.
#include "client/app/launch_options.h"
#include "client/screens/demo/demo_screen.h"
#include "client/screens/demo_export/export_job.h"
#include "shared/base/clock.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "tests/support/full_disk.h"
#include "tests/support/process.h"
#include "tests/unit/client/menu_fixture.h"

#include <dirent.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const char DEMO[] = TEST_DATA "/released/0.1-ctf-server.demo";
static const char OLDER[] = "an older file";
static const Seconds PATIENCE = 120;

enum { WIDTH = 128, HEIGHT = 72 };

static char real_path[8192]; // the PATH that has the real ffmpeg

static int set_up(void **state) {
    log_set_level(LOG_ERROR);
    snprintf(real_path, sizeof real_path, "%s", getenv("PATH"));
    return menu_fixture_setup_sized(state, 2 * WIDTH, 2 * HEIGHT);
}

static int restore_path(void **state) {
    (void)state;
    return setenv("PATH", real_path, 1);
}

static const char *new_folder(const char *name) {
    const char *folder = scratch_path(name);
    require(folder_create(folder, &(Error){0}));
    return folder;
}

// With NULL for its script, there is no ffmpeg at all.
static void replace_ffmpeg(const char *script) {
    char path[sizeof real_path + PATH_SIZE] = "";
    text_append(path, sizeof path, "%s", new_folder(script != NULL ? "bin" : "no-bin"));
    if (script != NULL) {
        char text[256];
        snprintf(text, sizeof text, "#!/bin/sh\n%s\n", script);
        require(chmod(scratch_file("bin/ffmpeg", text), 0700) == 0);
        text_append(path, sizeof path, ":%s", real_path);
    }
    setenv("PATH", path, 1);
}

// Hidden ones too.
static int32_t count_files(const char *folder) {
    DIR *entries = opendir(folder);
    require(entries != NULL);
    int32_t count = -2;
    while (readdir(entries) != NULL) {
        count++;
    }
    closedir(entries);
    return count;
}

static ExportSetup setup_for(void **state, ExportFormat format, const char *path, Seconds from,
                             Seconds to) {
    MenuFixture *fixture = *state;
    fixture->prefs = prefs_default();
    ExportSetup setup = {{.from = from, .to = to, .format = format, .followed = NOBODY},
                         .replaces = true,
                         .video = {&fixture->art, &fixture->prefs, WIDTH, HEIGHT, PATIENCE}};
    snprintf(setup.request.demo_path, PATH_SIZE, "%s", DEMO);
    snprintf(setup.path, PATH_SIZE, "%s", path);
    return setup;
}

static ExportStatus run_until(ExportJob *job, float progress, Error *error) {
    ExportStatus status = EXPORT_RUNNING;
    for (float before = 0; status == EXPORT_RUNNING && before < progress;) {
        status = export_job_update(job, &(ModChoices){0}, clock_now() + 0.001, error);
        assert_true(status != EXPORT_RUNNING || export_job_progress(job) >= before);
        before = export_job_progress(job);
    }
    return status;
}

// Returns the error, which is empty if it succeeds.
static Error run_export(const ExportSetup *setup) {
    Error error;
    ExportJob *job = export_job_start(setup);
    const ExportStatus status = run_until(job, 2, &error);
    export_job_destroy(job);
    return status == EXPORT_DONE ? (Error){""} : error;
}

static void expect_export(const ExportSetup *setup) {
    const Error error = run_export(setup);
    assert_string_equal(error.text, "");
}

static void expect_streams(const char *path, const char *entries, const char *expected) {
    char *found =
        PROCESS_RUN("ffprobe", "-v", "error", "-show_entries", entries, "-of", "csv=p=0", path);
    assert_string_equal(found, expected);
    free(found);
}

static Bytes read_whole(const char *path) {
    Bytes bytes;
    require(file_read(path, 1 << 24, &bytes, &(Error){0}));
    return bytes;
}

static Bytes decode_first_frame(const char *path) {
    const char *raw = scratch_path("frame");
    free(PROCESS_RUN("ffmpeg", "-v", "error", "-y", "-i", path, "-frames:v", "1", "-sws_flags",
                     "accurate_rnd+full_chroma_int", "-pix_fmt", "rgb24", "-f", "rawvideo", raw));
    return read_whole(raw);
}

static void expect_only_the_older_file(const char *path) {
    char folder[PATH_SIZE];
    path_folder(path, folder);
    assert_int_equal(count_files(folder), 1);
    const Bytes bytes = read_whole(path);
    assert_string_equal((const char *)bytes.data, OLDER);
    free(bytes.data);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
}

typedef struct {
    Seconds time;
    PlayerId player;
} Shot;

static Shot first_shot(void) {
    Demo *demo = demo_open(DEMO, &(Error){0});
    require(demo != NULL);
    Shot shot = {.player = NOBODY};
    while (shot.player == NOBODY && demo_next(demo)) {
        const DemoFrame *frame = demo_frame(demo);
        for (int32_t i = 0; i < frame->events.count && shot.player == NOBODY; i++) {
            const Event *event = &frame->events.items[i];
            if (event->kind == EVENT_FIRE) {
                shot = (Shot){event->step * STEP_SECONDS - demo_first_tick(demo) * TICK_SECONDS,
                              event->tee};
            }
        }
    }
    demo_close(demo);
    require(shot.player != NOBODY);
    return shot;
}

// The time of the first sample that is at least half as loud as the loudest.
static Seconds onset_of_loudest_sound(const char *path) {
    const char *raw = scratch_path("sound");
    free(PROCESS_RUN("ffmpeg", "-v", "error", "-y", "-i", path, "-ac", "1", "-f", "s16le", raw));
    const Bytes bytes = read_whole(raw);
    const int16_t *samples = (const int16_t *)bytes.data;
    int32_t peak = 0;
    for (size_t i = 0; i < bytes.size / sizeof *samples; i++) {
        peak = MAX(peak, abs(samples[i]));
    }
    assert_between(peak, 3000, INT16_MAX);
    int32_t first = 0;
    while (abs(samples[first]) < peak / 2) {
        first++;
    }
    free(bytes.data);
    return (Seconds)first / SAMPLE_RATE;
}

MENU_TEST(an_mp4_has_the_usual_codecs_and_a_shot_sounds_on_time_even_with_the_volume_off) {
    const Shot shot = first_shot();
    const char *folder = new_folder("-a: 'b' \"c\" %d клип");
    const char *path = scratch_file("-a: 'b' \"c\" %d клип/-i:%03d ю.mp4", OLDER);
    ExportSetup setup = setup_for(state, EXPORT_MP4, path, shot.time - 0.2, shot.time + 0.1);
    ((MenuFixture *)*state)->prefs.audio.master = 0;
    setup.request.followed = shot.player;
    setup.video.width++;
    setup.video.height++;
    expect_export(&setup);
    assert_int_equal(count_files(folder), 1);
    expect_streams(path, "stream=codec_name,width,height,pix_fmt,color_space,duration",
                   "h264,128,72,yuv420p,bt709,0.300000\naac,0.300000\n");
    assert_between(onset_of_loudest_sound(path), 0.2, 0.2 + 1.0 / 60);

    const Bytes bytes = read_whole(path);
    assert_memory_equal(bytes.data + bytes.data[3] + 4, "moov", 4); // right after the first box
    free(bytes.data);
}

// Exports, and gives the mean red, green and blue of the last frame as the game shows it.
static void export_and_look(const MenuFixture *fixture, const ExportSetup *setup, double means[3]) {
    ExportJob *job = export_job_start(setup);
    assert_int_equal(run_until(job, 2, &(Error){""}), EXPORT_DONE);
    render_target_draw(export_job_preview(job), fixture->art.canvas, display_area(fixture->display),
                       0, COLOUR_WHITE);
    Image shown = test_display_capture(fixture->display);
    const int32_t count = shown.width * shown.height;
    for (int32_t i = 0; i < count; i++) {
        means[0] += shown.pixels[i].red / (double)count;
        means[1] += shown.pixels[i].green / (double)count;
        means[2] += shown.pixels[i].blue / (double)count;
    }
    image_release(&shown);
    export_job_destroy(job);
}

MENU_TEST(a_gif_has_the_right_speed_and_the_same_colours_as_an_mp4) {
    new_folder("%d");
    const ExportSetup gif = setup_for(state, EXPORT_GIF, scratch_path("%d/a.gif"), 0, 0.2);
    const ExportSetup mp4 = setup_for(state, EXPORT_MP4, scratch_path("%d/a.mp4"), 0, 0.001);
    expect_export(&gif);
    double shown[3] = {0};
    export_and_look(*state, &mp4, shown);
    expect_streams(gif.path, "stream=codec_name,width,height,duration,nb_frames",
                   "gif,128,72,0.200000,5\n");
    const Bytes frames[] = {decode_first_frame(gif.path), decode_first_frame(mp4.path)};
    require(frames[0].size == (size_t)WIDTH * HEIGHT * 3 && frames[1].size == frames[0].size);
    double means[2][3] = {0};
    for (size_t i = 0; i < frames[0].size; i++) {
        means[0][i % 3] += frames[0].data[i] / (double)(WIDTH * HEIGHT);
        means[1][i % 3] += frames[1].data[i] / (double)(WIDTH * HEIGHT);
    }
    for (int32_t channel = 0; channel < 3; channel++) {
        assert_near(means[1][channel], means[0][channel], 2);
        assert_near(means[0][channel], shown[channel], 2);
    }
    assert_true(fabs(shown[0] - shown[2]) > 4); // or swapped channels would pass
    free(frames[0].data);
    free(frames[1].data);
}

static Seconds length_of_demo(const char *path) {
    Demo *demo = demo_open(path, &(Error){0});
    require(demo != NULL);
    const Seconds length = (demo_last_tick(demo) - demo_first_tick(demo)) * TICK_SECONDS;
    demo_close(demo);
    return length;
}

MENU_TEST(a_range_is_cut_at_the_end_of_the_demo_and_cannot_start_past_it) {
    const Seconds length = length_of_demo(DEMO);
    ExportSetup setup = setup_for(state, EXPORT_DEMO, scratch_path("end.demo"), length - 1, 1e6);
    replace_ffmpeg(NULL);
    expect_export(&setup);
    assert_near(length_of_demo(setup.path), 1, 1e-6);
    setup.request.from = length;
    assert_contains(run_export(&setup).text, "but the demo is only");
}

MENU_TEST(a_demo_is_not_exported_onto_itself_even_through_a_link) {
    const Bytes bytes = read_whole(DEMO);
    const char *copy = scratch_path("copy.demo");
    require(file_write(copy, bytes.data, bytes.size, &(Error){0}));
    free(bytes.data);
    ExportSetup setup = setup_for(state, EXPORT_DEMO, scratch_path("link.demo"), 1, 2);
    require(symlink(copy, setup.path) == 0);
    snprintf(setup.request.demo_path, PATH_SIZE, "%s", copy);
    assert_contains(run_export(&setup).text, "is the demo that is being exported");
    assert_near(length_of_demo(copy), length_of_demo(DEMO), 0);
}

MENU_TEST(an_ffmpeg_that_is_missing_fails_or_hangs_leaves_only_the_older_file) {
    static const struct {
        const char *script, *cause;
        Seconds timeout;
    } CASES[] = {{NULL, "sudo apt install ffmpeg", 60},
                 {"echo Unknown encoder >&2; exit 1", "exit code 1: Unknown encoder", 60},
                 {"kill -9 $$", "signal 9", 60},
                 {"cat >/dev/null", "without writing anything", 60},
                 {"sleep 1000", "stopped responding", 0.05}};
    new_folder("failing");
    ExportSetup setup = setup_for(state, EXPORT_GIF, scratch_file("failing/a.gif", OLDER), 0, 0.1);
    for (int32_t i = 0; i < COUNT_OF(CASES); i++) {
        replace_ffmpeg(CASES[i].script);
        setup.video.ffmpeg_timeout = CASES[i].timeout;
        assert_contains(run_export(&setup).text, CASES[i].cause);
        expect_only_the_older_file(setup.path);
    }
}

MENU_TEST(a_full_disk_or_a_cancel_leaves_only_the_older_file) {
    new_folder("stopped");
    const char *path = scratch_file("stopped/a", OLDER);
    for (ExportFormat format = 0; format < EXPORT_FORMAT_COUNT; format++) {
        const ExportSetup setup = setup_for(state, format, path, 0, 0.1);
        set_disk_full(true);
        const Error error = run_export(&setup);
        set_disk_full(false);
        assert_contains(error.text, "File too large");
        expect_only_the_older_file(path);
    }
    const ExportSetup setup = setup_for(state, EXPORT_GIF, path, 0, 100);
    ExportJob *job = export_job_start(&setup);
    assert_int_equal(run_until(job, 0.001F, &(Error){0}), EXPORT_RUNNING);
    export_job_destroy(job);
    expect_only_the_older_file(path);
}

// --- From the demo player

static MenuFixture *begin_export(void **state, const char *data_folder, const char *format) {
    MenuFixture *fixture = menu_fixture_reset(state, data_folder);
    fixture->skips_drawing = true;
    Error error;
    LoadResult loaded = {.demo = demo_open(DEMO, &error)};
    navigation_show(&fixture->navigation, &loaded);
    run_frames(fixture);
    DemoViewer *viewer = demo_screen_viewer(screen_stack_find(&fixture->stack, &DEMO_SCREEN));
    demo_viewer_timeline(viewer)->to = 0.2;
    press_pad(fixture, "s");
    choose_control(fixture, format);
    require(fixture->action_kind == APP_EXPORT);
    *LIST_ADD(fixture->stack.actions) = fixture->action;
    run_frames(fixture);
    return fixture;
}

static void await_result(MenuFixture *fixture) {
    const Seconds deadline = clock_now() + PATIENCE;
    while (text_equal(shown_path(fixture), "/exporting")) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.001);
        run_frames(fixture);
    }
}

MENU_TEST(the_demo_player_exports_into_the_data_folder_and_replaces_nothing) {
    new_folder("data/videos");
    const char *older = scratch_file("data/videos/0.1-ctf-server.gif", OLDER);
    MenuFixture *fixture = begin_export(state, scratch_path("data"), "GIF");
    await_result(fixture);
    assert_string_equal(shown_path(fixture), "/exporting/done");
    const char *made = scratch_path("data/videos/0.1-ctf-server (2).gif");
    expect_streams(made, "stream=width,height,nb_frames", "256,144,5\n");
    require(remove(made) == 0);
    expect_only_the_older_file(older);

    focus_control(fixture, "Show in folder");
    press_pad(fixture, "b");
    assert_true(screen_stack_top_is(&fixture->stack, &DEMO_SCREEN));
}

MENU_TEST(a_pad_cancels_an_export_and_a_failure_stays_on_the_screen) {
    replace_ffmpeg("sleep 1000");
    MenuFixture *fixture = begin_export(state, new_folder("cancelled"), "MP4");
    choose_control(fixture, "Cancel");
    assert_true(screen_stack_top_is(&fixture->stack, &DEMO_SCREEN));
    assert_int_equal(count_files(scratch_path("cancelled/videos")), 0);

    replace_ffmpeg(NULL);
    await_result(begin_export(state, scratch_path("cancelled"), "MP4"));
    assert_string_equal(shown_path(fixture), "/exporting/failed");
}

// --- The flags

// EXIT_DONE if the game would go on to export.
static ExitCode parse(const char *line, ExportRequest *request) {
    char text[256];
    snprintf(text, sizeof text, "hookline %s", line);
    char *words[16];
    int count = 0;
    for (char *word = strtok(text, " "); word != NULL; word = strtok(NULL, " ")) {
        words[count++] = word;
    }
    LaunchOptions *options = NEW(LaunchOptions);
    ExitCode code = EXIT_DONE;
    if (launch_options_parse(options, count, words, &code)) {
        assert_int_equal(options->mode, LAUNCH_EXPORT);
    }
    *request = options->export_request;
    launch_options_release(options);
    free(options);
    return code;
}

TEST(the_extension_chooses_the_format_and_wrong_flags_are_usage_errors) {
    ExportRequest request;
    assert_int_equal(parse("--demo a --export -b.MP4 --from 1.5", &request), EXIT_DONE);
    assert_int_equal(request.format, EXPORT_MP4);
    assert_true(request.from == 1.5 && isinf(request.to));
    static const char *const WRONG[] = {"--export b.gif",
                                        "--demo a --from 0",
                                        "--demo a --to 1",
                                        "--demo a --export b.avi",
                                        "--demo a --export b.gif --to 0",
                                        "--demo a --export b.gif --from 2 --to 1",
                                        "--demo a --export b.gif --from -1",
                                        "--demo a --export b.gif --screenshot c.png"};
    for (int32_t i = 0; i < COUNT_OF(WRONG); i++) {
        assert_int_equal(parse(WRONG[i], &request), EXIT_USAGE);
    }
}

#define EXPORT_TEST(name) cmocka_unit_test_teardown(name, restore_path)

int main(void) {
    const struct CMUnitTest tests[] = {
        EXPORT_TEST(an_mp4_has_the_usual_codecs_and_a_shot_sounds_on_time_even_with_the_volume_off),
        EXPORT_TEST(a_gif_has_the_right_speed_and_the_same_colours_as_an_mp4),
        EXPORT_TEST(a_range_is_cut_at_the_end_of_the_demo_and_cannot_start_past_it),
        EXPORT_TEST(a_demo_is_not_exported_onto_itself_even_through_a_link),
        EXPORT_TEST(an_ffmpeg_that_is_missing_fails_or_hangs_leaves_only_the_older_file),
        EXPORT_TEST(a_full_disk_or_a_cancel_leaves_only_the_older_file),
        EXPORT_TEST(the_demo_player_exports_into_the_data_folder_and_replaces_nothing),
        EXPORT_TEST(a_pad_cancels_an_export_and_a_failure_stays_on_the_screen),
        EXPORT_TEST(the_extension_chooses_the_format_and_wrong_flags_are_usage_errors),
    };
    return cmocka_run_group_tests(tests, set_up, menu_fixture_teardown);
}
