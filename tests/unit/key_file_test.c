// A key file is made once, and never replaced.
#include "shared/base/file.h"
#include "shared/base/file_write.h"
#include "shared/base/path.h"
#include "shared/base/text.h"
#include "shared/base/thread.h"
#include "shared/net/transport/identity.h"
#include "tests/support/check.h"
#include "tests/support/kill_trials.h"
#include "tests/support/process.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    const char *path;
    Identity identity;
    bool loaded;
} Start;

static void load(void *context) {
    Start *start = context;
    Error error;
    start->loaded = identity_load(start->path, &start->identity, &error);
}

TEST(programs_that_start_at_once_get_one_key) {
    const char *path = scratch_path("raced.json");
    for (int32_t round = 0; round < 20; round++) {
        Start starts[4];
        Thread *threads[COUNT_OF(starts)];
        for (int32_t i = 0; i < COUNT_OF(starts); i++) {
            starts[i] = (Start){.path = path};
            threads[i] = thread_start("start", load, &starts[i]);
        }
        for (int32_t i = 0; i < COUNT_OF(starts); i++) {
            thread_join(threads[i]);
        }
        for (int32_t i = 0; i < COUNT_OF(starts); i++) {
            assert_true(starts[i].loaded &&
                        keys_equal(starts[i].identity.key, starts[0].identity.key));
        }
        Error error;
        require(file_remove(path, &error));
    }
}

static void expect_refusal(const char *text, const char *cause) {
    const char *path = scratch_file("refused.json", text);
    Identity identity;
    Error error;
    assert_false(identity_load(path, &identity, &error));
    assert_contains(error.text, cause);
    Bytes bytes;
    require(file_read(path, 1000, &bytes, &error));
    assert_string_equal((const char *)bytes.data, text);
    free(bytes.data);
}

TEST(a_damaged_or_newer_file_is_refused_and_kept) {
    Start start = {.path = scratch_path("good.json")};
    load(&start);
    Bytes good;
    Error error;
    require(file_read(start.path, 1000, &good, &error));
    char *text = (char *)good.data;
    char *digit = strrchr(text, '"') - 1;
    *digit = *digit == '0' ? '1' : '0';
    expect_refusal(text, "damaged");
    *strchr(text, '1') = '2';
    expect_refusal(text, "version");
    *digit = '\0';
    expect_refusal(text, "refused.json");
    expect_refusal("", "refused.json");
    free(good.data);
}

static Start start_in(const char *folder, int32_t number, char path[PATH_SIZE]) {
    snprintf(path, PATH_SIZE, "%s/key-%d.json", folder, number);
    Start start = {.path = path};
    load(&start);
    return start;
}

// It notes the key that it was given, for the check.
static bool save_key(const char *folder, int32_t number, void *unused) {
    (void)unused;
    char path[PATH_SIZE];
    const Start start = start_in(folder, number, path);
    snprintf(path, sizeof path, "%s/%s", folder, key_text(start.identity.key).text);
    Error error;
    return start.loaded && file_write(path, "", 0, &error);
}

static void expect_keys(const char *folder, int32_t acknowledged, void *unused) {
    (void)unused;
    for (int32_t number = 1; number <= acknowledged + 1; number++) {
        char path[PATH_SIZE];
        const Start start = start_in(folder, number, path);
        assert_true(start.loaded);
        snprintf(path, sizeof path, "%s/%s", folder, key_text(start.identity.key).text);
        assert_true(number > acknowledged || file_exists(path));
    }
}

TEST(a_kill_during_a_save_loses_no_key) {
    kill_trials_run(&(KillTrials){save_key, expect_keys, NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(programs_that_start_at_once_get_one_key),
        cmocka_unit_test(a_damaged_or_newer_file_is_refused_and_kept),
        cmocka_unit_test(a_kill_during_a_save_loses_no_key),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
