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
// Frees a thread that nobody will join. Only that thread may call it.
void thread_detach(Thread *thread);

Lock *lock_create(void);
void lock_destroy(Lock *lock);
void lock_take(Lock *lock);
void lock_release(Lock *lock);

Bell *bell_create(void);
void bell_destroy(Bell *bell);
// A ring is remembered until the next wait.
void bell_ring(Bell *bell);

enum { NO_SOCKET = -1, MAX_WAITED_SOCKETS = 1024 };

// Sleeps until the bell rings, the socket is readable, a signal arrives or the clock reaches
// `deadline`. Returns whether the bell rang.
bool bell_wait(Bell *bell, int socket, Seconds deadline);
bool bell_wait_any(Bell *bell, const int *sockets, int32_t count, Seconds deadline);

// The same with no bell. Says of each whether it is readable.
void wait_for_sockets(const int *sockets, bool *readable, int32_t count, Seconds deadline);
