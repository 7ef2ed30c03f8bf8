#pragma once

#include <dlfcn.h>
#include <filesystem>
#include <string>
#include <utility>
#include <vector>

namespace tilescope::inline runner {

/// A library that is found when the program runs. It stays loaded until the process ends, or
/// until `unload`.
class SharedLibrary {
public:
    /// Loads the first of these that is there.
    explicit SharedLibrary(const std::vector<std::string>& names)
    {
        for (const std::string& name : names)
            if (!m_handle)
                m_handle = dlopen(name.c_str(), RTLD_NOW);
    }

    explicit operator bool() const { return m_handle != nullptr; }

    /// Null if there is no such variable or function.
    template <typename Type>
    [[nodiscard]] Type* find(const char* name) const
    {
        return reinterpret_cast<Type*>(dlsym(m_handle, name));
    }

    /// Calls a C function whose parameters have exactly the arguments' types, which saves needing
    /// the library's headers. Gives its status, or -1 if the library lacks it.
    template <typename... Arguments>
    int call(const char* name, Arguments... arguments) const
    {
        const auto function = find<int(Arguments...)>(name);
        return function ? function(arguments...) : -1;
    }

    /// The file that has this function, with links followed.
    [[nodiscard]] std::filesystem::path fileOf(const char* name) const
    {
        Dl_info place{};
        std::error_code error;
        return dladdr(find<void>(name), &place) == 0
                   ? std::filesystem::path()
                   : std::filesystem::canonical(place.dli_fname, error);
    }

    /// No copy of this object may be used afterwards.
    void unload() { dlclose(std::exchange(m_handle, nullptr)); }

private:
    void* m_handle = nullptr;
};

/// NVIDIA's driver, which is installed apart from the toolkit.
[[nodiscard]] inline SharedLibrary driverLibrary()
{
    return SharedLibrary({"libcuda.so.1"});
}

} // namespace tilescope::inline runner
