// Loaded into the real game with LD_PRELOAD, this gives it SDL's virtual pads. It follows the file
// that VIRTUAL_PADS names, a line at a time, and logs each line once the game has acted on it.
// docs/testing.md lists the commands.
#include <SDL.h>
#include <dlfcn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_PADS = 8, LINE_SIZE = 128, FRAMES_PER_COMMAND = 3 };

static struct {
    FILE *file;
    SDL_Joystick *pads[MAX_PADS];
    char line[LINE_SIZE]; // the command under way
    int frame;            // of that command; 0 between commands
    int done;
} script;

static bool set_axis(SDL_Joystick *pad, SDL_GameControllerAxis axis, double value) {
    // A virtual trigger rests at its lowest value.
    const double raw = axis >= SDL_CONTROLLER_AXIS_TRIGGERLEFT ? 2 * value - 1 : value;
    return SDL_JoystickSetVirtualAxis(pad, axis, (Sint16)(raw * SDL_JOYSTICK_AXIS_MAX)) == 0;
}

static bool plug(SDL_Joystick **pad) {
    *pad = SDL_JoystickOpen(SDL_JoystickAttachVirtual(
        SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX, SDL_CONTROLLER_BUTTON_MISC1, 0));
    return *pad != NULL && set_axis(*pad, SDL_CONTROLLER_AXIS_TRIGGERLEFT, 0) &&
           set_axis(*pad, SDL_CONTROLLER_AXIS_TRIGGERRIGHT, 0);
}

static bool unplug(SDL_Joystick **pad) {
    const SDL_JoystickID id = SDL_JoystickInstanceID(*pad);
    SDL_JoystickClose(*pad);
    *pad = NULL;
    for (int device = 0; device < SDL_NumJoysticks(); device++) {
        if (SDL_JoystickGetDeviceInstanceID(device) == id) {
            return SDL_JoystickDetachVirtual(device) == 0;
        }
    }
    return false;
}

// A tap goes down in its first frame and up in its second. All else happens in the first.
static bool run_command(const char *line, int frame) {
    char *rest = NULL;
    const long number = strtol(line, &rest, 10);
    char verb[16] = "";
    char name[32] = "";
    char value[16] = "";
    if (number < 1 || number > MAX_PADS || sscanf(rest, "%15s %31s %15s", verb, name, value) < 1) {
        return false;
    }
    SDL_Joystick **pad = &script.pads[number - 1];
    const SDL_GameControllerButton button = SDL_GameControllerGetButtonFromString(name);
    if (strcmp(verb, "tap") == 0) {
        return SDL_JoystickSetVirtualButton(*pad, button, frame == 1) == 0;
    }
    if (frame > 1) {
        return true;
    }
    if (strcmp(verb, "down") == 0 || strcmp(verb, "up") == 0) {
        return SDL_JoystickSetVirtualButton(*pad, button, strcmp(verb, "down") == 0) == 0;
    }
    if (strcmp(verb, "axis") == 0) {
        return set_axis(*pad, SDL_GameControllerGetAxisFromString(name), strtod(value, NULL));
    }
    return *pad == NULL ? strcmp(verb, "plug") == 0 && plug(pad)
                        : strcmp(verb, "unplug") == 0 && unplug(pad);
}

// False until the file has another whole line.
static bool read_line(void) {
    if (script.file == NULL && getenv("VIRTUAL_PADS") != NULL) {
        script.file = fopen(getenv("VIRTUAL_PADS"), "r");
    }
    if (script.file == NULL) {
        return false;
    }
    const long start = ftell(script.file);
    char *end = fgets(script.line, LINE_SIZE, script.file) ? strchr(script.line, '\n') : NULL;
    if (end == NULL) {
        fseek(script.file, start, SEEK_SET);
        return false;
    }
    *end = '\0';
    return true;
}

static void advance(void) {
    if (script.frame == FRAMES_PER_COMMAND) {
        fprintf(stderr, "virtual pads: line %d is done\n", ++script.done);
        script.frame = 0;
    }
    if (script.frame == 0 && !read_line()) {
        return;
    }
    if (!run_command(script.line, ++script.frame)) {
        fprintf(stderr, "virtual pads: cannot do \"%s\"\n", script.line);
        abort();
    }
}

// The game polls until there is no event, once a frame.
int SDL_PollEvent(SDL_Event *event) { // NOLINT(readability-identifier-naming): it replaces SDL's
    int (*poll)(SDL_Event *) = NULL;
    *(void **)&poll = dlsym(RTLD_NEXT, "SDL_PollEvent");
    const int has_event = poll(event);
    if (!has_event) {
        advance();
    }
    return has_event;
}
