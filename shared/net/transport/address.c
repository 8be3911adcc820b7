#include "shared/net/transport/address.h"

#include "shared/base/text.h"

#include <enet/enet.h>
#include <stdio.h>
#include <string.h>

bool address_split(const char *text, char host[HOST_NAME_SIZE], uint16_t *port, Error *error) {
    const size_t length = strcspn(text, ":");
    int64_t number = DEFAULT_PORT;
    if (strchr(text, ':') != strrchr(text, ':')) {
        return FAIL(error, "\"%s\" is not like HOST or HOST:PORT (IPv6 is not supported)", text);
    }
    if (length == 0 || length >= HOST_NAME_SIZE) {
        return FAIL(error, "\"%s\" names no host", text);
    }
    if (text[length] == ':' &&
        (!text_to_int(text + length + 1, &number) || number < 1 || number > UINT16_MAX)) {
        return FAIL(error, "the port in \"%s\" is not a number from 1 to 65535", text);
    }
    snprintf(host, HOST_NAME_SIZE, "%.*s", (int)length, text);
    *port = (uint16_t)number;
    return true;
}

bool address_resolve(const char *text, Address *address, Error *error) {
    char host[HOST_NAME_SIZE];
    ENetAddress found = {0};
    if (!address_split(text, host, &address->port, error)) {
        return false;
    }
    if (enet_address_set_host_ip(&found, host) != 0 && enet_address_set_host(&found, host) != 0) {
        return FAIL(error, "cannot find the host \"%s\"", host);
    }
    address->host = found.host;
    return true;
}

AddressText host_text(uint32_t host) {
    AddressText result = {{0}};
    enet_address_get_host_ip(&(ENetAddress){.host = host}, result.text, sizeof result.text);
    return result;
}

AddressText address_text(Address address) {
    AddressText result = host_text(address.host);
    text_append(result.text, sizeof result.text, ":%d", address.port);
    return result;
}

bool host_is_loopback(uint32_t host) {
    return ENET_NET_TO_HOST_32(host) >> 24 == 127;
}
