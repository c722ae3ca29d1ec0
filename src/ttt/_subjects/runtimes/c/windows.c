/* The host on Windows. C's library reads and writes by calling ReadFile and WriteFile, which it
 * finds in its table of imports. The host puts its own two functions there. */
#include <windows.h>

static BOOL WINAPI read_file(HANDLE file, void *buffer, DWORD size, DWORD *done, OVERLAPPED *at) {
    if (file != GetStdHandle(STD_INPUT_HANDLE)) return ReadFile(file, buffer, size, done, at);
    *done = read_keyboard(buffer, size);
    return TRUE;
}

static BOOL WINAPI write_file(HANDLE file, void *text, DWORD size, DWORD *done, OVERLAPPED *at) {
    if (file != GetStdHandle(STD_OUTPUT_HANDLE) && file != GetStdHandle(STD_ERROR_HANDLE))
        return WriteFile(file, text, size, done, at);
    *done = write_screen(text, size);
    return TRUE;
}

static void replace_import(const char *library, const char *name, void *ours) {
    char *base = (char *)GetModuleHandleA(library);
    if (!base) return;
    IMAGE_NT_HEADERS *headers = (void *)(base + ((IMAGE_DOS_HEADER *)base)->e_lfanew);
    IMAGE_DATA_DIRECTORY *tables = headers->OptionalHeader.DataDirectory;
    DWORD table = tables[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
    for (IMAGE_IMPORT_DESCRIPTOR *imports = (void *)(base + table); imports->Name; imports++) {
        ULONG_PTR *names = (void *)(base + imports->OriginalFirstThunk);
        void **functions = (void *)(base + imports->FirstThunk);
        for (int i = 0; names[i]; i++) {
            IMAGE_IMPORT_BY_NAME *import = (void *)(base + names[i]);
            if (IMAGE_SNAP_BY_ORDINAL(names[i]) || strcmp((char *)import->Name, name)) continue;
            DWORD protection;
            VirtualProtect(&functions[i], sizeof ours, PAGE_READWRITE, &protection);
            functions[i] = ours;
            VirtualProtect(&functions[i], sizeof ours, protection, &protection);
        }
    }
}

static void leave(void) {
    fflush(replies);
    _exit(0);
}

static void fork_into(const char *entrance) {} /* ttt never asks for that here */

static LONG WINAPI on_exception(EXCEPTION_POINTERS *exception) {
    static char cause[64];
    DWORD code = exception->ExceptionRecord->ExceptionCode;
    sprintf(cause, "was stopped by Windows with code 0x%lX", code);
    crash(cause);
    return EXCEPTION_EXECUTE_HANDLER;
}

static void on_abort(int number) { crash("was aborted"); }

__attribute__((constructor(101))) static void start(void) {
    const char *libraries[] = {"ucrtbase.dll", "msvcrt.dll"}; /* MinGW comes for either */
    for (int i = 0; i < 2; i++) {
        replace_import(libraries[i], "ReadFile", read_file);
        replace_import(libraries[i], "WriteFile", write_file);
    }
    SetUnhandledExceptionFilter(on_exception);
    signal(SIGABRT, on_abort);
    begin(fopen(__argv[__argc - 2], "rb"), fopen(__argv[__argc - 1], "wb"));
}
