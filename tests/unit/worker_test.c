// The background job queue.
#include "shared/base/clock.h"
#include "shared/base/worker.h"
#include "tests/support/check.h"

#include <stdatomic.h>

enum { JOBS = 1000 };

typedef struct {
    atomic_bool started;
    bool done;
} TimedJob;

// All of them together take far longer than any delay before the test cancels them.
static void sleep_a_while(void *job, void *context) {
    (void)context;
    TimedJob *timed = job;
    timed->started = true;
    clock_sleep_until(clock_now() + 0.1);
    timed->done = true;
}

TEST(a_cancel_finishes_the_running_job_and_returns_the_rest_undone) {
    static TimedJob jobs[JOBS];
    Worker *worker = worker_create("test", sleep_a_while, NULL);
    for (int32_t i = 0; i < JOBS; i++) {
        worker_post(worker, &jobs[i]);
    }
    while (!jobs[0].started) {
        clock_sleep_until(clock_now() + 0.001);
    }
    worker_cancel(worker);
    for (int32_t i = 0; i < JOBS; i++) {
        assert_ptr_equal(worker_take(worker), &jobs[i]);
        assert_int_equal(jobs[i].done, jobs[i].started);
    }
    assert_null(worker_take(worker));
    assert_true(jobs[0].done);
    assert_false(jobs[JOBS - 1].done);

    worker_post(worker, &jobs[JOBS - 1]);
    worker_finish(worker);
    assert_ptr_equal(worker_take(worker), &jobs[JOBS - 1]);
    assert_true(jobs[JOBS - 1].done);
    worker_destroy(worker);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cancel_finishes_the_running_job_and_returns_the_rest_undone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
