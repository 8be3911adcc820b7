#include "shared/base/log_output.h"

#include "shared/base/os/descriptor.h"
#include "shared/base/os/posix_thread.h"

#include <stdlib.h>
#include <unistd.h>

void log_output_write(const char *text, size_t size) {
    descriptor_write(STDERR_FILENO, text, size);
}

bool log_output_wants_colour(void) {
    const char *no_colour = getenv("NO_COLOR");
    return isatty(STDERR_FILENO) && (no_colour == NULL || no_colour[0] == '\0');
}

int log_output_start_thread(void *(*run)(void *unused)) {
    pthread_t thread;
    return posix_thread_start(&thread, "log", run, NULL);
}
