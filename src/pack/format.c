// Checksums and encryption for packs.
//
// The cipher is XChaCha20-Poly1305. Its nonce is a keyed hash of the contents, as in Rogaway and
// Shrimpton's SIV, so packing is repeatable and yet different contents never share a nonce.
#include "pack/format.h"

#include <sodium/core.h>
#include <sodium/crypto_aead_xchacha20poly1305.h>
#include <sodium/crypto_generichash_blake2b.h>
#include <sodium/crypto_pwhash_argon2id.h>
#include <sodium/utils.h>
#include <xxhash.h>

#include <string.h>

/// Light, as every start of a game pays for it, and a game carries its passphrase anyway.
enum { ARGON_PASSES = 2, ARGON_MEMORY = 4 * 1024 * 1024 };

static void* allocate(void* unused, size_t size)
{
    (void)unused;
    return memory_alloc(size);
}

static void release(void* unused, void* block)
{
    (void)unused;
    memory_free(block);
}

ZSTD_customMem pack_get_allocator(void)
{
    return (ZSTD_customMem){allocate, release, NULL};
}

uint64_t pack_checksum(const void* bytes, size_t size)
{
    return XXH64(bytes, size, 0);
}

bool pack_derive_keys(PackKeys* keys, const char* passphrase, Error* error)
{
    // A random salt would make each packing differ.
    static const uint8_t salt[crypto_pwhash_argon2id_SALTBYTES + 1] = "Natiny pack keys";
    uint8_t both[2 * PACK_KEY_SIZE];
    if (sodium_init() < 0 ||
        crypto_pwhash_argon2id(both, sizeof both, passphrase, strlen(passphrase), salt,
                               ARGON_PASSES, ARGON_MEMORY,
                               crypto_pwhash_argon2id_ALG_ARGON2ID13) != 0)
        return error_out_of_memory(error);

    keys->encrypts = true;
    memcpy(keys->cipher, both, PACK_KEY_SIZE);
    memcpy(keys->nonces, both + PACK_KEY_SIZE, PACK_KEY_SIZE);
    sodium_memzero(both, sizeof both);
    return true;
}

void pack_forget_keys(PackKeys* keys)
{
    sodium_memzero(keys, sizeof *keys);
}

size_t pack_get_tag_size(const PackKeys* keys)
{
    return keys->encrypts ? PACK_TAG_SIZE : 0;
}

void pack_seal(const PackKeys* keys, uint8_t* bytes, size_t size, uint8_t seal[PACK_SEAL_SIZE])
{
    if (keys->encrypts) {
        crypto_generichash_blake2b(seal, PACK_SEAL_SIZE, bytes, size, keys->nonces, PACK_KEY_SIZE);
        crypto_aead_xchacha20poly1305_ietf_encrypt(bytes, NULL, bytes, size, NULL, 0, NULL, seal,
                                                   keys->cipher);
        return;
    }
    uint64_t checksum = pack_checksum(bytes, size);
    for (size_t i = 0; i < PACK_SEAL_SIZE; i++, checksum >>= 8)
        seal[i] = (uint8_t)checksum;
}

bool pack_unseal(const PackKeys* keys, uint8_t* bytes, size_t size,
                 const uint8_t seal[PACK_SEAL_SIZE])
{
    if (!keys->encrypts)
        return archive_take(&seal, PACK_CHECKSUM_SIZE) == pack_checksum(bytes, size);
    return crypto_aead_xchacha20poly1305_ietf_decrypt(
               bytes, NULL, NULL, bytes, size + PACK_TAG_SIZE, NULL, 0, seal, keys->cipher) == 0;
}
