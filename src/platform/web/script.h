// Joins C to JavaScript. The scripts travel inside the object files, in the section that EM_JS
// uses, so that a game links the archive with no flags or files of ours.
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <emscripten/em_js.h>

#define WEB_TEXT(name)                                                         \
    __attribute__((used, section("em_js"), aligned(1), visibility("default"))) \
    const unsigned char __em_js__##name[]

/// Opens an array whose further bytes, ended by a zero, are pasted into the program's JavaScript.
#define WEB_SCRIPT(name)                                                     \
    __attribute__((used)) static void (*const needs_page)(void) = web_start; \
    WEB_TEXT(natiny__##name##_script)

#define WEB_SCRIPT_START '(', ')', '<', ':', ':', '>', '{', '}', '\n'

/// Declares a C function that is the JavaScript `method`. Only this file may call it.
#define WEB_FUNCTION(Result, name, method, ...)         \
    Result name(__VA_ARGS__) EM_IMPORT(natiny__##name); \
    WEB_TEXT(natiny__##name) = "()<::>{ return " #method "(...arguments); }"

/// The same for a method that returns a promise. The browser runs while the caller waits for it.
#define WEB_WAITING_FUNCTION(Result, name, method, ...)            \
    Result name(__VA_ARGS__) EM_IMPORT(__asyncjs__natiny__##name); \
    WEB_TEXT(__asyncjs__natiny__##name) =                          \
        "()<::>{ return NatinyWeb.wait(() => " #method "(...arguments)); }"

/// Runs before main. Naming it links script.js, which every other script uses.
void web_start(void);

/// Appends the text of a function that answers through NatinyWeb.writeText.
void web_append_text(Buffer* buffer, size_t (*write)(char* text, size_t room));
