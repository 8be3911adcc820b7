#include "net/doorman.h"

#include "base/hash.h"
#include "net/address.h"

enum { BURST = 100 };
static const Seconds PERIOD = 0.5;

bool doorman_admits(Doorman *doorman, uint32_t host, Seconds now) {
    Allowance *bucket = &doorman->buckets[hash_add(doorman->salt, host) % DOORMAN_BUCKETS];
    return host_is_loopback(host) || allowance_take(bucket, now, PERIOD, BURST);
}
