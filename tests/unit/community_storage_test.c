// The community's database and console: restarts, crashes, a full disk and files that it refuses.
#include "server/community/community_console.h"
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/log.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "tests/support/community_fixture.h"
#include "tests/support/full_disk.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"

#include <sqlite3.h>
#include <stdio.h>
#include <string.h>

#define RELEASED TEST_DATA "/released/0.2-community/"

static Bytes read_file(const char *path) {
    Bytes bytes;
    Error error;
    require(file_read(path, 1 << 24, &bytes, &error));
    return bytes;
}

static const char *copy_of_released(const char *name) {
    const Bytes bytes = read_file(RELEASED "community.db");
    Error error;
    require(file_write(scratch_path(name), bytes.data, bytes.size, &error));
    free(bytes.data);
    return scratch_path(name);
}

// Runs a command, and gives the last line of its answer.
static LogLine command(const TestCommunity *test, const char *line) {
    log_set_level(LOG_INFO);
    assert_true(community_command(test->community, line));
    log_set_level(LOG_WARNING);
    LogLine answer;
    require(log_recent(&answer, 1) == 1);
    return answer;
}

static CommunityResult greeting(TestCommunity *test, const Identity *identity, int32_t address) {
    const CommunityMessage *goodbye =
        test_connection_last(test_community_connect(test, identity, address), COMMUNITY_GOODBYE);
    return goodbye != NULL ? goodbye->result : (CommunityResult){0};
}

TEST(a_released_database_and_sign_in_code_still_open) {
    TestCommunity *test = community_fixture(copy_of_released("released.db"));
    const Bytes typed = read_file(RELEASED "sign-in-code.txt");
    SignInCode code;
    Error error;
    require(sign_in_code_parse((const char *)typed.data, &code, &error));
    free(typed.data);
    TestConnection *laptop = greet(test, 9);
    assert_done(test_connection_ask(
        laptop, REQUEST(LOOK_UP_CODE, .code.lookup = sign_in_code_lookup(&code))));
    Identity identity;
    require(sign_in_code_open(
        &code, &test_connection_last(laptop, COMMUNITY_SEALED_IDENTITY)->code.sealed, &identity));
    TestConnection *zoe = greet_with(test, &identity, 9);
    assert_string_equal(account_seen(zoe).name, "Zoë");
    assert_true(account_seen(zoe).invisible);
    static const char *const NAMES[] = {"", "Friend", "Asked", "Asker", "Blocked"}; // by Relation
    assert_int_equal(zoe->inbox.count, COUNT_OF(NAMES));
    for (int32_t i = 1; i < zoe->inbox.count; i++) {
        const Contact *contact = &zoe->inbox.items[i].contact;
        assert_string_equal(contact->player.name, NAMES[contact->relation]);
    }
    int32_t revision = 0;
    char *settings = get_settings(zoe, &revision);
    assert_string_equal(settings, "{\"version\": 1}");
    assert_int_equal(revision, 1);
    free(settings);
    assert_refused(greeting(test, &identity, 66), REFUSAL_BANNED, "(spam)");
    assert_contains(command(test, "accounts 10.0.0.1").text, "1 accounts");
    assert_contains(command(test, "unban Blocked").text, "unbanned");
    assert_refused(ask_name(laptop, COMMUNITY_REGISTER, "ZOË"), REFUSAL_NAME, "");
    test_community_destroy(test);
}

