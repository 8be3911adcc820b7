#include "shared/base/folder.h"
#include "tests/lab/timeline_run.h"
#include "tests/support/check.h"

#include <math.h>
#include <stdio.h>

static void check_member(const cJSON *got, const cJSON *expected, const char *key, double tolerance,
                         const char *file) {
    const double wanted = json_number_or(expected, key, NAN);
    check_between(json_number_or(got, key, NAN), wanted - tolerance, wanted + tolerance, key, file,
                  0);
}

static void check_row(const cJSON *got, const cJSON *expected, const char *file) {
    check_member(got, expected, "when", 1e-6, file);
    check_member(got, expected, "restarts", 0, file);
    assert_int_equal(cJSON_GetArraySize(json_get(got, "bodies")),
                     cJSON_GetArraySize(json_get(expected, "bodies")));
    const cJSON *body = json_get(got, "bodies")->child;
    const cJSON *wanted = NULL;
    cJSON_ArrayForEach (wanted, json_get(expected, "bodies")) {
        check_member(body, wanted, "id", 0, file);
        check_member(body, wanted, "x", 1e-3, file);
        check_member(body, wanted, "y", 1e-3, file);
        check_member(body, wanted, "angle", 1e-3, file);
        body = body->next;
    }
}

static void check_file(const char *name, void *count) {
    char path[PATH_SIZE];
    snprintf(path, sizeof path, TEST_DATA "/timeline/%s", name);
    Error error;
    cJSON *file = json_load(path, 1 << 20, &error);
    cJSON *rows = timeline_run(file, &error);
    require(rows != NULL);
    assert_int_equal(cJSON_GetArraySize(rows), cJSON_GetArraySize(json_get(file, "expect")));
    const cJSON *row = rows->child;
    const cJSON *expected = NULL;
    cJSON_ArrayForEach (expected, json_get(file, "expect")) {
        check_row(row, expected, name);
        row = row->next;
    }
    cJSON_Delete(rows);
    cJSON_Delete(file);
    (*(int32_t *)count)++;
}

TEST(every_reference_vector_is_matched) {
    int32_t count = 0;
    folder_visit(TEST_DATA "/timeline", check_file, &count);
    assert_int_equal(count, 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_reference_vector_is_matched),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
