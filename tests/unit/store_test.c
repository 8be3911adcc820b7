// The database: what it keeps, and how it handles crashes, locks and a full disk.
#include "server/store/store.h"
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/hash.h"
#include "shared/base/json.h"
#include "shared/base/log.h"
#include "tests/support/check.h"
#include "tests/support/full_disk.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

static const PublicKey ADA = {{1}}, BOB = {{2}}, CYD = {{3}};
static const char SQL_INJECTION_NAME[] = "Ada'); DROP TABLE players; --";

static Store *open_store(const char *path) {
    KeyPermissionsList grants = {0};
    Sanctions sanctions = {0};
    Error error;
    Store *store = store_open(path, 0, &grants, &sanctions, &error);
    require(store != NULL);
    free(grants.items);
    free(sanctions.items);
    return store;
}

static void add_match(Store *store) {
    static MatchResult match = {"quarry", "dm", .count = 2};
    match.players[0] =
        (PlayerResult){ADA, .score = 3, .stats = {.matches = 1, .wins = 1, .kills = 3}};
    match.players[1] = (PlayerResult){.name = "a bot", .stats = {.matches = 1, .kills = 99}};
    memcpy(match.players[0].name, SQL_INJECTION_NAME, sizeof SQL_INJECTION_NAME);
    store_add_match(store, 1000, &match);
}

static StoreQuery run_query(Store *store, PublicKey key) {
    StoreQuery answer;
    require(store_post_query(store, &(StoreQuery){.key = key}));
    for (const Seconds end = clock_now() + 60; !store_take_answer(store, &answer);) {
        require(clock_now() < end);
        clock_sleep_until(clock_now() + 0.001);
    }
    return answer;
}

static int64_t number_from(const char *path, const char *sql) {
    sqlite3 *database = NULL;
    sqlite3_stmt *statement = NULL;
    require(sqlite3_open(path, &database) == SQLITE_OK);
    require(sqlite3_prepare_v2(database, sql, -1, &statement, NULL) == SQLITE_OK);
    const int64_t number =
        sqlite3_step(statement) == SQLITE_ROW ? sqlite3_column_int64(statement, 0) : -1;
    sqlite3_finalize(statement);
    sqlite3_close(database);
    return number;
}

static bool was_logged(const char *text) {
    LogLine lines[6];
    const int32_t count = log_recent(lines, COUNT_OF(lines));
    for (int32_t i = 0; i < count; i++) {
        if (strstr(lines[i].text, text) != NULL) {
            return true;
        }
    }
    return false;
}