TEST(names_stay_text) {
    static const char NAME[] = "x'); DROP TABLE accounts;-- %s%n\"<b>";
    const char *path = scratch_path("names.db");
    TestCommunity *test = community_fixture(path);
    const Identity identity = add_account(test, NAME, 1)->identity;
    test_community_destroy(test);
    test = community_fixture(path);
    assert_string_equal(account_seen(greet_with(test, &identity, 1)).name, NAME);
    TestConnection *server = greet(test, 2);
    Listing listing = listing_for(server, "", NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    snprintf(listing.description.info.name, TITLE_SIZE, "%s", "%s\"},\\\n\033[2J\xFF");
    log_set_level(LOG_INFO);
    assert_done(test_connection_ask(server, REQUEST(LIST_ME, .listing = listing)));
    assert_contains(command(test, "").text, ": %s\"},\\??[2J?");
    cJSON *list = community_public_list(test->community);
    char *text = cJSON_PrintUnformatted(list);
    assert_contains(text, "{\"name\":\"%s\\\"},\\\\??[2J?\",");
    free(text);
    cJSON_Delete(list);
    test_community_destroy(test);
}

TEST(the_console_renames_and_deletes) {
    TestCommunity *test = community_fixture(":memory:");
    TestConnection *ann = add_account(test, "Ann Lee", 1);
    TestConnection *bob = add_account(test, "Ann", 2);
    make_friends(ann, bob);
    assert_contains(command(test, "rename Ann Lee Anna").text, "double quotes");
    assert_contains(command(test, "delete Ann Lee").text, "double quotes");
    assert_contains(command(test, "rename \"Ann Lee\" ANN").text, "another player");
    assert_contains(command(test, "rename Nobody X").text, "no account");
    assert_contains(command(test, "renmae").text, "there is no command \"renmae\": try rename");
    assert_contains(command(test, "rename \"ann lee\" \"Anna B\"").text, "renamed");
    assert_string_equal(account_seen(ann).name, "Anna B");
    assert_string_equal(contact_seen(bob, key_of(ann)).player.name, "Anna B");
    assert_contains(command(test, "accounts ann").text, "2 accounts");
    assert_contains(command(test, "delete Ann").text, "deleted");
    assert_false(account_seen(bob).registered);
    assert_contains(command(test, "status").text, "1 accounts, 2 games online");
    assert_false(community_command(test->community, "shutdown"));
    test_community_destroy(test);
}

TEST(bans_act_at_once_and_outlast_a_restart) {
    const char *path = scratch_path("bans.db");
    TestCommunity *test = community_fixture(path);
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *bob = add_account(test, "Bob", 2);
    make_friends(ann, bob);
    TestConnection *home = add_server(test, "Den", 1, ann, HOSTING_HOME, VISIBLE_TO_EVERYONE);
    TestConnection *spam = add_server(test, "Ad", 3, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    TestConnection *twin = add_server(test, "Ad", 4, NULL, HOSTING_DEDICATED, VISIBLE_TO_EVERYONE);
    assert_contains(command(test, "ban Ann").text, "account, server or address");
    assert_contains(command(test, "ban address example").text, "not an address");
    assert_contains(command(test, "ban server Ad").text, "2 servers are called");
    assert_contains(command(test, "ban account Ann rude words").text, "banned");
    assert_refused(test_connection_last(ann, COMMUNITY_GOODBYE)->result, REFUSAL_BANNED,
                   "rude words");
    assert_false(home->is_open);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_OFFLINE);
    assert_int_equal(community_join_access(test->community, key_of(ann), key_of(spam)),
                     JOIN_REFUSED);
    TestConnection *again = greet(test, 1);
    const Listing listing = listing_for(again, "Den", ann, HOSTING_HOME, VISIBLE_TO_EVERYONE);
    assert_refused(test_connection_ask(again, REQUEST(LIST_ME, .listing = listing)), REFUSAL_BANNED,
                   "");
    command(test, "ban address 10.0.0.4");
    assert_false(twin->is_open);
    command(test, "ban server ad");
    assert_false(spam->is_open);
    assert_true(bob->is_open);
    const Identity banned[] = {ann->identity, spam->identity, twin->identity};
    test_community_destroy(test);

    static const char *const UNBANS[] = {"unban Ann", "unban server Ad", "unban 10.0.0.4"};
    for (int32_t lifted = 0; lifted <= COUNT_OF(UNBANS); lifted++) {
        test = community_fixture(path);
        for (int32_t i = 0; i < COUNT_OF(banned); i++) {
            assert_int_equal(greeting(test, &banned[i], 2 + i).refusal,
                             i < lifted ? REFUSAL_NONE : REFUSAL_BANNED);
        }
        if (lifted < COUNT_OF(UNBANS)) {
            assert_contains(command(test, UNBANS[lifted]).text, "unbanned");
            assert_done(greeting(test, &banned[lifted], 2 + lifted));
        }
        test_community_destroy(test);
    }
}

TEST(a_backup_opens_and_replaces_no_file) {
    TestCommunity *test = community_fixture(scratch_path("live.db"));
    const Identity identity = add_account(test, "Ann", 1)->identity;
    char line[PATH_SIZE];
    snprintf(line, sizeof line, "backup \"%s\"", scratch_path("it's a copy.db"));
    assert_contains(command(test, line).text, "saved a copy");
    assert_int_equal(command(test, line).level, LOG_WARNING);
    test_community_destroy(test);
    test = community_fixture(scratch_path("it's a copy.db"));
    assert_string_equal(account_seen(greet_with(test, &identity, 1)).name, "Ann");
    test_community_destroy(test);
}

TEST(a_full_disk_refuses_changes_and_loses_nothing) {
    const char *path = scratch_path("full.db");
    TestCommunity *test = community_fixture(path);
    TestConnection *ann = add_account(test, "Ann", 1);
    TestConnection *bob = add_account(test, "Bob", 2);
    TestConnection *cy = greet(test, 3);
    make_friends(ann, bob);
    assert_done(put_settings(ann, 0, "kept"));
    ann->inbox.count = bob->inbox.count = 0;
    set_disk_full(true);
    const CommunityResult results[] = {
        ask_name(cy, COMMUNITY_REGISTER, "Cy"),
        ask_name(ann, COMMUNITY_RENAME, "Anna"),
        ask_contact(ann, CONTACT_BLOCK, key_of(bob)),
        put_settings(ann, 1, "lost"),
        test_connection_ask(ann, REQUEST(SET_INVISIBLE, .invisible = true)),
        test_connection_ask(ann, EMPTY_REQUEST(STORE_CODE)),
        test_connection_ask(ann, EMPTY_REQUEST(DELETE_ACCOUNT)),
    };
    const LogLine ban = command(test, "ban account Bob");
    const int32_t pushed = ann->inbox.count + bob->inbox.count;
    test_connection_ask(ann, REQUEST(SET_PRESENCE, .presence.state = PRESENCE_PLAYING));
    set_disk_full(false);
    for (int32_t i = 0; i < COUNT_OF(results); i++) {
        assert_refused(results[i], REFUSAL_STORAGE, "may be full, so nothing was changed");
    }
    assert_contains(ban.text, "full.db");
    assert_int_equal(pushed, 0);
    assert_int_equal(contact_seen(bob, key_of(ann)).presence.state, PRESENCE_PLAYING);
    assert_done(ask_name(cy, COMMUNITY_REGISTER, "Anna"));
    const Identity identity = ann->identity;
    test_community_destroy(test);

    test = community_fixture(path);
    ann = greet_with(test, &identity, 1);
    assert_string_equal(account_seen(ann).name, "Ann");
    assert_int_equal(test_connection_last(ann, COMMUNITY_CONTACT)->contact.relation,
                     RELATION_FRIEND);
    int32_t revision = 0;
    char *settings = get_settings(ann, &revision);
    assert_string_equal(settings, "kept");
    free(settings);
    test_community_destroy(test);
}

typedef struct {
    Identity ann, bob;
    TestCommunity *test; // in the child
} Trial;

static TestCommunity *open_in(const char *folder) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/community.db", folder);
    Error error;
    return test_community_create(path, community_limits_default(), &error);
}

