# The browser.

set(NATINY_PLATFORM web)
