// Paths that depend on the system.
#pragma once

#include "shared/base/common.h"

// The folders in which other programs' data is installed, in search order. NULL past the last.
const char *system_data_folder(int32_t index);
