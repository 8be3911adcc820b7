// Every instruction. One row of these tables gives the decoder an instruction's opcode and type,
// and the executor its meaning. The types and functions that the rows name are in numerics.h.
#pragma once

// Name, opcode, the type of `a`, the type of the result, and the result.
#define UNARY_INSTRUCTIONS(X)                                                                      \
    X(I32_EQZ, 0x45, u32, u32, a == 0)                                                             \
    X(I64_EQZ, 0x50, u64, u32, a == 0)                                                             \
    X(I32_CLZ, 0x67, u32, u32, leading_zeros(a, 32))                                               \
    X(I32_CTZ, 0x68, u32, u32, trailing_zeros(a, 32))                                              \
    X(I32_POPCNT, 0x69, u32, u32, count_ones(a))                                                   \
    X(I64_CLZ, 0x79, u64, u64, leading_zeros(a, 64))                                               \
    X(I64_CTZ, 0x7A, u64, u64, trailing_zeros(a, 64))                                              \
    X(I64_POPCNT, 0x7B, u64, u64, count_ones(a))                                                   \
    X(F32_ABS, 0x8B, f32_bits, f32_bits, a & ~F32_SIGN)                                            \
    X(F32_NEG, 0x8C, f32_bits, f32_bits, a ^ F32_SIGN)                                             \
    X(F32_CEIL, 0x8D, f32, f32, ceilf(a))                                                          \
    X(F32_FLOOR, 0x8E, f32, f32, floorf(a))                                                        \
    X(F32_TRUNC, 0x8F, f32, f32, truncf(a))                                                        \
    X(F32_NEAREST, 0x90, f32, f32, rintf(a))                                                       \
    X(F32_SQRT, 0x91, f32, f32, sqrtf(a))                                                          \
    X(F64_ABS, 0x99, f64_bits, f64_bits, a & ~F64_SIGN)                                            \
    X(F64_NEG, 0x9A, f64_bits, f64_bits, a ^ F64_SIGN)                                             \
    X(F64_CEIL, 0x9B, f64, f64, ceil(a))                                                           \
    X(F64_FLOOR, 0x9C, f64, f64, floor(a))                                                         \
    X(F64_TRUNC, 0x9D, f64, f64, trunc(a))                                                         \
    X(F64_NEAREST, 0x9E, f64, f64, rint(a))                                                        \
    X(F64_SQRT, 0x9F, f64, f64, sqrt(a))                                                           \
    X(I32_WRAP_I64, 0xA7, u64, u32, (uint32_t)a)                                                   \
    X(I64_EXTEND_I32_S, 0xAC, s32, s64, a)                                                         \
    X(I64_EXTEND_I32_U, 0xAD, u32, u64, a)                                                         \
    X(F32_CONVERT_I32_S, 0xB2, s32, f32, (float)a)                                                 \
    X(F32_CONVERT_I32_U, 0xB3, u32, f32, (float)a)                                                 \
    X(F32_CONVERT_I64_S, 0xB4, s64, f32, (float)a)                                                 \
    X(F32_CONVERT_I64_U, 0xB5, u64, f32, (float)a)                                                 \
    X(F32_DEMOTE_F64, 0xB6, f64, f32, (float)a)                                                    \
    X(F64_CONVERT_I32_S, 0xB7, s32, f64, (double)a)                                                \
    X(F64_CONVERT_I32_U, 0xB8, u32, f64, (double)a)                                                \
    X(F64_CONVERT_I64_S, 0xB9, s64, f64, (double)a)                                                \
    X(F64_CONVERT_I64_U, 0xBA, u64, f64, (double)a)                                                \
    X(F64_PROMOTE_F32, 0xBB, f32, f64, (double)a)                                                  \
    X(I32_REINTERPRET_F32, 0xBC, f32_bits, u32, a)                                                 \
    X(I64_REINTERPRET_F64, 0xBD, f64_bits, u64, a)                                                 \
    X(F32_REINTERPRET_I32, 0xBE, u32, f32_bits, a)                                                 \
    X(F64_REINTERPRET_I64, 0xBF, u64, f64_bits, a)                                                 \
    X(I32_EXTEND8_S, 0xC0, u32, u32, (uint32_t)sign_extend(a, 8))                                  \
    X(I32_EXTEND16_S, 0xC1, u32, u32, (uint32_t)sign_extend(a, 16))                                \
    X(I64_EXTEND8_S, 0xC2, u64, u64, sign_extend(a, 8))                                            \
    X(I64_EXTEND16_S, 0xC3, u64, u64, sign_extend(a, 16))                                          \
    X(I64_EXTEND32_S, 0xC4, u64, u64, sign_extend(a, 32))                                          \
    X(I32_TRUNC_SAT_F32_S, 0x100, f32, s32, saturate_s32((double)a))                               \
    X(I32_TRUNC_SAT_F32_U, 0x101, f32, u32, saturate_u32((double)a))                               \
    X(I32_TRUNC_SAT_F64_S, 0x102, f64, s32, saturate_s32(a))                                       \
    X(I32_TRUNC_SAT_F64_U, 0x103, f64, u32, saturate_u32(a))                                       \
    X(I64_TRUNC_SAT_F32_S, 0x104, f32, s64, saturate_s64((double)a))                               \
    X(I64_TRUNC_SAT_F32_U, 0x105, f32, u64, saturate_u64((double)a))                               \
    X(I64_TRUNC_SAT_F64_S, 0x106, f64, s64, saturate_s64(a))                                       \
    X(I64_TRUNC_SAT_F64_U, 0x107, f64, u64, saturate_u64(a))

