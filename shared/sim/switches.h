// The numbered switches of each stage, which open and close doors.
#pragma once

#include "shared/sim/commit_context.h"
#include "shared/sim/requests.h"

// Runs a timed switch's timer.
void switch_step(const Switch *old, Switch *next);

// Sets the switches that tees have touched.
void switches_commit(const CommitContext *commit, const Requests *requests);
