// The code that signs a player in on a second machine. It is never sent: the community stores a
// copy of the player's key, sealed with one key derived from the code, under a second.
#pragma once

#include "shared/net/transport/identity.h"

// 130 random bits and 10 check bits in Crockford's base 32, as "7G2K-...": seven groups of four.
typedef struct {
    char text[35];
} SignInCode;

typedef struct {
    uint8_t bytes[32];
} CodeLookup;

typedef struct {
    uint8_t bytes[73];
} SealedIdentity;

SignInCode sign_in_code_create(void);

// Ignores letter case, spaces and dashes, and reads O as 0, and I and L as 1. The check bits catch
// all but one in a thousand typing mistakes.
bool sign_in_code_parse(const char *typed, SignInCode *code, Error *error);

CodeLookup sign_in_code_lookup(const SignInCode *code);
SealedIdentity sign_in_code_seal(const SignInCode *code, const Identity *identity);

// False if it was sealed with another code, or was altered.
bool sign_in_code_open(const SignInCode *code, const SealedIdentity *sealed, Identity *identity);
