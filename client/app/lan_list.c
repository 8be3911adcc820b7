#include "app/lan_list.h"

#include "base/clock.h"
#include "base/log.h"
#include "base/memory.h"
#include "net/discovery.h"

static const Seconds SEARCH_TIME = 0.8; // two requests, in case one is lost

ExitCode lan_list_print(void) {
    Error error;
    Scanner *scanner = scanner_create(false, &error);
    if (scanner == NULL) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    clock_sleep_until(clock_now() + SEARCH_TIME);
    FoundServer *found = NEW_ARRAY(FoundServer, MAX_FOUND_SERVERS);
    const int32_t count = scanner_list(scanner, found);
    json_print_and_delete(found_servers_json(found, count));
    free(found);
    scanner_destroy(scanner);
    return EXIT_DONE;
}
