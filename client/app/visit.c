#include "app/visit.h"

#include "app/map_finder.h"
#include "base/text.h"

#include <stdio.h>

#define LOOPBACK "127.0.0.1"

bool visit_open(Visit *visit, const Settings *settings, Error *error) {
    *visit = (Visit){.settings = settings};
    if (settings->connect != NULL) {
        text_copy(visit->address, sizeof visit->address, settings->connect);
        return true;
    }
    ServerConfig config = settings->match;
    config.name = "Local match";
    config.password = settings->join.password;
    config.bind = LOOPBACK;
    config.port = 0;
    visit->host = host_create(&config, error);
    if (visit->host == NULL) {
        return false;
    }
    snprintf(visit->address, sizeof visit->address, LOOPBACK ":%d", host_port(visit->host));
    return true;
}

static Map *find_map(void *context, const char *name, uint64_t hash, Error *error) {
    const Visit *visit = context;
    return map_find(&visit->settings->match, name, hash, error);
}

void visit_dial(Visit *visit) {
    if (visit->host != NULL) {
        host_run_in_background(visit->host);
    }
    visit->link = link_dial(visit->address);
    visit->session = session_create(
        &(SessionSetup){visit->settings->join, link_outlet(visit->link), find_map, visit});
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
