// Saving, locking, pruning and naming files.
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/memory.h"
#include "shared/base/system_paths.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "tests/support/check.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"

#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static void assert_holds(const char *path, const char *text) {
    Bytes bytes;
    Error error;
    require(file_read(path, 1000, &bytes, &error));
    assert_string_equal((const char *)bytes.data, text);
    free(bytes.data);
}

static mode_t mode_of(const char *path) {
    struct stat status;
    require(lstat(path, &status) == 0);
    return status.st_mode;
}

static const char *scratch_folder(const char *name) {
    Error error;
    require(folder_create(scratch_path(name), &error));
    return scratch_path(name);
}

static size_t count_temp_files(const char *folder) {
    char pattern[PATH_SIZE];
    snprintf(pattern, sizeof pattern, "%s/*.draft", folder);
    glob_t found = {0};
    glob(pattern, GLOB_PERIOD, NULL, &found);
    const size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

TEST(a_save_goes_through_links_and_keeps_permissions) {
    Error error;
    const char *real = scratch_file("real.json", "old");
    require(chmod(real, 0640) == 0 && symlink("real.json", scratch_path("first")) == 0 &&
            symlink(scratch_path("first"), scratch_path("second")) == 0);
    assert_true(file_write(scratch_path("second"), "new", 3, &error));
    assert_true(S_ISLNK(mode_of(scratch_path("first"))));
    assert_true(S_ISLNK(mode_of(scratch_path("second"))));
    assert_holds(real, "new");
    assert_int_equal(mode_of(real) & 0777, 0640);

    require(symlink("later.json", scratch_path("dangling")) == 0);
    assert_true(file_write(scratch_path("dangling"), "made", 4, &error));
    assert_holds(scratch_path("later.json"), "made");

    require(symlink("loop", scratch_path("loop")) == 0);
    assert_false(file_write(scratch_path("loop"), "x", 1, &error));
    assert_true(file_exists(scratch_path("loop")));
}

TEST(a_pipe_or_an_open_file_is_written_to_and_not_replaced) {
    Error error;
    const char *pipe = scratch_path("pipe");
    require(mkfifo(pipe, 0600) == 0 && symlink(pipe, scratch_path("to-pipe")) == 0);
    assert_true(file_check_writable(scratch_path("to-pipe"), &error));
    const int reader = open(pipe, O_RDONLY | O_NONBLOCK);
    assert_true(file_write(scratch_path("to-pipe"), "abc", 3, &error));
    char got[8] = "";
    assert_int_equal(read(reader, got, sizeof got), 3);
    assert_true(S_ISFIFO(mode_of(pipe)));
    close(reader);

    // As /dev/stdout is when the shell appends it to a log.
    const char *log = scratch_file("log", "before ");
    const int output = open(log, O_WRONLY | O_APPEND);
    char descriptor[64];
    snprintf(descriptor, sizeof descriptor, "/proc/self/fd/%d", output);
    require(symlink(descriptor, scratch_path("stdout")) == 0);
    assert_true(file_write(scratch_path("stdout"), "after", 5, &error));
    assert_holds(log, "before after");
    close(output);
}

TEST(a_new_file_never_replaces_one) {
    Error error;
    const char *path = scratch_path("key");
    assert_true(file_write_new(path, "first", 5, FILE_PRIVATE, &error));
    assert_false(file_write_new(path, "second", 6, FILE_PRIVATE, &error));
    assert_contains(error.text, "exists");
    assert_holds(path, "first");
    assert_int_equal(mode_of(path) & 0777, 0600);
    assert_int_equal(count_temp_files(scratch_path("")), 0);
}

TEST(new_folders_are_private) {
    assert_int_equal(mode_of(scratch_folder("outer/inner")) & 0777, 0700);
    assert_int_equal(mode_of(scratch_path("outer")) & 0777, 0700);
}

static bool save_number(const char *folder, int32_t number, void *context) {
    (void)context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/number", folder);
    Error error;
    return file_write(path, &number, sizeof number, &error);
}

static void check_number(const char *folder, int32_t acknowledged, void *context) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/number", folder);
    int32_t number = 0;
    if (file_exists(path)) {
        Bytes bytes;
        Error error;
        require(file_read(path, sizeof number, &bytes, &error) && bytes.size == sizeof number);
        memcpy(&number, bytes.data, sizeof number);
        free(bytes.data);
    }
    assert_between(number, acknowledged, acknowledged + 1);
    *(size_t *)context += count_temp_files(folder);
    assert_true(save_number(folder, 0, NULL));
    assert_int_equal(count_temp_files(folder), 0);
}

TEST(a_killed_save_loses_nothing_and_the_next_removes_its_temp_file) {
    size_t temp_files = 0;
    kill_trials_run(&(KillTrials){save_number, check_number, &temp_files});
    assert_true(temp_files > 0);
}

