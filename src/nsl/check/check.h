// The checker. The parser hands it the pieces of each expression, and gets back a typed node.
#pragma once

#include "nsl/compiler.h"

/// One overload of a built-in function. builtins.c explains the signatures.
struct Builtin {
    const char* name;
    const char* signature;
    Op op;            ///< OP_NONE if it has only a body.
    const char* body; ///< NSL for what some target lacks, with parameters a, b, c and d.
};

void nsl_declare_builtins(Compiler* compiler);

/// Returns the next overload of the same name, or NULL.
const Builtin* nsl_next_overload(const Builtin* builtin);

// ---- Types of values

/// Whether `expr` is of `type` or is a literal that can become one.
bool nsl_fits(const Expr* expr, const Type* type);

/// Gives a literal the scalar type of its context, and leaves anything else as it is.
Expr* nsl_adapt(Compiler* compiler, Expr* expr, NslScalar scalar);

/// Returns `expr` as a `type`, or fails with a message that `what`, and `name` if not NULL, begin.
Expr* nsl_require(Compiler* compiler, Expr* expr, Type* type, const char* what, const char* name);

/// Returns "; convert it with float()" or the like if that would turn `from` into `to`, else "".
const char* nsl_conversion_hint(Compiler* compiler, const Type* from, const Type* to);

/// Fails if `expr` is void or a sampler.
void nsl_require_value(Compiler* compiler, const Expr* expr);

/// Fails unless `target` can be assigned, and notes the effect on the current function.
void nsl_require_writable(Compiler* compiler, const Expr* target);

// ---- Operators

Expr* nsl_check_number(Compiler* compiler, NslScalar scalar, Scalar value, Location where);
Expr* nsl_check_variable(Compiler* compiler, Variable* variable, Location where);
Expr* nsl_check_unary(Compiler* compiler, const Token* symbol, Expr* operand);
Expr* nsl_check_binary(Compiler* compiler, const Token* symbol, Expr* left, Expr* right);
Expr* nsl_check_ternary(Compiler* compiler, Expr* condition, Expr* yes, Expr* no);
Expr* nsl_check_assignment(Compiler* compiler, const Token* symbol, Expr* target, Expr* value);
Expr* nsl_check_increment(Compiler* compiler, const Token* symbol, Expr* target, bool is_postfix);
Expr* nsl_check_member(Compiler* compiler, Expr* base, const Token* member);
Expr* nsl_check_index(Compiler* compiler, Expr* base, Expr* index);

// ---- Calls

typedef ARRAY(Expr*) ExprList;

Expr* nsl_check_constructor(Compiler* compiler, Type* type, ExprList arguments, Location where);
Expr* nsl_check_call(Compiler* compiler, const Token* name, ExprList arguments);

/// Returns NULL if no overload takes these arguments.
Expr* nsl_check_builtin(Compiler* compiler, const Builtin* first, ExprList arguments,
                        Location where);

/// Appends an overload as "mix(vecN, vecN, float)" and so on.
void nsl_print_signature(Buffer* out, const Builtin* builtin);
