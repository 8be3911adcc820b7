// Version 1 of the interface between the game and mods. These two tables give the checks on every
// call, assets/mods/hookline.h and the reference in docs/mods-reference.md: after a change, run
// `hookline-lab mod-api`. A mod that was built for a release must run in every later one, so a row
// that has been released never changes its name, its types or its meaning.
#pragma once

// clang-format off

// X(name, group, sides, result, description, parameters...). mod_api.c defines the parameters.
#define MOD_IMPORT_LIST(X) \
    X(log, BASIC, BOTH, VOID, "Writes a line in the log, after the mod's name.", TEXT(text)) \
    X(random, BASIC, BOTH, INT, "A number from 0 to count - 1. The server's follow from its --seed.", INT(count, 1, INT32_MAX)) \
    X(time, BASIC, BOTH, DOUBLE, "Seconds since this part started: in whole ticks on the server, and smooth on a client.", NONE) \
    X(setting, BASIC, BOTH, FLOAT, "The value of one of the settings in mod.json.", TEXT(name)) \
    X(event_data, BASIC, BOTH, INT, "Copies the data of on_message or on_command, and gives its whole size.", BUFFER(buffer)) \
    \
    X(next_player, PLAYERS, BOTH, INT, "The next player or spectator after that one, or HL_NOBODY. Start from HL_NOBODY.", PLAYER_OR_NONE(after)) \
    X(player_name, PLAYERS, BOTH, INT, "Copies the name, and gives its whole size. It is empty for an absent player.", PLAYER(player), BUFFER(buffer)) \
    X(player_is_bot, PLAYERS, BOTH, INT, "1 for a computer player.", PLAYER(player)) \
    X(player_is_alive, PLAYERS, BOTH, INT, "1 for a living tee. A client part knows only of those in view.", PLAYER(player)) \
    X(player_team, PLAYERS, BOTH, INT, "An HL_TEAM_ constant. An absent player counts as a spectator.", PLAYER(player)) \
    X(player_score, PLAYERS, BOTH, INT, "The score that the scoreboard shows.", PLAYER(player)) \
    X(player_x, PLAYERS, BOTH, FLOAT, "The middle of the tee, in world units; 0 if it has none.", PLAYER(player)) \
    X(player_y, PLAYERS, BOTH, FLOAT, "Likewise. It grows downward.", PLAYER(player)) \
    X(player_velocity_x, PLAYERS, BOTH, FLOAT, "In units a second.", PLAYER(player)) \
    X(player_velocity_y, PLAYERS, BOTH, FLOAT, "Likewise.", PLAYER(player)) \
    X(player_aim, PLAYERS, BOTH, FLOAT, "In radians, clockwise from the right.", PLAYER(player)) \
    X(player_health, PLAYERS, BOTH, INT, "A client part knows only its own players'.", PLAYER(player)) \
    X(player_armor, PLAYERS, BOTH, INT, "Likewise.", PLAYER(player)) \
    X(player_weapon, PLAYERS, BOTH, INT, "The HL_WEAPON_ in hand.", PLAYER(player)) \
    \
    X(match_phase, MATCH, BOTH, INT, "An HL_PHASE_ constant.", NONE) \
    X(match_round, MATCH, BOTH, INT, "From 1 in each match; 0 before it.", NONE) \
    X(match_time, MATCH, BOTH, FLOAT, "Seconds since play began in this match. Both parts have the same clock.", NONE) \
    X(team_score, MATCH, BOTH, INT, "The score of HL_TEAM_RED or HL_TEAM_BLUE.", SIDE(team)) \
    X(tuning, MATCH, BOTH, FLOAT, "The common value of a tuning, as --list-tunings names it.", TEXT(name)) \
    \
    X(map_name, MAP, BOTH, INT, "Copies the name, and gives its whole size.", BUFFER(buffer)) \
    X(map_width, MAP, BOTH, FLOAT, "In world units. A tile is HL_TILE_SIZE of them.", NONE) \
    X(map_height, MAP, BOTH, FLOAT, "Likewise.", NONE) \
    X(map_tile, MAP, BOTH, INT, "The HL_TILE_ at a point. Beyond the edges, the nearest tile repeats.", FLOAT(x), FLOAT(y)) \
    X(spawn_count, MAP, BOTH, INT, "How many spawn points the map has.", NONE) \
    X(spawn_x, MAP, BOTH, FLOAT, "Where one of them is.", INDEX(index)) \
    X(spawn_y, MAP, BOTH, FLOAT, "Likewise.", INDEX(index)) \
    X(pickup_count, MAP, BOTH, INT, "How many pickups the map has.", NONE) \
    X(pickup_item, MAP, BOTH, INT, "What one of them gives: an HL_WEAPON_, HL_ITEM_HEALTH or HL_ITEM_ARMOR.", INDEX(index)) \
    X(pickup_x, MAP, BOTH, FLOAT, "Where it is.", INDEX(index)) \
    X(pickup_y, MAP, BOTH, FLOAT, "Likewise.", INDEX(index)) \
    \
    X(set_score, COMMANDS, SERVER, VOID, "The match ends when a score reaches the tuning score_limit.", PLAYER(player), SCORE(score)) \
    X(set_team_score, COMMANDS, SERVER, VOID, "Likewise, in a mode with teams.", SIDE(team), SCORE(score)) \
    X(set_team, COMMANDS, SERVER, VOID, "Changes the player's side on the spot. The mode must have teams.", PLAYER(player), SIDE(team)) \
    X(give_weapon, COMMANDS, SERVER, VOID, "With that much ammo, up to max_ammo, or HL_UNLIMITED.", PLAYER(player), WEAPON(weapon), INT(ammo, -1, 99)) \
    X(take_weapon, COMMANDS, SERVER, VOID, "HL_WEAPON_NONE takes them all.", PLAYER(player), WEAPON_OR_NONE(weapon)) \
    X(select_weapon, COMMANDS, SERVER, VOID, "Switches to a weapon that the tee has.", PLAYER(player), WEAPON(weapon)) \
    X(set_health, COMMANDS, SERVER, VOID, "Up to the player's max_health.", PLAYER(player), INT(health, 1, 99)) \
    X(set_armor, COMMANDS, SERVER, VOID, "Up to the player's max_armor.", PLAYER(player), INT(armor, 0, 99)) \
    X(teleport, COMMANDS, SERVER, VOID, "The tee arrives at rest. Into a wall, it does not go.", PLAYER(player), FLOAT(x), FLOAT(y)) \
    X(kill, COMMANDS, SERVER, VOID, "As a death tile does.", PLAYER(player)) \
    X(respawn, COMMANDS, SERVER, VOID, "Starts a new life at once, with no death.", PLAYER(player)) \
    X(set_eliminated, COMMANDS, SERVER, VOID, "While 1, a dead player does not spawn. A new round clears it.", PLAYER(player), FLAG(eliminated)) \
    X(set_aura, COMMANDS, SERVER, VOID, "Puts an HL_AURA_ effect on the tee. HL_AURA_NONE takes them off.", PLAYER(player), INDEX(aura)) \
    X(spawn_pickup, COMMANDS, SERVER, VOID, "Puts an item in the world, until it is taken or a round starts. HL_WEAPON_NONE empties the slot.", INT(slot, 0, 63), INDEX(item), FLOAT(x), FLOAT(y)) \
    X(hide_pickup, COMMANDS, SERVER, VOID, "Takes one of the map's pickups away, until a round starts.", INDEX(index)) \
    X(end_round, COMMANDS, SERVER, VOID, "Only during play. The winner may be HL_NOBODY, and the team HL_TEAM_NONE.", PLAYER_OR_NONE(winner), INT(team, 0, 2)) \
    X(end_match, COMMANDS, SERVER, VOID, "Likewise.", PLAYER_OR_NONE(winner), INT(team, 0, 2)) \
    X(set_zone, COMMANDS, SERVER, VOID, "A rectangle for on_zone_enter and on_zone_leave. An empty one is no zone.", INT(zone, 0, 31), FLOAT(x), FLOAT(y), FLOAT(width), FLOAT(height)) \
    X(set_bot_goal, COMMANDS, SERVER, VOID, "Sends a bot to stay near a point. At an urgency of 1 that is worth as much as a fight; 0 cancels it.", PLAYER(player), FLOAT(x), FLOAT(y), RANGE(radius, 0, 10000), RANGE(urgency, 0, 100)) \
    \
    X(tune, TUNINGS, SERVER, VOID, "Changes a tuning for everyone, over the host's value.", TEXT(name), FLOAT(value)) \
    X(tune_player, TUNINGS, SERVER, VOID, "Changes it for one player, until they leave.", PLAYER(player), TEXT(name), FLOAT(value)) \
    X(set_fov, TUNINGS, SERVER, VOID, "Short for tune_player with fov_base. Larger sees less.", PLAYER(player), FLOAT(fov)) \
    X(reset_tunings, TUNINGS, SERVER, VOID, "Gives the player the common tunings again.", PLAYER(player)) \
    X(lock_teams, TUNINGS, SERVER, VOID, "While 1, players cannot choose a side, and team_balance is 0.", FLAG(locked)) \
    \
    X(say, MESSAGES, SERVER, VOID, "A line in the chat of one player, or of HL_EVERYONE.", PLAYER_OR_NONE(player), TEXT(text)) \
    X(announce, MESSAGES, SERVER, VOID, "Likewise, but large and for a few seconds.", PLAYER_OR_NONE(player), TEXT(text)) \
    X(add_command, MESSAGES, SERVER, INT, "Registers /name for on_command, and gives its number. The game's commands of API 1 win.", TEXT(name), TEXT(help)) \
    X(send_to_client, MESSAGES, SERVER, VOID, "For on_message in the client part of one player, or of HL_EVERYONE.", PLAYER_OR_NONE(player), BYTES(data, 256)) \
    X(set_shared, MESSAGES, SERVER, VOID, "Replaces the state that every client part is given, late joiners and demos too.", BYTES(data, 1024)) \
    X(shared, MESSAGES, CLIENT, INT, "Copies that state, and gives its whole size: 0 until it has arrived.", BUFFER(buffer)) \
    X(send_to_server, MESSAGES, CLIENT, VOID, "For on_message in the server part.", BYTES(data, 256)) \
    \
    X(begin_page, PAGES, SERVER, VOID, "Opens a page on the player's screen, with the items that follow in this call.", PLAYER(player), TEXT(title)) \
    X(add_page, PAGES, CLIENT, INT, "In on_start: adds /mod/MOD/name to the menu, and gives its number for build_page.", TEXT(name), TEXT(title)) \
    X(page_heading, PAGES, BOTH, VOID, "A heading.", TEXT(text)) \
    X(page_text, PAGES, BOTH, VOID, "A paragraph.", TEXT(text)) \
    X(page_columns, PAGES, BOTH, VOID, "The head of a table: up to six cells, with tabs between them.", TEXT(cells)) \
    X(page_row, PAGES, BOTH, VOID, "A row of it, likewise.", TEXT(cells)) \
    X(page_button, PAGES, BOTH, VOID, "A button. Pressing it calls on_button in both parts.", INT(button, 0, 65535), TEXT(label)) \
    \
    X(store_get, STORE, SERVER, INT, "Copies a stored value, and gives its whole size: 0 if there is none.", TEXT(key), BUFFER(buffer)) \
    X(store_set, STORE, SERVER, VOID, "Keeps a value in the server's database. An empty one deletes the key.", TEXT(key), BYTES(data, 256)) \
    X(player_key, STORE, SERVER, INT, "Copies the 64 digits that identify a person on every visit. Empty for a bot.", PLAYER(player), BUFFER(buffer)) \
    \
    X(viewer, VIEW, CLIENT, INT, "The player whose view is being drawn, or HL_NOBODY.", NONE) \
    X(view_x, VIEW, CLIENT, FLOAT, "The visible rectangle, in the units of this draw call. In other calls, the first viewport's, in world units.", NONE) \
    X(view_y, VIEW, CLIENT, FLOAT, "Likewise.", NONE) \
    X(view_width, VIEW, CLIENT, FLOAT, "Likewise.", NONE) \
    X(view_height, VIEW, CLIENT, FLOAT, "Likewise. In the HUD it is 1080.", NONE) \
    \
    X(fill_rect, DRAWING, CLIENT, VOID, "A rectangle.", FLOAT(x), FLOAT(y), FLOAT(width), FLOAT(height), COLOUR(rgba)) \
    X(fill_rounded_rect, DRAWING, CLIENT, VOID, "One with round corners.", FLOAT(x), FLOAT(y), FLOAT(width), FLOAT(height), FLOAT(radius), COLOUR(rgba)) \
    X(fill_gradient, DRAWING, CLIENT, VOID, "One that fades from top to bottom.", FLOAT(x), FLOAT(y), FLOAT(width), FLOAT(height), COLOUR(top), COLOUR(bottom)) \
    X(fill_circle, DRAWING, CLIENT, VOID, "A disc.", FLOAT(x), FLOAT(y), FLOAT(radius), COLOUR(rgba)) \
    X(fill_triangle, DRAWING, CLIENT, VOID, "A triangle.", FLOAT(x1), FLOAT(y1), FLOAT(x2), FLOAT(y2), FLOAT(x3), FLOAT(y3), COLOUR(rgba)) \
    X(fill_gradient_triangle, DRAWING, CLIENT, VOID, "One with a colour at each corner. Without a GPU it costs far less than an image.", FLOAT(x1), FLOAT(y1), COLOUR(rgba1), FLOAT(x2), FLOAT(y2), COLOUR(rgba2), FLOAT(x3), FLOAT(y3), COLOUR(rgba3)) \
    X(draw_line, DRAWING, CLIENT, VOID, "A line, with square ends.", FLOAT(x1), FLOAT(y1), FLOAT(x2), FLOAT(y2), FLOAT(width), COLOUR(rgba)) \
    X(draw_text, DRAWING, CLIENT, VOID, "One line, with its middle at y and an HL_ALIGN_ point at x. Light text gets a dark outline.", TEXT(text), FLOAT(x), FLOAT(y), RANGE(size, 0, 200), INT(align, 0, 2), COLOUR(rgba)) \
    X(text_width, DRAWING, CLIENT, FLOAT, "How wide draw_text makes it.", TEXT(text), RANGE(size, 0, 200)) \
    X(load_image, DRAWING, CLIENT, INT, "In on_start: gives a number for a PNG or SVG file in assets/.", TEXT(file)) \
    X(draw_image, DRAWING, CLIENT, VOID, "Stretched to a rectangle, turned about its middle, and multiplied by the colour.", INDEX(image), FLOAT(x), FLOAT(y), FLOAT(width), FLOAT(height), FLOAT(angle), COLOUR(rgba)) \
    X(draw_weapon, DRAWING, CLIENT, VOID, "The game's picture of a weapon, about a point: up to size high, and 2.25 times as wide.", WEAPON(weapon), FLOAT(x), FLOAT(y), FLOAT(size), COLOUR(rgba)) \
    X(draw_tee, DRAWING, CLIENT, VOID, "The player's portrait, about a point, with a body of that width.", PLAYER(player), FLOAT(x), FLOAT(y), FLOAT(size)) \
    X(tint_backdrop, DRAWING, CLIENT, VOID, "Multiplies the map's sky and distant scenery by the colour, in this frame. Its alpha is the strength.", COLOUR(rgba)) \
    \
    X(load_sound, EFFECTS, CLIENT, INT, "In on_start: gives a number for a sound recipe in assets/.", TEXT(file)) \
    X(play_sound, EFFECTS, CLIENT, VOID, "Plays it once.", INDEX(sound), RANGE(volume, 0, 1)) \
    X(play_sound_at, EFFECTS, CLIENT, VOID, "Plays it from a point in the world.", INDEX(sound), FLOAT(x), FLOAT(y)) \
    X(loop_sound, EFFECTS, CLIENT, VOID, "Repeats it at that volume until a later call changes it. 0 stops it.", INDEX(sound), RANGE(volume, 0, 1)) \
    X(load_effect, EFFECTS, CLIENT, INT, "In on_start: gives a number for an .eff file in assets/.", TEXT(file)) \
    X(play_effect, EFFECTS, CLIENT, VOID, "Starts its particles at a point in the world.", INDEX(effect), FLOAT(x), FLOAT(y), COLOUR(rgba))

