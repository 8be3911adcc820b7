// The locks for the little state that a whole process shares. They need no set-up.
#pragma once

typedef enum { GLOBAL_LOCK_JSON, GLOBAL_LOCK_LOG, GLOBAL_LOCK_COUNT } GlobalLock;

void global_lock(GlobalLock lock);
void global_unlock(GlobalLock lock);

// Each has a condition variable. Call these with the lock held.
void global_lock_wait(GlobalLock lock);
void global_lock_notify(GlobalLock lock);
