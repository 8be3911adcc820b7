// Running other programs.
#include "shared/base/clock.h"
#include "shared/base/file.h"
#include "shared/base/memory.h"
#include "shared/base/subprocess.h"
#include "tests/support/check.h"
#include "tests/support/process.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MORE_THAN_A_PIPE = 4 << 20 };

#define START(mode, ...) start(mode, (const char *const[]){__VA_ARGS__, NULL})

static Subprocess *start(SubprocessMode mode, const char *const *arguments) {
    bool is_missing = false;
    Subprocess *program = subprocess_start(arguments, mode, &is_missing, &(Error){0});
    require(program != NULL);
    return program;
}

static SubprocessStatus finish(Subprocess *program, Error *error) {
    subprocess_close_input(program);
    const SubprocessStatus status = subprocess_wait(program, clock_now() + 60, error);
    subprocess_destroy(program);
    return status;
}

TEST(arguments_and_input_arrive_as_they_are) {
    const char *path = scratch_path("a \"b\" $HOME; * клип");
    Subprocess *program = START(SUBPROCESS_PIPED, "tee", path);
    uint8_t *data = NEW_ARRAY(uint8_t, MORE_THAN_A_PIPE);
    data[MORE_THAN_A_PIPE - 1] = 7;
    assert_int_equal(subprocess_write(program, data, MORE_THAN_A_PIPE, clock_now() + 60),
                     MORE_THAN_A_PIPE);
    Error error;
    assert_int_equal(finish(program, &error), SUBPROCESS_SUCCEEDED);
    Bytes written;
    require(file_read(path, MORE_THAN_A_PIPE, &written, &error));
    assert_int_equal(written.size, MORE_THAN_A_PIPE);
    assert_memory_equal(written.data, data, MORE_THAN_A_PIPE);
    free(written.data);
    free(data);
}

TEST(a_missing_program_is_told_from_one_that_cannot_run) {
    bool is_missing = false;
    Error error;
    assert_null(subprocess_start((const char *const[]){"hookline-no-such-program", NULL},
                                 SUBPROCESS_PIPED, &is_missing, &error));
    assert_true(is_missing);
    assert_null(subprocess_start((const char *const[]){scratch_file("text", "hello"), NULL},
                                 SUBPROCESS_PIPED, &is_missing, &error));
    assert_false(is_missing);
    assert_contains(error.text, "Permission denied");
}

TEST(a_failure_has_its_cause_and_writing_to_the_program_does_not_end_us) {
    Subprocess *program = START(SUBPROCESS_PIPED, "sh", "-c", "echo no room >&2; exit 3");
    uint8_t *data = NEW_ARRAY(uint8_t, MORE_THAN_A_PIPE);
    assert_true(subprocess_write(program, data, MORE_THAN_A_PIPE, clock_now() + 60) <
                MORE_THAN_A_PIPE);
    free(data);
    Error error;
    assert_int_equal(finish(program, &error), SUBPROCESS_FAILED);
    assert_string_equal(error.text, "sh failed with exit code 3: no room");
    assert_int_equal(finish(START(SUBPROCESS_PIPED, "sh", "-c", "kill -9 $$"), &error),
                     SUBPROCESS_FAILED);
    assert_contains(error.text, "signal 9");
}

TEST(the_program_inherits_no_descriptor) {
    const int file = open("/dev/null", O_RDONLY | O_CLOEXEC);
    require(dup2(file, 77) == 77);
    Error error;
    assert_int_equal(finish(START(SUBPROCESS_PIPED, "test", "-e", "/proc/self/fd/77"), &error),
                     SUBPROCESS_FAILED);
    assert_int_equal(finish(START(SUBPROCESS_DETACHED, "test", "-e", "/proc/self/fd/2"), &error),
                     SUBPROCESS_SUCCEEDED);
    close(77);
    close(file);
}

TEST(destroying_a_running_program_leaves_no_child) {
    Subprocess *program = START(SUBPROCESS_PIPED, "sleep", "1000");
    assert_int_equal(subprocess_wait(program, 0, &(Error){0}), SUBPROCESS_RUNNING);
    subprocess_destroy(program);
    assert_int_equal(waitpid(-1, NULL, WNOHANG), -1);
    assert_int_equal(errno, ECHILD);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_and_input_arrive_as_they_are),
        cmocka_unit_test(a_missing_program_is_told_from_one_that_cannot_run),
        cmocka_unit_test(a_failure_has_its_cause_and_writing_to_the_program_does_not_end_us),
        cmocka_unit_test(the_program_inherits_no_descriptor),
        cmocka_unit_test(destroying_a_running_program_leaves_no_child),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
