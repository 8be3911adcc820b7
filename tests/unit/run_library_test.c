// The player's runs on disk: nothing is lost to pruning, another game, a failed write or a kill.
#include "client/storage/run_library.h"
#include "shared/base/file_write.h"
#include "shared/base/folder.h"
#include "shared/base/log.h"
#include "shared/replay/run/run_file.h"
#include "tests/lab/fixtures.h"
#include "tests/lab/random_run.h"
#include "tests/support/check.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"
#include "tests/unit/stored_run.h"

#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>

typedef struct {
    char text[PATH_SIZE];
} Path;

// A short unfinished run, whose id and date follow from the number.
static Run *attempt_number(int32_t number) {
    Map *map = fixture_race_map();
    Run *run = random_run(map, 1, 1, 10);
    map_destroy(map);
    memset(&run->id, 0, sizeof run->id);
    memcpy(&run->id, &number, sizeof number);
    run->date = number;
    return run;
}

static RunId id_number(int32_t number) {
    RunId id = {{0}};
    memcpy(&id, &number, sizeof number);
    return id;
}

static LeaderboardKey course_board(void) {
    Map *map = fixture_race_map();
    const LeaderboardKey board = {map_hash(map), 0, 1};
    map_destroy(map);
    return board;
}

static Path path_in(const char *folder, const char *name) {
    Path path;
    snprintf(path.text, sizeof path.text, "%s/%016llx/%s", folder,
             (unsigned long long)course_board().map_hash, name);
    return path;
}

static Path path_of_run(const char *folder, int32_t number) {
    char name[RUN_FILE_SIZE];
    run_file_name(id_number(number), name);
    return path_in(folder, name);
}

static void put_text(const char *folder, const char *name, const char *text) {
    Error error;
    require(folder_create(path_in(folder, "").text, &error));
    require(file_write(path_in(folder, name).text, text, strlen(text), &error));
}

static void put_run(const char *path, int32_t number) {
    Run *run = attempt_number(number);
    char folder[PATH_SIZE];
    path_folder(path, folder);
    Error error;
    require(folder_create(folder, &error) && run_save(run, path, &error));
    run_destroy(run);
}

static void make_attempts(RunLibrary *library, int32_t first, int32_t count) {
    Run *run = attempt_number(first);
    for (int32_t number = first; number < first + count; number++) {
        run->id = id_number(number);
        run->date = number;
        Error error;
        run_library_save_attempt(library, run, &error);
    }
    run_destroy(run);
    run_library_flush(library);
}

static bool finish_in(RunLibrary *library, int32_t number, int64_t time_ns) {
    return run_library_note_attempt(library, course_board(), id_number(number),
                                    &(Split){.waypoint = FINISH_LINE, .time_ns = time_ns}, 1, true);
}

static int64_t best_ns(RunLibrary *library) {
    const Split *finish = bests_split(run_library_bests(library, course_board()), FINISH_LINE);
    return finish != NULL ? finish->time_ns : 0;
}

static bool is_chosen(RunLibrary *library, int32_t number) {
    run_library_open_map(library, course_board().map_hash);
    const RunEntry *entry = run_library_find(library, course_board().map_hash, id_number(number));
    return entry != NULL && entry->chosen;
}

// Takes all alerts, and counts those with that text.
static int32_t count_alerts(const char *text) {
    int32_t count = 0;
    for (Error alert; log_take_alert(&alert);) {
        count += strstr(alert.text, text) != NULL;
    }
    return count;
}

TEST(only_the_games_own_attempts_are_pruned) {
    const char *folder = scratch_path("own");
    const uint64_t map = course_board().map_hash;
    char dropped[PATH_SIZE];
    snprintf(dropped, sizeof dropped, "%s/%s", folder, path_file_name(path_of_run(folder, 1).text));
    put_run(dropped, 1);
    put_run(path_of_run(folder, 2).text, 2);
    RunLibrary *library = run_library_open(folder);
    free(run_library_maps(library).items);
    make_attempts(library, 3, 4);
    put_run(path_of_run(folder, 3).text, 3);
    RunLibrary *other_game = run_library_open(folder);
    run_library_choose(other_game, map, id_number(4), true);
    run_library_close(other_game);

    make_attempts(library, 7, KEPT_UNFINISHED);
    for (int32_t number = 1; number <= 7; number++) {
        const bool kept = number != 5 && number != 6;
        assert_int_equal(file_exists(path_of_run(folder, number).text), kept);
        assert_int_equal(run_library_find(library, map, id_number(number)) != NULL, kept);
    }
    run_library_close(library);
}

