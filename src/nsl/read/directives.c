// The files that tokens come from, and the lines in them that start with '#'.
#include "nsl/read/read.h"

#include "base/utf8.h"

#include <string.h>

enum { MAX_INCLUDES = 1024, MAX_PATH_LENGTH = 1024 };

// ---- Files

static File* open_file(Compiler* compiler, const char* name, const char* text, size_t size)
{
    size_t mark = utf8_bom_size(text, size);
    text += mark;
    size -= mark;
    Preprocessor* state = compiler->preprocessor;
    File* file = nsl_alloc(compiler, sizeof *file);
    file->text = file->cursor = nsl_copy(compiler, text, size);
    file->name = name;
    file->size = (uint32_t)size;
    file->start = compiler->files ? compiler->files->start + compiler->files->size + 1 : 0;
    file->conditions = state->conditions.count;
    file->includer = state->file;
    file->older = compiler->files;
    return compiler->files = state->file = file;
}

// A variant is its original and a short ending, which must fit even if that was at the limit.
static size_t most_source(const Compiler* compiler)
{
    return compiler->variant ? 2 * MAX_SOURCE_SIZE : MAX_SOURCE_SIZE;
}

static void count_source(Compiler* compiler, size_t size, Location where)
{
    if (size > most_source(compiler) - compiler->preprocessor->source_size) {
        nsl_fail(compiler, where, "the source is too large: the limit is %d MiB, includes and all",
                 MAX_SOURCE_SIZE >> 20);
    }
    compiler->preprocessor->source_size += (uint32_t)size;
}

static void check_encoding(Compiler* compiler, const File* file)
{
    if (!strncmp(file->text, "\xFF\xFE", 2) || !strncmp(file->text, "\xFE\xFF", 2))
        nsl_fail(compiler, file->start + 2, "this file is UTF-16; save it as UTF-8");
}

void nsl_open_source(Compiler* compiler)
{
    const NslSource* source = compiler->source;
    compiler->preprocessor = nsl_alloc(compiler, sizeof *compiler->preprocessor);
    open_file(compiler, source->name, source->text, MIN(source->size, most_source(compiler)));
    count_source(compiler, source->size, 0);
    check_encoding(compiler, compiler->files);
    if (source->prelude)
        open_file(compiler, "<prelude>", source->prelude, strlen(source->prelude));
}

void nsl_open_text(Compiler* compiler, const char* name, const char* text)
{
    open_file(compiler, name, text, strlen(text))->includer = NULL;
}

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

// Removes "." and "folder/.." from a path, so that each file has one name.
static const char* normalise_path(Compiler* compiler, const char* path)
{
    char* result = nsl_alloc(compiler, strlen(path) + 2);
    size_t size = 0;
    while (is_separator(*path))
        result[size++] = *path++;

    size_t fixed = size; // What ".." cannot remove.
    while (*path) {
        size_t length = strcspn(path, "/\\");
        bool is_parent = length == 2 && path[0] == '.' && path[1] == '.';
        if (is_parent && size > fixed) {
            for (size--; size > fixed && result[size - 1] != '/';)
                size--;
        } else if (length > 1 || (length == 1 && path[0] != '.')) {
            memcpy(result + size, path, length);
            size += length;
            result[size++] = '/';
            fixed = is_parent ? size : fixed;
        }
        path += length + (path[length] != '\0');
    }
    result[size ? size - 1 : 0] = '\0';
    return result;
}

static const char* join_path(Compiler* compiler, const char* includer, const char* name, int length)
{
    int folder = is_separator(name[0]) ? 0 : (int)strlen(includer);
    while (folder > 0 && !is_separator(includer[folder - 1]))
        folder--;
    return normalise_path(compiler,
                          nsl_format(compiler, "%.*s%.*s", folder, includer, length, name));
}

static bool file_has_path(Compiler* compiler, const File* file, const char* path)
{
    bool is_as_given = file->name == compiler->source->name;
    return !strcmp(is_as_given ? normalise_path(compiler, file->name) : file->name, path);
}

