#include "kernels/codegen/launch_code.h"

#include "core/base/text.h"
#include "core/ir/rewriting.h"
#include "kernels/codegen/buffers.h"
#include "kernels/codegen/helpers.h"
#include "kernels/codegen/launch_host_writer.h"
#include "kernels/codegen/launch_writer.h"
#include "kernels/codegen/lowering.h"

#include <algorithm>
#include <fmt/format.h>

namespace tilescope::inline codegen {
namespace {

constexpr const char* kWrittenEntry = "ts_written";

/// The printed kernels read all of global memory in the plain way. Only launches use the GPU.
Nest loweredForLaunches(const Nest& nest)
{
    Nest ready = lowered(nest, Dialect::Cuda);
    for (Array& array : ready.arrays)
        array.readPath = ReadPath::Plain;
    std::set<LoopId> launched;
    forEach<Loop>(ready.body, [&](Loop& loop) {
        if (loop.launch || launched.contains(loop.id))
            forEach<Loop>(loop.body, [&](const Loop& inner) { launched.insert(inner.id); });
        else
            loop.mode = Loop::Mode::Serial;
    });
    return ready;
}

class LaunchBuilder {
public:
    LaunchBuilder(const Nest& nest, bool isStandalone, std::string name)
        : m_nest(nest),
          m_ready(loweredForLaunches(nest)),
          m_style{.dialect = Dialect::Cuda, .isStandalone = isStandalone},
          m_name(std::move(name))
    {
    }

    Result<void> plan()
    {
        return planKernels(m_ready).map([this](std::vector<Kernel> kernels) {
            m_kernels = std::move(kernels);
            m_program = memoryOf(m_nest, AddressMap::kGpuAlignmentBytes, arraysOnDevice());
        });
    }

    [[nodiscard]] Program forRunner() const
    {
        Program program = m_program;
        program.launches = completed(hasWrittenText() ? writtenKernels() : printedKernels());
        if (hasWrittenText() && std::ranges::any_of(m_kernels, needsChecking))
            program.checkedLaunches = completed(printedKernels());
        return program;
    }

    [[nodiscard]] Program standalone() const
    {
        LaunchCode code = hasWrittenText() ? writtenKernels() : printedKernels();
        std::vector<std::string> scopes;
        Program program = m_program;
        program.source = joinedModules(code, scopes);
        LaunchHostWriter host(m_ready, m_style, m_name, {m_kernels, code, m_program, scopes});
        program.source += host.source();
        program.launches = std::move(code);
        return program;
    }

    [[nodiscard]] std::string kernelsAlone() const
    {
        if (!hasWrittenText())
            return completed(printedKernels()).modules.front();
        LaunchCode code = writtenKernels();
        std::vector<std::string> scopes;
        return joinedModules(code, scopes);
    }

private:
    static bool needsChecking(const Kernel& kernel)
    {
        const std::span nodes(kernel.root, 1);
        bool isProved = true;
        forEachExpr(nodes, [&](const Expr& expr) {
            isProved = isProved && (expr.kind != Expr::Kind::Reference || expr.provedInBounds);
        });
        return !isProved || canStopRun(nodes);
    }

    /// The user's text knows nothing of a step that has changed an array's layout.
    [[nodiscard]] bool hasWrittenText() const
    {
        const auto isAsDeclared = [](const Array& array) {
            return array.storedOrder.empty() && array.padding == 0 &&
                   array.readPath != ReadPath::Texture;
        };
        // An array that a kernel both names and gets a pointer to would be two arrays.
        const auto hasText = [](const Kernel& kernel) {
            const Launch& launch = *kernel.launch;
            const auto isArgument = [&](ArrayId array) {
                return std::ranges::count(launch.arguments, std::optional(array),
                                          &Launch::Argument::array) > 0;
            };
            return !launch.source.empty() && std::ranges::none_of(launch.symbols, isArgument);
        };
        return std::ranges::all_of(m_nest.arrays, isAsDeclared) &&
               std::ranges::all_of(m_kernels, hasText);
    }

