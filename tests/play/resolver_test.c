// Connecting while a name lookup hangs. The resolver is a mock, so no query leaves the program.
#include "shared/net/protocol/message_link.h"
#include "tests/support/check.h"

#include <enet/enet.h>
#include <netdb.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

// Stands in for the resolver. The name is a socket's number: it writes a byte there, and hangs
// until it gets one back.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name)
int getaddrinfo(const char *name, const char *service, const struct addrinfo *hints,
                struct addrinfo **found) {
    (void)service, (void)hints, (void)found;
    const int socket = (int)strtol(name, NULL, 10);
    char byte = 0;
    return write(socket, &byte, 1) == 1 && read(socket, &byte, 1) == 1 &&
                   write(socket, &byte, 1) == 1
               ? EAI_AGAIN
               : EAI_FAIL;
}

TEST(cancelling_a_join_does_not_wait_for_the_resolver) {
    int ends[2];
    require(socketpair(AF_UNIX, SOCK_STREAM, 0, ends) == 0);
    enet_socket_set_option(ends[0], ENET_SOCKOPT_RCVTIMEO, 20000);
    enet_socket_set_option(ends[1], ENET_SOCKOPT_RCVTIMEO, 10000);
    char name[32];
    snprintf(name, sizeof name, "%d.invalid", ends[1]);
    const Identity identity = identity_create();
    MessageLink *link = message_link_connect(name, &identity);
    char byte = 0;
    require(read(ends[0], &byte, 1) == 1);
    message_link_destroy(link);
    // The lookup answers only if it was still going on.
    assert_true(write(ends[0], &byte, 1) == 1 && read(ends[0], &byte, 1) == 1);
    close(ends[0]);
    close(ends[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cancelling_a_join_does_not_wait_for_the_resolver),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
