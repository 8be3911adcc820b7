// All that a Hookline mod needs to include. `hookline-mod build` compiles server.c with HL_SERVER
// defined, and client.c with HL_CLIENT. There is no C library. docs/mods.md has a walk-through.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#if defined(HL_SERVER) == defined(HL_CLIENT)
#error "Define HL_SERVER or HL_CLIENT, or compile with hookline-mod build."
#endif

#define HL_IMPORT(name) __attribute__((import_module("hookline"), import_name(#name)))
#define HL_EXPORT(name) __attribute__((export_name(#name)))

static inline int32_t hl_length(const char *text) {
    int32_t length = 0;
    while (text[length] != '\0') {
        length++;
    }
    return length;
}

// clang-format off
// BEGIN GENERATED: hookline-lab mod-api
enum {
    HL_NOBODY = -1,
    HL_EVERYONE = -1,
    HL_UNLIMITED = -1,
    HL_MAX_PLAYERS = 1024,
    HL_TICKS_PER_SECOND = 30,
    HL_TEXT_SIZE = 512,
    HL_TILE_SIZE = 32,
    HL_TILE_AIR = 0,
    HL_TILE_SOLID = 1,
    HL_TILE_UNHOOKABLE = 2,
    HL_TILE_DEATH = 3,
    HL_TILE_FREEZE = 4,
    HL_TEAM_NONE = 0,
    HL_TEAM_RED = 1,
    HL_TEAM_BLUE = 2,
    HL_TEAM_SPECTATORS = 3,
    HL_WEAPON_NONE = 0,
    HL_WEAPON_HAMMER = 1,
    HL_WEAPON_PISTOL = 2,
    HL_WEAPON_SHOTGUN = 3,
    HL_WEAPON_GRENADE = 4,
    HL_WEAPON_LASER = 5,
    HL_WEAPON_PULLER = 6,
    HL_WEAPON_NINJA = 7,
    HL_ITEM_HEALTH = 100,
    HL_ITEM_ARMOR = 101,
    HL_PHASE_WAITING = 0,
    HL_PHASE_WARMUP = 1,
    HL_PHASE_COUNTDOWN = 2,
    HL_PHASE_PLAYING = 3,
    HL_PHASE_SUDDEN_DEATH = 4,
    HL_PHASE_ROUND_OVER = 5,
    HL_PHASE_RESULTS = 6,
    HL_FLAG_TAKEN = 0,
    HL_FLAG_DROPPED = 1,
    HL_FLAG_RETURNED = 2,
    HL_FLAG_CAPTURED = 3,
    HL_ALIGN_LEFT = 0,
    HL_ALIGN_CENTRE = 1,
    HL_ALIGN_RIGHT = 2,
    HL_AURA_NONE = 0,
    HL_AURA_NINJA = 6,
    HL_AURA_FROZEN = 7,
    HL_AURA_GLOWING = 8,
    HL_AURA_POISONED = 9,
    HL_AURA_BUFFED = 10,
    HL_AURA_SLEEPING = 11,
    HL_AURA_WET = 12,
    HL_AURA_SWEATING = 13,
    HL_AURA_BURNING = 14,
    HL_AURA_INVISIBLE = 15,
    HL_AURA_TRANSPARENT = 16,
    HL_AURA_DOTTED = 17,
    HL_AURA_KILLING_SPREE = 18,
    HL_AURA_RAMPAGE = 19,
    HL_AURA_DOMINATING = 20,
    HL_AURA_UNSTOPPABLE = 21,
    HL_AURA_WICKED_SICK = 22,
    HL_AURA_GODLIKE = 23,
    HL_AURA_AWAY = 24,
    HL_AURA_SPAWNING = 25,
    HL_AURA_DYING = 26,
    HL_AURA_FAINTING = 27,
    HL_AURA_FREEZE = 28,
    HL_AURA_UNFREEZE = 29,
    HL_AURA_DAMAGE = 30,
    HL_AURA_CATCHING_FIRE = 31,
    HL_AURA_EXTINGUISHED = 32,
};

// --- The game calls these, if the mod defines them
// Once, when this part is loaded. That happens again for each map.
HL_EXPORT(on_start) void on_start(void);