    [[nodiscard]] std::vector<ArrayId> arraysOnDevice() const
    {
        std::vector<ArrayId> arrays;
        for (const Kernel& kernel : m_kernels) {
            for (const auto& [array, isWritten] : outsideArrays({kernel.root, 1}))
                if (!isPassedByValue(m_nest.arrays[array], isWritten))
                    arrays.push_back(array);
            for (const Launch::Argument& argument : kernel.launch->arguments)
                if (argument.array)
                    arrays.push_back(*argument.array);
            std::ranges::copy(kernel.launch->symbols, std::back_inserter(arrays));
        }
        return arrays;
    }

    [[nodiscard]] LaunchCode writtenKernels() const
    {
        LaunchCode code{.isWritten = true};
        for (const Kernel& kernel : m_kernels) {
            const Launch& launch = *kernel.launch;
            const auto module =
                std::ranges::find(code.modules, launch.source) - code.modules.begin();
            if (module == std::ssize(code.modules))
                code.modules.push_back(launch.source);
            code.kernels.push_back({static_cast<int>(module), kWrittenEntry, kernel.grid,
                                    kernel.block, launch.dynamicSharedBytes});
        }
        return code;
    }

    [[nodiscard]] LaunchCode printedKernels() const
    {
        LaunchCode code;
        // The host's code has struct types of its own.
        LaunchWriter writer(m_ready, m_style, m_name + "_device");
        for (const Kernel& kernel : m_kernels)
            code.kernels.push_back(
                writer.add(kernel, fmt::format("{}{}", m_name, code.kernels.size() + 1)));
        code.modules = {writer.code()};
        return code;
    }

    [[nodiscard]] LaunchCode completed(LaunchCode code) const
    {
        for (std::string& module : code.modules)
            module.insert(0,
                          code.isWritten ? preludeFor(module, false) : helpersFor(module, m_style));
        code.host = LaunchHostWriter(m_ready, {}, m_name, {m_kernels, code, m_program}).source();
        code.host.insert(0, helpersFor(code.host, {}));
        return code;
    }

    /// Each of the user's modules gets a namespace, and an entry with a name of its own, unless
    /// there is nothing else in the file.
    [[nodiscard]] std::string joinedModules(LaunchCode& code,
                                            std::vector<std::string>& scopes) const
    {
        const std::string all = joined(code.modules, "\n");
        const std::string prelude = code.isWritten ? preludeFor(all, m_style.isStandalone) : "";
        if (!code.isWritten || (code.modules.size() == 1 && !m_style.isStandalone)) {
            scopes = {""};
            return prelude + all;
        }
        std::string text = prelude;
        for (const std::string& module : code.modules) {
            const std::string scope = fmt::format("{}{}", m_name, scopes.size() + 1);
            text +=
                fmt::format("namespace {0} {{\n#define {1} {0}_entry\n\n{2}\n\n#undef {1}\n}}\n\n",
                            scope, kWrittenEntry, module);
            scopes.push_back(scope + "::");
        }
        for (LaunchCode::Kernel& kernel : code.kernels)
            kernel.name = fmt::format("{}{}_entry", m_name, kernel.module + 1);
        return text;
    }

    const Nest& m_nest;
    Nest m_ready;
    Style m_style;
    std::string m_name;
    std::vector<Kernel> m_kernels;
    Program m_program; ///< Only the memory.
};

} // namespace

Result<Program> launchCode(const Nest& nest)
{
    LaunchBuilder builder(nest, false, "ts_kernel");
    return builder.plan().map([&] { return builder.forRunner(); });
}

Result<Program> standaloneLaunchCode(const Nest& nest, const std::string& name)
{
    LaunchBuilder builder(nest, true, name);
    return builder.plan().map([&] { return builder.standalone(); });
}

Result<std::string> launchedSource(const Nest& nest)
{
    LaunchBuilder builder(nest, false, "ts_kernel");
    return builder.plan().map([&] { return builder.kernelsAlone(); });
}

} // namespace tilescope::inline codegen
