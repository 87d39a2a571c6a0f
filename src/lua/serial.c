// Encodes and decodes Lua values. Each runs protected, and neither calls a metamethod.
#include "lua/serial.h"

#include "pack/archive.h"
#include "platform/file.h"

#include <string.h>

typedef enum {
    TAG_END,
    TAG_FALSE,
    TAG_TRUE,
    TAG_INTEGER,
    TAG_FLOAT,
    TAG_STRING,
    TAG_TABLE,
    TAG_EARLIER_TABLE,
} Tag;

enum {
    DEEPEST_TABLE = 200, ///< As deep as Lua's own parser goes.
    SLOTS_PER_TABLE = 8,
    UNMEASURED_TEXT = 4 << 20, ///< Bytes of strings that are written before their total is known.
    TABLES = 3,                ///< The stack index of the tables met so far, each with its number.
};

typedef struct {
    Buffer* bytes;
    uint64_t text_size; ///< Of the strings so far, each as often as it appears.
    uint64_t text_room; ///< Strings past this are only counted.
    lua_Integer table_count;
    int depth;
    int keys[DEEPEST_TABLE]; ///< The stack index of each key on the way down, for messages.
} Encoder;

typedef struct {
    const uint8_t* next;
    const uint8_t* end;
    lua_Integer table_count;
    int depth;
} Decoder;

/// Writes a tag, and a number in LEB128: seven bits a byte, the lowest first.
static void put_tagged(Buffer* bytes, Tag tag, uint64_t number)
{
    archive_put(bytes, tag, 1);
    for (; number >= 128; number >>= 7)
        archive_put(bytes, number | 128, 1);
    archive_put(bytes, number, 1);
}

/// Raises an error that says where the value on top of the stack is, as in "value.items[3]".
static void refuse(lua_State* L, const Encoder* encoder)
{
    const char* type = luaL_typename(L, -1);
    bool is_key = encoder->depth > 0 && encoder->keys[encoder->depth - 1] == 0;
    lua_pushstring(L, is_key ? "a key of value" : "value");
    for (int i = 0; i < encoder->depth - is_key; i++) {
        int key = encoder->keys[i];
        if (key && lua_type(L, key) == LUA_TSTRING)
            lua_pushfstring(L, ".%s", lua_tostring(L, key));
        else if (key && lua_isinteger(L, key))
            lua_pushfstring(L, "[%I]", lua_tointeger(L, key));
        else
            lua_pushliteral(L, "[...]");
        lua_concat(L, 2);
    }
    luaL_error(L, "%s is a %s, which cannot be saved", lua_tostring(L, -1), type);
}

static void encode(lua_State* L, Encoder* encoder);

static void encode_table(lua_State* L, Encoder* encoder)
{
    luaL_checkstack(L, SLOTS_PER_TABLE, NULL);
    int table = lua_gettop(L);
    lua_pushvalue(L, table);
    if (lua_rawget(L, TABLES) != LUA_TNIL) {
        put_tagged(encoder->bytes, TAG_EARLIER_TABLE, (uint64_t)lua_tointeger(L, -1));
        lua_pop(L, 1);
        return;
    }
    if (encoder->depth == DEEPEST_TABLE)
        luaL_error(L, "tables are nested more than %d deep", DEEPEST_TABLE);
    lua_pushvalue(L, table);
    lua_pushinteger(L, ++encoder->table_count);
    lua_rawset(L, TABLES);

    archive_put(encoder->bytes, TAG_TABLE, 1);
    int* key = &encoder->keys[encoder->depth++];
    while (lua_next(L, table)) { // It starts from the nil that the lookup left.
        *key = 0;
        lua_pushvalue(L, table + 1);
        encode(L, encoder);
        *key = table + 1;
        encode(L, encoder);
    }
    encoder->depth--;
    archive_put(encoder->bytes, TAG_END, 1);
}

static void encode_number(lua_State* L, Buffer* bytes)
{
    if (lua_isinteger(L, -1)) { // The sign goes to the lowest bit, so that -1 is short.
        uint64_t bits = (uint64_t)lua_tointeger(L, -1);
        put_tagged(bytes, TAG_INTEGER, (bits << 1) ^ (0 - (bits >> 63)));
        return;
    }
    double number = lua_tonumber(L, -1);
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    archive_put(bytes, TAG_FLOAT, 1);
    archive_put(bytes, bits, sizeof bits);
}

static void encode_string(lua_State* L, Encoder* encoder)
{
    size_t size;
    const char* text = lua_tolstring(L, -1, &size);
    encoder->text_size += size;
    if (encoder->text_size > FILE_MAX_SIZE)
        luaL_error(L, "its strings come to 4 GiB or more");
    put_tagged(encoder->bytes, TAG_STRING, size);
    if (encoder->text_size <= encoder->text_room)
        buffer_append(encoder->bytes, text, size);
}