// --- Basics
// Writes a line in the log, after the mod's name.
HL_IMPORT(log) void hl_log_sized(const char *text, int32_t text_length);
static inline void hl_log(const char *text) { hl_log_sized(text, hl_length(text)); }
// A number from 0 to count - 1. The server's follow from its --seed.
HL_IMPORT(random) int32_t hl_random(int32_t count);
// Seconds since this part started: in whole ticks on the server, and smooth on a client.
HL_IMPORT(time) double hl_time(void);
// The value of one of the settings in mod.json.
HL_IMPORT(setting) float hl_setting_sized(const char *name, int32_t name_length);
static inline float hl_setting(const char *name) { return hl_setting_sized(name, hl_length(name)); }
// Copies the data of on_message or on_command, and gives its whole size.
HL_IMPORT(event_data) int32_t hl_event_data(void *buffer, int32_t size);

// --- Players
// The next player or spectator after that one, or HL_NOBODY. Start from HL_NOBODY.
HL_IMPORT(next_player) int32_t hl_next_player(int32_t after);
// Copies the name, and gives its whole size. It is empty for an absent player.
HL_IMPORT(player_name) int32_t hl_player_name(int32_t player, void *buffer, int32_t size);
// 1 for a computer player.
HL_IMPORT(player_is_bot) int32_t hl_player_is_bot(int32_t player);
// 1 for a living tee. A client part knows only of those in view.
HL_IMPORT(player_is_alive) int32_t hl_player_is_alive(int32_t player);
// An HL_TEAM_ constant. An absent player counts as a spectator.
HL_IMPORT(player_team) int32_t hl_player_team(int32_t player);
// The score that the scoreboard shows.
HL_IMPORT(player_score) int32_t hl_player_score(int32_t player);
// The middle of the tee, in world units; 0 if it has none.
HL_IMPORT(player_x) float hl_player_x(int32_t player);
// Likewise. It grows downward.
HL_IMPORT(player_y) float hl_player_y(int32_t player);
// In units a second.
HL_IMPORT(player_velocity_x) float hl_player_velocity_x(int32_t player);
// Likewise.
HL_IMPORT(player_velocity_y) float hl_player_velocity_y(int32_t player);
// In radians, clockwise from the right.
HL_IMPORT(player_aim) float hl_player_aim(int32_t player);
// A client part knows only its own players'.
HL_IMPORT(player_health) int32_t hl_player_health(int32_t player);
// Likewise.
HL_IMPORT(player_armor) int32_t hl_player_armor(int32_t player);
// The HL_WEAPON_ in hand.
HL_IMPORT(player_weapon) int32_t hl_player_weapon(int32_t player);

// --- The match
// An HL_PHASE_ constant.
HL_IMPORT(match_phase) int32_t hl_match_phase(void);
// From 1 in each match; 0 before it.
HL_IMPORT(match_round) int32_t hl_match_round(void);
// Seconds since play began in this match. Both parts have the same clock.
HL_IMPORT(match_time) float hl_match_time(void);
// The score of HL_TEAM_RED or HL_TEAM_BLUE.
HL_IMPORT(team_score) int32_t hl_team_score(int32_t team);
// The common value of a tuning, as --list-tunings names it.
HL_IMPORT(tuning) float hl_tuning_sized(const char *name, int32_t name_length);
static inline float hl_tuning(const char *name) { return hl_tuning_sized(name, hl_length(name)); }

// --- The map
// Copies the name, and gives its whole size.
HL_IMPORT(map_name) int32_t hl_map_name(void *buffer, int32_t size);
// In world units. A tile is HL_TILE_SIZE of them.
HL_IMPORT(map_width) float hl_map_width(void);
// Likewise.
HL_IMPORT(map_height) float hl_map_height(void);
// The HL_TILE_ at a point. Beyond the edges, the nearest tile repeats.
HL_IMPORT(map_tile) int32_t hl_map_tile(float x, float y);
// How many spawn points the map has.
HL_IMPORT(spawn_count) int32_t hl_spawn_count(void);
// Where one of them is.
HL_IMPORT(spawn_x) float hl_spawn_x(int32_t index);
// Likewise.
HL_IMPORT(spawn_y) float hl_spawn_y(int32_t index);
// How many pickups the map has.
HL_IMPORT(pickup_count) int32_t hl_pickup_count(void);
// What one of them gives: an HL_WEAPON_, HL_ITEM_HEALTH or HL_ITEM_ARMOR.
HL_IMPORT(pickup_item) int32_t hl_pickup_item(int32_t index);
// Where it is.
HL_IMPORT(pickup_x) float hl_pickup_x(int32_t index);
// Likewise.
HL_IMPORT(pickup_y) float hl_pickup_y(int32_t index);

