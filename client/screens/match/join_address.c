#include "client/screens/match/join_address.h"

#include "shared/base/net_interfaces.h"
#include "shared/base/text.h"
#include "shared/net/transport/address.h"

JoinAddress join_address_of(uint16_t port) {
    NetInterface interfaces[MAX_INTERFACES];
    const int32_t count = net_interfaces_list(interfaces);
    JoinAddress list = {""};
    for (int32_t i = 0; i < count; i++) {
        if (!interfaces[i].loopback) {
            text_append(list.text, sizeof list.text, "%s%s", list.text[0] != '\0' ? ", " : "",
                        address_text((Address){interfaces[i].address, port}).text);
        }
    }
    return list;
}
