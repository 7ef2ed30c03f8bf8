#include "core/base/os/shared_library.h"

#include <dlfcn.h>
#include <utility>

namespace tilescope::inline base::os {

SharedLibrary::SharedLibrary(const std::vector<std::string>& names)
{
    for (const std::string& name : names) {
        m_handle = dlopen(name.c_str(), RTLD_NOW);
        if (m_handle != nullptr)
            return;
        m_error = dlerror();
    }
}

void* SharedLibrary::addressOf(const char* name) const
{
    return m_handle != nullptr ? dlsym(m_handle, name) : nullptr;
}

std::filesystem::path SharedLibrary::fileOf(const char* name) const
{
    Dl_info place{};
    std::error_code error;
    return dladdr(addressOf(name), &place) == 0
               ? std::filesystem::path()
               : std::filesystem::canonical(place.dli_fname, error);
}

void SharedLibrary::unload()
{
    dlclose(std::exchange(m_handle, nullptr));
}

SharedLibrary cudaDriverLibrary()
{
    return SharedLibrary({"libcuda.so.1"});
}

} // namespace tilescope::inline base::os
