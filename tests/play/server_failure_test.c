// What hookline-server keeps and says when the disk, the database or its output fails.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/folder.h"
#include "shared/base/memory.h"
#include "shared/base/system_paths.h"
#include "shared/net/transport/identity.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <fcntl.h>
#include <signal.h>
#include <sqlite3.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static const char SERVER[] = BIN_DIR "/hookline-server";
static const char LAB[] = BIN_DIR "/hookline-lab";

static void expect_failure(Process *process, const char *cause) {
    assert_int_equal(process_await_exit(process), EXIT_FAILED);
    assert_contains(process_log(process), cause);
    process_destroy(process);
}

TEST(a_hangup_is_a_clean_stop) {
    signal(SIGHUP, SIG_DFL);
    char address[32];
    Process *server = SERVER_START(address, "--stats", scratch_path("stats.json"));
    process_signal(server, SIGHUP);
    assert_int_equal(process_await_exit(server), EXIT_DONE);
    assert_true(file_exists(scratch_path("stats.json")));
    process_destroy(server);
}

TEST(output_that_cannot_be_written_is_a_failure) {
    char run[PATH_SIZE];
    path_of_shipped(run, "maps/brook.run");
    const char *const flags[][2] = {{"--check-map", "quarry"},
                                    {"--verify-run", run},
                                    {"--list-tunings", NULL},
                                    {"--help", NULL}};
    for (int32_t i = 0; i < COUNT_OF(flags); i++) {
        expect_failure(PROCESS_START("sh", "-c", "exec \"$@\" >/dev/full", "sh", SERVER,
                                     flags[i][0], flags[i][1]),
                       "standard output");
    }
    expect_failure(PROCESS_START("sh", "-c", "exec \"$@\" >&-", "sh", SERVER, "--list-tunings"),
                   "standard output");
}

TEST(a_copy_without_its_files_says_so) {
    Error error;
    require(folder_create(scratch_path("copy/bin"), &error));
    const char *copy = scratch_path("copy/bin/hookline-server");
    Process *copying = PROCESS_START("cp", SERVER, copy);
    assert_int_equal(process_await_exit(copying), 0);
    process_destroy(copying);
    expect_failure(PROCESS_START(copy, "--check-map", "quarry"), "files are missing");
}

TEST(the_data_folder_is_private) {
    umask(022);
    const char *folder = scratch_path("hookline");
    require((mkdir(folder, 0755) == 0 || file_exists(folder)) && chmod(folder, 0755) == 0);
    char address[32];
    process_destroy(SERVER_START(address, "--lan", "off"));
    struct stat status;
    require(stat(folder, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0700);
}

// Runs the unit's first command, with "etc" for its configuration and runtime folders.
static void expect_private_config(const char *unit, const char *config_name, const char *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, BIN_DIR "/../assets/package/%s.service", unit);
    Error error;
    require(folder_create(scratch_path(folder), &error));
    const char *config = scratch_file(config_name, "{}");
    require(chmod(config, 0644) == 0);
    free(PROCESS_RUN("sh", "-c",
                     "eval \"$(sed -n -e \"s|%[Et]|$2|g\" -e 's/^ExecStartPre=+//p' \"$1\")\"",
                     "sh", path, scratch_path("etc")));
    struct stat status;
    require(stat(config, &status) == 0);
    assert_int_equal(status.st_mode & 0777, 0600);
}

TEST(each_service_keeps_its_config_private) {
    expect_private_config("hookline-server", "etc/hookline/server.json", "etc/hookline");
    expect_private_config("hookline-relay", "etc/hookline/relay.json", "etc/hookline-relay");
    expect_private_config("hookline-community", "etc/hookline/community.json",
                          "etc/hookline-community");
}

static void await_file(const char *path) {
    for (const Seconds deadline = clock_now() + 60; !file_exists(path);) {
        require(clock_now() < deadline);
        clock_sleep_until(clock_now() + 0.01);
    }
}