static void include(Compiler* compiler, const char* path, Location where)
{
    Preprocessor* state = compiler->preprocessor;
    if (++state->include_count > MAX_INCLUDES)
        nsl_fail(compiler, where, "there are more than %d includes", MAX_INCLUDES);
    for (const File* file = compiler->files; file; file = file->older) {
        if (file->once && file_has_path(compiler, file, path))
            return;
    }
    // Include guards stop a file that is entered a second time, so only a third proves a cycle.
    int times_open = 0;
    for (const File* file = state->file; file; file = file->includer)
        times_open += file_has_path(compiler, file, path);
    if (times_open >= 2)
        nsl_fail(compiler, where, "include cycle: \"%s\" includes itself", path);

    const NslSource* source = compiler->source;
    if (!source->read)
        nsl_fail(compiler, where, "cannot include \"%s\": this shader has no files to read", path);
    Buffer* contents = &compiler->scratch;
    buffer_clear(contents);
    Error error;
    bool found = source->read(path, contents, source->userdata, &error);
    if (contents->failed)
        nsl_fail_out_of_memory(compiler);
    if (!found)
        nsl_fail(compiler, where, "%s", error.message);
    count_source(compiler, contents->size, where);
    check_encoding(compiler, open_file(compiler, path, buffer_text(contents), contents->size));
}

// ---- Directives

static Token next_on_line(Compiler* compiler)
{
    return nsl_lex(compiler, compiler->preprocessor->file);
}

static bool ends_line(const Token* token)
{
    return token->kind == TOKEN_NEWLINE || token->kind == TOKEN_END;
}

static void skip_line(Compiler* compiler)
{
    for (Token token = next_on_line(compiler); !ends_line(&token);)
        token = next_on_line(compiler);
}

static void expect_line_end(Compiler* compiler)
{
    Token token = next_on_line(compiler);
    if (!ends_line(&token))
        nsl_fail_found(compiler, &token, "the end of the line");
}

static Token expect_macro_name(Compiler* compiler)
{
    Token token = next_on_line(compiler);
    if (!token.name)
        nsl_fail_found(compiler, &token, "the name of a macro");
    return token;
}

static bool is_reading(const Preprocessor* state)
{
    return !state->conditions.count || array_last(&state->conditions)->is_reading;
}

static bool read_is_defined(Compiler* compiler)
{
    bool is_defined = expect_macro_name(compiler).name->macro;
    expect_line_end(compiler);
    return is_defined;
}

static bool read_is_undefined(Compiler* compiler)
{
    return !read_is_defined(compiler);
}

static void open_condition(Compiler* compiler, Location where, bool (*test)(Compiler*))
{
    Preprocessor* state = compiler->preprocessor;
    if (state->conditions.count == MAX_NESTING)
        nsl_fail(compiler, where, "#if is nested more than %d levels deep", MAX_NESTING);

    Condition condition = {where, .was_taken = true};
    if (is_reading(state))
        condition.is_reading = condition.was_taken = test(compiler);
    else
        skip_line(compiler);
    nsl_push(compiler, &state->conditions, condition);
}

static Condition* current_condition(Compiler* compiler, const Token* word)
{
    Preprocessor* state = compiler->preprocessor;
    if (state->conditions.count == state->file->conditions)
        nsl_fail(compiler, word->where, "#%s has no #if", word->name->text);
    return array_last(&state->conditions);
}

static Condition* next_branch(Compiler* compiler, const Token* word)
{
    Condition* condition = current_condition(compiler, word);
    if (condition->has_else)
        nsl_fail(compiler, word->where, "#%s cannot follow #else", word->name->text);
    condition->is_reading = false;
    return condition;
}

static void obey_if(Compiler* compiler, const Token* word)
{
    open_condition(compiler, word->where, nsl_read_condition);
}

static void obey_ifdef(Compiler* compiler, const Token* word)
{
    open_condition(compiler, word->where, read_is_defined);
}

static void obey_ifndef(Compiler* compiler, const Token* word)
{
    open_condition(compiler, word->where, read_is_undefined);
}

static void obey_elif(Compiler* compiler, const Token* word)
{
    Condition* condition = next_branch(compiler, word);
    if (condition->was_taken)
        skip_line(compiler);
    else
        condition->is_reading = condition->was_taken = nsl_read_condition(compiler);
}

static void obey_else(Compiler* compiler, const Token* word)
{
    Condition* condition = next_branch(compiler, word);
    condition->is_reading = !condition->was_taken;
    condition->has_else = true;
    expect_line_end(compiler);
}

static void obey_endif(Compiler* compiler, const Token* word)
{
    current_condition(compiler, word);
    compiler->preprocessor->conditions.count--;
    expect_line_end(compiler);
}

