// A value, with a method that is an operator.
#pragma once

/// A stretch of a line.
/// @value
/// @default size=1
typedef struct NatinySpan {
    float start, size;
} NatinySpan;

/// Moves a span along.
/// @operator add
NatinySpan natiny_span_shift(NatinySpan span, float by);
