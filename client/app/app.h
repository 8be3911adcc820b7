// The whole game, from start-up to shut-down.
#pragma once

#include "client/app/launch_options.h"

// Runs until the player quits, a signal asks to stop, or the duration has passed since `start`.
// Any failure has been logged when it returns.
ExitCode app_run(const LaunchOptions *options, Seconds start);
