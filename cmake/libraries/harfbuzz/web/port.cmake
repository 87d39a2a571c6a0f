# Its templates are a large part of the download, and shaped words are cached.
add_compile_options(-Oz)
