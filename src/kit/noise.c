// Gradient, simplex and cellular noise (Perlin, 2002 and 2001; Worley, 1996). A hash of each
// lattice point takes the place of Perlin's table, so the patterns have seeds and do not repeat.
#include "natiny/noise.h"

#include "kit/generator.h"

#include <math.h>

enum { MOST_OCTAVES = 16 };

/// A point as the lattice's cell that holds it, and its place in there from 0 to 1.
typedef struct {
    int64_t cell[3];
    double within[3];
} Place;

/// Keeps a coordinate where a double still has a fraction, and a cell's number fits its integer.
static double tame(double coordinate)
{
    return isfinite(coordinate) ? CLAMP(coordinate, -1e15, 1e15) : 0;
}

static Place find_place(double x, double y, double z)
{
    const double point[3] = {tame(x), tame(y), tame(z)};
    Place place;
    for (int axis = 0; axis < 3; axis++) {
        int64_t whole = (int64_t)point[axis];
        place.cell[axis] = whole - (point[axis] < (double)whole);
        place.within[axis] = point[axis] - (double)place.cell[axis];
    }
    return place;
}

static uint64_t hash_cell(const int64_t cell[3], uint64_t key)
{
    return scramble_bits(key + (uint64_t)cell[0] * 0xd1b54a32d192ed03 +
                         (uint64_t)cell[1] * 0xabc98388fb8fac03 +
                         (uint64_t)cell[2] * 0x8cb92ba72f3d8dd7);
}

static uint64_t key_from_seed(int64_t seed)
{
    return scramble_bits((uint64_t)seed + 1);
}

/// The height at `offset` of a slope that rises towards the middle of one of a cube's 12 edges.
static double slope(uint64_t hash, const double offset[3])
{
    uint32_t axis = (uint32_t)((hash >> 32) * 3 >> 32);
    double first = offset[axis], second = offset[(axis + 1) % 3];
    return (hash & 1 ? first : -first) + (hash & 2 ? second : -second);
}

static double gradient_noise(Place place, const uint32_t periods[3], int64_t seed)
{
    const double highest = 1.0364; // That the slopes of a cell can add up to.
    double fade[3];
    for (int axis = 0; axis < 3; axis++) {
        double t = place.within[axis];
        fade[axis] = t * t * t * (t * (t * 6 - 15) + 10);
    }

    uint64_t key = key_from_seed(seed);
    double sum = 0;
    for (int corner = 0; corner < 8; corner++) {
        int64_t cell[3];
        double offset[3], weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            int step = corner >> axis & 1;
            int64_t period = periods[axis];
            cell[axis] = place.cell[axis] + step;
            cell[axis] = period ? (cell[axis] % period + period) % period : cell[axis];
            offset[axis] = place.within[axis] - step;
            weight *= step ? fade[axis] : 1 - fade[axis];
        }
        sum += weight * slope(hash_cell(cell, key), offset);
    }
    return sum / highest;
}

double natiny_noise_perlin(double x, double y, double z, int64_t seed)
{
    return gradient_noise(find_place(x, y, z), (uint32_t[3]){0}, seed);
}

double natiny_noise_tiling(double x, double y, uint32_t period_x, uint32_t period_y, int64_t seed)
{
    return gradient_noise(find_place(x, y, 0), (uint32_t[3]){period_x, period_y}, seed);
}

double natiny_noise_simplex(double x, double y, double z, int64_t seed)
{
    const double scale = 76.8; // Just under the inverse of the highest sum.
    x = tame(x), y = tame(y), z = tame(z);
    double skew = (x + y + z) / 3;
    Place place = find_place(x + skew, y + skew, z + skew);

    // The corners of the point's tetrahedron step along the axes in the order of its coordinates.
    const double* in = place.within;
    const int rank[3] = {(in[1] > in[0]) + (in[2] > in[0]), (in[0] >= in[1]) + (in[2] > in[1]),
                         (in[0] >= in[2]) + (in[1] >= in[2])};
    uint64_t key = key_from_seed(seed);
    double sum = 0;
    for (int corner = 0; corner < 4; corner++) {
        int64_t cell[3];
        double offset[3], falloff = 0.5, unskew = (in[0] + in[1] + in[2] - corner) / 6;
        for (int axis = 0; axis < 3; axis++) {
            int step = rank[axis] < corner;
            cell[axis] = place.cell[axis] + step;
            offset[axis] = in[axis] - step - unskew;
            falloff -= offset[axis] * offset[axis];
        }
        if (falloff > 0)
            sum += falloff * falloff * falloff * falloff * slope(hash_cell(cell, key), offset);
    }
    return sum * scale;
}

double natiny_noise_fractal(double x, double y, double z, int64_t seed, int octaves, double gain)
{
    double sum = 0, total = 0, strength = 1, scale = 1;
    for (int octave = 0; octave < CLAMP(octaves, 1, MOST_OCTAVES); octave++) {
        int64_t own_seed = seed ^ (int64_t)octave << 48;
        double shift = 0.37 * octave; // Or all would be 0 at the origin.
        sum += strength * natiny_noise_simplex(tame(x) * scale + shift, tame(y) * scale - shift,
                                               tame(z) * scale, own_seed);
        total += strength;
        strength *= CLAMP(gain, 0.0, 1.0);
        scale *= 2;
    }
    return sum / total;
}

/// Each cell has one point. Any that is nearer than 1 is in the point's cell or one that touches
/// it.
double natiny_noise_cellular(double x, double y, double z, int64_t seed)
{
    Place place = find_place(x, y, z);
    uint64_t key = key_from_seed(seed);
    double nearest = 1;
    for (int neighbor = 0; neighbor < 27; neighbor++) {
        const int step[3] = {neighbor % 3 - 1, neighbor / 3 % 3 - 1, neighbor / 9 - 1};
        const int64_t* home = place.cell;
        uint64_t hash =
            hash_cell((int64_t[]){home[0] + step[0], home[1] + step[1], home[2] + step[2]}, key);
        double squared = 0;
        for (int axis = 0; axis < 3; axis++) {
            double point = (double)(hash >> axis * 21 & 0x1fffff) * 0x1p-21;
            double offset = step[axis] + point - place.within[axis];
            squared += offset * offset;
        }
        nearest = MIN(nearest, squared);
    }
    return sqrt(nearest);
}
