// Hands over the events that events.js has queued.
#include "platform/events.h"

#include "platform/web/page.h"
#include "platform/web/script.h"

WEB_SCRIPT(events) = {WEB_SCRIPT_START,
#embed "events.js"
                      , 0};

/// An event as the script writes it.
typedef struct {
    double type, code, down, repeat, x, y, dx, dy;
} Numbers;

WEB_FUNCTION(void, page_events_listen, NatinyEvents.listen, void);
WEB_FUNCTION(void, page_events_stop, NatinyEvents.stop, void);
WEB_FUNCTION(bool, page_events_next, NatinyEvents.next, Numbers* numbers, char* text, size_t room);
WEB_FUNCTION(uint32_t, page_events_symbol, NatinyEvents.symbol, uint32_t key);

_Static_assert(EVENT_COMPOSITION == 2 && EVENT_DROP == 8 && EVENT_FOCUS_LOST == 10,
               "events.js numbers them so");

static void (*poll_more)(void (*handle)(const Event* event));

void page_listen(void)
{
    page_events_listen();
}

void page_stop_listening(void)
{
    page_events_stop();
}

void page_set_poller(void (*poll)(void (*handle)(const Event* event)))
{
    poll_more = poll;
}

void events_poll(void (*handle)(const Event* event))
{
    Numbers next;
    char text[1024];
    while (page_events_next(&next, text, sizeof text)) {
        handle(&(Event){
            .type = (EventType)next.type,
            .window = page_get_window(),
            .code = (uint64_t)next.code,
            .down = next.down != 0,
            .repeat = next.repeat != 0,
            .x = (float)next.x,
            .y = (float)next.y,
            .dx = (float)next.dx,
            .dy = (float)next.dy,
            .text = *text || next.type == EVENT_COMPOSITION ? text : NULL,
        });
    }
    if (poll_more)
        poll_more(handle);
}

uint32_t events_get_key_symbol(uint32_t key)
{
    return page_events_symbol(key);
}
