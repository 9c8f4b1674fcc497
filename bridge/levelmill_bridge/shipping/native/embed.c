/* Runs Python's own main function on a thread inside Godot. It needs no headers of either.
 *
 * Its orders are: LIBPYTHON -- PYTHON [ARGUMENT]...
 * As an extension, it reads them from the variable LEVELMILL_EMBED, one a line. Built with
 * LEVELMILL_TRIAL, it is a program that takes them as arguments: a Python that can't start ends
 * its whole process, so the add-on lets it end that one first. */

#define _GNU_SOURCE
#define _CRT_SECURE_NO_WARNINGS
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
typedef wchar_t Char;
#define EXPORTED __declspec(dllexport)
#define PYTHON_MAIN "Py_Main"
#define find(library, name) ((void *)GetProcAddress(library, name))

static void *open_python(const Char *path) {
    void *library = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    if (!library) fprintf(stderr, "Can't load %ls: Windows error %lu\n", path, GetLastError());
    return library;
}

#else
#include <dlfcn.h>
#include <pthread.h>
#include <unistd.h>
typedef char Char;
#define EXPORTED __attribute__((visibility("default")))
#define PYTHON_MAIN "Py_BytesMain"
#define find dlsym

/* Global, since numpy looks Python's functions up by name alone. */
static void *open_python(const Char *path) {
    void *library = dlopen(path, RTLD_NOW | RTLD_GLOBAL);
    if (!library) fprintf(stderr, "Can't load %s\n", dlerror());
    return library;
}
#endif

static void *python;
static int (*python_main)(int, Char **);
static int python_argc;
static Char **python_argv;

static int load(int count, Char **orders) {
    if (count < 3) {
        fputs("No Python was named. This is for the levelmill add-on to run.\n", stderr);
        return 0;
    }
    if (!(python = open_python(orders[0]))) return 0;
    python_main = (int (*)(int, Char **))find(python, PYTHON_MAIN);
    if (!python_main) fputs("The library is not Python 3.\n", stderr);
    python_argc = count - 2;
    python_argv = orders + 2;
    return python_main != NULL;
}

#ifdef LEVELMILL_TRIAL

#ifdef _WIN32
#define main wmain
#endif
int main(int argc, Char **argv) {
    return load(argc - 1, argv + 1) ? python_main(python_argc, python_argv) : 1;
}

#else

enum { MOST_ORDERS = 256, STACK_BYTES = 16 << 20, MSEC_TO_HALT = 1000, SCENE_LEVEL = 2 };

typedef struct {
    int minimum_level;
    void *userdata;
    void (*initialize)(void *userdata, int level);
    void (*deinitialize)(void *userdata, int level);
} GDExtensionInitialization;

static volatile int is_halted;

#ifdef _WIN32
#define THREAD(name) static DWORD WINAPI name(void *unused)
#define sleep_a_msec() Sleep(1)

static int start_thread(LPTHREAD_START_ROUTINE work) {
    HANDLE thread = CreateThread(NULL, STACK_BYTES, work, NULL, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread && CloseHandle(thread);
}

static Char *take_orders(void) {
    DWORD length = GetEnvironmentVariableW(L"LEVELMILL_EMBED", NULL, 0);
    Char *orders = length ? calloc(length, sizeof(Char)) : NULL;
    if (orders) GetEnvironmentVariableW(L"LEVELMILL_EMBED", orders, length);
    SetEnvironmentVariableW(L"LEVELMILL_EMBED", NULL);
    return orders;
}

static void stay_loaded(void) {
    HMODULE self;
    DWORD flags = GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN;
    GetModuleHandleExW(flags, (LPCWSTR)(void *)&python, &self);
}

#else
#define THREAD(name) static void *name(void *unused)
#define sleep_a_msec() usleep(1000)

static int start_thread(void *(*work)(void *)) {
    pthread_t thread;
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES); /* macOS gives too little for Python */
    int failed = pthread_create(&thread, &attributes, work, NULL);
    pthread_attr_destroy(&attributes);
    return !failed && !pthread_detach(thread);
}

static Char *take_orders(void) {
    Char *orders = getenv("LEVELMILL_EMBED") ? strdup(getenv("LEVELMILL_EMBED")) : NULL;
    unsetenv("LEVELMILL_EMBED");
    return orders;
}

static void stay_loaded(void) {
    Dl_info self;
    if (dladdr(&python, &self)) dlopen(self.dli_fname, RTLD_NOW | RTLD_NODELETE);
}
#endif

THREAD(run_python) {
    (void)unused;
    python_main(python_argc, python_argv);
    return 0;
}

/* Takes Python's lock and keeps it, so that no generator runs while the libraries shut down. */
THREAD(halt_python) {
    (void)unused;
    int (*is_initialized)(void) = (int (*)(void))find(python, "Py_IsInitialized");
    while (!is_initialized()) sleep_a_msec();
    ((int (*)(void))find(python, "PyGILState_Ensure"))();
    is_halted = 1;
    return 0;
}

static void initialize(void *userdata, int level) { (void)userdata, (void)level; }

static void deinitialize(void *userdata, int level) {
    (void)userdata;
    if (level != SCENE_LEVEL || !start_thread(halt_python)) return;
    for (int waited = 0; waited < MSEC_TO_HALT && !is_halted; waited++) sleep_a_msec();
}

EXPORTED unsigned char levelmill_embed(void *lookup, void *library, GDExtensionInitialization *init) {
    (void)lookup, (void)library;
    static Char *orders[MOST_ORDERS + 1];
    int count = 0;
    if (python_main) return 0; /* numpy can't load twice */
    for (Char *at = take_orders(); at && *at && count < MOST_ORDERS;) {
        orders[count++] = at;
        while (*at && *at != '\n') at++;
        if (*at) *at++ = 0;
    }
    *init = (GDExtensionInitialization){SCENE_LEVEL, NULL, initialize, deinitialize};
    stay_loaded();
    return load(count, orders) && start_thread(run_python);
}

#endif
