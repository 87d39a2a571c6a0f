// The SPIR-V writer. It writes version 1.0 for Vulkan 1.0, with the numbers that Khronos's "SPIR-V
// Specification" and "GLSL.std.450" give.
#pragma once

#include "nsl/tree.h"

typedef uint32_t Id;

// clang-format off
enum {
    SPV_EXT_INST_IMPORT = 11, SPV_EXT_INST = 12, SPV_MEMORY_MODEL = 14, SPV_ENTRY_POINT = 15,
    SPV_EXECUTION_MODE = 16, SPV_CAPABILITY = 17, SPV_TYPE_VOID = 19, SPV_TYPE_BOOL = 20,
    SPV_TYPE_INT = 21, SPV_TYPE_FLOAT = 22, SPV_TYPE_VECTOR = 23, SPV_TYPE_MATRIX = 24,
    SPV_TYPE_IMAGE = 25, SPV_TYPE_SAMPLED_IMAGE = 27, SPV_TYPE_ARRAY = 28, SPV_TYPE_STRUCT = 30,
    SPV_TYPE_POINTER = 32, SPV_TYPE_FUNCTION = 33, SPV_CONSTANT_TRUE = 41, SPV_CONSTANT_FALSE = 42,
    SPV_CONSTANT = 43, SPV_CONSTANT_COMPOSITE = 44, SPV_FUNCTION = 54, SPV_FUNCTION_PARAMETER = 55,
    SPV_FUNCTION_END = 56, SPV_FUNCTION_CALL = 57, SPV_VARIABLE = 59, SPV_LOAD = 61, SPV_STORE = 62,
    SPV_ACCESS_CHAIN = 65, SPV_DECORATE = 71, SPV_MEMBER_DECORATE = 72, SPV_VECTOR_SHUFFLE = 79,
    SPV_COMPOSITE_CONSTRUCT = 80, SPV_COMPOSITE_EXTRACT = 81, SPV_TRANSPOSE = 84,
    SPV_IMAGE_SAMPLE_IMPLICIT_LOD = 87, SPV_IMAGE_SAMPLE_EXPLICIT_LOD = 88, SPV_IMAGE_FETCH = 95,
    SPV_IMAGE = 100, SPV_IMAGE_QUERY_SIZE_LOD = 103, SPV_CONVERT_F_TO_U = 109,
    SPV_CONVERT_F_TO_S = 110, SPV_CONVERT_S_TO_F = 111, SPV_CONVERT_U_TO_F = 112, SPV_BITCAST = 124,
    SPV_S_NEGATE = 126, SPV_F_NEGATE = 127, SPV_I_ADD = 128, SPV_F_ADD = 129, SPV_I_SUB = 130,
    SPV_F_SUB = 131, SPV_I_MUL = 132, SPV_F_MUL = 133, SPV_U_DIV = 134, SPV_S_DIV = 135,
    SPV_F_DIV = 136, SPV_U_MOD = 137, SPV_VECTOR_TIMES_MATRIX = 144, SPV_MATRIX_TIMES_VECTOR = 145,
    SPV_MATRIX_TIMES_MATRIX = 146, SPV_DOT = 148, SPV_ANY = 154, SPV_ALL = 155,
    SPV_LOGICAL_EQUAL = 164, SPV_LOGICAL_NOT_EQUAL = 165, SPV_LOGICAL_OR = 166,
    SPV_LOGICAL_AND = 167, SPV_LOGICAL_NOT = 168, SPV_SELECT = 169, SPV_I_EQUAL = 170,
    SPV_I_NOT_EQUAL = 171, SPV_U_GREATER = 172, SPV_S_GREATER = 173, SPV_U_GREATER_EQUAL = 174,
    SPV_S_GREATER_EQUAL = 175, SPV_U_LESS = 176, SPV_S_LESS = 177, SPV_U_LESS_EQUAL = 178,
    SPV_S_LESS_EQUAL = 179, SPV_F_ORD_EQUAL = 180, SPV_F_UNORD_NOT_EQUAL = 183,
    SPV_F_ORD_LESS = 184, SPV_F_ORD_GREATER = 186, SPV_F_ORD_LESS_EQUAL = 188,
    SPV_F_ORD_GREATER_EQUAL = 190, SPV_SHIFT_RIGHT_LOGICAL = 194, SPV_SHIFT_RIGHT_ARITHMETIC = 195,
    SPV_SHIFT_LEFT_LOGICAL = 196, SPV_BITWISE_OR = 197, SPV_BITWISE_XOR = 198,
    SPV_BITWISE_AND = 199, SPV_NOT = 200, SPV_DPDX = 207, SPV_DPDY = 208, SPV_FWIDTH = 209,
    SPV_LOOP_MERGE = 246, SPV_SELECTION_MERGE = 247, SPV_LABEL = 248, SPV_BRANCH = 249,
    SPV_BRANCH_CONDITIONAL = 250, SPV_KILL = 252, SPV_RETURN = 253, SPV_RETURN_VALUE = 254,
};
// clang-format on