TEST(nothing_is_pruned_while_a_list_cannot_be_read) {
    static const char *const LISTS[][2] = {
        {"ghosts.json", "{\"version\": 999}"},
        {"ghosts.json", "{\"version\": 1, \"chosen\": [\"00"},
        {"ghosts.json", "{\"version\": 1, \"chosen\": 7}"},
        {"attempts.json", "{\"version\": 999}"},
    };
    const char *folder = scratch_path("unreadable");
    RunLibrary *library = run_library_open(folder);
    make_attempts(library, 1, KEPT_UNFINISHED);
    run_library_close(library);
    for (int32_t i = 0; i < COUNT_OF(LISTS); i++) {
        put_text(folder, "ghosts.json", "{\"version\": 1, \"chosen\": []}");
        put_text(folder, LISTS[i][0], LISTS[i][1]);
        const uint64_t stamp = file_change_stamp(path_in(folder, LISTS[i][0]).text);
        count_alerts("");
        library = run_library_open(folder);
        make_attempts(library, 1000 + 2 * i, 1);
        make_attempts(library, 1001 + 2 * i, 1);
        run_library_choose(library, course_board().map_hash, id_number(9), true);
        run_library_close(library);
        assert_true(file_exists(path_of_run(folder, 1).text));
        assert_int_equal(file_change_stamp(path_in(folder, LISTS[i][0]).text), stamp);
        assert_int_equal(count_alerts("Old attempts are not cleared away"), 1);
    }
}

TEST(the_list_of_attempts_opens) {
    const char *folder = scratch_path("listed");
    Bytes list;
    Error error;
    require(file_read(TEST_DATA "/released/0.2-lists/attempts.json", 1 << 20, &list, &error));
    put_text(folder, "attempts.json", (const char *)list.data);
    RunIds pruned = {0};
    assert_true(
        attempts_add(path_in(folder, "").text, id_number(1), &(RunIds){0}, &pruned, &error));
    free(list.data);
}

TEST(two_games_on_one_folder_both_keep_their_changes) {
    const char *folder = scratch_path("shared");
    const uint64_t map = course_board().map_hash;
    RunLibrary *games[] = {run_library_open(folder), run_library_open(folder)};
    make_attempts(games[0], 1, 1);
    make_attempts(games[1], 2, 1);
    for (int32_t i = 0; i < 20; i++) {
        run_library_choose(games[i % 2], map, id_number(1 + i % 2), true);
        finish_in(games[i % 2], i, i == 6 ? 500 : 1000 - i);
    }
    run_library_close(games[0]);
    run_library_close(games[1]);
    RunLibrary *library = run_library_open(folder);
    assert_true(is_chosen(library, 1) && is_chosen(library, 2));
    assert_int_equal(run_library_bests(library, course_board())->attempts, 20);
    assert_int_equal(best_ns(library), 500);
    run_library_close(library);
}

TEST(runs_are_found_in_any_letter_case_and_may_share_a_name) {
    const char *folder = scratch_path("case");
    put_run(path_in(folder, "LAP.RUN").text, 1);
    put_run(scratch_path("case/LAP.RUN"), 2);
    for (int32_t pass = 0; pass < 2; pass++) {
        RunLibrary *library = run_library_open(folder);
        free(run_library_maps(library).items);
        assert_int_equal(run_library_runs(library, course_board().map_hash)->count, 2);
        run_library_close(library);
    }
    assert_false(file_exists(scratch_path("case/LAP.RUN")));
}

TEST(a_run_that_is_not_added_for_its_id_raises_one_alert) {
    const char *folder = scratch_path("twin");
    put_run(path_of_run(folder, 1).text, 1);
    put_run(scratch_path("twin/copy.run"), 1);
    put_run(scratch_path("twin/new.run"), 2);
    count_alerts("");
    RunLibrary *library = run_library_open(folder);
    free(run_library_maps(library).items);
    free(run_library_maps(library).items);
    run_library_close(library);
    assert_int_equal(count_alerts("a run with its id already"), 1);
    assert_true(file_exists(scratch_path("twin/copy.run")));
    assert_false(file_exists(scratch_path("twin/new.run")));
}

