#include "client/app/lan_list.h"

#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/memory.h"
#include "shared/net/discovery/lan_scanner.h"

static const Seconds SEARCH_TIME = 0.8; // two requests, in case one is lost

ExitCode lan_list_print(void) {
    Error error;
    LanScanner *scanner = lan_scanner_create(false, &error);
    if (scanner == NULL) {
        log_error("%s", error.text);
        return EXIT_FAILED;
    }
    clock_sleep_until(clock_now() + SEARCH_TIME);
    FoundServer *found = NEW_ARRAY(FoundServer, MAX_FOUND_SERVERS);
    const int32_t count = lan_scanner_list(scanner, found);
    json_print_and_delete(found_servers_json(found, count));
    free(found);
    lan_scanner_destroy(scanner);
    return EXIT_DONE;
}
