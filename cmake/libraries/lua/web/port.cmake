# A page has no processes or native modules, and the interpreter is hot.
add_compile_options(-O2 -ULUA_USE_POSIX -ULUA_USE_DLOPEN)
add_link_options(-O0) # Nothing runs this build's stand-alone interpreter.
