// Threads, mutexes, and wakeups, with which one thread ends another's wait.
#pragma once

#include "shared/base/socket.h"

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
// If nobody is waiting, the next wait returns at once.
void wakeup_signal(Wakeup *wakeup);

enum { MAX_WAITED_SOCKETS = 1024 };

// Sleeps until the wakeup is signalled, the socket is readable, a system signal arrives or the
// clock reaches `deadline`. The socket may be NO_SOCKET. Returns whether the wakeup was signalled.
bool wakeup_wait(Wakeup *wakeup, Socket socket, Seconds deadline);
// Sets `readable` for each socket, unless it is NULL.
bool wakeup_wait_any(Wakeup *wakeup, const Socket *sockets, bool *readable, int32_t count,
                     Seconds deadline);

// The same with no wakeup.
void wait_for_sockets(const Socket *sockets, bool *readable, int32_t count, Seconds deadline);
