// Starts a POSIX thread, for the other files of this folder.
#pragma once

#include <pthread.h>

// The thread blocks the signals that ask to stop, so the main thread gets them. Returns 0 or an
// error number.
int posix_thread_start(pthread_t *thread, const char *name, void *(*run)(void *), void *argument);
