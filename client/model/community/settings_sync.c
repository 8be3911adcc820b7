#include "client/model/community/settings_sync.h"

#include "shared/base/log.h"
#include "shared/base/text.h"
#include "shared/net/community/settings_chunks.h"

#include <string.h>

static const Seconds SEND_PERIOD = 2; // within the community's rate limit
static const Seconds RETRY_PERIOD = 10;

typedef enum { SYNC_IDLE, SYNC_FETCHING, SYNC_MERGING, SYNC_SENDING } SyncStep;

struct SettingsSync {
    SettingsSyncSetup setup;
    SyncStep step;
    Seconds next_at;
    Progress progress;
    SettingsReceiver receiver;
    bool has_received; // all chunks, in this fetch

    cJSON *remote; // the account's copy; NULL until it is fetched
    int32_t revision, logged_revision;
    int32_t announced_revision; // the newest that the community had named when it was fetched
    bool needs_merge;
    uint32_t saves_merged; // as PrefsFile.save_count

    cJSON *sending; // it may have been stored without an answer, so it outlasts the connection
    cJSON *sent;    // as in SettingsMerge
};

static void replace(cJSON **document, cJSON *with) {
    cJSON_Delete(*document);
    *document = with;
}

SettingsSync *settings_sync_create(const SettingsSyncSetup *setup) {
    SettingsSync *sync = NEW(SettingsSync);
    sync->setup = *setup;
    return sync;
}

void settings_sync_destroy(SettingsSync *sync) {
    cJSON_Delete(sync->remote);
    cJSON_Delete(sync->sending);
    cJSON_Delete(sync->sent);
    free(sync);
}

void settings_sync_reset(SettingsSync *sync) {
    replace(&sync->remote, NULL);
    sync->step = sync->step == SYNC_MERGING ? SYNC_MERGING : SYNC_IDLE;
    sync->next_at = 0;
    sync->progress = (Progress){0};
}

static void fail(SettingsSync *sync, const char *reason, Seconds now) {
    if (!text_equal(sync->progress.reason, reason)) {
        log_warning("settings are not synced: %s", reason);
    }
    progress_set(&sync->progress, PROGRESS_FAILED, reason);
    sync->step = SYNC_IDLE;
    sync->next_at = now + RETRY_PERIOD;
}

static cJSON *open_received(const SettingsSync *sync, Error *error) {
    if (!sync->has_received) {
        error_set(error, "the community sent only a part of the settings");
        return NULL;
    }
    if (sync->receiver.sealed.size == 0) {
        return cJSON_CreateObject();
    }
    char *text = settings_unseal(&sync->setup.identity, &sync->receiver.sealed, error);
    cJSON *document = text != NULL ? json_parse(text, strlen(text), error) : NULL;
    free(text);
    if (document != NULL && !cJSON_IsObject(document)) {
        error_set(error, "the account's settings are from a later version: update Hookline");
        replace(&document, NULL);
    }
    return document;
}

static void on_fetched(SettingsSync *sync, Seconds now) {
    Error error;
    replace(&sync->remote, open_received(sync, &error));
    if (sync->remote == NULL) {
        fail(sync, error.text, now);
        return;
    }
    // Nobody has removed what an empty copy lacks, so it is its own base.
    sync->revision = sync->receiver.revision;
    if (sync->receiver.sealed.size == 0) {
        replace(&sync->sent, cJSON_CreateObject());
    } else if (sync->sending != NULL && json_same_text(sync->sending, sync->remote)) {
        replace(&sync->sent, cJSON_Duplicate(sync->sending, true));
    }
    replace(&sync->sending, NULL);
    sync->needs_merge = true;
}

static void on_stored(SettingsSync *sync) {
    replace(&sync->sent, cJSON_Duplicate(sync->sending, true));
    replace(&sync->remote, sync->sending);
    sync->sending = NULL;
    sync->revision += sync->revision < INT32_MAX;
    sync->announced_revision = sync->revision;
    sync->needs_merge = true;
}

