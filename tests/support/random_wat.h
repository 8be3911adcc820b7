// Random valid WebAssembly modules, in the text format. Their code is written for the operand
// stack rather than as expressions: blocks take and give several values, and operands stay on the
// stack while locals change. Types are named by their letters in a signature.
#pragma once

#include "shared/base/hash.h"

#include <stdio.h>

// Loops and recursion end when a counter runs out. This export sets it again.
#define RANDOM_WAT_RESET "reset"

// Every function is exported. So is one that gives a hash of the globals, and of the values that
// the code has computed and not used. Release the text with free().
char *random_wat(uint64_t seed);

const char *wat_type_name(char type);

// Writes an instruction that pushes a constant, often one at the edge of its type's range.
void wat_write_random_constant(FILE *out, char type, Random *random);

// Writes instructions that turn the top operand into an i64 with the same bits.
void wat_write_to_bits(FILE *out, char type);
