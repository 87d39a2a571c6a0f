// The files of the workload.
#pragma once

#include <stddef.h>

enum { TREE_FILES = 10000, TREE_NAME_SIZE = 32, TREE_LARGEST_FILE = 20000 };

/// Names rise with `index`, so that reading by index is reading in order.
void tree_name(int index, char name[TREE_NAME_SIZE]);

/// Makes a file of 1 to 20 KB, text or noise in turn, and returns its size.
size_t tree_fill(int index, unsigned char bytes[TREE_LARGEST_FILE]);
