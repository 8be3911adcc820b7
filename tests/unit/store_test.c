// The database: what it keeps, and how it stands up to crashes, locks and a full disk.
#include "base/clock.h"
#include "base/file.h"
#include "base/hash.h"
#include "base/log.h"
#include "store/store.h"
#include "support/check.h"
#include "support/process.h"

#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const PublicKey ADA = {{1}};
static const char SLY_NAME[] = "Ada'); DROP TABLE players; --";

static Store *open_store(const char *path) {
    Grants grants = {0};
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
        (Participant){ADA, .score = 3, .career = {.matches = 1, .wins = 1, .kills = 3}};
    match.players[1] = (Participant){.name = "a bot", .career = {.matches = 1, .kills = 99}};
    memcpy(match.players[0].name, SLY_NAME, sizeof SLY_NAME);
    store_add_match(store, 1000, &match);
}

static Inquiry ask(Store *store, PublicKey key) {
    Inquiry answer;
    require(store_ask(store, &(Inquiry){.key = key}));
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
    LogLine lines[4];
    const int32_t count = log_recent(lines, COUNT_OF(lines));
    for (int32_t i = 0; i < count; i++) {
        if (strstr(lines[i].text, text) != NULL) {
            return true;
        }
    }
    return false;
}

TEST(careers_grants_and_sanctions_outlast_a_restart) {
    const char *path = scratch_path("kept.db");
    Store *store = open_store(path);
    add_match(store);
    add_match(store);
    store_put_grant(store, &(Grant){ADA, "Ada", ROLE_MODERATOR, 5});
    store_put_sanction(store, &(Sanction){SANCTION_BAN, ADA, 7, 10, 2000, "Ada", "why"});
    store_put_sanction(store, &(Sanction){SANCTION_MUTE, ADA, 7, 10, 20, "Ada", "over"});
    store_close(store);

    Grants grants = {0};
    Sanctions sanctions = {0};
    Error error;
    store = store_open(path, 1000, &grants, &sanctions, &error);
    require(grants.count == 1 && sanctions.count == 1);
    assert_true(grants.items[0].role == ROLE_MODERATOR && grants.items[0].honours == 5);
    assert_true(sanctions.items[0].kind == SANCTION_BAN && sanctions.items[0].host == 7 &&
                keys_equal(sanctions.items[0].key, ADA));
    const Inquiry top = ask(store, (PublicKey){{0}});
    assert_true(top.answered && top.count == 1 && top.rows[0].career.kills == 6 &&
                top.rows[0].career.wins == 2);
    assert_string_equal(top.rows[0].name, SLY_NAME);
    assert_int_equal(ask(store, (PublicKey){{2}}).count, 0);
    store_close(store);
    free(grants.items);
    free(sanctions.items);
}

TEST(a_newer_schema_is_refused_untouched) {
    const char *path = scratch_path("newer.db");
    number_from(path, "PRAGMA user_version = 99");
    const uint64_t stamp = file_stamp(path);
    Error error;
    assert_null(store_open(path, 0, &(Grants){0}, &(Sanctions){0}, &error));
    assert_contains(error.text, "newer.db: its schema is version 99");
    assert_int_equal(file_stamp(path), stamp);
}

TEST(a_locked_database_is_logged_and_catches_up) {
    const char *path = scratch_path("locked.db");
    Store *store = open_store(path);
    sqlite3 *rival = NULL;
    require(sqlite3_open(path, &rival) == SQLITE_OK &&
            sqlite3_exec(rival, "BEGIN EXCLUSIVE", NULL, NULL, NULL) == SQLITE_OK);
    add_match(store);
    assert_int_equal(ask(store, ADA).count, 0);
    assert_true(was_logged("database is locked"));
    sqlite3_close(rival);
    assert_int_equal(ask(store, ADA).rows[0].career.matches, 1);
    store_close(store);
}

TEST(a_full_disk_is_logged_and_loses_nothing) {
    Store *store = open_store(scratch_path("full.db"));
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){1024, usual.rlim_max});
    add_match(store);
    const int32_t found = ask(store, ADA).count;
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_true(found == 0 && was_logged("cannot write to the database"));
    assert_int_equal(ask(store, ADA).rows[0].career.matches, 1);
    store_close(store);
}

static _Noreturn void save_matches_for_good(const char *path, int log) {
    alarm(60);
    dup2(log, STDERR_FILENO);
    for (Store *store = open_store(path);; ask(store, ADA)) {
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
        save_matches_for_good(path, log[1]);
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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(careers_grants_and_sanctions_outlast_a_restart),
        cmocka_unit_test(a_newer_schema_is_refused_untouched),
        cmocka_unit_test(a_locked_database_is_logged_and_catches_up),
        cmocka_unit_test(a_full_disk_is_logged_and_loses_nothing),
        cmocka_unit_test(every_acknowledged_match_survives_50_kills),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
