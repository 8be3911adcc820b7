// Threads, locks, and a bell that one thread rings to end another's wait.
#pragma once

#include "shared/base/common.h"

typedef struct Thread Thread;
typedef struct Mutex Mutex;
typedef struct Wakeup Wakeup;

// Signals are left to the main thread.
Thread *thread_start(const char *name, void (*run)(void *context), void *context);
// Waits for the thread to end, and frees it.
void thread_join(Thread *thread);
// Frees a thread that nobody will join. Only that thread may call it.
void thread_detach(Thread *thread);

Mutex *mutex_create(void);
void mutex_destroy(Mutex *lock);
void mutex_lock(Mutex *lock);
void mutex_unlock(Mutex *lock);

Wakeup *wakeup_create(void);
void wakeup_destroy(Wakeup *wakeup);
// A ring is remembered until the next wait.
void wakeup_signal(Wakeup *wakeup);

enum { NO_SOCKET = -1, MAX_WAITED_SOCKETS = 1024 };

// Sleeps until the bell rings, the socket is readable, a signal arrives or the clock reaches
// `deadline`. Returns whether the bell rang.
bool wakeup_wait(Wakeup *wakeup, int socket, Seconds deadline);
bool wakeup_wait_any(Wakeup *wakeup, const int *sockets, int32_t count, Seconds deadline);

// The same with no bell. Says of each whether it is readable.
void wait_for_sockets(const int *sockets, bool *readable, int32_t count, Seconds deadline);
