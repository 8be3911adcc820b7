#include "shared/base/global_lock.h"

#include "shared/base/common.h"

#include <pthread.h>

static struct {
    pthread_mutex_t mutex;
    pthread_cond_t condition;
} locks[] = {
    [GLOBAL_LOCK_JSON] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER},
    [GLOBAL_LOCK_LOG] = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER},
};
ASSERT_ROWS(locks, GLOBAL_LOCK_COUNT);

void global_lock(GlobalLock lock) {
    pthread_mutex_lock(&locks[lock].mutex);
}

void global_unlock(GlobalLock lock) {
    pthread_mutex_unlock(&locks[lock].mutex);
}

void global_lock_wait(GlobalLock lock) {
    pthread_cond_wait(&locks[lock].condition, &locks[lock].mutex);
}

void global_lock_notify(GlobalLock lock) {
    pthread_cond_signal(&locks[lock].condition);
}