/// Pops a value and writes it.
static void encode(lua_State* L, Encoder* encoder)
{
    switch (lua_type(L, -1)) {
    case LUA_TBOOLEAN:
        archive_put(encoder->bytes, lua_toboolean(L, -1) ? TAG_TRUE : TAG_FALSE, 1);
        break;
    case LUA_TNUMBER:
        encode_number(L, encoder->bytes);
        break;
    case LUA_TSTRING:
        encode_string(L, encoder);
        break;
    case LUA_TTABLE:
        encode_table(L, encoder);
        break;
    default:
        refuse(L, encoder);
    }
    lua_pop(L, 1);
}

static int encode_protected(lua_State* L)
{
    lua_newtable(L);
    lua_pushvalue(L, 2);
    encode(L, lua_touserdata(L, 1));
    return 0;
}

static bool run_encoder(lua_State* L, int index, Encoder* encoder)
{
    index = lua_absindex(L, index);
    lua_pushcfunction(L, encode_protected);
    lua_pushlightuserdata(L, encoder);
    lua_pushvalue(L, index);
    return lua_pcall(L, 2, 0, 0) == LUA_OK;
}

/// A small table can hold one long string very many times, so much text is measured first.
bool serial_encode(lua_State* L, int index, Buffer* bytes)
{
    size_t start = bytes->size;
    Encoder first = {.bytes = bytes, .text_room = UNMEASURED_TEXT};
    if (!run_encoder(L, index, &first))
        return false;
    if (first.text_size <= first.text_room)
        return true;
    bytes->size = start;
    return run_encoder(L, index, &(Encoder){.bytes = bytes, .text_room = FILE_MAX_SIZE});
}

static void expect(lua_State* L, bool sound)
{
    if (!sound)
        luaL_error(L, "it is damaged");
}

static const uint8_t* take_bytes(lua_State* L, Decoder* decoder, uint64_t size)
{
    expect(L, size <= (uint64_t)(decoder->end - decoder->next));
    decoder->next += size;
    return decoder->next - size;
}

static uint64_t take_number(lua_State* L, Decoder* decoder)
{
    uint64_t number = 0;
    uint8_t byte = 128;
    for (int shift = 0; byte >= 128 && shift < 64; shift += 7) {
        byte = *take_bytes(L, decoder, 1);
        number |= (uint64_t)(byte & 127) << shift;
    }
    expect(L, byte < 128);
    return number;
}

static void decode(lua_State* L, Decoder* decoder);

static void decode_table(lua_State* L, Decoder* decoder)
{
    if (++decoder->depth > DEEPEST_TABLE)
        luaL_error(L, "it is damaged: tables are nested more than %d deep", DEEPEST_TABLE);
    luaL_checkstack(L, SLOTS_PER_TABLE, NULL);
    lua_newtable(L);
    lua_pushvalue(L, -1);
    lua_rawseti(L, TABLES, ++decoder->table_count);
    while (*take_bytes(L, decoder, 1) != TAG_END) {
        decoder->next--;
        decode(L, decoder);
        decode(L, decoder);
        lua_rawset(L, -3);
    }
    decoder->depth--;
}

static void decode_float(lua_State* L, Decoder* decoder)
{
    const uint8_t* bytes = take_bytes(L, decoder, sizeof(double));
    uint64_t bits = archive_take(&bytes, sizeof bits);
    double number;
    memcpy(&number, &bits, sizeof number);
    lua_pushnumber(L, number);
}

/// Reads a value and pushes it.
static void decode(lua_State* L, Decoder* decoder)
{
    uint8_t tag = *take_bytes(L, decoder, 1);
    if (tag == TAG_FALSE || tag == TAG_TRUE) {
        lua_pushboolean(L, tag == TAG_TRUE);
    } else if (tag == TAG_INTEGER) {
        uint64_t bits = take_number(L, decoder);
        lua_pushinteger(L, (lua_Integer)((bits >> 1) ^ (0 - (bits & 1))));
    } else if (tag == TAG_FLOAT) {
        decode_float(L, decoder);
    } else if (tag == TAG_STRING) {
        uint64_t size = take_number(L, decoder);
        lua_pushlstring(L, (const char*)take_bytes(L, decoder, size), (size_t)size);
    } else if (tag == TAG_TABLE) {
        decode_table(L, decoder);
    } else {
        expect(L, tag == TAG_EARLIER_TABLE &&
                      lua_rawgeti(L, TABLES, (lua_Integer)take_number(L, decoder)) == LUA_TTABLE);
    }
}

static int decode_protected(lua_State* L)
{
    Decoder* decoder = lua_touserdata(L, 1);
    lua_settop(L, TABLES - 1);
    lua_newtable(L);
    decode(L, decoder);
    expect(L, decoder->next == decoder->end);
    return 1;
}

bool serial_decode(lua_State* L, const uint8_t* bytes, size_t size)
{
    Decoder decoder = {bytes, bytes + size};
    lua_pushcfunction(L, decode_protected);
    lua_pushlightuserdata(L, &decoder);
    return lua_pcall(L, 1, 1, 0) == LUA_OK;
}
