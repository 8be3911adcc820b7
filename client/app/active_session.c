#include "client/app/active_session.h"

#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/replay/demo/demo_io.h"

#include <stdio.h>

#define LOOPBACK "127.0.0.1"

static bool port_is_free(uint16_t port, const Identity *identity) {
    Error error;
    MessageLink *trial = message_link_listen("", port, identity, &error);
    if (trial != NULL) {
        message_link_destroy(trial);
    }
    return trial != NULL;
}

bool active_session_host(ActiveSession *active, const ServerConfig *wanted, bool on_lan,
                         const UserData *user_data, Error *error) {
    ServerConfig config = *wanted;
    config.start.owner = user_data->identity.key;
    config.start.lan = on_lan;
    config.start.is_private = !on_lan;
    if (on_lan) {
        snprintf(config.start.data_folder, PATH_SIZE, "%s", user_data->folder);
        if (!port_is_free(DEFAULT_PORT, &user_data->identity)) {
            log_alert("port %d is taken, so the server takes a free one", DEFAULT_PORT);
            config.start.port = 0;
        }
    } else {
        text_copy(config.name, sizeof config.name, "Local match");
        text_copy(config.start.bind, sizeof config.start.bind, LOOPBACK);
        config.start.port = 0;
        config.download_rate = 100000;
        snprintf(config.start.content_folder, PATH_SIZE, "%s", user_data->folder);
    }
    active->host = server_runner_create(&config, (ConfigSource){0}, error);
    if (active->host == NULL) {
        return false;
    }
    active->on_lan = on_lan;
    active->varies_maps = config.vary_maps;
    snprintf(active->hosted_map, PATH_SIZE, "%s", config.map);
    JoinRequest *request = &active->request;
    snprintf(request->address, sizeof request->address, LOOPBACK ":%d",
             server_runner_port(active->host));
    text_copy(request->password, sizeof request->password, config.password);
    return true;
}

void active_session_connect(ActiveSession *active, const UserData *user_data, const Prefs *prefs) {
    const JoinRequest *request = &active->request;
    if (active->host != NULL) {
        server_runner_run_in_background(active->host);
    }
    // A listed server is known by its key, so it needs no pin.
    PublicKey listed_key;
    const bool is_listed = key_parse(request->address, &listed_key);
    active->link =
        is_listed ? message_link_connect_listed(prefs->community.address, request->community_key,
                                                listed_key, &user_data->identity)
                  : message_link_connect(request->address, &user_data->identity);
    // The player's own server may have a new key and port each time, and its map is at hand.
    const bool keeps = active->host == NULL && user_data->folder[0] != '\0';
    active->demos = user_data->folder[0] != '\0' ? demo_io_create(user_data->folder) : NULL;
    active->session = session_create(&(SessionSetup){
        .join = {.profile = prefs->profile, .resume = request->resume},
        .sink = message_link_sink(active->link),
        .identity = user_data->identity,
        .map_cache = keeps ? user_data->maps : NULL,
        .known_servers = keeps && !is_listed ? user_data->known_servers : NULL,
        .accepted_key = is_listed ? listed_key : request->accepted_key,
        .demos = active->demos,
        .address = request->address,
        .password = request->password,
        .threaded = true,
    });
    session_record(active->session, prefs->record_demos ? RECORDING_AUTOMATIC : RECORDING_OFF);
    active->log = (SessionLog){.model = session_model(active->session),
                               .address = join_request_label(request)};
}

ListingStatus active_session_list(ActiveSession *active, const ListingChoice *choice) {
    const ListingChoice *old = &active->listing;
    if (!text_equal(old->community, choice->community) || old->visibility != choice->visibility ||
        !keys_equal(old->community_key, choice->community_key) ||
        !keys_equal(old->owner.key, choice->owner.key)) {
        active->listing = *choice;
        server_runner_set_listing(active->host, choice->community[0] != '\0' ? choice : NULL);
    }
    return server_runner_listing_status(active->host);
}

void active_session_end(ActiveSession *active) {
    if (active->session != NULL) {
        session_destroy(active->session);
        message_link_destroy(active->link);
        demo_io_destroy(active->demos);
    }
    if (active->host != NULL) {
        server_runner_destroy(active->host);
    }
    *active = (ActiveSession){0};
}
