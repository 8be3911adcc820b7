#include "client/app/community_list.h"

#include "client/app/community_link.h"
#include "client/model/community/community_session.h"
#include "client/model/community/server_search.h"
#include "shared/base/clock.h"
#include "shared/base/log.h"
#include "shared/base/signals.h"
#include "shared/base/text.h"
#include "shared/net/community/server_list_json.h"

#include <math.h>

static const Seconds TIMEOUT = 15;
static const Seconds POLL_PERIOD = 0.002;

static bool is_waiting(const CommunityModel *model) {
    return (model->status == STATUS_CONNECTING || model->status == STATUS_ONLINE) &&
           model->server_list.state == PROGRESS_WAITING;
}

static bool has_list(const CommunityModel *model, Error *error) {
    if (model->server_list.state == PROGRESS_DONE) {
        return true;
    }
    if (model->status == STATUS_UNTRUSTED) {
        error_set(error, "%s. To accept the key, run hookline --community %s --page /friends",
                  model->reason, model->address);
    } else {
        error_set(error, "%s",
                  is_waiting(model)                ? "no answer in time"
                  : model->status == STATUS_ONLINE ? model->server_list.reason
                                                   : model->reason);
    }
    return FAIL_IN(error, "cannot get the server list of the community at %s", model->address);
}

// The session has ended, and only its model is of use. NULL on failure.
static CommunitySession *fetch(const char *community, const UserData *user_data, Seconds end,
                               Error *error) {
    if (community[0] == '\0') {
        error_set(error, "no community is chosen: add --community HOST[:PORT]");
        return NULL;
    }
    const CommunityLinkType *type = &NETWORK_COMMUNITY_LINK;
    void *link = type->open(NULL, community, &user_data->identity);
    CommunitySession *session = community_session_create(
        &(CommunitySessionSetup){community, user_data->identity, type->sink(link),
                                 .pin_file = user_data_pin_file(user_data)});
    const CommunityModel *model = community_session_model(session);
    community_session_list_servers(session);
    end = fmin(end, clock_now() + TIMEOUT);
    while (is_waiting(model) && clock_now() < end && !signals_want_stop()) {
        clock_sleep_until(clock_now() + POLL_PERIOD);
        type->poll(link, clock_now(), community_session_receive, session);
        community_session_update(session, clock_now());
    }
    type->close(link);
    if (!has_list(model, error)) {
        community_session_destroy(session);
        return NULL;
    }
    return session;
}

static void print_servers(const CommunityModel *model) {
    int32_t order[MAX_LISTED_SERVERS];
    const int32_t count = server_search_run(&(ServerSearch){0}, model, order);
    cJSON *list = cJSON_CreateArray();
    for (int32_t i = 0; i < count; i++) {
        listed_server_append_json(list, &model->servers.items[order[i]]);
    }
    json_print_and_delete(list);
}

ExitCode community_list_print(const LaunchOptions *options, Seconds end) {
    struct {
        UserData user_data;
        PrefsFile prefs_file;
        Prefs prefs;
    } *player = memory_new(1, sizeof *player);
    user_data_open(&player->user_data, options->data_folder);
    prefs_file_open(&player->prefs_file, player->user_data.folder, &player->prefs);
    Error error;
    CommunitySession *session =
        fetch(launch_options_community(options, &player->prefs), &player->user_data, end, &error);
    const ExitCode code = session != NULL ? EXIT_DONE : EXIT_FAILED;
    if (session != NULL) {
        print_servers(community_session_model(session));
    } else {
        log_error("%s", error.text);
    }
    community_session_destroy(session);
    prefs_file_close(&player->prefs_file, &player->prefs);
    user_data_close(&player->user_data);
    free(player);
    return code;
}

bool community_list_find(const char *community, const UserData *user_data, const char *name_or_key,
                         Seconds end, JoinRequest *request, Error *error) {
    CommunitySession *session = fetch(community, user_data, end, error);
    if (session == NULL) {
        return false;
    }
    const CommunityModel *model = community_session_model(session);
    const ListedServer *server = listed_servers_find(&model->servers, name_or_key, error);
    const bool is_found = server != NULL;
    if (is_found) {
        join_request_set_listed(request, server->key, server->description.info.name);
        request->community_key = model->key;
    }
    community_session_destroy(session);
    return is_found;
}
