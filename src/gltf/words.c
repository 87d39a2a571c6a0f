// Splits OBJ and MTL text, and reads its numbers.
#include "gltf/words.h"

#include <float.h>
#include <math.h>
#include <string.h>

static bool is_break(char c)
{
    return c == '\n' || c == '\r';
}

static bool is_digit(char c)
{
    return c >= '0' && c <= '9';
}

/// Control characters count as space, and so does a backslash that joins two lines.
static bool is_space(const char* at, const char* end)
{
    return (uint8_t)*at <= ' ' || (*at == '\\' && (at + 1 == end || is_break(at[1])));
}

Words words_take_line(Words* text, size_t* number)
{
    Words line = {text->start, text->start};
    bool comment = line.start < text->end && *line.start == '#';
    for (bool joined = true; joined;) {
        const char* at = text->start;
        while (at < text->end && !is_break(*at))
            at++;
        joined = !comment && at > text->start && at[-1] == '\\';
        line.end = at;
        if (at < text->end)
            at += at + 1 < text->end && at[0] == '\r' && at[1] == '\n' ? 2 : 1;
        text->start = at;
        ++*number;
    }
    return line;
}

Words words_take(Words* line)
{
    const char* at = line->start;
    while (at < line->end && is_space(at, line->end))
        at++;
    Words word = {at, at};
    if (at < line->end && *at == '#')
        return word;
    while (word.end < line->end && !is_space(word.end, line->end))
        word.end++;
    line->start = word.end;
    return word;
}

Words words_trim(Words line)
{
    while (line.start < line.end && is_space(line.start, line.end))
        line.start++;
    while (line.start < line.end && is_space(line.end - 1, line.end))
        line.end--;
    return line;
}

static bool starts_with(Words word, const char* lower)
{
    for (const char* at = word.start; *lower; at++, lower++)
        if (at == word.end || (*at >= 'A' && *at <= 'Z' ? *at - 'A' + 'a' : *at) != *lower)
            return false;
    return true;
}

bool words_equal(Words word, const char* lower)
{
    return words_length(word) == strlen(lower) && starts_with(word, lower);
}

/// Takes a sign, and returns whether it is a minus.
static bool take_sign(Words* word)
{
    bool present = word->start < word->end && (*word->start == '-' || *word->start == '+');
    return present && *word->start++ == '-';
}

/// Appends digits to `value`, and returns how many there were.
static size_t take_digits(Words* word, double* value, double* dropped)
{
    const double exact = 1e18; // Later digits cannot change a float.
    const char* first = word->start;
    for (; word->start < word->end && is_digit(*word->start); word->start++) {
        if (*value < exact)
            *value = *value * 10 + (*word->start - '0');
        else
            ++*dropped;
    }
    return (size_t)(word->start - first);
}

static double scale_by_ten(double value, double exponent)
{
    double power = 1;
    double square = 10;
    for (int bits = (int)MIN(fabs(exponent), 255); bits; bits >>= 1, square *= square)
        power *= bits & 1 ? square : 1;
    return exponent < 0 ? value / power : value * power;
}

bool words_to_number(Words word, float* number)
{
    bool negative = take_sign(&word);
    if (starts_with(word, "nan") || starts_with(word, "inf") || starts_with(word, "1.#")) {
        *number = NAN;
        return true;
    }

    double value = 0;
    double exponent = 0;
    size_t whole_digits = take_digits(&word, &value, &exponent);
    size_t fraction_digits = 0;
    if (word.start < word.end && (*word.start == '.' || *word.start == ',')) {
        word.start++;
        fraction_digits = take_digits(&word, &value, &exponent);
        exponent -= (double)fraction_digits;
    }
    if (starts_with(word, "e")) {
        word.start++;
        bool small = take_sign(&word);
        double written = 0;
        double ignored = 0;
        if (!take_digits(&word, &written, &ignored))
            return false;
        exponent += small ? -written : written;
    }
    if (word.start < word.end || whole_digits + fraction_digits == 0)
        return false;

    value = scale_by_ten(value, exponent);
    *number = value > FLT_MAX ? NAN : (float)(negative ? -value : value);
    return true;
}