// --- Pages
// A heading.
HL_IMPORT(page_heading) void hl_page_heading_sized(const char *text, int32_t text_length);
static inline void hl_page_heading(const char *text) { hl_page_heading_sized(text, hl_length(text)); }
// A paragraph.
HL_IMPORT(page_text) void hl_page_text_sized(const char *text, int32_t text_length);
static inline void hl_page_text(const char *text) { hl_page_text_sized(text, hl_length(text)); }
// The head of a table: up to six cells, with tabs between them.
HL_IMPORT(page_columns) void hl_page_columns_sized(const char *cells, int32_t cells_length);
static inline void hl_page_columns(const char *cells) { hl_page_columns_sized(cells, hl_length(cells)); }
// A row of it, likewise.
HL_IMPORT(page_row) void hl_page_row_sized(const char *cells, int32_t cells_length);
static inline void hl_page_row(const char *cells) { hl_page_row_sized(cells, hl_length(cells)); }
// A button. Pressing it calls on_button in both parts.
HL_IMPORT(page_button) void hl_page_button_sized(int32_t button, const char *label, int32_t label_length);
static inline void hl_page_button(int32_t button, const char *label) { hl_page_button_sized(button, label, hl_length(label)); }

#ifdef HL_SERVER

// --- The game calls these, if the mod defines them
// Thirty times a second, after that tick's other events.
HL_EXPORT(on_tick) void on_tick(void);
// A player or spectator has entered the main stage.
HL_EXPORT(on_join) void on_join(int32_t player);
// They have left it.
HL_EXPORT(on_leave) void on_leave(int32_t player);
// They have changed sides, or begun or stopped spectating, other than by set_team.
HL_EXPORT(on_team_change) void on_team_change(int32_t player, int32_t team);
// A new life has begun.
HL_EXPORT(on_spawn) void on_spawn(int32_t player);
// The attacker may be the victim, or HL_NOBODY. The damage is already done, and may be 0.
HL_EXPORT(on_hit) void on_hit(int32_t victim, int32_t attacker, int32_t weapon, int32_t damage);
// The killer is the victim for a death by the map, and may be HL_NOBODY.
HL_EXPORT(on_death) void on_death(int32_t victim, int32_t killer, int32_t weapon);
// The slot is that of spawn_pickup, or -1 for one of the map's.
HL_EXPORT(on_pickup) void on_pickup(int32_t player, int32_t item, int32_t slot);
// An HL_FLAG_ action on that team's flag. The player may be HL_NOBODY.
HL_EXPORT(on_flag) void on_flag(int32_t player, int32_t action, int32_t team);
// A lap of a race is over.
HL_EXPORT(on_finish) void on_finish(int32_t player, int32_t milliseconds);
// The middle of a living tee is now in the zone.
HL_EXPORT(on_zone_enter) void on_zone_enter(int32_t player, int32_t zone);
// It no longer is.
HL_EXPORT(on_zone_leave) void on_zone_leave(int32_t player, int32_t zone);
// Tees and pickups have been reset. Round 1 starts a match.
HL_EXPORT(on_round_start) void on_round_start(int32_t round);
// A round or the match is over.
HL_EXPORT(on_round_end) void on_round_end(int32_t winner, int32_t team);
// A registered chat command. event_data has the rest of the line.
HL_EXPORT(on_command) void on_command(int32_t player, int32_t command);
// event_data has what the player's client part sent. A player can forge it.
HL_EXPORT(on_message) void on_message(int32_t player);
// The player has pressed a button of this mod, or claims to.
HL_EXPORT(on_button) void on_button(int32_t player, int32_t button);