typedef enum {
    CLASS_UNIFORM_CONSTANT = 0,
    CLASS_INPUT = 1,
    CLASS_UNIFORM = 2,
    CLASS_OUTPUT = 3,
    CLASS_PRIVATE = 6,
    CLASS_FUNCTION = 7,
} StorageClass;

enum { GLSL_STD_450_ID = 1 };

/// A failed allocation leaves wrong words behind and is reported at the end.
typedef struct {
    const NslProgram* program;
    NslStage stage;
    Id id_count;
    bool failed;

    Buffer decorations;
    Buffer declarations; ///< Types, constants and globals.
    Buffer functions;
    Buffer body; ///< Of the current function, kept apart as its variables must all come first.

    Id* ids;      ///< By the id of a variable or function. For STORAGE_ROWS, its member's index.
    Id* type_ids; ///< By the id of a type.
    Id blocks[NSL_MAX_BLOCKS];
    ARRAY(Id) stack; ///< The operands of the instructions that are being put together.

    uint32_t* shared; ///< A hash table of where types and constants are in `declarations`, plus 1.
    uint32_t shared_count, shared_capacity;

    Id break_label, continue_label;
} Writer;

/// Turns its arguments, which it evaluates once, into the two parameters `words` and `count`.
#define WORDS(...) \
    (const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

// ---- Words, types and constants (words.c)

static inline Id nsl_spirv_id(Writer* writer)
{
    return writer->id_count++;
}

void nsl_spirv_write(Buffer* section, unsigned opcode, const uint32_t* words, size_t count);

/// Writes an instruction that has a type and a result, and returns the result.
Id nsl_spirv_result(Writer* writer, Buffer* section, unsigned opcode, Id type,
                    const uint32_t* words, size_t count);

void nsl_spirv_push(Writer* writer, Id operand);

/// Like nsl_spirv_result into the body, with the operands that were pushed since the stack held
/// `mark`.
Id nsl_spirv_pop(Writer* writer, unsigned opcode, Id type, size_t mark);

/// Declares a type, with a `type` of 0, or a constant, unless the same one has been.
Id nsl_spirv_shared(Writer* writer, unsigned opcode, Id type, const uint32_t* words, size_t count);

/// Like nsl_spirv_shared, with the operands that were pushed since the stack held `mark`.
Id nsl_spirv_pop_shared(Writer* writer, unsigned opcode, Id type, size_t mark);

Id nsl_spirv_type(Writer* writer, const Type* type);
Id nsl_spirv_image_type(Writer* writer, const Type* sampler);
Id nsl_spirv_pointer_type(Writer* writer, StorageClass storage, Id type);
Id nsl_spirv_constant(Writer* writer, const Type* type, const Scalar* values);
Id nsl_spirv_integer(Writer* writer, uint32_t value);

// ---- Code (instructions.c)

Id nsl_spirv_value(Writer* writer, const Expr* expr);
Id nsl_spirv_address(Writer* writer, const Expr* expr);