static void obey_define(Compiler* compiler, const Token* word)
{
    (void)word;
    Token name = expect_macro_name(compiler);
    nsl_define_macro(compiler, &name);
}

static void obey_undef(Compiler* compiler, const Token* word)
{
    (void)word;
    expect_macro_name(compiler).name->macro = NULL;
    expect_line_end(compiler);
}

static void obey_include(Compiler* compiler, const Token* word)
{
    (void)word;
    File* file = compiler->preprocessor->file;
    Token quote = next_on_line(compiler);
    const char* name = quote.text + quote.length;
    bool is_library = quote.text[0] == '<';
    const char* ends = is_library ? ">\r\n" : "\"\r\n";
    size_t length = strcspn(name, ends);
    if ((quote.text[0] != '"' && !is_library) || name[length] != ends[0] || length == 0)
        nsl_fail(compiler, quote.where, "expected a file name in double quotes");
    if (length > MAX_PATH_LENGTH)
        nsl_fail(compiler, quote.where, "a file name can have at most %d bytes", MAX_PATH_LENGTH);
    file->cursor = name + length + 1;
    expect_line_end(compiler);
    include(compiler, join_path(compiler, is_library ? NSL_LIBRARY : file->name, name, (int)length),
            quote.where);
}

static void obey_pragma(Compiler* compiler, const Token* word)
{
    (void)word;
    Token token = next_on_line(compiler);
    if (token.name && !strcmp(token.name->text, "once"))
        compiler->preprocessor->file->once = true;
    if (!ends_line(&token))
        skip_line(compiler);
}

static void obey_error(Compiler* compiler, const Token* word)
{
    const char* text = compiler->preprocessor->file->cursor;
    nsl_fail(compiler, word->where, "#error%.*s", (int)MIN(strcspn(text, "\r\n"), 500), text);
}

static void refuse(Compiler* compiler, const Token* word)
{
    nsl_fail(compiler, word->where, "NSL has no #%s; remove this line", word->name->text);
}

static const struct {
    const char* name;
    void (*obey)(Compiler* compiler, const Token* word);
    bool is_conditional; // It counts even in text that is skipped.
} directives[] = {
    {"define", obey_define},       {"if", obey_if, true},     {"ifdef", obey_ifdef, true},
    {"ifndef", obey_ifndef, true}, {"elif", obey_elif, true}, {"else", obey_else, true},
    {"endif", obey_endif, true},   {"include", obey_include}, {"undef", obey_undef},
    {"pragma", obey_pragma},       {"error", obey_error},     {"version", refuse},
    {"extension", refuse},         {"line", refuse},
};

// Consumes the whole line, its end included.
static void obey_directive(Compiler* compiler)
{
    Token word = next_on_line(compiler);
    if (ends_line(&word))
        return;

    bool reading = is_reading(compiler->preprocessor);
    for (size_t i = 0; word.name && i < COUNT_OF(directives); i++) {
        if ((reading || directives[i].is_conditional) &&
            !strcmp(directives[i].name, word.name->text)) {
            directives[i].obey(compiler, &word);
            return;
        }
    }
    if (!reading) {
        skip_line(compiler);
        return;
    }
    Suggestion suggestion = {word.name ? word.name->text : ""};
    for (size_t i = 0; i < COUNT_OF(directives); i++)
        nsl_suggest(&suggestion, directives[i].name);
    nsl_fail(compiler, word.where, "unknown directive %s%s", nsl_describe_token(compiler, &word),
             nsl_suggestion_text(compiler, &suggestion));
}

void nsl_read_token(Compiler* compiler, Token* token)
{
    Preprocessor* state = compiler->preprocessor;
    for (;;) {
        File* file = state->file;
        nsl_lex_into(compiler, file, token);
        if (token->kind == TOKEN_NEWLINE) {
            file->mid_line = false;
        } else if (token->kind == '#' && !file->mid_line) {
            obey_directive(compiler);
        } else if (token->kind == TOKEN_END) {
            if (state->conditions.count > file->conditions)
                nsl_fail(compiler, array_last(&state->conditions)->where, "this #if has no #endif");
            if (!file->includer)
                return;
            state->file = file->includer;
        } else {
            file->mid_line = true;
            if (is_reading(state))
                return;
        }
    }
}
