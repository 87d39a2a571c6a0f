// Mounts 10,000 files and reads them in order, from a pack or through PhysicsFS from a zip.
//
// Run it in a scratch folder: first as "make", and then as "physfs", "plain" or "encrypted". Those
// print the milliseconds of processor time, and the megabytes on disk.
#include "../settings.h"
#include "natiny/resource.h"
#include "tree.h"

#include <physfs.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

static const char passphrase[] = "a passphrase";
static int file_count;

/// Stops the benchmark if a file did not come back as it was made.
static void check(int index, const void* bytes, size_t size)
{
    static unsigned char expected[TREE_LARGEST_FILE];
    if (size != tree_fill(index, expected) || memcmp(bytes, expected, size) != 0) {
        fprintf(stderr, "file %d is wrong\n", index);
        exit(1);
    }
}

static bool write_file(int index)
{
    static unsigned char bytes[TREE_LARGEST_FILE];
    char name[TREE_NAME_SIZE];
    char path[2 * TREE_NAME_SIZE];
    tree_name(index, name);
    snprintf(path, sizeof path, "loose/%.3s", name);
    mkdir(path, 0777);
    snprintf(path, sizeof path, "loose/%s", name);

    size_t size = tree_fill(index, bytes);
    FILE* file = fopen(path, "wb");
    bool written = file && fwrite(bytes, 1, size, file) == size;
    return file && fclose(file) == 0 && written;
}

static bool make(void)
{
    mkdir("loose", 0777);
    for (int i = 0; i < file_count; i++)
        if (!write_file(i))
            return false;
    return natiny_resource_pack("loose", "plain", 0, NULL) &&
           (get_scale() > 1 || natiny_resource_pack("loose", "encrypted", 0, passphrase));
}

static bool read_zip(bool checks)
{
    bool read = PHYSFS_init(NULL) && PHYSFS_mount("files.zip", NULL, 1);
    for (int i = 0; read && i < file_count; i++) {
        char name[TREE_NAME_SIZE];
        tree_name(i, name);
        PHYSFS_File* file = PHYSFS_openRead(name);
        if (!file)
            return false;
        size_t size = (size_t)PHYSFS_fileLength(file);
        void* bytes = malloc(size);
        read = bytes && PHYSFS_readBytes(file, bytes, size) == (PHYSFS_sint64)size;
        if (read && checks)
            check(i, bytes, size);
        free(bytes);
        PHYSFS_close(file);
    }
    return PHYSFS_deinit() && read;
}

static bool read_pack(const char* folder, bool checks)
{
    if (!natiny_resource_mount(folder, passphrase))
        return false;
    for (int i = 0; i < file_count; i++) {
        char name[TREE_NAME_SIZE];
        tree_name(i, name);
        NatinyResource file = natiny_resource_load(name);
        if (!file)
            return false;
        if (checks)
            check(i, natiny_resource_get_data(file), natiny_resource_get_size(file));
        natiny_resource_destroy(file);
    }
    natiny_resource_shutdown();
    return true;
}

static long long size_of(const char* path)
{
    struct stat status;
    return stat(path, &status) == 0 ? (long long)status.st_size : 0;
}

static long long size_of_pack(const char* folder)
{
    char path[64];
    snprintf(path, sizeof path, "%s/index.pack", folder);
    long long total = 0;
    for (int number = 0; size_of(path) > 0; number++) {
        total += size_of(path);
        snprintf(path, sizeof path, "%s/%04d.pack", folder, number);
    }
    return total;
}

int main(int count, char** arguments)
{
    if (count != 2)
        return 2;
    file_count = TREE_FILES * get_scale();
    const char* side = arguments[1];
    if (strcmp(side, "make") == 0)
        return !make();

    bool is_peer = strcmp(side, "physfs") == 0;
    clock_t start = clock();
    bool read = is_peer ? read_zip(false) : read_pack(side, false);
    double milliseconds = 1000 * (double)(clock() - start) / CLOCKS_PER_SEC;
    if (!read || !(is_peer ? read_zip(true) : read_pack(side, true)))
        return 1;
    printf("%.2f %f\n", milliseconds,
           1e-6 * (double)(is_peer ? size_of("files.zip") : size_of_pack(side)));
    return 0;
}
