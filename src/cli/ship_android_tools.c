// Finds Android's tools, in the SDK that ANDROID_HOME names or else among Debian's, and runs them.
#include "cli/ship_android_tools.h"

#include "platform/file.h"
#include "platform/process.h"
#include "platform/settings.h"
#include "resource/bundle.h"

#include <stdlib.h>
#include <string.h>

static const char debian_framework[] = "/usr/share/android-framework-res/framework-res.apk";
static const char password_variable[] = "NATINY_KEY_PASS";
static const char password_source[] = "env:NATINY_KEY_PASS"; ///< Other users can see arguments.

/// Orders names such as "35.0.1" and "android-35" by their first three numbers.
static uint64_t rank(const char* name)
{
    uint64_t value = 0;
    for (int i = 0; i < 3; i++) {
        char* end;
        uint64_t number = strtoull(name + strcspn(name, "0123456789"), &end, 10);
        value = value << 16 | MIN(number, UINT16_MAX);
        name = end;
    }
    return value;
}

/// Makes `path` that of a file in the newest version under the SDK's `folder` that has it. Leaves
/// it empty if none does.
static void find_in_sdk(const char* folder, const char* file, Buffer* path)
{
    const char* sdk = process_get_variable("ANDROID_HOME");
    Buffer versions = {0};
    Buffer candidate = {0};
    buffer_printf(&candidate, "%s/%s", sdk ? sdk : "", folder);
    if (sdk && !candidate.failed)
        file_list(candidate.data, &versions, &(Error){0});

    uint64_t best = 0;
    for (size_t at = 0; at < versions.size; at += strlen(versions.data + at) + 1) {
        const char* version = versions.data + at;
        buffer_shorten(&candidate, 0);
        buffer_printf(&candidate, "%s/%s/%s/%s", sdk, folder, version, file);
        if (rank(version) >= best && file_get_kind(candidate.data) == FILE_REGULAR) {
            best = rank(version);
            buffer_shorten(path, 0);
            buffer_print(path, candidate.data);
        }
    }
    path->failed |= versions.failed || candidate.failed;
    buffer_free(&versions);
    buffer_free(&candidate);
}

static bool lack_sdk(Error* error)
{
    return error_set(error,
                     "cannot find the Android SDK (%s); set ANDROID_HOME to one with build-tools "
                     "and a platform, and have a JDK in PATH; or on Debian, install aapt, "
                     "android-framework-res and apksigner",
                     error->message);
}

static bool run(const char* const* words, Error* error)
{
    ProcessResult result = process_run(words, NULL, error);
    return result == PROCESS_MISSING ? lack_sdk(error) : result == PROCESS_SUCCEEDED;
}

static bool unzip(const char* path, const Draft* out, Error* error)
{
    Bundle* zip = bundle_open_zip(path, error);
    Buffer contents = {0};
    bool done = zip != NULL;
    for (size_t i = 0; done && i < zip->entries->count; i++) {
        const ArchiveEntry* entry = &zip->entries->items[i];
        buffer_clear(&contents);
        char* bytes = buffer_extend(&contents, (size_t)entry->size);
        done = (bytes || error_out_of_memory(error)) && zip->read(zip, entry, bytes, error) &&
               draft_write(out, entry->name, bytes, contents.size, false, error);
    }
    buffer_free(&contents);
    if (zip)
        zip->close(zip);
    return done;
}

