# Mends SDL's clipboard on X11. tests/desktop/clipboard_test.lua has a case for each change.

# The sources are shared between builds, so a change may have been made already.
function(change name old new)
    set(file "${SOURCE}/src/video/x11/${name}")
    file(READ "${file}" code)
    string(REPLACE "${old}" "${new}" code "${code}")
    string(FIND "${code}" "${new}" place)
    if(place EQUAL -1)
        message(FATAL_ERROR "${name} has nothing like ${old}")
    endif()
    file(WRITE "${file}" "${code}")
endfunction()

# SDL asks each new owner for its formats, which we never use. If the answer comes after a copy of
# our own, SDL frees that copy and goes on serving it; during a paste, it is taken for the text.
change(SDL_x11xfixes.c "XFixesSetSelectionOwnerNotifyMask)" "0 /* No changes of owner. */)")

# Word that a copy was replaced may come after our next one, which SDL would then drop.
change(SDL_x11events.c "if (clipboard && clipboard->callback) {"
    "if (clipboard && clipboard->callback &&
            X11_XGetSelectionOwner(display, xevent->xselectionclear.selection) != xevent->xany.window) {")
