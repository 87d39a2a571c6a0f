// What the manual's pieces of C take for granted.
#pragma once

#include "natiny.h"
#include "natiny_lua.h"

#include <stdio.h>

typedef struct {
    NatinyTexture hero;
} Level;

extern Level level;
extern NatinyWindow window;
extern NatinyEntity marker;

void set_up(void);
void frame(float dt, void* userdata);
void draw(void* userdata);
int open_store(lua_State* L);