TEST(no_change_waits_for_the_disk) {
    const char *folder = scratch_path("locked");
    put_run(path_of_run(folder, 1).text, 1);
    RunLibrary *library = run_library_open(folder);
    Error error;
    FileLock *lock = file_lock(path_of_run(folder, 1).text, &error);
    require(lock != NULL);
    run_library_choose(library, course_board().map_hash, id_number(1), true);
    assert_true(finish_in(library, 1, 1000));
    Run *run = attempt_number(2);
    assert_true(run_library_save(library, run, NULL, &error));
    run_library_update(library);
    assert_true(run_library_is_saving(library, run->map_hash, run->id));
    assert_true(is_chosen(library, 1) && best_ns(library) == 1000);
    file_unlock(lock);
    run_library_flush(library);
    assert_false(run_library_is_saving(library, run->map_hash, run->id));
    assert_true(file_exists(path_of_run(folder, 2).text));
    run_library_close(library);
    run_destroy(run);
}

TEST(a_full_disk_is_shown_and_a_best_is_saved_once_there_is_room) {
    const char *folder = scratch_path("full");
    RunLibrary *library = run_library_open(folder);
    make_attempts(library, 1, 1);
    count_alerts("");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){0, usual.rlim_max});
    finish_in(library, 1, 1000);
    run_library_choose(library, course_board().map_hash, id_number(1), true);
    make_attempts(library, 2, 1);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_int_equal(count_alerts("cannot write"), 3);
    assert_null(run_library_find(library, course_board().map_hash, id_number(2)));
    assert_int_equal(best_ns(library), 1000);
    run_library_close(library);

    library = run_library_open(folder);
    assert_int_equal(best_ns(library), 1000);
    assert_int_equal(run_library_bests(library, course_board())->attempts, 1);
    run_library_close(library);
}

// A run, its map, the list of attempts, the bests, the chosen ghosts and the index.
static bool save_everything(const char *folder, int32_t number, void *context) {
    RunLibrary *library = run_library_open(folder);
    run_library_keep_map(library, context);
    make_attempts(library, number, 1);
    finish_in(library, number, 1000 - number);
    run_library_choose(library, course_board().map_hash, id_number(number), true);
    run_library_close(library);
    return true;
}

static void check_everything(const char *folder, int32_t acknowledged, void *context) {
    (void)context;
    count_alerts("");
    RunLibrary *library = run_library_open(folder);
    const uint64_t map = course_board().map_hash;
    run_library_open_map(library, map);
    assert_between(run_library_runs(library, map)->count, acknowledged, acknowledged + 1);
    const int32_t attempts = run_library_bests(library, course_board())->attempts;
    assert_between(attempts, acknowledged, acknowledged + 1);
    assert_int_equal(best_ns(library), attempts > 0 ? 1000 - attempts : 0);
    Error error;
    for (int32_t number = 1; number <= acknowledged; number++) {
        Map *course = NULL;
        Run *run = load_stored_run(library, map, id_number(number), &course);
        assert_true(is_chosen(library, number));
        assert_non_null(course);
        map_destroy(course);
        run_destroy(run);
    }
    cJSON *index = NULL;
    assert_true(run_list_read(path_in(folder, "index.json").text, 1, &index, &error));
    assert_true(cJSON_GetArraySize(json_get(index, "runs")) >= acknowledged);
    cJSON_Delete(index);
    make_attempts(library, 9, 1);
    run_library_close(library);
    assert_int_equal(count_alerts(""), 0);
}

TEST(a_kill_during_any_save_loses_nothing) {
    Map *map = fixture_race_map();
    kill_trials_run(&(KillTrials){save_everything, check_everything, map});
    map_destroy(map);
}

int main(void) {
    log_set_level(LOG_ERROR);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_the_games_own_attempts_are_pruned),
        cmocka_unit_test(nothing_is_pruned_while_a_list_cannot_be_read),
        cmocka_unit_test(the_list_of_attempts_opens),
        cmocka_unit_test(two_games_on_one_folder_both_keep_their_changes),
        cmocka_unit_test(runs_are_found_in_any_letter_case_and_may_share_a_name),
        cmocka_unit_test(a_run_that_is_not_added_for_its_id_raises_one_alert),
        cmocka_unit_test(no_change_waits_for_the_disk),
        cmocka_unit_test(a_full_disk_is_shown_and_a_best_is_saved_once_there_is_room),
        cmocka_unit_test(a_kill_during_any_save_loses_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
