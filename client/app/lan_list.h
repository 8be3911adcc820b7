// --list-lan.
#pragma once

#include "shared/base/common.h"

// Searches for a moment, and prints what has answered as JSON.
ExitCode lan_list_print(void);
