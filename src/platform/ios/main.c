// The entry point on iOS, where UIKit must start first. natiny.h renames the game's main.
#define SDL_MAIN_HANDLED
#include <SDL3/SDL_main.h>

int natiny_main(int count, char** words);

int main(int count, char** words)
{
    return SDL_RunApp(count, words, natiny_main, NULL);
}
