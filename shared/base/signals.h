// SIGINT and SIGTERM as a polite request to stop.
#pragma once

#include "base/common.h"

// Also ignores SIGPIPE, so that a closed log or trace reader does not end a match.
void signals_catch(void);

bool signals_want_stop(void);
