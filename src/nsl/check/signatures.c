// Matches arguments to the signatures of built-in functions, whose letters builtins.c explains.
#include "nsl/check/check.h"

#include <string.h>

enum { CODE_LENGTH = 3, MAX_PARAMETERS = 4 };

// What the generic letters stand for in one call.
typedef struct {
    NslScalar scalar;
    uint32_t length;  // N, V and Q, and the rows of M.
    uint32_t columns; // W.
} Generics;

static size_t parameter_count(const Builtin* builtin)
{
    return strlen(builtin->signature) / CODE_LENGTH;
}

static const char* parameter_code(const Builtin* builtin, size_t index)
{
    return builtin->signature + (index + 1) * CODE_LENGTH;
}

static Generics infer_generics(const Builtin* builtin, ExprList arguments)
{
    Generics generics = {NSL_SCALAR_INT, 1, 1};
    for (size_t i = arguments.count; i-- > 0;) {
        const char* code = parameter_code(builtin, i);
        const Expr* argument = arguments.items[i];
        const Type* type = argument->type;
        if (!type_is_basic(type))
            continue;
        if ((code[0] == 'n' || code[0] == 'a') && !argument->adapts)
            generics.scalar = type->scalar;
        if (code[1] == 'N' || code[1] == 'V' || code[1] == 'Q')
            generics.length = type->length;
        if (code[1] == 'W' || code[1] == 'M')
            generics.columns = type->length;
        if (code[1] == 'M' && type->kind == TYPE_MATRIX)
            generics.length = type->element->length;
    }
    return generics;
}

static NslScalar decode_scalar(char letter, NslScalar generic)
{
    if (letter == 'n')
        return generic == NSL_SCALAR_BOOL ? NSL_SCALAR_FLOAT : generic;
    return letter == 'a'   ? generic
           : letter == 'i' ? NSL_SCALAR_INT
           : letter == 'u' ? NSL_SCALAR_UINT
           : letter == 'b' ? NSL_SCALAR_BOOL
                           : NSL_SCALAR_FLOAT;
}

// NULL if the generics make no type of this code.
static Type* decode_type(const NslProgram* program, const char* code, Generics generics)
{
    if (code[0] == 's')
        return program->sampler_types[code[1] == 'C'];
    if (code[0] == 'm')
        return program->matrices[code[1] - '0'][code[1] - '0'];

    Type* const* vectors = program->vectors[decode_scalar(code[0], generics.scalar)];
    // clang-format off
    switch (code[1]) {
    case 'N':
    case 'S': return vectors[generics.length];
    case 'V': return generics.length > 1 ? vectors[generics.length] : NULL;
    case 'W': return generics.columns > 1 ? vectors[generics.columns] : NULL;
    case 'M': return program->matrices[generics.columns][generics.length];
    case 'T': return program->matrices[generics.length][generics.columns];
    case 'Q': return program->matrices[generics.length][generics.length];
    default:  return vectors[code[1] - '0'];
    }
    // clang-format on
}

// Fills `types` with the parameters' and returns the result's, or NULL.
static Type* match(const Compiler* compiler, const Builtin* builtin, ExprList arguments,
                   Type* types[])
{
    if (parameter_count(builtin) != arguments.count)
        return NULL;
    Generics generics = infer_generics(builtin, arguments);
    for (size_t i = 0; i < arguments.count; i++) {
        const char* code = parameter_code(builtin, i);
        Type* type = types[i] = decode_type(compiler->program, code, generics);
        if (!type)
            return NULL;
        bool spreads =
            code[1] == 'S' && type->element && nsl_fits(arguments.items[i], type->element);
        if (!spreads && !nsl_fits(arguments.items[i], type))
            return NULL;
    }
    return decode_type(compiler->program, builtin->signature, generics);
}

