// Checks the proofs that joining clients give for the password, and limits the rate of guesses.
#pragma once

#include "shared/net/protocol/message.h"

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

// `password` is the server's present one, and may be empty.
PasswordVerdict password_check(PasswordCheck *check, const char *password,
                               const ConnectedMessage *client, const JoinMessage *join,
                               Seconds now);
