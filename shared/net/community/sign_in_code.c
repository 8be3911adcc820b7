#include "shared/net/community/sign_in_code.h"

#include "shared/base/text.h"
#include "shared/net/community/secret_box.h"

#include <sodium.h>
#include <string.h>

enum { RANDOM_DIGITS = 26, DIGITS = 28, GROUP = 4, BASE = 32 };
static const char ALPHABET[BASE + 1] = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
_Static_assert(sizeof(SignInCode) == DIGITS + DIGITS / GROUP, "dashes between groups, and a NUL");
_Static_assert(sizeof(SealedIdentity) == crypto_sign_SEEDBYTES + SECRET_BOX_OVERHEAD, "a seed");

static void set_check_digits(uint8_t digits[DIGITS]) {
    const DerivedKey check = derive_key(digits, RANDOM_DIGITS, "hookline sign-in check");
    for (int32_t i = RANDOM_DIGITS; i < DIGITS; i++) {
        digits[i] = check.bytes[i - RANDOM_DIGITS] % BASE;
    }
}

static SignInCode format(const uint8_t digits[DIGITS]) {
    SignInCode code = {""};
    for (int32_t i = 0; i < DIGITS; i++) {
        text_append(code.text, sizeof code.text, "%s%c", i > 0 && i % GROUP == 0 ? "-" : "",
                    ALPHABET[digits[i]]);
    }
    return code;
}

SignInCode sign_in_code_create(void) {
    uint8_t digits[DIGITS];
    secure_random_bytes(digits, sizeof digits);
    for (int32_t i = 0; i < DIGITS; i++) {
        digits[i] %= BASE;
    }
    set_check_digits(digits);
    return format(digits);
}

// Also those that a chat program or a text editor puts in their place.
static bool is_space_or_dash(uint32_t c) {
    return c <= ' ' || c == '-' || c == 0xA0 || (c >= 0x2000 && c <= 0x2015) || c == 0x2212;
}

// NULL if it is no digit.
static const char *find_digit(uint32_t c) {
    c = c >= 'a' && c <= 'z' ? c - 'a' + 'A' : c;
    c = c == 'O' ? '0' : c == 'I' || c == 'L' ? '1' : c;
    return c <= 'Z' ? strchr(ALPHABET, (int)c) : NULL;
}

bool sign_in_code_parse(const char *typed, SignInCode *code, Error *error) {
    uint8_t digits[DIGITS] = {0};
    int32_t count = 0;
    for (uint32_t c = text_next(&typed); c != 0; c = text_next(&typed)) {
        if (is_space_or_dash(c)) {
            continue;
        }
        const char *digit = find_digit(c);
        if (digit == NULL) {
            return FAIL(error, "character %d cannot be part of a sign-in code: check it",
                        count + 1);
        }
        digits[MIN(count, DIGITS - 1)] = (uint8_t)(digit - ALPHABET);
        count++;
    }
    if (count != DIGITS) {
        return FAIL(error, "a sign-in code has %d letters and digits, and this has %d", DIGITS,
                    count);
    }
    const SignInCode as_typed = format(digits);
    set_check_digits(digits);
    if (!text_equal(as_typed.text, format(digits).text)) {
        return FAIL(error, "the sign-in code has a typing mistake: check each character");
    }
    *code = as_typed;
    return true;
}

CodeLookup sign_in_code_lookup(const SignInCode *code) {
    const DerivedKey key = derive_key(code->text, strlen(code->text), "hookline sign-in look-up");
    CodeLookup lookup;
    memcpy(lookup.bytes, key.bytes, sizeof lookup.bytes);
    return lookup;
}

static DerivedKey sealing_key(const SignInCode *code) {
    return derive_key(code->text, strlen(code->text), "hookline sign-in sealing");
}

SealedIdentity sign_in_code_seal(const SignInCode *code, const Identity *identity) {
    uint8_t seed[crypto_sign_SEEDBYTES];
    crypto_sign_ed25519_sk_to_seed(seed, identity->secret);
    SealedIdentity sealed;
    secret_box_seal(sealing_key(code), seed, sizeof seed, sealed.bytes);
    return sealed;
}

bool sign_in_code_open(const SignInCode *code, const SealedIdentity *sealed, Identity *identity) {
    uint8_t seed[crypto_sign_SEEDBYTES];
    return secret_box_open(sealing_key(code), sealed->bytes, sizeof sealed->bytes, seed) &&
           crypto_sign_seed_keypair(identity->key.bytes, identity->secret, seed) == 0;
}
