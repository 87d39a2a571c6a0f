// The ambisonic channels that the table of filters is fitted to: real spherical harmonics to the
// second order, in ACN order with N3D scaling.
#pragma once

enum { KEMAR_CHANNELS = 9, KEMAR_TAPS = 64, KEMAR_RATE = 48000 };

/// Gives each channel's share of a sound from x (ahead), y (the ear's own side) and z (up). A
/// vector shorter than 1 spreads the sound, until at 0 it comes from everywhere.
static inline void kemar_encode(float x, float y, float z, float shares[KEMAR_CHANNELS])
{
    float xx = x * x, yy = y * y, zz = z * z;
    shares[0] = 1;
    shares[1] = 1.7320508F * y;
    shares[2] = 1.7320508F * z;
    shares[3] = 1.7320508F * x;
    shares[4] = 3.8729833F * x * y;
    shares[5] = 3.8729833F * y * z;
    shares[6] = 1.1180340F * (2 * zz - xx - yy);
    shares[7] = 3.8729833F * x * z;
    shares[8] = 1.9364917F * (xx - yy);
}
