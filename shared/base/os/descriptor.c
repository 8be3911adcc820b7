#include "shared/base/os/descriptor.h"

#include <errno.h>
#include <poll.h>
#include <unistd.h>

bool descriptor_write(int descriptor, const void *data, size_t size) {
    const uint8_t *rest = data;
    while (size > 0) {
        const ssize_t written = write(descriptor, rest, size);
        if (written >= 0) {
            rest += written;
            size -= (size_t)written;
        } else if (errno == EAGAIN) {
            poll(&(struct pollfd){.fd = descriptor, .events = POLLOUT}, 1, -1);
        } else if (errno != EINTR) {
            return false;
        }
    }
    return true;
}
