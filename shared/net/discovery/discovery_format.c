#include "shared/net/discovery/discovery_format.h"

#include "shared/base/json.h"
#include "shared/base/text.h"
#include "shared/net/transport/handshake.h"

#include <string.h>

static const char REQUEST[] = "HOOKLINE?";
static const char REPLY[] = "HOOKLINE!";

DiscoveryDatagram discovery_request(const uint8_t token[DISCOVERY_TOKEN]) {
    DiscoveryDatagram request = {.version = DISCOVERY_VERSION};
    memcpy(request.magic, REQUEST, sizeof request.magic);
    memcpy(request.token, token, DISCOVERY_TOKEN);
    return request;
}

bool discovery_is_request(const DiscoveryDatagram *datagram, int32_t size) {
    return size == DISCOVERY_SIZE && memcmp(datagram->magic, REQUEST, sizeof datagram->magic) == 0;
}

static cJSON *describe(uint32_t id, Address game, const ServerInfo *info) {
    cJSON *json = cJSON_CreateObject();
    cJSON_AddNumberToObject(json, "id", id);
    cJSON_AddNumberToObject(json, "protocol", PROTOCOL_VERSION);
    if (game.host != ENET_HOST_ANY) {
        cJSON_AddStringToObject(json, "address", host_text(game.host).text);
    }
    cJSON_AddNumberToObject(json, "port", game.port);
    cJSON_AddStringToObject(json, "name", info->name);
    cJSON_AddStringToObject(json, "map", info->map);
    cJSON_AddStringToObject(json, "mode", info->mode);
    cJSON_AddNumberToObject(json, "players", info->players);
    cJSON_AddNumberToObject(json, "max_players", info->max_players);
    cJSON_AddNumberToObject(json, "bots", info->bots);
    cJSON_AddBoolToObject(json, "password", info->has_password);
    cJSON *mods = cJSON_AddArrayToObject(json, "mods");
    for (int32_t i = 0; i < info->mod_count; i++) {
        cJSON_AddItemToArray(mods, cJSON_CreateString(info->mods[i]));
    }
    cJSON *tags = cJSON_AddArrayToObject(json, "people");
    for (int32_t i = 0; i < info->tag_count; i++) {
        cJSON_AddItemToArray(tags, cJSON_CreateNumber(info->tags[i]));
    }
    return json;
}

int32_t discovery_write_reply(DiscoveryDatagram *request, uint32_t id, Address game,
                              const ServerInfo *info) {
    memcpy(request->magic, REPLY, sizeof request->magic);
    request->version = DISCOVERY_VERSION;
    cJSON *json = describe(id, game, info);
    cJSON *tags = cJSON_GetObjectItem(json, "people");
    bool fits = cJSON_PrintPreallocated(json, request->body, sizeof request->body, false);
    while (!fits && tags->child != NULL) { // long names take the room of a few people
        cJSON_DeleteItemFromArray(tags, 0);
        fits = cJSON_PrintPreallocated(json, request->body, sizeof request->body, false);
    }
    cJSON_Delete(json);
    return fits ? DISCOVERY_HEADER + (int32_t)strlen(request->body) : 0;
}

static uint32_t read_unsigned(const cJSON *item, uint32_t most) {
    const double number = cJSON_GetNumberValue(item);
    return number >= 0 && number <= most ? (uint32_t)number : 0;
}

static FoundServer read_reply(const cJSON *json, ENetAddress sender) {
    FoundServer found = {.id = read_unsigned(json_get(json, "id"), UINT32_MAX),
                         .compatible = json_number_or(json, "protocol", 0) == PROTOCOL_VERSION};
    enet_address_set_host_ip(&sender, json_text_or(json, "address", ""));
    found.address =
        (Address){sender.host, (uint16_t)read_unsigned(json_get(json, "port"), UINT16_MAX)};
    ServerInfo *info = &found.info;
    text_copy(info->name, sizeof info->name, json_text_or(json, "name", ""));
    text_copy(info->map, sizeof info->map, json_text_or(json, "map", ""));
    text_copy(info->mode, sizeof info->mode, json_text_or(json, "mode", ""));
    info->players = (int32_t)read_unsigned(json_get(json, "players"), INT16_MAX);
    info->max_players = (int32_t)read_unsigned(json_get(json, "max_players"), INT16_MAX);
    info->bots = (int32_t)read_unsigned(json_get(json, "bots"), INT16_MAX);
    info->has_password = cJSON_IsTrue(json_get(json, "password"));
    const cJSON *tag = NULL;
    cJSON_ArrayForEach (tag, json_get(json, "people")) {
        if (info->tag_count < MAX_LISTED_TAGS) {
            info->tags[info->tag_count++] = read_unsigned(tag, UINT32_MAX);
        }
    }
    const cJSON *mod = NULL;
    cJSON_ArrayForEach (mod, json_get(json, "mods")) {
        if (cJSON_IsString(mod) && info->mod_count < MAX_LISTED_MODS) {
            text_copy(info->mods[info->mod_count++], LISTED_MODE_SIZE, mod->valuestring);
        }
    }
    return found;
}

bool discovery_read_reply(const DiscoveryDatagram *reply, int32_t size,
                          const uint8_t token[DISCOVERY_TOKEN], ENetAddress sender,
                          FoundServer *found) {
    if (size <= DISCOVERY_HEADER || memcmp(reply->magic, REPLY, sizeof reply->magic) != 0 ||
        memcmp(reply->token, token, DISCOVERY_TOKEN) != 0) {
        return false;
    }
    char text[sizeof reply->body + 1] = "";
    memcpy(text, reply->body, (size_t)size - DISCOVERY_HEADER);
    Error error;
    cJSON *json = json_parse(text, strlen(text), &error);
    *found = read_reply(json, sender);
    cJSON_Delete(json);
    return found->address.port != 0;
}