TEST(only_abandoned_temp_files_are_removed) {
    scratch_folder("data/runs");
    const char *abandoned = scratch_file("data/runs/.hookline.7.draft", "x");
    const char *released = scratch_file("data/settings.json.4242.draft", "x");
    const char *users = scratch_file("data/letter.2.draft", "x");
    const char *in_progress = scratch_file("data/.hookline.9.draft", "x");
    const int writer = open(in_progress, O_WRONLY);
    require(flock(writer, LOCK_EX) == 0);
    folder_remove_temp_files(scratch_path("data"));
    assert_false(file_exists(abandoned) || file_exists(released));
    assert_true(file_exists(users) && file_exists(in_progress));
    close(writer);
}

enum { INCREMENTS = 20 };

static void increment_counter(void *path) {
    for (int32_t i = 0; i < INCREMENTS; i++) {
        Error error;
        Bytes bytes;
        FileLock *lock = file_lock(path, &error);
        if (lock != NULL && file_read(path, 1, &bytes, &error)) {
            bytes.data[0]++;
            file_write(path, bytes.data, 1, &error);
            free(bytes.data);
        }
        file_unlock(lock);
    }
}

TEST(changes_under_a_lock_all_survive) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s", scratch_file("counter", "A"));
    Thread *other = thread_start("other", increment_counter, path);
    increment_counter(path);
    thread_join(other);
    assert_holds(path, (const char[]){'A' + 2 * INCREMENTS, '\0'});
}

static int32_t filter_calls;

static bool is_map(const char *path) {
    filter_calls++;
    return path_has_extension(path, ".hlmap");
}

TEST(pruning_drops_the_oldest_of_its_kind_and_looks_at_each_file_once) {
    const char *folder = scratch_folder("full");
    const char *other = scratch_file("full/0.txt", "12345");
    const char *maps[8];
    for (int32_t i = 0; i < COUNT_OF(maps); i++) {
        char name[32];
        snprintf(name, sizeof name, "full/%d.hlmap", i);
        maps[i] = scratch_file(name, "12345");
        const struct timespec saved[2] = {{.tv_sec = 1000 - i}, {.tv_sec = 1000 - i}};
        require(utimensat(AT_FDCWD, maps[i], saved, 0) == 0);
    }
    folder_prune(folder, is_map, 4, 1000);
    assert_int_equal(filter_calls, COUNT_OF(maps) + 1);
    assert_true(file_exists(maps[3]) && !file_exists(maps[4]));
    folder_prune(folder, is_map, 4, 9);
    assert_true(file_exists(other) && file_exists(maps[0]) && !file_exists(maps[1]));
}

TEST(a_path_is_found_in_any_letter_case_unless_that_is_ambiguous) {
    scratch_folder("Art");
    const char *real = scratch_file("Art/Тело.PNG", "x");
    char path[PATH_SIZE];
    Error error;
    assert_true(path_match_case(scratch_path("art/тело.png"), path, &error));
    assert_string_equal(path, real);
    assert_true(path_match_case(scratch_path("art/none.png"), path, &error));
    assert_string_equal(path, scratch_path("Art/none.png"));

    const char *twin = scratch_file("Art/тело.PNG", "x");
    assert_true(path_match_case(twin, path, &error));
    assert_string_equal(path, twin);
    assert_false(path_match_case(scratch_path("art/тело.png"), path, &error));
    assert_contains(error.text, "\"Тело.PNG\" or \"тело.PNG\"");
}

TEST(a_tilde_is_the_home_folder_or_an_error) {
    char path[PATH_SIZE];
    Error error;
    setenv("HOME", "/home/ada", 1);
    assert_true(path_expand_home("~/x", path, &error));
    assert_string_equal(path, "/home/ada/x");
    assert_true(path_expand_home("./~/x", path, &error));
    assert_string_equal(path, "./~/x");
    assert_false(path_expand_home("~bob/x", path, &error));
    assert_false(path_expand_home("$HOME/x", path, &error));
    unsetenv("HOME");
    assert_false(path_expand_home("~/x", path, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_save_goes_through_links_and_keeps_permissions),
        cmocka_unit_test(a_pipe_or_an_open_file_is_written_to_and_not_replaced),
        cmocka_unit_test(a_new_file_never_replaces_one),
        cmocka_unit_test(new_folders_are_private),
        cmocka_unit_test(a_killed_save_loses_nothing_and_the_next_removes_its_temp_file),
        cmocka_unit_test(only_abandoned_temp_files_are_removed),
        cmocka_unit_test(changes_under_a_lock_all_survive),
        cmocka_unit_test(pruning_drops_the_oldest_of_its_kind_and_looks_at_each_file_once),
        cmocka_unit_test(a_path_is_found_in_any_letter_case_unless_that_is_ambiguous),
        cmocka_unit_test(a_tilde_is_the_home_folder_or_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
