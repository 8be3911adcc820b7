#pragma once

#include "shared/replay/run/json_int64.h"
#include "shared/replay/run/run.h"

#define json_whole json_int64
