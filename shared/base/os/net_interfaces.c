#include "shared/base/net_interfaces.h"

#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <string.h>

static uint32_t host_of(const struct sockaddr *address) {
    struct sockaddr_in internet;
    memcpy(&internet, address, sizeof internet);
    return internet.sin_addr.s_addr;
}

int32_t net_interfaces_list(NetInterface interfaces[MAX_INTERFACES]) {
    struct ifaddrs *first = NULL;
    if (getifaddrs(&first) != 0) {
        return 0;
    }
    int32_t count = 0;
    for (const struct ifaddrs *item = first; item != NULL && count < MAX_INTERFACES;
         item = item->ifa_next) {
        if (item->ifa_addr != NULL && item->ifa_netmask != NULL &&
            item->ifa_addr->sa_family == AF_INET && (item->ifa_flags & IFF_UP) != 0) {
            // Computed from the mask, since an interface may have no broadcast address configured.
            const uint32_t address = host_of(item->ifa_addr);
            interfaces[count++] =
                (NetInterface){address, address | ~host_of(item->ifa_netmask),
                               (item->ifa_flags & IFF_LOOPBACK) != 0, host_of(item->ifa_netmask),
                               (int32_t)if_nametoindex(item->ifa_name)};
        }
    }
    freeifaddrs(first);
    return count;
}