// First two friends are made, and then one deletes the account, which changes several tables.
static bool save_state(const char *folder, int32_t number, void *context) {
    Trial *trial = context;
    if (number == 2) {
        return test_connection_ask(trial->test->connections.items[0], EMPTY_REQUEST(DELETE_ACCOUNT))
                   .refusal == REFUSAL_NONE;
    }
    trial->test = open_in(folder);
    TestConnection *ann = test_community_connect(trial->test, &trial->ann, 1);
    TestConnection *bob = test_community_connect(trial->test, &trial->bob, 2);
    return ask_name(ann, COMMUNITY_REGISTER, "Ann").refusal == REFUSAL_NONE &&
           ask_name(bob, COMMUNITY_REGISTER, "Bob").refusal == REFUSAL_NONE &&
           ask_contact(ann, CONTACT_REQUEST, key_of(bob)).refusal == REFUSAL_NONE &&
           ask_contact(bob, CONTACT_ACCEPT, key_of(ann)).refusal == REFUSAL_NONE;
}

static void check_state(const char *folder, int32_t acknowledged, void *context) {
    const Trial *trial = context;
    TestCommunity *test = open_in(folder);
    require(test != NULL);
    const bool has_ann = account_seen(greet_with(test, &trial->ann, 1)).registered;
    const TestConnection *bob = greet_with(test, &trial->bob, 2);
    if (acknowledged > 0) {
        assert_string_equal(account_seen(bob).name, "Bob");
        assert_int_equal(contact_seen(bob, trial->ann.key).relation,
                         has_ann ? RELATION_FRIEND : RELATION_NONE);
        assert_false(has_ann && acknowledged == 2);
    }
    test_community_destroy(test);
}

