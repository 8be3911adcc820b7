#include "app/visit.h"

#include "base/log.h"
#include "base/text.h"

#include <stdio.h>

#define LOOPBACK "127.0.0.1"

// Without a folder that can be written, the player is a new one each time, and can still play.
static void open_data(Visit *visit, Error *error) {
    char folder[PATH_SIZE] = "";
    if (visit->settings->data_folder != NULL) {
        snprintf(folder, sizeof folder, "%s", visit->settings->data_folder);
    }
    visit->identity = identity_create();
    if (folder[0] == '\0' && !path_of_user_data(folder)) {
        return;
    }
    char path[PATH_SIZE];
    snprintf(path, sizeof path, "%s/identity.json", folder);
    if (!folder_create(folder, error) || !identity_load(path, &visit->identity, error)) {
        log_warning("%s; playing under a key that will not be kept", error->text);
    }
    snprintf(visit->map_cache, sizeof visit->map_cache, "%s/maps", folder);
    snprintf(visit->known_servers, sizeof visit->known_servers, "%s/known-servers.json", folder);
}

bool visit_open(Visit *visit, const Settings *settings, Error *error) {
    *visit = (Visit){.settings = settings};
    open_data(visit, error);
    if (settings->connect != NULL) {
        text_copy(visit->address, sizeof visit->address, settings->connect);
        return true;
    }
    ServerConfig config = settings->match;
    text_copy(config.name, sizeof config.name, "Local match");
    text_copy(config.password, sizeof config.password, settings->join.password);
    text_copy(config.start.bind, sizeof config.start.bind, LOOPBACK);
    config.start.port = 0;
    config.start.lan = false;
    config.start.owner = visit->identity.key;
    config.download_rate = 100000;
    visit->host = host_create(&config, (ConfigSource){0}, error);
    if (visit->host == NULL) {
        return false;
    }
    snprintf(visit->address, sizeof visit->address, LOOPBACK ":%d", host_port(visit->host));
    return true;
}

void visit_dial(Visit *visit) {
    if (visit->host != NULL) {
        host_run_in_background(visit->host);
    }
    visit->link = link_dial(visit->address, &visit->identity);
    // The player's own server has a new key and port each time, and its map is at hand.
    const bool keeps = visit->host == NULL && visit->map_cache[0] != '\0';
    visit->session = session_create(
        &(SessionSetup){visit->settings->join, link_outlet(visit->link), visit->identity,
                        .map_cache = keeps ? visit->map_cache : NULL,
                        .known_servers = keeps ? visit->known_servers : NULL});
}

void visit_hang_up(Visit *visit) {
    if (visit->session != NULL) {
        session_destroy(visit->session);
        link_destroy(visit->link);
    }
}

void visit_close(Visit *visit) {
    if (visit->host != NULL) {
        host_destroy(visit->host);
    }
}
