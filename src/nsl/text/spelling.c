// Spells names, types and constants in each dialect.
#include "nsl/text/text.h"

#include <math.h>
#include <string.h>

enum { MAX_NAME_HINT = 40 }; // Letters of a source name that are kept.

static const char* const scalar_names[DIALECT_COUNT][4] = {
    [DIALECT_HLSL] = {"float", "int", "uint", "bool"},
    [DIALECT_MSL] = {"float", "int", "uint", "bool"},
    [DIALECT_WGSL] = {"f32", "i32", "u32", "bool"},
};

static const char* const sampler_names[DIALECT_COUNT][2] = {
    [DIALECT_GLSL] = {"sampler2D", "samplerCube"},
    [DIALECT_HLSL] = {"Texture2D<float4>", "TextureCube<float4>"},
    [DIALECT_MSL] = {"texture2d<float>", "texturecube<float>"},
    [DIALECT_WGSL] = {"texture_2d<f32>", "texture_cube<f32>"},
};

// Writes backwards from `end` and returns the start.
static char* format_digits(char* end, uint32_t number)
{
    do {
        *--end = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    return end;
}

static void print_number(Printer* printer, uint32_t number)
{
    char text[10];
    const char* start = format_digits(text + sizeof text, number);
    buffer_append(printer->out, start, (size_t)(text + sizeof text - start));
}

// Two underscores together are reserved in GLSL and C++, and a suffix may follow.
static void print_name(Printer* printer, char kind, uint32_t id, const char* hint)
{
    char text[16 + MAX_NAME_HINT + 2];
    char* end = text + 16;
    char* start = format_digits(end, id);
    *--start = kind;
    bool separates = true;
    for (; hint && *hint && end < text + 16 + MAX_NAME_HINT; hint++) {
        if (*hint != '_' && separates)
            *end++ = '_';
        if (*hint != '_')
            *end++ = *hint;
        separates = *hint == '_';
    }
    buffer_append(printer->out, start, (size_t)(end - start));
}

void nsl_print_field(Printer* printer, const Type* type, uint32_t field)
{
    print_name(printer, 'm', field, type->fields[field].name);
}

static void print_variable(Printer* printer, const Variable* variable)
{
    if (variable->storage == STORAGE_SAMPLER && printer->dialect == DIALECT_GLSL)
        nsl_print(printer, "nsl_sampler%u", variable->slot);
    else
        print_name(printer, 'v', variable->id, variable->name);
}

static void print_basic_type(Printer* printer, const Type* type)
{
    const char* scalar = scalar_names[printer->dialect][type->scalar];
    bool is_wgsl = printer->dialect == DIALECT_WGSL;
    if (printer->dialect == DIALECT_GLSL)
        buffer_print(printer->out, type->name);
    else if (type->kind == TYPE_SCALAR)
        buffer_print(printer->out, scalar);
    else if (type->kind == TYPE_VECTOR && is_wgsl)
        nsl_print(printer, "vec%u<%s>", type->length, scalar);
    else if (type->kind == TYPE_VECTOR)
        nsl_print(printer, "%s%u", scalar, type->length);
    else // HLSL calls our columns rows, which swapping the operands of mul() makes up for.
        nsl_print(printer, is_wgsl ? "mat%ux%u<f32>" : "float%ux%u", type->length,
                  type->element->length);
}

static void print_type(Printer* printer, const Type* type)
{
    if (type_is_basic(type))
        print_basic_type(printer, type);
    else if (type->kind == TYPE_SAMPLER)
        buffer_print(printer->out, sampler_names[printer->dialect][type->cube]);
    else if (type->kind == TYPE_VOID)
        buffer_print(printer->out, "void");
    else if (type->kind == TYPE_STRUCT)
        print_name(printer, 'S', type->id, type->name);
    else if (printer_wraps_arrays(printer))
        print_name(printer, 'A', type->id, NULL);
    else
        nsl_print(printer, printer->dialect == DIALECT_WGSL ? "array<%T, %u>" : "%T[%u]",
                  type->element, type->length);
}

static void print_declaration(Printer* printer, const Variable* variable)
{
    if (printer->dialect == DIALECT_WGSL)
        nsl_print(printer, "%V: %T", variable, variable->type);
    else
        nsl_print(printer, "%T %V", variable->type, variable);
}

static void print_indentation(Printer* printer)
{
    size_t width = 4 * (size_t)MIN(printer->indent, 16);
    char* spaces = buffer_extend(printer->out, width);
    if (spaces)
        memset(spaces, ' ', width);
}

void nsl_print(Printer* printer, const char* format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    while (*format) {
        size_t length = 0;
        while (format[length] && format[length] != '%')
            length++;
        if (length) {
            buffer_append(printer->out, format, length);
            format += length;
            continue;
        }

        char directive = format[1];
        format += 2;
        if (directive == 's') {
            buffer_print(printer->out, va_arg(arguments, const char*));
        } else if (directive == 'u') {
            print_number(printer, va_arg(arguments, uint32_t));
        } else if (directive == 'T') {
            print_type(printer, va_arg(arguments, const Type*));
        } else if (directive == 'V') {
            print_variable(printer, va_arg(arguments, const Variable*));
        } else if (directive == 'D') {
            print_declaration(printer, va_arg(arguments, const Variable*));
        } else if (directive == 'E') {
            nsl_print_expression(printer, va_arg(arguments, const Expr*));
        } else if (directive == 'F') {
            const Function* function = va_arg(arguments, const Function*);
            print_name(printer, 'f', function->id, function->name);
        } else {
            print_indentation(printer);
        }
    }
    va_end(arguments);
}

// ---- Constants

static double scale(double value, int exponent)
{
    return exponent < 0 ? value / pow(10, -exponent) : value * pow(10, exponent);
}

// Prints the fewest digits that read back as the same float. printf would obey the locale.
static void print_magnitude(Printer* printer, float value)
{
    if (value < 1e9F && value == floorf(value)) {
        nsl_print(printer, "%u.0", (uint32_t)value);
        return;
    }
    int leading = (int)floor(log10((double)value));
    int exponent = leading + 1;
    double digits;
    do {
        digits = rint(scale(value, -(--exponent)));
    } while (exponent > leading - 8 &&
             (scale(digits, exponent) > 0x1.fffffep127 || (float)scale(digits, exponent) != value));
    if (scale(digits, exponent) > 0x1.fffffep127) // WGSL refuses what is above the largest float.
        digits--;

    char text[24];
    char* end = text + sizeof text;
    char* start = format_digits(end, (uint32_t)digits);
    bool is_plain = exponent < 0 && leading > -6;
    while (is_plain && end - start <= -exponent)
        *--start = '0';
    const char* point = is_plain ? end + exponent : start + 1;
    buffer_append(printer->out, start, (size_t)(point - start));
    buffer_print(printer->out, point == end ? ".0" : ".");
    buffer_append(printer->out, point, (size_t)(end - point));
    if (!is_plain) {
        exponent += (int)(end - point);
        nsl_print(printer, exponent < 0 ? "e-%u" : "e%u",
                  (uint32_t)(exponent < 0 ? -exponent : exponent));
    }
}

static void print_scalar(Printer* printer, NslScalar scalar, Scalar value)
{
    const char* int_suffix = printer->dialect == DIALECT_WGSL ? "i" : "";
    if (scalar == NSL_SCALAR_FLOAT) {
        buffer_print(printer->out, signbit(value.f) ? "-" : "");
        print_magnitude(printer, fabsf(value.f));
        buffer_print(printer->out, printer->dialect == DIALECT_GLSL ? "" : "f");
    } else if (scalar == NSL_SCALAR_BOOL) {
        buffer_print(printer->out, value.u ? "true" : "false");
    } else if (scalar == NSL_SCALAR_UINT) {
        nsl_print(printer, "%uu", value.u);
    } else if (value.i == INT32_MIN) {
        nsl_print(printer, "(-2147483647%s - 1%s)", int_suffix, int_suffix);
    } else {
        nsl_print(printer, value.i < 0 ? "-%u%s" : "%u%s", value.i < 0 ? 0 - value.u : value.u,
                  int_suffix);
    }
}

static bool is_uniform(const Scalar* values, uint32_t count)
{
    return !memcmp(values, values + 1, (count - 1) * sizeof *values);
}

void nsl_print_constant(Printer* printer, const Type* type, const Scalar* values)
{
    if (type->kind == TYPE_SCALAR) {
        print_scalar(printer, type->scalar, *values);
        return;
    }
    bool has_braces = type_is_aggregate(type) && printer_wraps_arrays(printer);
    if (has_braces)
        buffer_print(printer->out, type->kind == TYPE_ARRAY ? "{{" : "{");
    else
        nsl_print(printer, "%T(", type);

    bool is_splat = type->kind == TYPE_VECTOR && printer->dialect != DIALECT_HLSL &&
                    is_uniform(values, type->length);
    for (uint32_t i = 0; i < (is_splat ? 1 : type->length); i++) {
        // A compiler may limit the length of a line.
        buffer_print(printer->out, i == 0 ? "" : i % 8 == 0 ? ",\n    " : ", ");
        nsl_print_constant(printer, type_of_part(type, i), values + type_first_scalar(type, i));
    }
    buffer_print(printer->out, !has_braces ? ")" : type->kind == TYPE_ARRAY ? "}}" : "}");
}
