// Qt is not built with the thread sanitizer, which therefore sees its allocations and none of its
// locks. Only what Tilescope's own code does is judged.

// NOLINTNEXTLINE(readability-identifier-naming,bugprone-reserved-identifier): the sanitizer's name.
extern "C" const char* __tsan_default_suppressions()
{
    return "called_from_lib:libQt6Core.so.6\n"
           "called_from_lib:libQt6Gui.so.6\n"
           "called_from_lib:libQt6Test.so.6\n"
           "called_from_lib:libglib-2.0.so.0\n"
           // libuv closes descriptors by a bare system call, so their reuse looks like a race.
           "race:uv_socketpair\n"
           "race:uv_pipe\n";
}
