// The alerts that the code under test has raised.
#pragma once

#include "shared/base/log.h"

#include <string.h>

// Takes all that are waiting, and counts those that hold `text`.
static inline int32_t take_alerts(const char *text) {
    int32_t count = 0;
    Error alert;
    while (log_take_alert(&alert)) {
        count += strstr(alert.text, text) != NULL;
    }
    return count;
}
