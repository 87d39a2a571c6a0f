// Lowering: from the checked form of the tree to the lowered one. Whatever the targets disagree on
// is settled here, once.
//
// Lowering an expression appends the statements that must run first, and returns an expression
// without side effects. That result reads its variables when it is used and not when it is made, so
// it must be frozen if anything is to be assigned in between.
#pragma once

#include "nsl/compiler.h"

/// Taller expressions are cut into temporaries, which keeps within every target's nesting limit.
enum { MAX_LOWERED_HEIGHT = 24 };

/// A switch that is being lowered.
typedef struct Switch {
    bool is_loop; ///< It became a loop that runs once, to give its breaks something to leave.
    Variable* continues;  ///< Set by a `continue` that must first get out of that loop.
    struct Switch* outer; ///< Within the same real loop.
} Switch;

typedef struct {
    Compiler* compiler;
    Stmt** end;     ///< Where the next statement goes.
    bool has_left;  ///< The list ends in a jump, so that nothing more can run.
    Location where; ///< Of the statement being lowered.
    Switch* within;
} Lowering;

// ---- Building (build.c)

Stmt* nsl_append(Lowering* lowering, StmtKind kind, Expr* value);

/// Returns a Lowering that appends to the empty list `list`.
Lowering nsl_nested(const Lowering* lowering, Stmt** list);

/// Declares a temporary that starts as `value`, and returns a reference to it.
Expr* nsl_temporary(Lowering* lowering, Expr* value);

/// Returns a constant, or its table if it is an array or a struct.
Expr* nsl_lower_constant(Lowering* lowering, Expr* constant);

Expr* nsl_lower_zero(Lowering* lowering, Type* type);

/// Returns a scalar or vector with the bits `value` in every component.
Expr* nsl_integer(Lowering* lowering, Type* type, uint32_t value);

/// Returns `value` in a form that is cheap to use more than once.
Expr* nsl_share(Lowering* lowering, Expr* value);

/// Returns `value` in a form that later assignments do not change.
Expr* nsl_freeze(Lowering* lowering, Expr* value);

/// Appends an assignment to a variable, or to parts of one, that every target can write.
void nsl_assign(Lowering* lowering, Expr* target, Expr* value);

/// Builds an operation of the lowered form.
Expr* nsl_apply(Lowering* lowering, Op op, Type* type, Expr** operands, uint32_t count);
Expr* nsl_apply1(Lowering* lowering, Op op, Type* type, Expr* operand);
Expr* nsl_apply2(Lowering* lowering, Op op, Type* type, Expr* left, Expr* right);

/// Returns the bool, or vector of them, that compares two values of one type.
Expr* nsl_compare(Lowering* lowering, Op op, Expr* left, Expr* right);

Expr* nsl_convert(Lowering* lowering, Expr* value, NslScalar scalar);

/// Makes a vector, matrix, array or struct of its parts.
Expr* nsl_compose(Lowering* lowering, Type* type, Expr** parts, uint32_t count);

// ---- The rest

Expr* nsl_lower_value(Lowering* lowering, Expr* expr);

/// Lowers an expression whose value is not wanted.
void nsl_lower_effects(Lowering* lowering, Expr* expr);

/// Lowers an index into `length` parts to an int that is in range and frozen.
Expr* nsl_lower_index(Lowering* lowering, Expr* index, uint32_t length);

/// Does an operation of the checked form to operands that are already lowered.
Expr* nsl_lower_operation(Lowering* lowering, Op op, Type* type, Expr** operands, uint32_t count);

/// Reads an expression that is `in_uniform`.
Expr* nsl_lower_uniform(Lowering* lowering, Expr* expr);
