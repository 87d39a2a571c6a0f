// Checked access to JSON, on yyjson.
#include "gltf/json.h"

#include <float.h>
#include <string.h>
#include <yyjson.h>

static void* allocate(void* context, size_t size)
{
    (void)context;
    return memory_alloc(size);
}

static void* reallocate(void* context, void* block, size_t old_size, size_t size)
{
    (void)context, (void)old_size;
    return memory_resize(block, size);
}

static void release(void* context, void* block)
{
    (void)context;
    memory_free(block);
}

static void report_syntax(GltfTask* task, const uint8_t* text, const yyjson_read_err* problem)
{
    size_t line = 1;
    for (size_t i = 0; i < problem->pos; i++)
        line += text[i] == '\n';
    if (problem->code == YYJSON_READ_ERROR_MEMORY_ALLOCATION)
        task_out_of_memory(task);
    else if (problem->code == YYJSON_READ_ERROR_UNEXPECTED_END)
        task_fail(task, "the JSON is truncated");
    else
        task_fail(task, "the JSON is not valid at line %zu: %s", line, problem->msg);
}

Json* json_parse(GltfTask* owner, const uint8_t* text, size_t size)
{
    // Exporters write names in old code pages, and NaN in bounds that nothing here reads.
    const yyjson_read_flag flags =
        YYJSON_READ_INSITU | YYJSON_READ_ALLOW_INVALID_UNICODE | YYJSON_READ_ALLOW_INF_AND_NAN;
    const yyjson_alc allocator = {allocate, reallocate, release, NULL};

    char* copy = task_alloc(owner, (uint64_t)size + YYJSON_PADDING_SIZE, 1);
    if (!copy)
        return NULL;
    memcpy(copy, text, size);

    // Parsed in place, a document is one block.
    yyjson_read_err problem;
    yyjson_doc* document = yyjson_read_opts(copy, size, flags, &allocator, &problem);
    if (!document) {
        problem.pos = MIN(problem.pos, size);
        report_syntax(owner, text, &problem);
        return NULL;
    }
    return yyjson_doc_get_root(task_adopt(owner, document));
}

Json* json_member(Json* object, const char* key)
{
    Json* value = yyjson_obj_get(object, key);
    return yyjson_is_null(value) ? NULL : value;
}

size_t json_member_count(Json* object)
{
    return yyjson_obj_size(object);
}

bool json_require(GltfTask* task, Json* object, const char* key)
{
    return json_member(object, key) || task_fail(task, "\"%s\" is missing", key);
}

static Json* member_of_type(GltfTask* task, Json* object, const char* key, yyjson_type type,
                            const char* type_name)
{
    Json* value = json_member(object, key);
    if (!value || yyjson_get_type(value) == type)
        return value;
    task_fail(task, "\"%s\" must be %s", key, type_name);
    return NULL;
}

Json* json_object(GltfTask* task, Json* object, const char* key)
{
    return member_of_type(task, object, key, YYJSON_TYPE_OBJ, "an object");
}

Json* json_extension(GltfTask* task, Json* object, const char* name)
{
    return json_object(task, json_member(object, "extensions"), name);
}

JsonList json_list(GltfTask* task, Json* object, const char* key)
{
    Json* array = member_of_type(task, object, key, YYJSON_TYPE_ARR, "an array");
    size_t count = yyjson_arr_size(array);
    if (count <= GLTF_MAX_ITEMS)
        return (JsonList){yyjson_arr_get_first(array), (uint32_t)count, 0};
    task_fail(task, "\"%s\" has %zu items; the limit is %d", key, count, GLTF_MAX_ITEMS);
    return (JsonList){0};
}

Json* json_next(GltfTask* task, JsonList* list)
{
    if (task->failed || list->visited == list->count)
        return NULL;
    yyjson_arr_iter rest = {.idx = list->visited++, .max = list->count, .cur = list->next};
    Json* item = yyjson_arr_iter_next(&rest);
    list->next = rest.cur;
    return item;
}