// Its body is parsed once the user's source has been.
static Function* library_function(Compiler* compiler, const Builtin* builtin, Type* result,
                                  Type* const types[], Location where)
{
    // The first parameter's type decides all the others in every overload that has a body.
    for (size_t i = 0; i < compiler->library.count; i++) {
        const LibraryFunction* known = &compiler->library.items[i];
        if (known->builtin == builtin && known->function->parameters[0]->type == types[0])
            return known->function;
    }

    static const char* const names[MAX_PARAMETERS] = {"a", "b", "c", "d"};
    Function* function = nsl_new_function(compiler, builtin->name, result, where);
    function->parameter_count = (uint32_t)parameter_count(builtin);
    function->parameters = (Variable**)nsl_alloc(compiler, MAX_PARAMETERS * sizeof(Variable*));
    for (uint32_t i = 0; i < MIN(function->parameter_count, MAX_PARAMETERS); i++) {
        bool is_written = parameter_code(builtin, i)[0] == 'o';
        function->parameters[i] =
            nsl_new_variable(compiler, names[i], types[i],
                             is_written ? STORAGE_REFERENCE : STORAGE_PARAMETER, where);
    }
    nsl_push(compiler, &compiler->library, (LibraryFunction){builtin, function});
    return function;
}

static Expr* call_builtin(Compiler* compiler, const Builtin* builtin, ExprList arguments,
                          Type* result, Type* const types[], Location where)
{
    uint32_t count = (uint32_t)arguments.count;
    bool all_adapt = true, writes = false;
    for (size_t i = 0; types[i]; i++) {
        Expr** argument = &arguments.items[i];
        all_adapt &= (*argument)->adapts;
        *argument = nsl_adapt(compiler, *argument, types[i]->scalar);
        if ((*argument)->type != types[i])
            *argument =
                nsl_operation(compiler, OP_SPLAT, types[i], (*argument)->where, argument, 1);
        if (parameter_code(builtin, i)[0] == 'o') {
            nsl_require_writable(compiler, *argument);
            writes = true;
        }
    }

    Expr* call = builtin->body
                     ? nsl_fold(compiler, builtin->op, result, where, arguments.items, count)
                     : nsl_operation(compiler, builtin->op, result, where, arguments.items, count);
    if (!call) {
        call = nsl_new_expr(compiler, EXPR_CALL, result, where, arguments.items, count);
        call->function = library_function(compiler, builtin, result, types, where);
        call->has_effects |= writes;
        call->is_costly |= arguments.items[0]->type->kind == TYPE_SAMPLER;
    }
    call->adapts = all_adapt && types[0] == result && result->scalar == NSL_SCALAR_INT;
    if (call->adapts && call->kind == EXPR_CONSTANT)
        call->constant->literal = call->constant->values->i;
    return call;
}

Expr* nsl_check_builtin(Compiler* compiler, const Builtin* first, ExprList arguments,
                        Location where)
{
    for (const Builtin* builtin = first; builtin && arguments.count;
         builtin = nsl_next_overload(builtin)) {
        Type* types[MAX_PARAMETERS + 1] = {0}; // Ends with NULL.
        Type* result = match(compiler, builtin, arguments, types);
        if (result)
            return call_builtin(compiler, builtin, arguments, result, types, where);
    }
    return NULL;
}

static void print_code(Buffer* out, const char* code)
{
    static const char* const scalars[] = {"float", "int", "uint", "bool"};
    static const char* const vectors[] = {"vec", "ivec", "uvec", "bvec"};
    NslScalar scalar = decode_scalar(code[0], NSL_SCALAR_FLOAT);
    const char* name = scalars[scalar];
    const char* vector = vectors[scalar];
    buffer_print(out, code[0] == 'o' ? "out " : "");

    if (code[0] == 's')
        buffer_print(out, code[1] == 'C' ? "samplerCube" : "sampler2D");
    else if (code[0] == 'm')
        buffer_printf(out, "mat%c", code[1]);
    else if (code[1] == 'M' || code[1] == 'Q')
        buffer_print(out, "matN");
    else if (code[1] == '1')
        buffer_print(out, name);
    else if (code[1] == 'N' || code[1] == 'S')
        buffer_printf(out, "%s|%sN", name, vector);
    else
        buffer_printf(out, "%s%c", vector, code[1] == 'V' ? 'N' : code[1] == 'W' ? 'M' : code[1]);
}

void nsl_print_signature(Buffer* out, const Builtin* builtin)
{
    buffer_printf(out, "%s(", builtin->name);
    for (size_t i = 0; i < parameter_count(builtin); i++) {
        buffer_print(out, i ? ", " : "");
        print_code(out, parameter_code(builtin, i));
    }
    buffer_print(out, ")");
}
