// The typed tree, in its two forms.
//
// The *checked* form is what the parser builds; it says what the source says. The *lowered* form is
// the small part of the language that all targets share, and is all that the back ends see: its
// expressions have no side effects, nothing in it is uninitialised or out of bounds, and uniforms
// are rows of four components.
#pragma once

#include "base/arena.h"
#include "base/array.h"
#include "nsl/nsl.h"

/// A byte of source. Every file has its own range.
typedef uint32_t Location;

typedef struct Type Type;
typedef struct Variable Variable;
typedef struct Function Function;
typedef struct Expr Expr;
typedef struct Stmt Stmt;

/// A bit for each NslStage that reaches a type, variable or function.
typedef uint8_t Stages;

enum { ROW_SIZE = 16 }; ///< Bytes in a row of uniform data.

// ---- Types

typedef enum {
    TYPE_VOID,
    TYPE_SAMPLER,
    TYPE_SCALAR,
    TYPE_VECTOR,
    TYPE_MATRIX,
    TYPE_ARRAY,
    TYPE_STRUCT,
} TypeKind;

typedef struct {
    const char* name;
    Type* type;
    uint32_t first_scalar;
    uint32_t first_row;
} Field;

/// Equal types are the same object.
struct Type {
    TypeKind kind;
    NslScalar scalar;
    const char* name;
    uint32_t id;      ///< Its place in NslProgram.types, which is after that of its parts.
    uint32_t length;  ///< How many parts: components, columns, elements or fields. 1 for a scalar.
    uint32_t scalars; ///< How many scalars it holds in all.
    uint32_t rows;    ///< How many rows it takes as a uniform or a varying.
    uint32_t depth;   ///< How deep arrays and structs are nested in it.
    Type* element;    ///< The type of every part, unless it is a struct.
    Field* fields;
    bool cube;
    Stages stages;
    Expr* zero;
    Type* next_in_bucket;
};

static inline bool type_is_scalar_or_vector(const Type* type)
{
    return type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR;
}

/// Whether it is a scalar, vector or matrix.
static inline bool type_is_basic(const Type* type)
{
    return type_is_scalar_or_vector(type) || type->kind == TYPE_MATRIX;
}

static inline bool type_is_aggregate(const Type* type)
{
    return type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT;
}

static inline Type* type_of_part(const Type* type, uint32_t part)
{
    return type->fields ? type->fields[part].type : type->element;
}

static inline uint32_t type_first_scalar(const Type* type, uint32_t part)
{
    return type->fields ? type->fields[part].first_scalar : part * type->element->scalars;
}

static inline uint32_t type_first_row(const Type* type, uint32_t part)
{
    return type->fields ? type->fields[part].first_row : part * type->element->rows;
}

// ---- Variables and functions

/// A bool is 0 or 1 in `u`. A float is always finite, as WGSL has no other constants.
typedef union {
    float f;
    int32_t i;
    uint32_t u;
} Scalar;

typedef enum {
    STORAGE_LOCAL,
    STORAGE_PARAMETER,
    STORAGE_REFERENCE, ///< An out or inout parameter.
    STORAGE_GLOBAL,    ///< Private to one run of a stage. Inputs and outputs are copied to these.
    STORAGE_TABLE,     ///< A constant array or struct. Lowered form only.
    STORAGE_UNIFORM,   ///< Checked form only.
    STORAGE_ROWS,      ///< The member of a uniform block that holds a uniform. Lowered form only.
    STORAGE_SAMPLER,
} Storage;

/// What a global has to do with the world outside its stage.
typedef enum {
    ROLE_NONE,
    ROLE_ATTRIBUTE,
    ROLE_VARYING,
    ROLE_TARGET,
    ROLE_POSITION,
    ROLE_POINT_SIZE,
    ROLE_DEPTH,
    ROLE_FRAGCOORD,
    ROLE_FRONT_FACING,
    ROLE_VERTEX_INDEX,
    ROLE_INSTANCE_INDEX,
    ROLE_COUNT,
} Role;

