// WebAssembly's number types, and the operations on them that C lacks or defines otherwise.
//
// Any value is kept in a 64-bit slot, with a 32-bit one in the low half. Each type that opcodes.h
// names has a C type, a letter in signatures, and functions to read it from a slot and to make one.
#pragma once

#include "shared/base/common.h"

#include <float.h>
#include <math.h>
#include <string.h>

_Static_assert(FLT_EVAL_METHOD == 0, "extra precision would change results: use SSE2, not x87");

#define F32_SIGN UINT32_C(0x80000000)
#define F64_SIGN UINT64_C(0x8000000000000000)
#define F32_CANONICAL_NAN UINT32_C(0x7FC00000)
#define F64_CANONICAL_NAN UINT64_C(0x7FF8000000000000)

#define LETTER_u32 "i"
#define LETTER_s32 "i"
#define LETTER_u64 "l"
#define LETTER_s64 "l"
#define LETTER_f32 "f"
#define LETTER_f64 "d"
#define LETTER_f32_bits "f"
#define LETTER_f64_bits "d"

#define INTEGER_TYPE(name, Type, Unsigned)                                                         \
    typedef Type name##_value;                                                                     \
    static inline Type name##_from_slot(uint64_t slot) {                                           \
        return (Type)slot;                                                                         \
    }                                                                                              \
    static inline uint64_t name##_to_slot(Type value) {                                            \
        return (Unsigned)value;                                                                    \
    }

// Processors differ in which NaN they compute, so every computed NaN becomes the same one.
#define FLOAT_TYPE(name, Type, Unsigned, canonical_nan)                                            \
    typedef Type name##_value;                                                                     \
    static inline Type name##_from_slot(uint64_t slot) {                                           \
        const Unsigned bits = (Unsigned)slot;                                                      \
        Type value;                                                                                \
        memcpy(&value, &bits, sizeof value);                                                       \
        return value;                                                                              \
    }                                                                                              \
    static inline uint64_t name##_to_slot(Type value) {                                            \
        Unsigned bits;                                                                             \
        memcpy(&bits, &value, sizeof bits);                                                        \
        return isnan(value) ? (canonical_nan) : bits;                                              \
    }

INTEGER_TYPE(u32, uint32_t, uint32_t)
INTEGER_TYPE(s32, int32_t, uint32_t)
INTEGER_TYPE(u64, uint64_t, uint64_t)
INTEGER_TYPE(s64, int64_t, uint64_t)
FLOAT_TYPE(f32, float, uint32_t, F32_CANONICAL_NAN)
FLOAT_TYPE(f64, double, uint64_t, F64_CANONICAL_NAN)
// For instructions that must keep the bits of a NaN.
INTEGER_TYPE(f32_bits, uint32_t, uint32_t)
INTEGER_TYPE(f64_bits, uint64_t, uint64_t)

// --- Integers

static inline uint32_t leading_zeros(uint64_t value, uint32_t width) {
    return value == 0 ? width : (uint32_t)__builtin_clzll(value) - (64 - width);
}

static inline uint32_t trailing_zeros(uint64_t value, uint32_t width) {
    return value == 0 ? width : (uint32_t)__builtin_ctzll(value);
}

static inline uint32_t count_ones(uint64_t value) {
    return (uint32_t)__builtin_popcountll(value);
}

static inline uint64_t sign_extend(uint64_t value, uint32_t width) {
    return (uint64_t)((int64_t)(value << (64 - width)) >> (64 - width));
}

// --- Floats. A double holds every float exactly, so these serve both.

// Unlike fmin and fmax, these give NaN if either is NaN, and take -0 to be less than 0.
static inline double float_min(double a, double b) {
    return isnan(a) || a < b || (a == b && signbit(a)) ? a : b;
}

static inline double float_max(double a, double b) {
    return isnan(a) || a > b || (a == b && !signbit(a)) ? a : b;
}

// Whether its whole part is from `low` up to, but not including, `end`.
static inline bool whole_part_fits(double value, double low, double end) {
    // For -2^63, low - 1 rounds to low.
    return (value > low - 1 || value == low) && value < end;
}

#define SATURATE_FUNCTION(name, low, high, end)                                                    \
    static inline name##_value saturate_##name(double value) {                                     \
        return isnan(value)             ? 0                                                        \
               : value <= (double)(low) ? (low)                                                    \
               : value >= (end)         ? (high)                                                   \
                                        : (name##_value)value;                                             \
    }

SATURATE_FUNCTION(s32, INT32_MIN, INT32_MAX, 0x1p31)
SATURATE_FUNCTION(u32, 0, UINT32_MAX, 0x1p32)
SATURATE_FUNCTION(s64, INT64_MIN, INT64_MAX, 0x1p63)
SATURATE_FUNCTION(u64, 0, UINT64_MAX, 0x1p64)

// --- Memory is little-endian on every machine. Compilers make one move of each of these.

static inline uint64_t load_1(const uint8_t *bytes) {
    return bytes[0];
}

static inline void store_1(uint8_t *bytes, uint64_t value) {
    bytes[0] = (uint8_t)value;
}

#define ACCESS_FUNCTIONS(size, half)                                                               \
    static inline uint64_t load_##size(const uint8_t *bytes) {                                     \
        return load_##half(bytes) | load_##half(bytes + (half)) << 8 * (half);                     \
    }                                                                                              \
    static inline void store_##size(uint8_t bytes[], uint64_t value) {                             \
        store_##half(bytes, value);                                                                \
        store_##half(bytes + (half), value >> 8 * (half));                                         \
    }

ACCESS_FUNCTIONS(2, 1)
ACCESS_FUNCTIONS(4, 2)
ACCESS_FUNCTIONS(8, 4)
