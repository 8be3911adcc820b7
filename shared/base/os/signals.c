#include "shared/base/signals.h"

#include <signal.h>
#include <stdatomic.h>

static atomic_bool stop_wanted;

static void note_stop(int signal_number) {
    (void)signal_number;
    stop_wanted = true;
}

void signals_catch(void) {
    const struct sigaction stop = {.sa_handler = note_stop};
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    sigaction(SIGINT, &stop, NULL);
    sigaction(SIGTERM, &stop, NULL);
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);

    // Under nohup it stays ignored.
    struct sigaction hangup;
    if (sigaction(SIGHUP, NULL, &hangup) == 0 && hangup.sa_handler != SIG_IGN) {
        sigaction(SIGHUP, &stop, NULL);
    }
}

bool signals_want_stop(void) {
    return stop_wanted;
}
