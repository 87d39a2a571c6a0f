# Windows.

set(NATINY_SYSTEM_LIBRARIES kernel32 user32 gdi32 shell32 advapi32 imm32 ole32 oleaut32 setupapi
    uuid version winmm)