// --- Commands
// The match ends when a score reaches the tuning score_limit.
HL_IMPORT(set_score) void hl_set_score(int32_t player, int32_t score);
// Likewise, in a mode with teams.
HL_IMPORT(set_team_score) void hl_set_team_score(int32_t team, int32_t score);
// Changes the player's side on the spot. The mode must have teams.
HL_IMPORT(set_team) void hl_set_team(int32_t player, int32_t team);
// With that much ammo, up to max_ammo, or HL_UNLIMITED.
HL_IMPORT(give_weapon) void hl_give_weapon(int32_t player, int32_t weapon, int32_t ammo);
// HL_WEAPON_NONE takes them all.
HL_IMPORT(take_weapon) void hl_take_weapon(int32_t player, int32_t weapon);
// Switches to a weapon that the tee has.
HL_IMPORT(select_weapon) void hl_select_weapon(int32_t player, int32_t weapon);
// Up to the player's max_health.
HL_IMPORT(set_health) void hl_set_health(int32_t player, int32_t health);
// Up to the player's max_armor.
HL_IMPORT(set_armor) void hl_set_armor(int32_t player, int32_t armor);
// The tee arrives at rest. Into a wall, it does not go.
HL_IMPORT(teleport) void hl_teleport(int32_t player, float x, float y);
// As a death tile does.
HL_IMPORT(kill) void hl_kill(int32_t player);
// Starts a new life at once, with no death.
HL_IMPORT(respawn) void hl_respawn(int32_t player);
// While 1, a dead player does not spawn. A new round clears it.
HL_IMPORT(set_eliminated) void hl_set_eliminated(int32_t player, int32_t eliminated);
// Puts an HL_AURA_ effect on the tee. HL_AURA_NONE takes them off.
HL_IMPORT(set_aura) void hl_set_aura(int32_t player, int32_t aura);
// Puts an item in the world, until it is taken or a round starts. HL_WEAPON_NONE empties the slot.
HL_IMPORT(spawn_pickup) void hl_spawn_pickup(int32_t slot, int32_t item, float x, float y);
// Takes one of the map's pickups away, until a round starts.
HL_IMPORT(hide_pickup) void hl_hide_pickup(int32_t index);
// Only during play. The winner may be HL_NOBODY, and the team HL_TEAM_NONE.
HL_IMPORT(end_round) void hl_end_round(int32_t winner, int32_t team);
// Likewise.
HL_IMPORT(end_match) void hl_end_match(int32_t winner, int32_t team);
// A rectangle for on_zone_enter and on_zone_leave. An empty one is no zone.
HL_IMPORT(set_zone) void hl_set_zone(int32_t zone, float x, float y, float width, float height);
// Sends a bot to stay near a point. At an urgency of 1 that is worth as much as a fight; 0 cancels it.
HL_IMPORT(set_bot_goal) void hl_set_bot_goal(int32_t player, float x, float y, float radius, float urgency);

// --- Tunings
// Changes a tuning for everyone, over the host's value.
HL_IMPORT(tune) void hl_tune_sized(const char *name, int32_t name_length, float value);
static inline void hl_tune(const char *name, float value) { hl_tune_sized(name, hl_length(name), value); }
// Changes it for one player, until they leave.
HL_IMPORT(tune_player) void hl_tune_player_sized(int32_t player, const char *name, int32_t name_length, float value);
static inline void hl_tune_player(int32_t player, const char *name, float value) { hl_tune_player_sized(player, name, hl_length(name), value); }
// Short for tune_player with fov_base. Larger sees less.
HL_IMPORT(set_fov) void hl_set_fov(int32_t player, float fov);
// Gives the player the common tunings again.
HL_IMPORT(reset_tunings) void hl_reset_tunings(int32_t player);
// While 1, players cannot choose a side, and team_balance is 0.
HL_IMPORT(lock_teams) void hl_lock_teams(int32_t locked);

