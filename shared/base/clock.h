// The monotonic clock and the wall clock. Only the outermost loops read the time; everything else
// takes it as an argument.
#pragma once

#include "shared/base/common.h"

Seconds clock_now(void);

// Returns early if a signal arrives.
void clock_sleep_until(Seconds deadline);

// A different number on every call, for seeds that the user did not choose.
uint32_t clock_random_seed(void);

// Unix time, for timestamps that are stored.
int64_t clock_date(void);

// Local time, such as "2026-03-14 15:09:26". Empty if the date is out of range.
typedef struct {
    char text[32];
} DateText;

DateText date_text(int64_t date);

// In UTC and ISO 8601, such as "2026-03-14T15:09:26Z".
DateText date_text_utc(int64_t date);
