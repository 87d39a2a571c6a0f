// The textures that sprite sheets and tile maps load for themselves.
#pragma once

#include "assets/texture.h"
#include "image/image.h"

/// Makes a texture with the nearest filter, for an owner such as "a tile map"; NULL on failure.
Texture* art_from_image(const Image* image, const char* owner, Error* error);

/// The same from a file, in which pixels of the colour `key`, unless it is NULL, become clear. The
/// error names the file.
Texture* art_load(const char* path, const uint8_t* key, const char* owner, Error* error);

/// Tells whether a texture reaches at least as far as a corner.
bool art_reaches(const Texture* texture, int32_t right, int32_t bottom);
