// Keeps settings.json and the account's sealed copy the same. It fetches that copy, has the file
// merge it (client/storage/settings_merge.h), and sends back what the copy lacks.
#pragma once

#include "client/model/community/community_model.h"
#include "client/storage/prefs_file.h"

typedef struct SettingsSync SettingsSync;

typedef struct {
    PrefsFile *file; // both borrowed
    const Prefs *prefs;
    Identity identity;
    bool is_signed_in; // as in SettingsMerge
    PacketSink sink;
    uint16_t request; // the number that its requests carry
} SettingsSyncSetup;

SettingsSync *settings_sync_create(const SettingsSyncSetup *setup);
void settings_sync_destroy(SettingsSync *sync);

// Forgets the account's copy, when the connection or the account has ended.
void settings_sync_reset(SettingsSync *sync);

// Takes COMMUNITY_SETTINGS, and the results of its requests.
void settings_sync_receive(SettingsSync *sync, const CommunityMessage *message, Seconds now);

// Call each frame while the community is online and has the account.
Progress settings_sync_update(SettingsSync *sync, const CommunityModel *model, Seconds now);