struct Variable {
    const char* name; ///< NULL for a temporary.
    Type* type;
    Location where;
    uint32_t id;
    Storage storage;
    Role role;
    uint32_t slot; ///< Its attribute, first varying, target, offset, block or sampler index.
    bool is_const;
    bool is_flat;
    bool copies_in;  ///< An inout parameter, as opposed to an out one.
    bool addressed;  ///< Assigned, or indexed at run time, so it must be in memory.
    bool is_hoisted; ///< Declared ahead of the place where the source declares it.
    Stages stages;
    Stages writers;
    uint32_t write_count;  ///< How many places in the source may write it.
    const Expr* outright;  ///< What an entry function assigns to all of it, whatever else happens.
    Expr* constant;        ///< The value that a global, table, uniform or constant starts with.
    Function* initialiser; ///< Assigns a global whose first value is not constant.
    Variable* rows;        ///< Where a uniform is stored.
};

struct Function {
    const char* name;
    Type* result;
    Variable** parameters;
    uint32_t parameter_count;
    Location where;
    uint32_t id;
    uint32_t depth;   ///< The longest chain of calls below it.
    uint64_t size;    ///< In tokens, with every call inlined as drivers do.
    bool has_effects; ///< It may write a global or an argument, or discard.
    bool is_initialiser;
    Stages stages;
    Stmt* checked;
    Stmt* lowered;
    Function* next_overload;
};

// ---- Expressions

/// Unless noted, an operation works on each component. In the checked form a scalar operand stands
/// for all components and operands may be matrices; in the lowered form neither is so.
typedef enum {
    OP_ADD,
    OP_SUBTRACT,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_REMAINDER, ///< Only of uints in the lowered form.
    OP_SHIFT_LEFT,
    OP_SHIFT_RIGHT,
    OP_BIT_AND,
    OP_BIT_OR,
    OP_BIT_XOR,
    OP_LESS,
    OP_LESS_EQUAL,
    OP_GREATER,
    OP_GREATER_EQUAL,
    OP_EQUAL,
    OP_NOT_EQUAL,
    OP_AND,
    OP_OR,
    OP_NEGATE,
    OP_NOT,
    OP_BIT_NOT,
    OP_SELECT,  ///< A scalar condition, the value if true, the value if false.
    OP_PRODUCT, ///< The product of linear algebra.
    OP_CONVERT,
    OP_BITCAST,
    OP_SPLAT,   ///< A vector of one scalar.
    OP_COMPOSE, ///< A vector of scalars and vectors, or anything else of its parts.

    OP_RADIANS,
    OP_DEGREES,
    OP_SIN,
    OP_COS,
    OP_TAN,
    OP_ASIN,
    OP_ACOS,
    OP_ATAN,
    OP_ATAN2,
    OP_SINH,
    OP_COSH,
    OP_TANH,
    OP_POW,
    OP_EXP,
    OP_LOG,
    OP_EXP2,
    OP_LOG2,
    OP_SQRT,
    OP_INVERSE_SQRT,
    OP_ABS,
    OP_SIGN,
    OP_FLOOR,
    OP_TRUNC,
    OP_ROUND,
    OP_CEIL,
    OP_FRACT,
    OP_MIN,
    OP_MAX,
    OP_CLAMP,
    OP_MIX,
    OP_MIX_BOOL,
    OP_STEP,
    OP_DFDX,
    OP_DFDY,
    OP_FWIDTH,

    // On whole vectors and matrices.
    OP_LENGTH,
    OP_DISTANCE,
    OP_DOT,
    OP_CROSS,
    OP_NORMALIZE,
    OP_REFLECT,
    OP_REFRACT,
    OP_TRANSPOSE,
    OP_DETERMINANT,
    OP_ANY,
    OP_ALL,

    // The first operand is a sampler.
    OP_TEXTURE,
    OP_TEXTURE_BIAS,
    OP_TEXTURE_LOD,
    OP_TEXTURE_GRAD,
    OP_TEXTURE_SIZE,
    OP_TEXEL_FETCH,

    OP_LOWERED_COUNT,

    // Checked form only.
    OP_SAME = OP_LOWERED_COUNT, ///< Whether two whole values are equal.
    OP_CONSTRUCT,               ///< Any of GLSL's scalar, vector and matrix constructors.
    OP_OUTER_PRODUCT,
    OP_MOD,
    OP_SMOOTHSTEP,
    OP_NONE,
} Op;

typedef enum {
    EXPR_CONSTANT,
    EXPR_VARIABLE,
    EXPR_PART,    ///< A component, column, element or field that is known at compile time.
    EXPR_INDEX,   ///< One that is chosen by the second operand.
    EXPR_SWIZZLE, ///< Two or more components.
    EXPR_OPERATION,
    EXPR_CALL,

    // Checked form only.
    EXPR_ASSIGN,      ///< Through `op`, unless that is OP_NONE.
    EXPR_POST_ASSIGN, ///< The same, but its value is the old one.
    EXPR_COMMA,
} ExprKind;

