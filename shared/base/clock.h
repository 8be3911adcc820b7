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

// How long ago the datagram that was last read from a socket had arrived; 0 if that is not known.
Seconds socket_last_datagram_age(int socket);
