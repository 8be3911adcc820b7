// Confusables: different characters that look the same, such as a Latin A and a Cyrillic one.
#pragma once

#include "shared/base/common.h"

// The representative of the character's look-alike group, or the character itself. Expects NFKD,
// which has already normalised full-width, mathematical and accented letters.
int32_t confusable_prototype(int32_t character);