typedef struct {
    const Scalar* values;   ///< Every scalar, with the parts in order.
    int64_t literal;        ///< The exact value of an unsuffixed integer.
    const Variable* origin; ///< The const variable that it is, or is a part of.
    Variable* table;
} Constant;

struct Expr {
    ExprKind kind;
    Op op;
    Type* type;
    Location where;
    uint32_t count;
    uint16_t height;
    bool has_effects; ///< Evaluating it changes something.
    bool is_costly;   ///< It calls or samples, so it is worth a branch to avoid.
    bool adapts;      ///< An int made of unsuffixed literals, which may become a float or a uint.
    bool in_uniform;  ///< A uniform, or whole rows of one.
    union {
        Constant* constant;
        Variable* variable;
        Function* function;
        uint32_t part;
        uint8_t swizzle[4];
    };
    Expr* operands[];
};

static inline bool expr_is_access(const Expr* expr)
{
    return expr->kind == EXPR_PART || expr->kind == EXPR_INDEX || expr->kind == EXPR_SWIZZLE;
}

/// Returns what a chain of parts, indices and swizzles starts from.
static inline const Expr* expr_root(const Expr* expr)
{
    while (expr_is_access(expr))
        expr = expr->operands[0];
    return expr;
}

// ---- Statements

typedef enum {
    STMT_DECLARE,    ///< `variable` with `value`, which the checked form may lack.
    STMT_ASSIGN,     ///< `value` to `target`, which has no swizzle. Lowered form only.
    STMT_EXPRESSION, ///< In the lowered form `value` is a call.
    STMT_IF,         ///< If `value` then `body` else `other`.
    STMT_LOOP,       ///< While `value`, `body` and then `other`, which is at most one statement.
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_DISCARD,

    // Checked form only.
    STMT_BLOCK,
    STMT_DO,     ///< A loop that tests last.
    STMT_SWITCH, ///< Its body is a list of cases.
    STMT_CASE,   ///< A label, `value` or the default, and the statements up to the next one.
} StmtKind;

struct Stmt {
    StmtKind kind;
    Location where;
    uint32_t jumps; ///< How many breaks leave this switch.
    Variable* variable;
    Expr* target;
    Expr* value;
    Stmt* body;
    Stmt* other;
    Stmt* next;
};

// ---- The program

/// A scalar or vector that enters or leaves a stage, and the part of a global that stands for it.
typedef struct {
    Role role;
    uint32_t location;
    bool is_flat;
    Expr* place;
} Port;

typedef ARRAY(Port) PortList;
typedef ARRAY(Variable*) VariableList;

/// A back end copies the inputs to their places, calls `entry`, and copies the outputs from theirs.
typedef struct {
    PortList inputs;
    PortList outputs;
    Function* entry;
    bool uses_block[NSL_MAX_BLOCKS];
    bool uses_op[OP_LOWERED_COUNT];
} Stage;

/// Everything, its arrays included, is in the arena.
struct NslProgram {
    Arena arena;
    NslInterface interface;
    NslSource source; ///< A copy, and that of every file that was read: for variants.
    const struct File* files;
    ARRAY(Type*) types;
    ARRAY(Function*) functions; ///< Each comes after those that it calls.
    VariableList globals;       ///< Those of STORAGE_GLOBAL and STORAGE_TABLE.
    VariableList blocks[NSL_MAX_BLOCKS];
    Variable* samplers[NSL_MAX_SAMPLERS];
    Stage stages[NSL_STAGE_COUNT];
    uint32_t id_count; ///< Variables and functions share one series of ids.
    Type* void_type;
    Type* sampler_types[2]; ///< By whether it is a cube.
    Type* vectors[4][5];    ///< By NslScalar and length; length 1 is the scalar.
    Type* matrices[5][5];   ///< By columns and rows.
};

static inline bool stage_reaches(NslStage stage, Stages stages)
{
    return stages >> stage & 1;
}

// ---- Back ends

bool nsl_write_spirv(const NslProgram* program, NslStage stage, Buffer* code);
bool nsl_print_text(const NslProgram* program, NslTarget target, NslStage stage, Buffer* code);

/// A build that asks only for GLSL and WGSL may set this to 0, and so not link the other writers.
#ifndef NSL_NATIVE_TARGETS
#define NSL_NATIVE_TARGETS 1
#endif
