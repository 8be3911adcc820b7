// Checks the proofs that peers give for a password, and limits the rate of guesses.
#pragma once

#include "shared/net/transport/password.h"

typedef struct PasswordCheck PasswordCheck;

PasswordCheck *password_check_create(bool threaded);
void password_check_destroy(PasswordCheck *check);

typedef enum {
    PASSWORD_ACCEPTED, // or the server has none
    PASSWORD_PENDING,  // the password's key is being derived: ask again later
    PASSWORD_MISSING,
    PASSWORD_WRONG,
    PASSWORD_RATE_LIMITED, // the proof was not looked at
    PASSWORD_FAILED,       // there was not enough memory
} PasswordVerdict;

// `password` is the server's present one, and may be empty. `proof` is NULL if none was given.
PasswordVerdict password_check(PasswordCheck *check, const char *password, const PeerInfo *client,
                               const PasswordProof *proof, Seconds now);

// This side's own proof, from the key that password_check derives.
ProofStatus password_check_prove(PasswordCheck *check, const char *password,
                                 const ChannelBinding *binding, PasswordProof *proof);
