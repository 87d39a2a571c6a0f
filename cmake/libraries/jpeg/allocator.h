// Comes before each of libjpeg's files, to make it allocate through the engine.
#include <stdlib.h>

// From src/base/memory.h.
void* memory_alloc(size_t size);
void memory_free(void* block);

#define malloc(size) memory_alloc(size)
#define free(block) memory_free(block)
