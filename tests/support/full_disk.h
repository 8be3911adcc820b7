// Imitates a full disk: this process cannot write past the first kilobyte of any file.
#pragma once

#include "shared/base/common.h"

void set_disk_full(bool full);
