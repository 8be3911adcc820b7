// POSIX file descriptors, for the other files of this folder.
#pragma once

#include "shared/base/common.h"

// Writes all of it, or fails with errno set.
bool descriptor_write(int descriptor, const void *data, size_t size);