// Name, opcode, the type of `a` and `b`, the type of the result, and the result.
#define BINARY_INSTRUCTIONS(X)                                                                     \
    X(I32_EQ, 0x46, u32, u32, a == b)                                                              \
    X(I32_NE, 0x47, u32, u32, a != b)                                                              \
    X(I32_LT_S, 0x48, s32, u32, a < b)                                                             \
    X(I32_LT_U, 0x49, u32, u32, a < b)                                                             \
    X(I32_GT_S, 0x4A, s32, u32, a > b)                                                             \
    X(I32_GT_U, 0x4B, u32, u32, a > b)                                                             \
    X(I32_LE_S, 0x4C, s32, u32, a <= b)                                                            \
    X(I32_LE_U, 0x4D, u32, u32, a <= b)                                                            \
    X(I32_GE_S, 0x4E, s32, u32, a >= b)                                                            \
    X(I32_GE_U, 0x4F, u32, u32, a >= b)                                                            \
    X(I64_EQ, 0x51, u64, u32, a == b)                                                              \
    X(I64_NE, 0x52, u64, u32, a != b)                                                              \
    X(I64_LT_S, 0x53, s64, u32, a < b)                                                             \
    X(I64_LT_U, 0x54, u64, u32, a < b)                                                             \
    X(I64_GT_S, 0x55, s64, u32, a > b)                                                             \
    X(I64_GT_U, 0x56, u64, u32, a > b)                                                             \
    X(I64_LE_S, 0x57, s64, u32, a <= b)                                                            \
    X(I64_LE_U, 0x58, u64, u32, a <= b)                                                            \
    X(I64_GE_S, 0x59, s64, u32, a >= b)                                                            \
    X(I64_GE_U, 0x5A, u64, u32, a >= b)                                                            \
    X(F32_EQ, 0x5B, f32, u32, a == b)                                                              \
    X(F32_NE, 0x5C, f32, u32, a != b)                                                              \
    X(F32_LT, 0x5D, f32, u32, a < b)                                                               \
    X(F32_GT, 0x5E, f32, u32, a > b)                                                               \
    X(F32_LE, 0x5F, f32, u32, a <= b)                                                              \
    X(F32_GE, 0x60, f32, u32, a >= b)                                                              \
    X(F64_EQ, 0x61, f64, u32, a == b)                                                              \
    X(F64_NE, 0x62, f64, u32, a != b)                                                              \
    X(F64_LT, 0x63, f64, u32, a < b)                                                               \
    X(F64_GT, 0x64, f64, u32, a > b)                                                               \
    X(F64_LE, 0x65, f64, u32, a <= b)                                                              \
    X(F64_GE, 0x66, f64, u32, a >= b)                                                              \
    X(I32_ADD, 0x6A, u32, u32, a + b)                                                              \
    X(I32_SUB, 0x6B, u32, u32, a - b)                                                              \
    X(I32_MUL, 0x6C, u32, u32, (a * b))                                                            \
    X(I32_AND, 0x71, u32, u32, (a & b))                                                            \
    X(I32_OR, 0x72, u32, u32, a | b)                                                               \
    X(I32_XOR, 0x73, u32, u32, a ^ b)                                                              \
    X(I32_SHL, 0x74, u32, u32, a << (b & 31))                                                      \
    X(I32_SHR_S, 0x75, s32, s32, a >> (b & 31))                                                    \
    X(I32_SHR_U, 0x76, u32, u32, a >> (b & 31))                                                    \
    X(I32_ROTL, 0x77, u32, u32, a << (b & 31) | a >> (-b & 31))                                    \
    X(I32_ROTR, 0x78, u32, u32, a >> (b & 31) | a << (-b & 31))                                    \
    X(I64_ADD, 0x7C, u64, u64, a + b)                                                              \
    X(I64_SUB, 0x7D, u64, u64, a - b)                                                              \
    X(I64_MUL, 0x7E, u64, u64, (a * b))                                                            \
    X(I64_AND, 0x83, u64, u64, (a & b))                                                            \
    X(I64_OR, 0x84, u64, u64, a | b)                                                               \
    X(I64_XOR, 0x85, u64, u64, a ^ b)                                                              \
    X(I64_SHL, 0x86, u64, u64, a << (b & 63))                                                      \
    X(I64_SHR_S, 0x87, s64, s64, a >> (b & 63))                                                    \
    X(I64_SHR_U, 0x88, u64, u64, a >> (b & 63))                                                    \
    X(I64_ROTL, 0x89, u64, u64, a << (b & 63) | a >> (-b & 63))                                    \
    X(I64_ROTR, 0x8A, u64, u64, a >> (b & 63) | a << (-b & 63))                                    \
    X(F32_ADD, 0x92, f32, f32, a + b)                                                              \
    X(F32_SUB, 0x93, f32, f32, a - b)                                                              \
    X(F32_MUL, 0x94, f32, f32, (a * b))                                                            \
    X(F32_DIV, 0x95, f32, f32, a / b)                                                              \
    X(F32_MIN, 0x96, f32, f32, (float)float_min((double)a, (double)b))                             \
    X(F32_MAX, 0x97, f32, f32, (float)float_max((double)a, (double)b))                             \
    X(F32_COPYSIGN, 0x98, f32_bits, f32_bits, (a & ~F32_SIGN) | (b & F32_SIGN))                    \
    X(F64_ADD, 0xA0, f64, f64, a + b)                                                              \
    X(F64_SUB, 0xA1, f64, f64, a - b)                                                              \
    X(F64_MUL, 0xA2, f64, f64, (a * b))                                                            \
    X(F64_DIV, 0xA3, f64, f64, a / b)                                                              \
    X(F64_MIN, 0xA4, f64, f64, float_min(a, b))                                                    \
    X(F64_MAX, 0xA5, f64, f64, float_max(a, b))                                                    \
    X(F64_COPYSIGN, 0xA6, f64_bits, f64_bits, (a & ~F64_SIGN) | (b & F64_SIGN))