// --- Messages
// A line in the chat of one player, or of HL_EVERYONE.
HL_IMPORT(say) void hl_say_sized(int32_t player, const char *text, int32_t text_length);
static inline void hl_say(int32_t player, const char *text) { hl_say_sized(player, text, hl_length(text)); }
// Likewise, but large and for a few seconds.
HL_IMPORT(announce) void hl_announce_sized(int32_t player, const char *text, int32_t text_length);
static inline void hl_announce(int32_t player, const char *text) { hl_announce_sized(player, text, hl_length(text)); }
// Registers /name for on_command, and gives its number. The game's commands of API 1 win.
HL_IMPORT(add_command) int32_t hl_add_command_sized(const char *name, int32_t name_length, const char *help, int32_t help_length);
static inline int32_t hl_add_command(const char *name, const char *help) { return hl_add_command_sized(name, hl_length(name), help, hl_length(help)); }
// For on_message in the client part of one player, or of HL_EVERYONE.
HL_IMPORT(send_to_client) void hl_send_to_client(int32_t player, const void *data, int32_t size);
// Replaces the state that every client part is given, late joiners and demos too.
HL_IMPORT(set_shared) void hl_set_shared(const void *data, int32_t size);

// --- Pages
// Opens a page on the player's screen, with the items that follow in this call.
HL_IMPORT(begin_page) void hl_begin_page_sized(int32_t player, const char *title, int32_t title_length);
static inline void hl_begin_page(int32_t player, const char *title) { hl_begin_page_sized(player, title, hl_length(title)); }

// --- The store
// Copies a stored value, and gives its whole size: 0 if there is none.
HL_IMPORT(store_get) int32_t hl_store_get_sized(const char *key, int32_t key_length, void *buffer, int32_t size);
static inline int32_t hl_store_get(const char *key, void *buffer, int32_t size) { return hl_store_get_sized(key, hl_length(key), buffer, size); }
// Keeps a value in the server's database. An empty one deletes the key.
HL_IMPORT(store_set) void hl_store_set_sized(const char *key, int32_t key_length, const void *data, int32_t size);
static inline void hl_store_set(const char *key, const void *data, int32_t size) { hl_store_set_sized(key, hl_length(key), data, size); }
// Copies the 64 digits that identify a person on every visit. Empty for a bot.
HL_IMPORT(player_key) int32_t hl_player_key(int32_t player, void *buffer, int32_t size);

#else // HL_CLIENT

// --- The game calls these, if the mod defines them
// Once a frame, before the draw calls. Animate and play sounds here.
HL_EXPORT(on_frame) void on_frame(void);
// event_data has what the server part sent.
HL_EXPORT(on_message) void on_message(void);
// A button of this mod was pressed.
HL_EXPORT(on_button) void on_button(int32_t button);
// For each viewport: over the backdrop and under the terrain, in world units.
HL_EXPORT(draw_background) void draw_background(void);
// Over the world, in world units.
HL_EXPORT(draw_foreground) void draw_foreground(void);
// Under the game's HUD, in units of which the viewport is 1080 high. Not behind the main menu.
HL_EXPORT(draw_hud) void draw_hud(void);
// While that page is open: add its items.
HL_EXPORT(build_page) void build_page(int32_t page);

// --- Messages
// Copies that state, and gives its whole size: 0 until it has arrived.
HL_IMPORT(shared) int32_t hl_shared(void *buffer, int32_t size);
// For on_message in the server part.
HL_IMPORT(send_to_server) void hl_send_to_server(const void *data, int32_t size);

// --- Pages
// In on_start: adds /mod/MOD/name to the menu, and gives its number for build_page.
HL_IMPORT(add_page) int32_t hl_add_page_sized(const char *name, int32_t name_length, const char *title, int32_t title_length);
static inline int32_t hl_add_page(const char *name, const char *title) { return hl_add_page_sized(name, hl_length(name), title, hl_length(title)); }

// --- The view
// The player whose view is being drawn, or HL_NOBODY.
HL_IMPORT(viewer) int32_t hl_viewer(void);
// The visible rectangle, in the units of this draw call. In other calls, the first viewport's, in world units.
HL_IMPORT(view_x) float hl_view_x(void);
// Likewise.
HL_IMPORT(view_y) float hl_view_y(void);
// Likewise.
HL_IMPORT(view_width) float hl_view_width(void);
// Likewise. In the HUD it is 1080.
HL_IMPORT(view_height) float hl_view_height(void);