// X(name, id, sides, description, parameters), all of which are i32.
#define MOD_EXPORT_LIST(X) \
    X(on_start, on_start, BOTH, "Once, when this part is loaded. That happens again for each map.", "") \
    X(on_tick, on_tick, SERVER, "Thirty times a second, after that tick's other events.", "") \
    X(on_join, on_join, SERVER, "A player or spectator has entered the main stage.", "player") \
    X(on_leave, on_leave, SERVER, "They have left it.", "player") \
    X(on_team_change, on_team_change, SERVER, "They have changed sides, or begun or stopped spectating, other than by set_team.", "player team") \
    X(on_spawn, on_spawn, SERVER, "A new life has begun.", "player") \
    X(on_hit, on_hit, SERVER, "The attacker may be the victim, or HL_NOBODY. The damage is already done, and may be 0.", "victim attacker weapon damage") \
    X(on_death, on_death, SERVER, "The killer is the victim for a death by the map, and may be HL_NOBODY.", "victim killer weapon") \
    X(on_pickup, on_pickup, SERVER, "The slot is that of spawn_pickup, or -1 for one of the map's.", "player item slot") \
    X(on_flag, on_flag, SERVER, "An HL_FLAG_ action on that team's flag. The player may be HL_NOBODY.", "player action team") \
    X(on_finish, on_finish, SERVER, "A lap of a race is over.", "player milliseconds") \
    X(on_zone_enter, on_zone_enter, SERVER, "The middle of a living tee is now in the zone.", "player zone") \
    X(on_zone_leave, on_zone_leave, SERVER, "It no longer is.", "player zone") \
    X(on_round_start, on_round_start, SERVER, "Tees and pickups have been reset. Round 1 starts a match.", "round") \
    X(on_round_end, on_round_end, SERVER, "A round or the match is over.", "winner team") \
    X(on_command, on_command, SERVER, "A registered chat command. event_data has the rest of the line.", "player command") \
    X(on_message, on_client_message, SERVER, "event_data has what the player's client part sent. A player can forge it.", "player") \
    X(on_button, on_client_button, SERVER, "The player has pressed a button of this mod, or claims to.", "player button") \
    X(on_frame, on_frame, CLIENT, "Once a frame, before the draw calls. Animate and play sounds here.", "") \
    X(on_message, on_server_message, CLIENT, "event_data has what the server part sent.", "") \
    X(on_button, on_button, CLIENT, "A button of this mod was pressed.", "button") \
    X(draw_background, draw_background, CLIENT, "For each viewport: over the backdrop and under the terrain, in world units.", "") \
    X(draw_foreground, draw_foreground, CLIENT, "Over the world, in world units.", "") \
    X(draw_hud, draw_hud, CLIENT, "Under the game's HUD, in units of which the viewport is 1080 high. Not behind the main menu.", "") \
    X(build_page, build_page, CLIENT, "While that page is open: add its items.", "page")
// clang-format on
