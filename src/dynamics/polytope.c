// Growing a convex polyhedron a point at a time, by the beneath-beyond method (Kallay, 1984).
#include "dynamics/polytope.h"

static void add_face(Polytope* polytope, int a, int b, int c)
{
    Precise origin = polytope->corners[a].point;
    Precise normal =
        precise_normalize(precise_cross(precise_sub(polytope->corners[b].point, origin),
                                        precise_sub(polytope->corners[c].point, origin)));
    polytope->faces[polytope->face_count++] = (PolytopeFace){
        normal, precise_dot(normal, origin), -1, {(uint8_t)a, (uint8_t)b, (uint8_t)c}};
}

/// Lists directions that span all that the corners so far do not, and returns how many.
static int find_missing_directions(const Polytope* polytope, Precise directions[3])
{
    const Corner* corners = polytope->corners;
    if (polytope->corner_count == 1) {
        directions[0] = (Precise){0, 1, 0};
        directions[1] = (Precise){1, 0, 0};
        directions[2] = (Precise){0, 0, 1};
        return 3;
    }
    Precise edge = precise_normalize(precise_sub(corners[1].point, corners[0].point));
    Precise other = polytope->corner_count == 3 ? precise_sub(corners[2].point, corners[0].point)
                    : fabs(edge.x) > 0.6        ? (Precise){0, 0, 1}
                                                : (Precise){1, 0, 0};
    directions[0] = precise_normalize(precise_cross(edge, other));
    directions[1] = precise_cross(edge, directions[0]);
    return 4 - polytope->corner_count;
}

bool polytope_start(Polytope* polytope, Farthest farthest, const void* shape, double thin,
                    Precise* flat)
{
    Corner* corners = polytope->corners;
    for (; polytope->corner_count < 4; polytope->corner_count++) {
        Precise directions[3];
        int count = find_missing_directions(polytope, directions);
        double best = thin;
        for (int i = 0; i < 2 * count; i++) {
            Precise direction = precise_scale(directions[i / 2], i % 2 ? -1 : 1);
            Corner corner = farthest(shape, direction);
            double reach = precise_dot(precise_sub(corner.point, corners[0].point), direction);
            if (reach > best) {
                best = reach;
                corners[polytope->corner_count] = corner;
            }
        }
        *flat = directions[0];
        if (best == thin)
            return false;
    }

    polytope->face_count = 0;
    add_face(polytope, 0, 1, 2);
    bool inside_out =
        precise_dot(polytope->faces[0].normal, corners[3].point) > polytope->faces[0].offset;
    int b = inside_out ? 2 : 1, c = inside_out ? 1 : 2;
    polytope->face_count = 0;
    add_face(polytope, 0, b, c);
    add_face(polytope, 0, 3, b);
    add_face(polytope, b, 3, c);
    add_face(polytope, c, 3, 0);
    return true;
}

static bool sees(const PolytopeFace* face, Precise point)
{
    return precise_dot(face->normal, point) - face->offset > 1e-10;
}

bool polytope_expand(Polytope* polytope, Corner corner)
{
    if (polytope->corner_count == POLYTOPE_MAX_CORNERS)
        return false;

    // The horizon is those edges of the visible faces that no other visible face has in reverse.
    uint64_t edges[POLYTOPE_MAX_CORNERS] = {0};
    int hidden = 0;
    for (int i = 0; i < polytope->face_count; i++) {
        const uint8_t* ring = polytope->faces[i].corners;
        bool visible = sees(&polytope->faces[i], corner.point);
        hidden += !visible;
        for (int k = 0; k < 3 && visible; k++) {
            int from = ring[k], to = ring[(k + 1) % 3];
            if (edges[to] >> from & 1)
                edges[to] &= ~(1ULL << from);
            else
                edges[from] |= 1ULL << to;
        }
    }
    int horizon = 0;
    for (int from = 0; from < polytope->corner_count; from++) {
        if (edges[from] & (edges[from] - 1))
            return false; // Rounding made the visible part other than one disc.
        horizon += edges[from] != 0;
    }
    if (horizon < 3 || hidden + horizon > POLYTOPE_MAX_FACES)
        return false;

    int count = polytope->face_count, added = polytope->corner_count++;
    polytope->corners[added] = corner;
    polytope->face_count = 0;
    for (int i = 0; i < count; i++)
        if (!sees(&polytope->faces[i], corner.point))
            polytope->faces[polytope->face_count++] = polytope->faces[i];
    for (int from = 0; from < added; from++)
        if (edges[from])
            add_face(polytope, from, __builtin_ctzll(edges[from]), added);
    return true;
}