TEST(a_log_that_nobody_reads_stalls_nothing_and_counts_what_it_drops) {
    const char *pipe = scratch_path("log");
    require(mkfifo(pipe, 0600) == 0);
    const int reader = open(pipe, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    // Each `help` is over a kilobyte.
    Process *server =
        PROCESS_START("sh", "-c", "log=$1; shift; exec \"$@\" 2>\"$log\"", "sh", pipe, SERVER,
                      "--bind", "127.0.0.1", "--port", "0", "--lan", "off", "--bots", "2",
                      "--duration", "240", "--data-dir", scratch_path("unread"));
    for (int32_t i = 0; i < 1200; i++) {
        process_type(server, "help");
    }
    process_type(server, "set record-demos on");
    await_file(scratch_path("unread/demos/server"));
    process_signal(server, SIGTERM);

    enum { MOST = 4 << 20 };
    char *log = NEW_ARRAY(char, MOST + 1);
    fcntl(reader, F_SETFL, 0);
    size_t used = 0;
    for (ssize_t got; (got = read(reader, log + used, MOST - used)) > 0;) {
        used += (size_t)got;
    }
    require(strstr(log, "lines were dropped") != NULL);
    assert_int_equal(process_await_exit(server), EXIT_DONE);
    free(log);
    close(reader);
    process_destroy(server);
}

static sqlite3 *lock_database(const char *path) {
    sqlite3 *database = NULL;
    require(sqlite3_open(path, &database) == SQLITE_OK);
    sqlite3_busy_timeout(database, 60000);
    require(sqlite3_exec(database, "PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE", NULL, NULL,
                         NULL) == SQLITE_OK);
    return database;
}

static void type_ban(const Process *server, PublicKey key) {
    char line[128];
    snprintf(line, sizeof line, "ban %s", key_text(key).text);
    process_type(server, line);
}

TEST(a_ban_is_confirmed_only_once_it_is_on_disk) {
    char address[32];
    const char *folder = scratch_path("bans");
    Process *server = SERVER_START(address, "--data-dir", folder);
    sqlite3 *writer = NULL;
    require(sqlite3_open(scratch_path("bans/hookline.db"), &writer) == SQLITE_OK);
    sqlite3_busy_timeout(writer, 60000);
    require(sqlite3_exec(writer, "BEGIN IMMEDIATE", NULL, NULL, NULL) == SQLITE_OK);
    type_ban(server, identity_create().key);
    process_await_log(server, "it will be confirmed when it is saved");
    assert_null(strstr(process_log(server), "is banned for"));
    sqlite3_close(writer);
    process_await_log(server, "is banned for");
    process_destroy(server); // with SIGKILL

    server = SERVER_START(address, "--data-dir", folder);
    process_type(server, "bans");
    process_await_log(server, " 1 in all");
    process_destroy(server);
}

TEST(nobody_joins_while_the_bans_cannot_be_read) {
    char address[32];
    const char *folder = scratch_path("locked");
    Process *server = SERVER_START(address, "--data-dir", folder);
    type_ban(server, identity_create().key);
    process_await_log(server, "is banned for");
    process_destroy(server);

    sqlite3 *lock = lock_database(scratch_path("locked/hookline.db"));
    server = SERVER_START(address, "--data-dir", folder);
    Process *visitor =
        PROCESS_START(LAB, "swarm", "--connect", address, "--clients", "1", "--duration", "60");
    process_await_log(server, "cannot read its list of bans");
    process_destroy(visitor);
    sqlite3_close(lock);
    for (const Seconds deadline = clock_now() + 60;
         strstr(process_log(server), " 1 in all") == NULL;) {
        require(clock_now() < deadline);
        process_type(server, "bans");
        clock_sleep_until(clock_now() + 0.2);
    }
    process_destroy(server);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hangup_is_a_clean_stop),
        cmocka_unit_test(output_that_cannot_be_written_is_a_failure),
        cmocka_unit_test(a_copy_without_its_files_says_so),
        cmocka_unit_test(the_data_folder_is_private),
        cmocka_unit_test(each_service_keeps_its_config_private),
        cmocka_unit_test(a_log_that_nobody_reads_stalls_nothing_and_counts_what_it_drops),
        cmocka_unit_test(a_ban_is_confirmed_only_once_it_is_on_disk),
        cmocka_unit_test(nobody_joins_while_the_bans_cannot_be_read),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
