#include "app/visit.h"

#include "base/log.h"
#include "base/text.h"
#include "replay/demo_disk.h"

#include <stdio.h>

#define LOOPBACK "127.0.0.1"

static bool port_is_free(uint16_t port, const Identity *identity) {
    Error error;
    Link *trial = link_listen("", port, identity, &error);
    if (trial != NULL) {
        link_destroy(trial);
    }
    return trial != NULL;
}

bool visit_host(Visit *visit, const ServerConfig *wanted, bool on_lan, const Belongings *belongings,
                Error *error) {
    ServerConfig config = *wanted;
    config.start.owner = belongings->identity.key;
    config.start.lan = on_lan;
    if (on_lan) {
        snprintf(config.start.data_folder, PATH_SIZE, "%s", belongings->folder);
        if (!port_is_free(DEFAULT_PORT, &belongings->identity)) {
            log_alert("port %d is taken, so the server takes a free one", DEFAULT_PORT);
            config.start.port = 0;
        }
    } else {
        text_copy(config.name, sizeof config.name, "Local match");
        text_copy(config.start.bind, sizeof config.start.bind, LOOPBACK);
        config.start.port = 0;
        config.download_rate = 100000;
    }
    visit->host = host_create(&config, (ConfigSource){0}, error);
    if (visit->host == NULL) {
        return false;
    }
    visit->on_lan = on_lan;
    Invitation *invitation = &visit->invitation;
    snprintf(invitation->address, sizeof invitation->address, LOOPBACK ":%d",
             host_port(visit->host));
    text_copy(invitation->password, sizeof invitation->password, config.password);
    return true;
}

void visit_dial(Visit *visit, const Belongings *belongings, MatchSetup setup, Audio *audio) {
    const Invitation *invitation = &visit->invitation;
    if (visit->host != NULL) {
        host_run_in_background(visit->host);
    }
    visit->link = link_dial(invitation->address, &belongings->identity);
    // The player's own server may have a new key and port each time, and its map is at hand.
    const bool keeps = visit->host == NULL && belongings->folder[0] != '\0';
    visit->demos = belongings->folder[0] != '\0' ? demo_disk_create(belongings->folder) : NULL;
    visit->session = session_create(&(SessionSetup){
        .join = {.profile = setup.prefs->profile, .resume = invitation->resume},
        .outlet = link_outlet(visit->link),
        .identity = belongings->identity,
        .map_cache = keeps ? belongings->maps : NULL,
        .known_servers = keeps ? belongings->known_servers : NULL,
        .accepted_key = invitation->accepted_key,
        .demos = visit->demos,
        .address = invitation->address,
        .password = invitation->password,
        .threaded = true,
    });
    session_record(visit->session, setup.prefs->record_demos ? RECORDING_AUTOMATIC : RECORDING_OFF);

    const Model *model = session_model(visit->session);
    setup.session = visit->session;
    setup.logbook = belongings->logbook;
    visit->match = match_create(&setup);
    visit->sounds = sounds_create(model, session_bus(visit->session), speaker_of_audio(audio));
    visit->report = (Report){.model = model, .address = invitation->address};
}

bool visit_is_playing(const Visit *visit) {
    return visit->session != NULL && session_model(visit->session)->state == CONNECTION_PLAYING;
}

void visit_leave(Visit *visit) {
    if (visit->match != NULL) {
        report_scores(&visit->report);
        sounds_destroy(visit->sounds);
        match_destroy(visit->match);
        visit->sounds = NULL;
        visit->match = NULL;
    }
}

void visit_end(Visit *visit) {
    visit_leave(visit);
    if (visit->session != NULL) {
        session_destroy(visit->session);
        link_destroy(visit->link);
        demo_disk_destroy(visit->demos);
    }
    if (visit->host != NULL) {
        host_destroy(visit->host);
    }
    *visit = (Visit){0};
}
