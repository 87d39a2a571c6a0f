// The text printer. Types, expressions, statements and functions are printed by shared code, and
// each dialect's file prints what surrounds them: resources, inputs, outputs and the entry point.
//
// Every name from the source gets a numbered prefix, as in "v12_tint", so none can be a keyword.
#pragma once

#include "nsl/tree.h"

typedef enum { DIALECT_GLSL, DIALECT_HLSL, DIALECT_MSL, DIALECT_WGSL, DIALECT_COUNT } Dialect;

typedef struct {
    const NslProgram* program;
    const Stage* stage;
    NslStage stage_index;
    Dialect dialect;
    Buffer* out;
    uint32_t indent;
} Printer;

/// Like printf, with these directives alone:
///
///     %s  a string           %u  a uint32_t          %T  a Type
///     %V  a Variable's name  %F  a Function's name   %E  an Expr
///     %D  a Variable's type and name                 %>  the indentation
void nsl_print(Printer* printer, const char* format, ...);

// ---- Names, types and constants (spelling.c)

void nsl_print_field(Printer* printer, const Type* type, uint32_t field);

/// HLSL and MSL have each array in a struct, as its field "e", so that it can be copied and
/// returned.
static inline bool printer_wraps_arrays(const Printer* printer)
{
    return printer->dialect == DIALECT_HLSL || printer->dialect == DIALECT_MSL;
}

void nsl_print_constant(Printer* printer, const Type* type, const Scalar* values);

// ---- Expressions (formulas.c)

void nsl_print_expression(Printer* printer, const Expr* expr);

// ---- What all dialects declare alike (printer.c)

/// Prints the structs that the stage reaches, and those that wrap arrays.
void nsl_print_types(Printer* printer);

/// Prints "<prefix><declaration> = <value>;" for the stage's globals of one storage.
void nsl_print_globals(Printer* printer, Storage storage, const char* prefix);

/// Prints the braces and members of a uniform block.
void nsl_print_block_members(Printer* printer, uint32_t block);

void nsl_print_functions(Printer* printer);

/// Prints a port's name, such as "nsl_varying2".
void nsl_print_port(Printer* printer, const Port* port);

/// Returns the sampler that the stage has at a binding, or NULL after the last.
const Variable* nsl_bound_sampler(const Printer* printer, uint32_t binding);

// ---- Dialects

void nsl_print_glsl(Printer* printer, bool is_es);
void nsl_print_hlsl(Printer* printer);
void nsl_print_msl(Printer* printer);
void nsl_print_wgsl(Printer* printer);
