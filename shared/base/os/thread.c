#include "shared/base/thread.h"

#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/base/os/posix_thread.h"

#include <errno.h>
#include <poll.h>
#include <pthread.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

struct Thread {
    pthread_t handle;
    void (*run)(void *context);
    void *context;
};

struct Mutex {
    pthread_mutex_t mutex;
};

struct Wakeup {
    int counter;
};

static _Noreturn void out_of_resources(const char *what, int cause) {
    log_error("cannot create %s: %s", what, strerror(cause));
    log_flush();
    _Exit(EXIT_FAILED);
}

static void *enter_thread(void *argument) {
    const Thread *thread = argument;
    thread->run(thread->context);
    return NULL;
}

Thread *thread_start(const char *name, void (*run)(void *context), void *context) {
    Thread *thread = NEW(Thread);
    thread->run = run;
    thread->context = context;

    const int failure = posix_thread_start(&thread->handle, name, enter_thread, thread);
    if (failure != 0) {
        out_of_resources("a thread", failure);
    }
    return thread;
}

void thread_join(Thread *thread) {
    pthread_join(thread->handle, NULL);
    free(thread);
}

void thread_detach(Thread *thread) {
    pthread_detach(thread->handle);
    free(thread);
}

Mutex *mutex_create(void) {
    Mutex *lock = NEW(Mutex);
    pthread_mutex_init(&lock->mutex, NULL);
    return lock;
}

void mutex_destroy(Mutex *lock) {
    pthread_mutex_destroy(&lock->mutex);
    free(lock);
}

void mutex_lock(Mutex *lock) {
    pthread_mutex_lock(&lock->mutex);
}

void mutex_unlock(Mutex *lock) {
    pthread_mutex_unlock(&lock->mutex);
}

Wakeup *wakeup_create(void) {
    Wakeup *wakeup = NEW(Wakeup);
    wakeup->counter = eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK);
    if (wakeup->counter < 0) {
        out_of_resources("a wake-up descriptor", errno);
    }
    return wakeup;
}

void wakeup_destroy(Wakeup *wakeup) {
    close(wakeup->counter);
    free(wakeup);
}

void wakeup_signal(Wakeup *wakeup) {
    eventfd_write(wakeup->counter, 1);
}

static void poll_until(struct pollfd *waits, int32_t count, Seconds deadline) {
    const Seconds remaining = deadline - clock_now();
    const Seconds span = CLAMP(remaining, 0, 3600);
    const time_t whole = (time_t)span;
    const struct timespec timeout = {whole, (long)((span - (Seconds)whole) * 1e9)};
    ppoll(waits, (nfds_t)count, &timeout, NULL);
}

bool wakeup_wait(Wakeup *wakeup, Socket socket, Seconds deadline) {
    return wakeup_wait_any(wakeup, &socket, NULL, 1, deadline);
}

bool wakeup_wait_any(Wakeup *wakeup, const Socket *sockets, bool *readable, int32_t count,
                     Seconds deadline) {
    assert(count <= MAX_WAITED_SOCKETS);
    struct pollfd waits[1 + MAX_WAITED_SOCKETS];
    waits[0] = (struct pollfd){.fd = wakeup->counter, .events = POLLIN};
    for (int32_t i = 0; i < count; i++) {
        waits[1 + i] = (struct pollfd){.fd = (int)sockets[i].handle, .events = POLLIN};
    }
    poll_until(waits, 1 + count, deadline);
    for (int32_t i = 0; readable != NULL && i < count; i++) {
        readable[i] = waits[1 + i].revents != 0;
    }
    eventfd_t rings = 0;
    return waits[0].revents != 0 && eventfd_read(wakeup->counter, &rings) == 0;
}

void wait_for_sockets(const Socket *sockets, bool *readable, int32_t count, Seconds deadline) {
    assert(count <= MAX_WAITED_SOCKETS);
    struct pollfd waits[MAX_WAITED_SOCKETS];
    for (int32_t i = 0; i < count; i++) {
        waits[i] = (struct pollfd){.fd = (int)sockets[i].handle, .events = POLLIN};
    }
    poll_until(waits, count, deadline);
    for (int32_t i = 0; i < count; i++) {
        readable[i] = waits[i].revents != 0;
    }
}
