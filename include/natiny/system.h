// The user's system: its language, and the programs that open links. No backend is needed.
#pragma once

#include "types.h"

#ifdef __cplusplus
extern "C" {
#endif

/// Returns the user's first language as a BCP 47 tag, such as "pt-BR" or "ja"; "en" if there is
/// none.
const char* natiny_system_get_locale(void);

/// Has the system open a URL, which starts with a scheme such as "https:" or "mailto:". True means
/// only that it was handed over. In a headless run, and in a replay, nothing is opened.
bool natiny_system_open_url(const char* url);

#ifdef __cplusplus
}
#endif