TEST(a_kill_at_any_point_loses_nothing_that_was_acknowledged) {
    Trial trial = {identity_create(), .bob = identity_create()};
    kill_trials_run(&(KillTrials){save_state, check_state, &trial});
}

static void expect_left_alone(const char *path, const char *reason) {
    const Bytes before = read_file(path);
    Error error;
    assert_null(test_community_create(path, community_limits_default(), &error));
    assert_contains(error.text, path);
    assert_contains(error.text, reason);
    const Bytes after = read_file(path);
    assert_int_equal(before.size, after.size);
    assert_memory_equal(before.data, after.data, before.size);
    free(before.data);
    free(after.data);
}

static const char *changed_by(const char *path, const char *sql) {
    sqlite3 *handle = NULL;
    require(sqlite3_open(path, &handle) == SQLITE_OK);
    require(sqlite3_exec(handle, sql, NULL, NULL, NULL) == SQLITE_OK);
    sqlite3_close(handle);
    return path;
}

TEST(a_file_that_it_cannot_use_is_refused_and_left_alone) {
    expect_left_alone(changed_by(copy_of_released("newer.db"), "PRAGMA user_version = 99"),
                      "update Hookline");
    expect_left_alone(changed_by(scratch_path("other.db"), "CREATE TABLE players (key)"),
                      "not a community's");
    expect_left_alone(scratch_file("text.db", "This is not a database, but someone's notes."),
                      "damaged");
    enum { PAGE = 4096 };
    const char *path = scratch_path("damaged.db");
    for (size_t at = PAGE;; at += PAGE) {
        const Bytes bytes = read_file(RELEASED "community.db");
        const bool is_past_end = at >= bytes.size;
        Error error;
        if (!is_past_end) {
            require(file_write(path, bytes.data, at, &error));
            expect_left_alone(path, "damaged");
            memset(bytes.data + at, 0x5A, PAGE);
            require(file_write(path, bytes.data, bytes.size, &error));
            expect_left_alone(path, "damaged");
        }
        free(bytes.data);
        if (is_past_end) {
            break;
        }
    }
}

TEST(two_communities_cannot_share_a_database) {
    const char *path = copy_of_released("shared.db");
    TestCommunity *first = community_fixture(path);
    Error error;
    assert_null(test_community_create(path, community_limits_default(), &error));
    assert_contains(error.text, "another program is using it");
    add_account(first, "Ann", 1);
    test_community_destroy(first);
}

int main(void) {
    log_set_level(LOG_WARNING);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_released_database_and_sign_in_code_still_open),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(the_console_renames_and_deletes),
        cmocka_unit_test(bans_act_at_once_and_outlast_a_restart),
        cmocka_unit_test(a_backup_opens_and_replaces_no_file),
        cmocka_unit_test(a_full_disk_refuses_changes_and_loses_nothing),
        cmocka_unit_test(a_kill_at_any_point_loses_nothing_that_was_acknowledged),
        cmocka_unit_test(a_file_that_it_cannot_use_is_refused_and_left_alone),
        cmocka_unit_test(two_communities_cannot_share_a_database),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
