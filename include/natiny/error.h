#pragma once
const char* natiny_get_error(void);
void natiny_clear_error(void);