bool android_compile_resources(const char* source, const Draft* out, Error* error)
{
    enum { TOOL, FRAMEWORK, MANIFEST, RESOURCES, COMPILED, LINKED, PATH_COUNT };
    Buffer paths[PATH_COUNT] = {0};
    find_in_sdk("build-tools", "aapt2" CLI_PROGRAM_SUFFIX, &paths[TOOL]);
    find_in_sdk("platforms", "android.jar", &paths[FRAMEWORK]);
    buffer_print(&paths[TOOL], paths[TOOL].size ? "" : "aapt2");
    buffer_print(&paths[FRAMEWORK], paths[FRAMEWORK].size ? "" : debian_framework);
    buffer_printf(&paths[MANIFEST], "%s/AndroidManifest.xml", source);
    buffer_printf(&paths[RESOURCES], "%s/res", source);
    buffer_printf(&paths[COMPILED], "%s/compiled.zip", source);
    buffer_printf(&paths[LINKED], "%s/linked.zip", source);

    bool done = true;
    for (size_t i = 0; i < PATH_COUNT; i++)
        done = done && (!paths[i].failed || error_out_of_memory(error));
    if (done && file_get_kind(paths[FRAMEWORK].data) != FILE_REGULAR)
        done = error_set(error, "there is no android.jar") || lack_sdk(error);

    const char* tool = paths[TOOL].data;
    const char* compiled = paths[COMPILED].data;
    const char* compile[] = {tool, "compile", "--dir", paths[RESOURCES].data, "-o", compiled, NULL};
    const char* linked = paths[LINKED].data;
    const char* framework = paths[FRAMEWORK].data;
    const char* manifest = paths[MANIFEST].data;
    const char* link[] = {tool,     "link", "-I",   framework, "--manifest",
                          manifest, "-o",   linked, compiled,  NULL};
    done = done && run(compile, error) && run(link, error) && unzip(linked, out, error);
    for (size_t i = 0; i < PATH_COUNT; i++)
        buffer_free(&paths[i]);
    return done;
}

/// A phone takes an update only if it has the same key, so the key is kept.
static bool find_debug_key(Buffer* path, Error* error)
{
    const char* home = process_get_variable("HOME");
    home = home ? home : process_get_variable("USERPROFILE");
    if (!home)
        return error_set(error, "HOME is not set, so a debug key has no place; give --keystore");
    buffer_printf(path, "%s/.natiny/debug.keystore", home);
    if (path->failed)
        return error_out_of_memory(error);
    const char* make[] = {"keytool",         "-genkeypair", "-keystore", path->data, "-storepass",
                          "android",         "-alias",      "debug",     "-keyalg",  "RSA",
                          "-keysize",        "2048",        "-validity", "10000",    "-dname",
                          "CN=Natiny Debug", NULL};
    return file_get_kind(path->data) != FILE_MISSING ||
           (file_make_parent(path->data, error) && run(make, error));
}

static bool run_signer(const char* jar, const char* apk, AndroidKey key, Error* error)
{
    if (key.password && !settings_override(password_variable, key.password))
        return error_set(error, "%s could not be set", password_variable);
    if (!process_get_variable(password_variable))
        return error_set(error, "--keystore needs its password, in %s or after --key-pass",
                         password_variable);
    // The SDK's own apksigner is a script, and on Windows one that only a shell runs.
    const char* words[] = {"java",
                           "-jar",
                           jar ? jar : "apksigner",
                           "sign",
                           "--ks",
                           key.keystore,
                           "--ks-pass",
                           password_source,
                           "--v4-signing-enabled",
                           "false",
                           "--in",
                           apk,
                           key.alias ? "--ks-key-alias" : NULL,
                           key.alias,
                           NULL};
    return run(jar ? words : words + 2, error);
}

bool android_sign(const char* apk, AndroidKey key, Error* error)
{
    // On Linux, Java reads paths in the locale's encoding, which on a build server is often ASCII.
    if (!settings_override("LC_ALL", "C.UTF-8"))
        return error_set(error, "LC_ALL could not be set");
    Buffer jar = {0};
    Buffer debug_key = {0};
    find_in_sdk("build-tools", "lib/apksigner.jar", &jar);
    bool ready = (!jar.failed || error_out_of_memory(error)) &&
                 (key.keystore || find_debug_key(&debug_key, error));
    if (!key.keystore)
        key = (AndroidKey){debug_key.data, NULL, "android"};
    bool done = ready && run_signer(jar.data, apk, key, error);
    buffer_free(&jar);
    buffer_free(&debug_key);
    return done;
}
