#include "shared/base/clock.h"

#include "shared/base/hash.h"

#include <time.h>
#include <unistd.h>

Seconds clock_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (Seconds)now.tv_sec + (Seconds)now.tv_nsec * 1e-9;
}

void clock_sleep_until(Seconds deadline) {
    const time_t whole = (time_t)deadline;
    const struct timespec until = {whole, (long)((deadline - (Seconds)whole) * 1e9)};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &until, NULL);
}

uint32_t clock_random_seed(void) {
    return (uint32_t)hash_add((uint64_t)getpid(), (uint64_t)(clock_now() * 1e9));
}

int64_t clock_date(void) {
    return (int64_t)time(NULL);
}

DateText date_text(int64_t date) {
    DateText result = {""};
    const time_t when = (time_t)date;
    struct tm local;
    if (localtime_r(&when, &local) != NULL) {
        strftime(result.text, sizeof result.text, "%Y-%m-%d %H:%M:%S", &local);
    }
    return result;
}

DateText date_text_utc(int64_t date) {
    DateText result = {""};
    const time_t when = (time_t)date;
    struct tm utc;
    if (gmtime_r(&when, &utc) != NULL) {
        strftime(result.text, sizeof result.text, "%Y-%m-%dT%H:%M:%SZ", &utc);
    }
    return result;
}