// Name, opcode, type, when it overflows, and the result. An overflow traps, and so does a `b` of 0.
#define DIVISION_INSTRUCTIONS(X)                                                                   \
    X(I32_DIV_S, 0x6D, s32, a == INT32_MIN && b == -1, a / b)                                      \
    X(I32_DIV_U, 0x6E, u32, false, a / b)                                                          \
    X(I32_REM_S, 0x6F, s32, false, b == -1 ? 0 : a % b)                                            \
    X(I32_REM_U, 0x70, u32, false, a % b)                                                          \
    X(I64_DIV_S, 0x7F, s64, a == INT64_MIN && b == -1, a / b)                                      \
    X(I64_DIV_U, 0x80, u64, false, a / b)                                                          \
    X(I64_REM_S, 0x81, s64, false, b == -1 ? 0 : a % b)                                            \
    X(I64_REM_U, 0x82, u64, false, a % b)

// Name, opcode, the float's type, the integer's type, its lowest value, and one past its highest.
// A float that does not fit traps.
#define TRUNCATION_INSTRUCTIONS(X)                                                                 \
    X(I32_TRUNC_F32_S, 0xA8, f32, s32, -0x1p31, 0x1p31)                                            \
    X(I32_TRUNC_F32_U, 0xA9, f32, u32, 0, 0x1p32)                                                  \
    X(I32_TRUNC_F64_S, 0xAA, f64, s32, -0x1p31, 0x1p31)                                            \
    X(I32_TRUNC_F64_U, 0xAB, f64, u32, 0, 0x1p32)                                                  \
    X(I64_TRUNC_F32_S, 0xAE, f32, s64, -0x1p63, 0x1p63)                                            \
    X(I64_TRUNC_F32_U, 0xAF, f32, u64, 0, 0x1p64)                                                  \
    X(I64_TRUNC_F64_S, 0xB0, f64, s64, -0x1p63, 0x1p63)                                            \
    X(I64_TRUNC_F64_U, 0xB1, f64, u64, 0, 0x1p64)

