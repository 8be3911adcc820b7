// SIGINT, SIGTERM and SIGHUP as a request to stop.
#pragma once

#include "shared/base/common.h"

// Also ignores SIGPIPE and SIGXFSZ, so that a failed write is an error and not the end of a match.
void signals_catch(void);

bool signals_want_stop(void);
