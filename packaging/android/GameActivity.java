// The activity of every game: SDL's, with one library that holds SDL, the engine and the game.
package org.natiny;

import org.libsdl.app.SDLActivity;

public class GameActivity extends SDLActivity {
    @Override
    protected String[] getLibraries() {
        return new String[] {"main"};
    }

    @Override
    protected String getMainFunction() {
        return "main";
    }

    // Until the game asks for orientations, the manifest's stands.
    @Override
    public void setOrientationBis(int width, int height, boolean resizable, String hint) {
        if (hint != null && !hint.isEmpty()) {
            super.setOrientationBis(width, height, resizable, hint);
        }
    }
}
