#include "shared/net/transport/address.h"

#include "shared/base/text.h"

#include <enet/enet.h>
#include <stdio.h>
#include <string.h>

bool address_split(const char *text, uint16_t default_port, char host[HOST_NAME_SIZE],
                   uint16_t *port, Error *error) {
    const size_t length = strcspn(text, ":");
    int64_t number = default_port;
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

bool address_resolve(const char *text, uint16_t default_port, Address *address, Error *error) {
    char host[HOST_NAME_SIZE];
    ENetAddress found = {0};
    if (!address_split(text, default_port, host, &address->port, error)) {
        return false;
    }
    if (enet_address_set_host_ip(&found, host) != 0 && enet_address_set_host(&found, host) != 0) {
        return FAIL(error, "cannot find the host \"%s\"", host);
    }
    address->host = found.host;
    return true;
}

bool bind_address_resolve(const char *bind, uint32_t *host, Error *error) {
    ENetAddress found = {.host = ENET_HOST_ANY};
    const bool is_known = bind[0] == '\0' || enet_address_set_host_ip(&found, bind) == 0 ||
                          enet_address_set_host(&found, bind) == 0;
    *host = found.host;
    return is_known ||
           FAIL(error, "cannot listen on \"%s\": it is not an IPv4 address or a known name", bind);
}

bool host_parse(const char *text, uint32_t *host) {
    ENetAddress found = {0};
    const bool parsed = enet_address_set_host_ip(&found, text) == 0;
    *host = found.host;
    return parsed;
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
