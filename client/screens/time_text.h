// The length of a demo, or a position in one.
#pragma once

#include "shared/base/common.h"

// Appends it as minutes and seconds, or with hours.
void demo_time_text(char *text, size_t size, Seconds time);