// --- Drawing
// A rectangle.
HL_IMPORT(fill_rect) void hl_fill_rect(float x, float y, float width, float height, uint32_t rgba);
// One with round corners.
HL_IMPORT(fill_rounded_rect) void hl_fill_rounded_rect(float x, float y, float width, float height, float radius, uint32_t rgba);
// One that fades from top to bottom.
HL_IMPORT(fill_gradient) void hl_fill_gradient(float x, float y, float width, float height, uint32_t top, uint32_t bottom);
// A disc.
HL_IMPORT(fill_circle) void hl_fill_circle(float x, float y, float radius, uint32_t rgba);
// A triangle.
HL_IMPORT(fill_triangle) void hl_fill_triangle(float x1, float y1, float x2, float y2, float x3, float y3, uint32_t rgba);
// One with a colour at each corner. Without a GPU it costs far less than an image.
HL_IMPORT(fill_gradient_triangle) void hl_fill_gradient_triangle(float x1, float y1, uint32_t rgba1, float x2, float y2, uint32_t rgba2, float x3, float y3, uint32_t rgba3);
// A line, with square ends.
HL_IMPORT(draw_line) void hl_draw_line(float x1, float y1, float x2, float y2, float width, uint32_t rgba);
// One line, with its middle at y and an HL_ALIGN_ point at x. Light text gets a dark outline.
HL_IMPORT(draw_text) void hl_draw_text_sized(const char *text, int32_t text_length, float x, float y, float size, int32_t align, uint32_t rgba);
static inline void hl_draw_text(const char *text, float x, float y, float size, int32_t align, uint32_t rgba) { hl_draw_text_sized(text, hl_length(text), x, y, size, align, rgba); }
// How wide draw_text makes it.
HL_IMPORT(text_width) float hl_text_width_sized(const char *text, int32_t text_length, float size);
static inline float hl_text_width(const char *text, float size) { return hl_text_width_sized(text, hl_length(text), size); }
// In on_start: gives a number for a PNG or SVG file in assets/.
HL_IMPORT(load_image) int32_t hl_load_image_sized(const char *file, int32_t file_length);
static inline int32_t hl_load_image(const char *file) { return hl_load_image_sized(file, hl_length(file)); }
// Stretched to a rectangle, turned about its middle, and multiplied by the colour.
HL_IMPORT(draw_image) void hl_draw_image(int32_t image, float x, float y, float width, float height, float angle, uint32_t rgba);
// The game's picture of a weapon, about a point: up to size high, and 2.25 times as wide.
HL_IMPORT(draw_weapon) void hl_draw_weapon(int32_t weapon, float x, float y, float size, uint32_t rgba);
// The player's portrait, about a point, with a body of that width.
HL_IMPORT(draw_tee) void hl_draw_tee(int32_t player, float x, float y, float size);
// Multiplies the map's sky and distant scenery by the colour, in this frame. Its alpha is the strength.
HL_IMPORT(tint_backdrop) void hl_tint_backdrop(uint32_t rgba);

// --- Sounds and effects
// In on_start: gives a number for a sound recipe in assets/.
HL_IMPORT(load_sound) int32_t hl_load_sound_sized(const char *file, int32_t file_length);
static inline int32_t hl_load_sound(const char *file) { return hl_load_sound_sized(file, hl_length(file)); }
// Plays it once.
HL_IMPORT(play_sound) void hl_play_sound(int32_t sound, float volume);
// Plays it from a point in the world.
HL_IMPORT(play_sound_at) void hl_play_sound_at(int32_t sound, float x, float y);
// Repeats it at that volume until a later call changes it. 0 stops it.
HL_IMPORT(loop_sound) void hl_loop_sound(int32_t sound, float volume);
// In on_start: gives a number for an .eff file in assets/.
HL_IMPORT(load_effect) int32_t hl_load_effect_sized(const char *file, int32_t file_length);
static inline int32_t hl_load_effect(const char *file) { return hl_load_effect_sized(file, hl_length(file)); }
// Starts its particles at a point in the world.
HL_IMPORT(play_effect) void hl_play_effect(int32_t effect, float x, float y, uint32_t rgba);