static void run_sql(const char *path, const char *sql) {
    sqlite3 *database = NULL;
    require(sqlite3_open(path, &database) == SQLITE_OK &&
            sqlite3_exec(database, sql, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(database);
}

// Keeps out readers too, until it is closed.
static sqlite3 *lock_database(const char *path) {
    sqlite3 *rival = NULL;
    require(sqlite3_open(path, &rival) == SQLITE_OK &&
            sqlite3_exec(rival, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE", NULL, NULL,
                         NULL) == SQLITE_OK);
    return rival;
}

static WriteId ban(Store *store, PublicKey key, int64_t until) {
    return store_put_sanction(store, &(Sanction){SANCTION_BAN, key, 0, 0, until, "Ada", "why"});
}

// Returns the state that follows `state`.
static WriteState await_change(Store *store, WriteId id, WriteState state) {
    for (const Seconds end = clock_now() + 60; store_write_state(store, id) == state;) {
        require(clock_now() < end);
        clock_sleep_until(clock_now() + 0.0002);
    }
    return store_write_state(store, id);
}

// A database in a new folder, in which Ada and Bob are banned and Ada is a moderator.
static const char *database_with_bans(const char *folder) {
    Error error;
    require(folder_create(scratch_path(folder), &error));
    char name[64];
    snprintf(name, sizeof name, "%s/hookline.db", folder);
    const char *path = scratch_path(name);
    Store *store = open_store(path);
    ban(store, ADA, 2000);
    ban(store, BOB, 2000);
    store_put_permissions(store, &(KeyPermissions){ADA, "Ada", ROLE_MODERATOR, 0});
    store_close(store);
    return path;
}

static void copy_name(const char *name, void *out) {
    require(*(char *)out == '\0');
    snprintf(out, 64, "%s", name);
}

// The one file that has been set aside there.
static cJSON *load_unsaved(const char *folder) {
    char path[PATH_SIZE];
    char name[64] = "";
    snprintf(path, sizeof path, "%s/unsaved", scratch_path(folder));
    folder_visit(path, copy_name, name);
    snprintf(path, sizeof path, "%s/unsaved/%s", scratch_path(folder), name);
    Error error;
    cJSON *json = json_load(path, 1 << 20, &error);
    require(json != NULL);
    return json;
}

TEST(statistics_permissions_and_sanctions_outlast_a_restart) {
    const char *path = scratch_path("kept.db");
    Store *store = open_store(path);
    add_match(store);
    add_match(store);
    store_put_permissions(store, &(KeyPermissions){ADA, "Ada", ROLE_MODERATOR, 5});
    store_put_sanction(store, &(Sanction){SANCTION_BAN, ADA, 7, 10, 2000, "Ada", "why"});
    store_put_sanction(store, &(Sanction){SANCTION_MUTE, ADA, 7, 10, 20, "Ada", "over"});
    store_close(store);

    KeyPermissionsList grants = {0};
    Sanctions sanctions = {0};
    Error error;
    store = store_open(path, 1000, &grants, &sanctions, &error);
    require(grants.count == 1 && sanctions.count == 1);
    assert_true(grants.items[0].role == ROLE_MODERATOR && grants.items[0].honours == 5);
    assert_true(sanctions.items[0].kind == SANCTION_BAN && sanctions.items[0].host == 7 &&
                keys_equal(sanctions.items[0].key, ADA));
    const StoreQuery top = run_query(store, (PublicKey){{0}});
    assert_true(top.answered && top.count == 1 && top.rows[0].stats.kills == 6 &&
                top.rows[0].stats.wins == 2);
    assert_string_equal(top.rows[0].name, SQL_INJECTION_NAME);
    assert_int_equal(run_query(store, (PublicKey){{2}}).count, 0);
    store_close(store);
    free(grants.items);
    free(sanctions.items);
}

TEST(a_newer_schema_is_refused_untouched) {
    const char *path = scratch_path("newer.db");
    number_from(path, "PRAGMA user_version = 99");
    const uint64_t stamp = file_change_stamp(path);
    Error error;
    assert_null(store_open(path, 0, &(KeyPermissionsList){0}, &(Sanctions){0}, &error));
    assert_contains(error.text, "newer.db: its schema is version 99");
    assert_int_equal(file_change_stamp(path), stamp);
}

TEST(a_locked_database_is_logged_and_catches_up) {
    const char *path = scratch_path("locked.db");
    Store *store = open_store(path);
    sqlite3 *rival = NULL;
    require(sqlite3_open(path, &rival) == SQLITE_OK &&
            sqlite3_exec(rival, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    add_match(store);
    assert_int_equal(run_query(store, ADA).count, 0);
    assert_true(was_logged("database is locked"));
    sqlite3_close(rival);
    assert_int_equal(run_query(store, ADA).rows[0].stats.matches, 1);
    store_close(store);
}

TEST(a_full_disk_is_logged_and_loses_nothing) {
    Store *store = open_store(scratch_path("full.db"));
    set_disk_full(true);
    add_match(store);
    const int32_t found = run_query(store, ADA).count;
    set_disk_full(false);
    assert_true(found == 0 && was_logged("cannot write to the database"));
    assert_int_equal(run_query(store, ADA).rows[0].stats.matches, 1);
    store_close(store);
}

TEST(a_damaged_database_is_refused_untouched) {
    const char *path =
        scratch_file("damaged.db", "This text is not a database, so it has no bans.");
    Error error;
    assert_null(store_open(path, 0, &(KeyPermissionsList){0}, &(Sanctions){0}, &error));
    assert_contains(error.text, "damaged.db: file is not a database");
    Bytes bytes;
    require(file_read(path, 100, &bytes, &error));
    assert_contains((const char *)bytes.data, "This text");
    free(bytes.data);
}

TEST(bans_load_once_a_lock_is_gone_and_changes_made_meanwhile_hold) {
    const char *path = database_with_bans("locked-at-start");
    sqlite3 *rival = lock_database(path);
    KeyPermissionsList grants = {0};
    Sanctions sanctions = {0};
    Error error;
    Store *store = store_open(path, 1000, &grants, &sanctions, &error);
    require(store != NULL);
    ban(store, BOB, 0);
    const WriteId id = ban(store, CYD, 3000);
    assert_int_equal(await_change(store, id, WRITE_PENDING), WRITE_DELAYED);
    assert_false(store_load_access_lists(store, &grants, &sanctions));

    sqlite3_close(rival);
    for (const Seconds end = clock_now() + 60;
         !store_load_access_lists(store, &grants, &sanctions);) {
        require(clock_now() < end);
        clock_sleep_until(clock_now() + 0.01);
    }
    require(grants.count == 1 && sanctions.count == 1);
    assert_true(keys_equal(sanctions.items[0].key, ADA));
    run_query(store, ADA);
    assert_int_equal(store_write_state(store, id), WRITE_SAVED);
    assert_int_equal(number_from(path, "SELECT sum(until) FROM sanctions"), 2000 + 0 + 3000);
    store_close(store);
    free(grants.items);
    free(sanctions.items);
}

TEST(bans_load_once_a_full_disk_has_room) {
    const char *path = database_with_bans("full-at-start");
    KeyPermissionsList grants = {0};
    Sanctions sanctions = {0};
    Error error;
    set_disk_full(true);
    Store *store = store_open(path, 1000, &grants, &sanctions, &error);
    const bool loaded = store_load_access_lists(store, &grants, &sanctions);
    set_disk_full(false);
    assert_false(loaded);
    run_query(store, ADA);
    assert_true(store_load_access_lists(store, &grants, &sanctions));
    assert_int_equal(sanctions.count, 2);
    store_close(store);
    free(grants.items);
    free(sanctions.items);
}

TEST(a_first_start_on_a_full_disk_has_no_bans_to_wait_for) {
    for (int32_t start = 0; start < 2; start++) {
        Error error;
        set_disk_full(true);
        Store *store = store_open(scratch_path("first.db"), 0, &(KeyPermissionsList){0},
                                  &(Sanctions){0}, &error);
        const bool loaded =
            store_load_access_lists(store, &(KeyPermissionsList){0}, &(Sanctions){0});
        set_disk_full(false);
        assert_true(store != NULL && loaded);
        store_close(store);
    }
}

TEST(a_rejected_record_is_set_aside_and_the_queue_goes_on) {
    const char *path = database_with_bans("rejecting");
    run_sql(path, "CREATE TRIGGER refuse BEFORE INSERT ON sanctions WHEN NEW.until = 666"
                  " BEGIN SELECT RAISE(ABORT, 'not that one'); END");
    Store *store = open_store(path);
    const WriteId bad = ban(store, CYD, 666);
    const WriteId good = ban(store, CYD, 777);
    add_match(store);
    assert_int_equal(run_query(store, ADA).rows[0].stats.matches, 1);
    assert_int_equal(store_write_state(store, bad), WRITE_REJECTED);
    assert_int_equal(store_write_state(store, good), WRITE_SAVED);
    assert_true(was_logged("rejected a record: not that one"));
    cJSON *unsaved = load_unsaved("rejecting");
    const cJSON *record = cJSON_GetArrayItem(json_get(unsaved, "records"), 0);
    assert_int_equal(json_number_or(json_get(record, "sanction"), "until", 0), 666);
    cJSON_Delete(unsaved);
    store_close(store);
}

TEST(records_that_still_wait_at_the_end_are_set_aside) {
    const char *path = database_with_bans("closing");
    sqlite3 *rival = lock_database(path);
    Store *store = open_store(path);
    store_put_permissions(store, &(KeyPermissions){BOB, "Bob", ROLE_MODERATOR, 5});
    store_put_sanction(store, &(Sanction){SANCTION_MUTE, CYD, 0x0A00000A, 10, 20, "Cyd", "spam"});
    store_add_lifetime_stats(store, 1000,
                             &(PlayerResult){BOB, "Bob", .stats = {0, 0, 1, 2, 3, 4, 5, 6}});
    add_match(store);
    LapRecord *lap = memory_new(1, sizeof *lap + 2);
    *lap = (LapRecord){{{{7}}, 0, 1, 1500000000, 1000, "Bob", ""},
                       BOB,
                       {UINT64_MAX, 2, 1},
                       "dash",
                       1,
                       .file_size = 2};
    lap->file[1] = 0xAB;
    store_add_lap(store, lap);
    free(lap);
    store_close(store);
    sqlite3_close(rival);

    Error error;
    cJSON *unsaved = load_unsaved("closing");
    cJSON *expected = json_load(TEST_DATA "/released/unsaved-1.json", 1 << 20, &error);
    assert_true(cJSON_Compare(unsaved, expected, true));
    cJSON_Delete(expected);
    cJSON_Delete(unsaved);
}

TEST(a_full_queue_sets_results_aside_and_keeps_bans) {
    const char *path = database_with_bans("queue");
    sqlite3 *rival = lock_database(path);
    Store *store = open_store(path);
    for (int32_t i = 0; i <= 10000; i++) {
        store_add_lifetime_stats(store, 0, &(PlayerResult){.name = "a bot"});
    }
    run_query(store, ADA);
    assert_true(was_logged("set aside 1 record in"));
    const WriteId id = ban(store, CYD, 3000);
    sqlite3_close(rival);
    run_query(store, ADA);
    assert_int_equal(store_write_state(store, id), WRITE_SAVED);
    assert_int_equal(number_from(path, "SELECT count(*) FROM sanctions"), 3);
    store_close(store);
}

static void assert_files_have_mode(const char *path, mode_t mode) {
    static const char *const SUFFIXES[] = {"", "-wal", "-shm"};
    for (int32_t i = 0; i < COUNT_OF(SUFFIXES); i++) {
        char name[PATH_SIZE];
        snprintf(name, sizeof name, "%s%s", path, SUFFIXES[i]);
        struct stat status;
        require(stat(name, &status) == 0);
        assert_int_equal(status.st_mode & 0777, mode);
    }
}

TEST(the_files_are_private_even_if_they_were_not) {
    umask(022);
    Store *store = open_store(scratch_path("private.db"));
    assert_files_have_mode(scratch_path("private.db"), 0600);
    store_close(store);

    const char *path = scratch_path("public.db");
    sqlite3 *earlier = NULL;
    require(sqlite3_open(path, &earlier) == SQLITE_OK &&
            sqlite3_exec(earlier, "PRAGMA journal_mode = WAL; CREATE TABLE notes (text)", NULL,
                         NULL, NULL) == SQLITE_OK);
    assert_files_have_mode(path, 0644);
    store = open_store(path);
    assert_files_have_mode(path, 0600);
    store_close(store);
    sqlite3_close(earlier);
}

static _Noreturn void save_matches_forever(const char *path, int log) {
    alarm(60);
    dup2(log, STDERR_FILENO);
    for (Store *store = open_store(path);; run_query(store, ADA)) {
        add_match(store);
        add_match(store);
    }
}

// Returns the number of the last match that the log said was saved.
static int64_t crash_while_saving(const char *path, Seconds after) {
    int log[2];
    require(pipe(log) == 0);
    const pid_t child = fork();
    if (child == 0) {
        save_matches_forever(path, log[1]);
    }
    close(log[1]);
    FILE *lines = fdopen(log[0], "r");
    char line[256];
    require(fgets(line, sizeof line, lines) != NULL);
    clock_sleep_until(clock_now() + after);
    kill(child, SIGKILL);
    waitpid(child, NULL, 0);
    int64_t last = 0;
    do {
        const char *number = strstr(line, "saved match ");
        require(number != NULL);
        last = strtoll(number + strlen("saved match "), NULL, 10);
    } while (fgets(line, sizeof line, lines) != NULL);
    fclose(lines);
    return last;
}

TEST(every_acknowledged_match_survives_50_kills) {
    const char *path = scratch_path("crashed.db");
    Random random = {.seed = 1};
    for (int32_t crash = 0; crash < 50; crash++) {
        const int64_t acknowledged = crash_while_saving(path, random_real(&random, 0, 0.02));
        const int64_t matches = number_from(path, "SELECT count(*) FROM matches");
        assert_true(matches >= acknowledged && acknowledged > crash);
        assert_int_equal(number_from(path, "SELECT count(*) FROM results"), 2 * matches);
        assert_int_equal(number_from(path, "SELECT matches FROM players"), matches);
    }
    assert_int_equal(number_from(path, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
                     1);
}

// Bans a key of its own for each number, until that date.
static bool save_ban(const char *folder, int32_t number, void *context) {
    (void)context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/hookline.db", folder);
    Store *store = open_store(path);
    const WriteId id = ban(store, (PublicKey){{(uint8_t)number}}, number);
    // The store stays open, since closing it would write the ban whatever had been reported.
    return await_change(store, id, WRITE_PENDING) == WRITE_SAVED;
}

static void check_bans(const char *folder, int32_t acknowledged, void *context) {
    (void)context;
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/hookline.db", folder);
    Sanctions sanctions = {0};
    Error error;
    Store *store = store_open(path, 0, &(KeyPermissionsList){0}, &sanctions, &error);
    assert_true(store != NULL &&
                store_load_access_lists(store, &(KeyPermissionsList){0}, &sanctions));
    assert_between(sanctions.count, acknowledged, acknowledged + 1);
    store_close(store);
    free(sanctions.items);
    assert_int_equal(number_from(path, "SELECT integrity_check = 'ok' FROM pragma_integrity_check"),
                     1);
}

TEST(a_saved_ban_survives_a_kill_at_any_system_call) {
    kill_trials_run(&(KillTrials){save_ban, check_bans, NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(statistics_permissions_and_sanctions_outlast_a_restart),
        cmocka_unit_test(a_newer_schema_is_refused_untouched),
        cmocka_unit_test(a_locked_database_is_logged_and_catches_up),
        cmocka_unit_test(a_full_disk_is_logged_and_loses_nothing),
        cmocka_unit_test(a_damaged_database_is_refused_untouched),
        cmocka_unit_test(bans_load_once_a_lock_is_gone_and_changes_made_meanwhile_hold),
        cmocka_unit_test(bans_load_once_a_full_disk_has_room),
        cmocka_unit_test(a_first_start_on_a_full_disk_has_no_bans_to_wait_for),
        cmocka_unit_test(a_rejected_record_is_set_aside_and_the_queue_goes_on),
        cmocka_unit_test(records_that_still_wait_at_the_end_are_set_aside),
        cmocka_unit_test(a_full_queue_sets_results_aside_and_keeps_bans),
        cmocka_unit_test(the_files_are_private_even_if_they_were_not),
        cmocka_unit_test(every_acknowledged_match_survives_50_kills),
        cmocka_unit_test(a_saved_ban_survives_a_kill_at_any_system_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
