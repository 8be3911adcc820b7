// The monotonic clock. Only the outermost loops read it; everything else is told the time.
#pragma once

#include "shared/base/common.h"

Seconds clock_now(void);

// Returns early if a signal arrives.
void clock_sleep_until(Seconds deadline);

// A different number on every call, for seeds that the user did not choose.
uint32_t clock_random_seed(void);

// Seconds since 1970, for what must outlast the program.
int64_t clock_date(void);

// In local time, as "2026-03-14 15:09:26"; empty for a date that no calendar has.
typedef struct {
    char text[32];
} DateText;

DateText date_text(int64_t date);

// How long ago the datagram that was last read from a socket had arrived; 0 if that is not known.
Seconds socket_last_datagram_age(int socket);
