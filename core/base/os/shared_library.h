#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace tilescope::inline base::os {

/// A library that is found when the program runs. It stays loaded until the process ends, or
/// until `unload`.
class SharedLibrary {
public:
    /// Loads the first of these that is there.
    explicit SharedLibrary(const std::vector<std::string>& names);

    explicit operator bool() const { return m_handle != nullptr; }
    /// The system's reason why the last name could not be loaded.
    [[nodiscard]] const std::string& error() const { return m_error; }

    /// Null if there is no such variable or function.
    template <typename Type>
    [[nodiscard]] Type* find(const char* name) const
    {
        return reinterpret_cast<Type*>(addressOf(name));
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
    [[nodiscard]] std::filesystem::path fileOf(const char* name) const;

    /// No copy of this object may be used afterwards.
    void unload();

private:
    [[nodiscard]] void* addressOf(const char* name) const;

    void* m_handle = nullptr;
    std::string m_error;
};

/// NVIDIA's driver, which is installed apart from the toolkit.
[[nodiscard]] SharedLibrary cudaDriverLibrary();

} // namespace tilescope::inline base::os