void settings_sync_receive(SettingsSync *sync, const CommunityMessage *message, Seconds now) {
    const SyncStep step = sync->step;
    if (message->kind == COMMUNITY_SETTINGS && step == SYNC_FETCHING) {
        sync->has_received =
            settings_receiver_add(&sync->receiver, &message->settings) == CHUNKS_COMPLETE;
    }
    if (message->kind != COMMUNITY_RESULT || (step != SYNC_FETCHING && step != SYNC_SENDING)) {
        return;
    }
    sync->step = SYNC_IDLE;
    if (message->result.refusal == REFUSAL_STALE) {
        replace(&sync->remote, NULL);
    } else if (message->result.refusal != REFUSAL_NONE) {
        fail(sync, message->result.reason, now);
        sync->needs_merge = true;
    } else if (step == SYNC_FETCHING) {
        on_fetched(sync, now);
    } else {
        on_stored(sync);
    }
}

// Takes the copy over.
static void send_copy(SettingsSync *sync, cJSON *copy, Seconds now) {
    replace(&sync->sending, copy);
    char *text = cJSON_PrintUnformatted(copy);
    SealedSettings *sealed = NEW(SealedSettings);
    Error error;
    if (settings_seal(&sync->setup.identity, text, sealed, &error)) {
        sync->step = SYNC_SENDING;
        sync->next_at = now + SEND_PERIOD;
        for (int32_t i = 0; i < settings_chunk_count(sealed); i++) {
            community_message_send(
                sync->setup.sink, 0,
                &(CommunityMessage){COMMUNITY_PUT_SETTINGS, sync->setup.request,
                                    .settings = settings_chunk(sealed, sync->revision, i)});
        }
    } else {
        fail(sync, error.text, now);
    }
    free(sealed);
    cJSON_free(text);
}

static void start_merge(SettingsSync *sync, PublicKey community) {
    const SettingsSyncSetup *setup = &sync->setup;
    SettingsMerge *merge = prefs_file_prepare_merge(setup->file);
    if (merge != NULL) {
        merge->account = setup->identity.key;
        merge->community = community;
        merge->is_signed_in = setup->is_signed_in;
        merge->remote = cJSON_Duplicate(sync->remote, true);
        merge->revision = sync->revision;
        merge->sent = cJSON_Duplicate(sync->sent, true);
        prefs_file_start_merge(setup->file, setup->prefs);
        sync->step = SYNC_MERGING;
    }
}

static void take_merge(SettingsSync *sync, Seconds now) {
    PrefsFile *file = sync->setup.file;
    if (file->merge_state == MERGE_RUNNING) {
        return;
    }
    sync->needs_merge = file->merge_state == MERGE_FAILED;
    if (sync->needs_merge) {
        fail(sync, file->merge_error.text, now);
        return;
    }
    sync->step = SYNC_IDLE;
    sync->saves_merged = file->saves_merged;
    replace(&sync->sent, NULL);
    if (sync->remote == NULL) {
        return; // it was reset meanwhile
    }
    cJSON *copy = file->merge.to_send;
    file->merge.to_send = NULL;
    if (copy != NULL) {
        send_copy(sync, copy, now);
    } else {
        if (sync->logged_revision != sync->revision) {
            sync->logged_revision = sync->revision;
            log_info("settings are synced, at revision %d", sync->revision);
        }
        progress_set(&sync->progress, PROGRESS_DONE, "");
    }
}

static void start_next_step(SettingsSync *sync, const CommunityModel *model, Seconds now) {
    const int32_t announced = model->account.settings_revision;
    const bool needs_fetch = sync->remote == NULL ||
                             (announced != sync->revision && announced != sync->announced_revision);
    sync->needs_merge |= sync->saves_merged != sync->setup.file->save_count;
    if ((needs_fetch || sync->needs_merge) && sync->progress.state != PROGRESS_FAILED) {
        sync->progress.state = PROGRESS_WAITING;
    }
    if (now < sync->next_at) {
        return;
    }
    if (needs_fetch) {
        replace(&sync->remote, NULL);
        sync->step = SYNC_FETCHING;
        sync->has_received = false;
        sync->announced_revision = announced;
        community_message_send(
            sync->setup.sink, 0,
            &(CommunityMessage){COMMUNITY_GET_SETTINGS, .request = sync->setup.request});
    } else if (sync->needs_merge) {
        start_merge(sync, model->key);
    }
}

Progress settings_sync_update(SettingsSync *sync, const CommunityModel *model, Seconds now) {
    if (sync->step == SYNC_MERGING) {
        take_merge(sync, now);
    } else if (sync->step == SYNC_IDLE) {
        start_next_step(sync, model, now);
    }
    return sync->progress;
}
