// The two programs of Android's SDK that make an APK: its resource compiler and its signer.
#pragma once

#include "platform/draft.h"

typedef struct {
    const char* keystore; ///< NULL for the user's debug key, which is made when first needed.
    const char* alias;    ///< NULL if the keystore has one key.
    const char* password; ///< NULL if it is in NATINY_KEY_PASS.
} AndroidKey;

/// Compiles `source`'s AndroidManifest.xml and res/ into the folder `out`.
bool android_compile_resources(const char* source, const Draft* out, Error* error);

/// Signs an APK in place.
bool android_sign(const char* apk, AndroidKey key, Error* error);