// Name, opcode, type, bytes, and whether the sign is extended.
#define LOAD_INSTRUCTIONS(X)                                                                       \
    X(I32_LOAD, 0x28, u32, 4, false)                                                               \
    X(I64_LOAD, 0x29, u64, 8, false)                                                               \
    X(F32_LOAD, 0x2A, f32_bits, 4, false)                                                          \
    X(F64_LOAD, 0x2B, f64_bits, 8, false)                                                          \
    X(I32_LOAD8_S, 0x2C, u32, 1, true)                                                             \
    X(I32_LOAD8_U, 0x2D, u32, 1, false)                                                            \
    X(I32_LOAD16_S, 0x2E, u32, 2, true)                                                            \
    X(I32_LOAD16_U, 0x2F, u32, 2, false)                                                           \
    X(I64_LOAD8_S, 0x30, u64, 1, true)                                                             \
    X(I64_LOAD8_U, 0x31, u64, 1, false)                                                            \
    X(I64_LOAD16_S, 0x32, u64, 2, true)                                                            \
    X(I64_LOAD16_U, 0x33, u64, 2, false)                                                           \
    X(I64_LOAD32_S, 0x34, u64, 4, true)                                                            \
    X(I64_LOAD32_U, 0x35, u64, 4, false)

// Name, opcode, type and bytes.
#define STORE_INSTRUCTIONS(X)                                                                      \
    X(I32_STORE, 0x36, u32, 4)                                                                     \
    X(I64_STORE, 0x37, u64, 8)                                                                     \
    X(F32_STORE, 0x38, f32_bits, 4)                                                                \
    X(F64_STORE, 0x39, f64_bits, 8)                                                                \
    X(I32_STORE8, 0x3A, u32, 1)                                                                    \
    X(I32_STORE16, 0x3B, u32, 2)                                                                   \
    X(I64_STORE8, 0x3C, u64, 1)                                                                    \
    X(I64_STORE16, 0x3D, u64, 2)                                                                   \
    X(I64_STORE32, 0x3E, u64, 4)

// The binary format writes some opcodes as a prefix byte and a number. We add the number to this.
enum { PREFIXED_OPCODES = 0x100 };

#define OPCODE_ENTRY(name, opcode, ...) OP_##name = (opcode),

typedef enum {
    // In the binary format only. The translator replaces them.
    OP_NOP = 0x01,
    OP_BLOCK = 0x02,
    OP_LOOP = 0x03,
    OP_IF = 0x04,
    OP_ELSE = 0x05,
    OP_END = 0x0B,
    OP_BR = 0x0C,
    OP_BR_IF = 0x0D,
    OP_BR_TABLE = 0x0E,
    OP_DROP = 0x1A,
    OP_LOCAL_GET = 0x20,
    OP_LOCAL_SET = 0x21,
    OP_LOCAL_TEE = 0x22,
    OP_I32_CONST = 0x41,
    OP_I64_CONST = 0x42,
    OP_F32_CONST = 0x43,
    OP_F64_CONST = 0x44,

    // In the binary format and in our bytecode.
    OP_UNREACHABLE = 0x00,
    OP_RETURN = 0x0F,
    OP_CALL = 0x10,
    OP_CALL_INDIRECT = 0x11,
    OP_SELECT = 0x1B,
    OP_GLOBAL_GET = 0x23,
    OP_GLOBAL_SET = 0x24,
    OP_MEMORY_SIZE = 0x3F,
    OP_MEMORY_GROW = 0x40,
    OP_MEMORY_COPY = 0x10A,
    OP_MEMORY_FILL = 0x10B,
    // clang-format off
    UNARY_INSTRUCTIONS(OPCODE_ENTRY)
    BINARY_INSTRUCTIONS(OPCODE_ENTRY)
    DIVISION_INSTRUCTIONS(OPCODE_ENTRY)
    TRUNCATION_INSTRUCTIONS(OPCODE_ENTRY)
    LOAD_INSTRUCTIONS(OPCODE_ENTRY)
    STORE_INSTRUCTIONS(OPCODE_ENTRY)
    // clang-format on

    // In our bytecode only.
    OP_COPY = OP_MEMORY_FILL + 1,
    OP_JUMP,
    OP_JUMP_IF,
    OP_JUMP_UNLESS,
    OP_JUMP_WITH_VALUES,
    OP_JUMP_TABLE,
    OP_CALL_HOST,
    OP_FINISH,
} Opcode;