Json* json_next_object(GltfTask* task, JsonList* list)
{
    Json* item = json_next(task, list);
    if (!item || yyjson_is_obj(item))
        return item;
    task_fail(task, "an object was expected, not a JSON %s", yyjson_get_type_desc(item));
    return NULL;
}

bool json_flag(GltfTask* task, Json* object, const char* key)
{
    return yyjson_is_true(member_of_type(task, object, key, YYJSON_TYPE_BOOL, "true or false"));
}

/// Gives NaN for what is not a number.
static double as_double(Json* value)
{
    if (yyjson_is_uint(value))
        return (double)yyjson_get_uint(value);
    return yyjson_is_num(value) ? yyjson_get_num(value) : NAN;
}

static float as_number(GltfTask* task, Json* value, const char* key, float fallback)
{
    double number = as_double(value);
    if (fabs(number) <= FLT_MAX)
        return (float)number;
    task_fail(task, "\"%s\" holds something other than a finite number", key);
    return fallback;
}

float json_number(GltfTask* task, Json* object, const char* key, float fallback)
{
    Json* value = json_member(object, key);
    return value ? as_number(task, value, key, fallback) : fallback;
}

bool json_numbers(GltfTask* task, Json* object, const char* key, float* numbers, uint32_t count)
{
    if (!json_member(object, key))
        return false;
    JsonList list = json_list(task, object, key);
    if (list.count != count)
        return task_fail(task, "\"%s\" must have %u numbers, not %u", key, count, list.count);
    for (Json* item; (item = json_next(task, &list));)
        numbers[list.visited - 1] = as_number(task, item, key, 0);
    return true;
}

/// The specification lets a whole number be written as 1.0 or 1e3.
static uint32_t as_whole(GltfTask* task, Json* value, const char* key, uint32_t fallback)
{
    double number = as_double(value);
    if (number >= 0 && number < GLTF_NONE && number == (uint32_t)number)
        return (uint32_t)number;
    task_fail(task, "\"%s\" must be a whole number from 0 to %u", key, GLTF_NONE - 1);
    return fallback;
}

uint32_t json_whole(GltfTask* task, Json* object, const char* key, uint32_t fallback)
{
    Json* value = json_member(object, key);
    return value ? as_whole(task, value, key, fallback) : fallback;
}

uint32_t json_as_index(GltfTask* task, Json* value, const char* key, uint32_t count)
{
    uint32_t index = as_whole(task, value, key, GLTF_NONE);
    if (index < count)
        return index;
    task_fail(task, "\"%s\" refers to item %u of a list of %u", key, index, count);
    return GLTF_NONE;
}

uint32_t json_index(GltfTask* task, Json* object, const char* key, uint32_t count)
{
    Json* value = json_member(object, key);
    return value ? json_as_index(task, value, key, count) : GLTF_NONE;
}

uint32_t json_required_index(GltfTask* task, Json* object, const char* key, uint32_t count)
{
    return json_require(task, object, key) ? json_index(task, object, key, count) : GLTF_NONE;
}

const char* json_string(GltfTask* task, Json* object, const char* key)
{
    return yyjson_get_str(member_of_type(task, object, key, YYJSON_TYPE_STR, "a string"));
}

const char* json_as_string(Json* value)
{
    const char* text = yyjson_get_str(value);
    return text ? text : "";
}

const char* json_name(GltfTask* task, Json* object)
{
    const char* name = json_as_string(json_member(object, "name"));
    return task_copy(task, name, strlen(name));
}

uint32_t json_choice(GltfTask* task, Json* object, const char* key, const char* const* choices)
{
    const char* text = json_string(task, object, key);
    if (!text)
        return 0;
    for (uint32_t i = 0; choices[i]; i++)
        if (strcmp(text, choices[i]) == 0)
            return i;
    task_fail(task, "\"%s\" cannot be \"%.64s\"", key, text);
    return 0;
}
