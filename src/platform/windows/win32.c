// Converts between the engine's UTF-8 and the system's UTF-16, and puts failures into words.
#include "platform/windows/win32.h"

#include <wchar.h>

bool win32_widen(const char* path, WidePath* wide)
{
    if (MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, wide->text, WIDE_PATH_SIZE))
        return true;
    SetLastError(GetLastError() == ERROR_INSUFFICIENT_BUFFER ? ERROR_FILENAME_EXCED_RANGE
                                                             : ERROR_INVALID_NAME);
    return false;
}

void win32_narrow(const wchar_t* text, Buffer* narrow)
{
    int length = (int)wcslen(text);
    int size = WideCharToMultiByte(CP_UTF8, 0, text, length, NULL, 0, NULL, NULL);
    char* bytes = buffer_extend(narrow, (size_t)size);
    if (bytes)
        WideCharToMultiByte(CP_UTF8, 0, text, length, bytes, size, NULL, NULL);
}

HANDLE win32_open_to_look(const wchar_t* path)
{
    return CreateFileW(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

bool win32_follow_links(const WidePath* path, WidePath* final)
{
    HANDLE file = win32_open_to_look(path->text);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    WidePath found;
    DWORD length = GetFinalPathNameByHandleW(file, found.text, WIDE_PATH_SIZE, 0);
    CloseHandle(file);
    if (length == 0 || length >= WIDE_PATH_SIZE)
        return false;

    // It comes as \\?\C:\name or \\?\UNC\server\name, forms in which a slash is no separator.
    wchar_t* start = found.text + wcslen(L"\\\\?\\");
    if (wcsncmp(start, L"UNC\\", 4) == 0) {
        start += 2;
        *start = L'\\';
    }
    wmemcpy(final->text, start, wcslen(start) + 1);
    return true;
}

bool win32_fail(Error* error, const char* verb, const char* path)
{
    DWORD code = GetLastError();
    wchar_t words[256];
    DWORD length = FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                                  code, 0, words, COUNT_OF(words), NULL);
    while (length > 0 && wcschr(L".\r\n ", words[length - 1]))
        length--;
    char reason[3 * COUNT_OF(words)] = "";
    WideCharToMultiByte(CP_UTF8, 0, words, (int)length, reason, sizeof reason - 1, NULL, NULL);

    if (!*reason)
        return error_set(error, "cannot %s \"%s\": error %lu", verb, path, code);
    return error_set(error, "cannot %s \"%s\": %s", verb, path,
                     code == ERROR_PATH_NOT_FOUND ? "its folder does not exist" : reason);
}
