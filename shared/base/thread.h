// Threads, locks, and a bell that one thread rings to end another's wait.
#pragma once

#include "base/common.h"

typedef struct Thread Thread;
typedef struct Lock Lock;
typedef struct Bell Bell;

// Signals are left to the main thread.
Thread *thread_start(const char *name, void (*run)(void *context), void *context);
// Waits for the thread to end, and frees it.
void thread_join(Thread *thread);

Lock *lock_create(void);
void lock_destroy(Lock *lock);
void lock_take(Lock *lock);
void lock_release(Lock *lock);

Bell *bell_create(void);
void bell_destroy(Bell *bell);
// A ring is remembered until the next wait.
void bell_ring(Bell *bell);

// Sleeps until the bell (which may be NULL) rings, one of the sockets is readable, a signal arrives
// or the clock reaches `deadline`.
void wait_for_any(Bell *bell, const int *sockets, int32_t socket_count, Seconds deadline);
