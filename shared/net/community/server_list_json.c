#include "shared/net/community/server_list_json.h"

void listed_server_append_json(cJSON *array, const ListedServer *server) {
    const ServerInfo *info = &server->description.info;
    cJSON *json = json_append_object(array);
    cJSON_AddStringToObject(json, "name", info->name);
    const AddressText host = host_text(server->address.host);
    cJSON_AddStringToObject(json, "address", server->address.port != 0 ? host.text : "");
    cJSON_AddNumberToObject(json, "port", server->address.port);
    cJSON_AddStringToObject(json, "map", info->map);
    cJSON_AddStringToObject(json, "mode", info->mode);
    cJSON_AddNumberToObject(json, "players", info->players);
    cJSON_AddNumberToObject(json, "max_players", info->max_players);
    cJSON_AddStringToObject(json, "key", key_text(server->key).text);
    cJSON_AddNumberToObject(json, "bots", info->bots);
    cJSON_AddBoolToObject(json, "password", info->has_password);
    cJSON *mods = cJSON_AddArrayToObject(json, "mods");
    for (int32_t i = 0; i < info->mod_count; i++) {
        cJSON_AddItemToArray(mods, cJSON_CreateString(info->mods[i]));
    }
    cJSON_AddNumberToObject(json, "protocol", server->description.protocol);
}
