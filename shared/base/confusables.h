// Confusables: different characters that look the same, such as a Latin A and a Cyrillic one.
#pragma once

#include "shared/base/common.h"

// The character that stands for all that look like this one, which is itself for most. It expects
// NFKD, which has already dealt with full-width, mathematical and accented letters.
int32_t confusable_prototype(int32_t character);
