# Or its header would declare uintptr_t again, as another type.
add_compile_definitions(_UINTPTR_T)