#endif
// END GENERATED
// clang-format on

// --- Players

// Declares `player`, and runs the statement for every player and spectator.
#define HL_FOR_EACH_PLAYER(player)                                                                 \
    for (int32_t player = hl_next_player(HL_NOBODY); (player) != HL_NOBODY;                        \
         (player) = hl_next_player(player))

// False for a spectator, and for someone who is not there.
static inline bool hl_is_playing(int32_t player) {
    return player != HL_NOBODY && hl_player_team(player) != HL_TEAM_SPECTATORS;
}

// Whether the match counts now: not in a warm-up, a countdown or a pause between rounds.
static inline bool hl_is_in_play(void) {
    return hl_match_phase() == HL_PHASE_PLAYING || hl_match_phase() == HL_PHASE_SUDDEN_DEATH;
}

// --- Text. A result lasts until 16 more have been made.

static inline char *hl_temporary_text(void) {
    static char texts[16][HL_TEXT_SIZE];
    static uint32_t next;
    return texts[next++ % 16];
}

static inline const char *hl_name(int32_t player) {
    char *text = hl_temporary_text();
    text[hl_player_name(player, text, HL_TEXT_SIZE - 1)] = '\0';
    return text;
}

static inline const char *hl_number(int32_t number) {
    char *at = hl_temporary_text() + HL_TEXT_SIZE - 1;
    uint32_t rest = number < 0 ? 0 - (uint32_t)number : (uint32_t)number;
    *at = '\0';
    do {
        *--at = (char)('0' + rest % 10);
        rest /= 10;
    } while (rest > 0);
    if (number < 0) {
        *--at = '-';
    }
    return at;
}

// `parts` ends with a null pointer.
static inline const char *hl_join_message(const char *const *parts) {
    char *text = hl_temporary_text();
    int32_t length = 0;
    for (const char *const *part = parts; *part != 0 && length < HL_TEXT_SIZE; part++) {
        for (const char *at = *part; *at != '\0' && length < HL_TEXT_SIZE - 1; at++) {
            text[length++] = *at;
        }
        text[length++] = '\x1F';
    }
    text[length > 0 ? length - 1 : 0] = '\0';
    return text;
}

// A message and its values: hl_format("{1} has {2} kills", hl_name(player), hl_number(kills)).
// The game puts them together, so a value is always shown as it is.
#define hl_format(...) hl_join_message((const char *const[]){__VA_ARGS__, 0})

// --- Arithmetic

#define HL_PI 3.14159265F

static inline float hl_min(float a, float b) {
    return a < b ? a : b;
}

static inline float hl_max(float a, float b) {
    return a > b ? a : b;
}

static inline float hl_clamp(float value, float low, float high) {
    return hl_min(hl_max(value, low), high);
}

static inline float hl_abs(float value) {
    return __builtin_fabsf(value);
}

static inline float hl_floor(float value) {
    return __builtin_floorf(value);
}

static inline float hl_sqrt(float value) {
    return __builtin_sqrtf(value);
}

static inline float hl_distance(float x1, float y1, float x2, float y2) {
    return hl_sqrt((x2 - x1) * (x2 - x1) + (y2 - y1) * (y2 - y1));
}

// In radians; within 0.001 for angles up to a thousand.
static inline float hl_sin(float angle) {
    const float turns = angle / (2 * HL_PI) + 0.25F;
    const float x = (0.25F - hl_abs(turns - hl_floor(turns) - 0.5F)) * 2 * HL_PI;
    return x * (1 - x * x / 6 * (1 - x * x / 20 * (1 - x * x / 42)));
}

static inline float hl_cos(float angle) {
    return hl_sin(angle + HL_PI / 2);
}

// The colour 0xRRGGBBAA with its opacity multiplied by `share`, from 0 to 1.
static inline uint32_t hl_fade(uint32_t rgba, float share) {
    return (rgba & 0xFFFFFF00) | (uint32_t)((float)(rgba & 0xFF) * hl_clamp(share, 0, 1));
}
