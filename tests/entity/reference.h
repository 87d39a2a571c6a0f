// The hierarchy's mathematics done the plain way: 4 by 4 matrices of doubles and the C library's
// angles.
#pragma once

#include <math.h>

/// By row and then column.
typedef struct {
    double at[4][4];
} Matrix;

static inline Matrix matrix_identity(void)
{
    return (Matrix){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}, {0, 0, 0, 1}}};
}

static inline Matrix matrix_product(Matrix a, Matrix b)
{
    Matrix product = {{{0}}};
    for (int row = 0; row < 4; row++)
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 4; k++)
                product.at[row][column] += a.at[row][k] * b.at[k][column];
    return product;
}

static inline Matrix matrix_turn(int axis, double degrees)
{
    double angle = degrees * acos(-1) / 180;
    int from = (axis + 1) % 3;
    int to = (axis + 2) % 3;
    Matrix turn = matrix_identity();
    turn.at[from][from] = turn.at[to][to] = cos(angle);
    turn.at[to][from] = sin(angle);
    turn.at[from][to] = -sin(angle);
    return turn;
}

static inline Matrix matrix_euler(const float degrees[3])
{
    return matrix_product(matrix_turn(1, degrees[1]),
                          matrix_product(matrix_turn(0, degrees[0]), matrix_turn(2, degrees[2])));
}

static inline Matrix matrix_placed(const float position[3], Matrix rotation, const float scale[3])
{
    for (int row = 0; row < 3; row++) {
        rotation.at[row][3] = position[row];
        for (int column = 0; column < 3; column++)
            rotation.at[row][column] *= scale[column];
    }
    return rotation;
}
