#include "kernels/codegen/whole_program.h"

#include "core/base/resources.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "kernels/codegen/emit.h"
#include "kernels/codegen/helpers.h"
#include "kernels/codegen/timed_work.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tilescope::inline codegen {
namespace {

/// One of the programs that runtime/harness.c runs.
struct ProgramPart {
    std::string name;
    std::string heading;
    Program program;
    const Nest* inputs = nullptr; ///< The nest whose arrays have the ranges of its inputs.
};

/// A program's memory, as runtime/harness.c wants it described.
std::string tableOf(const ProgramPart& part)
{
    const Program& program = part.program;
    std::string text = fmt::format("static const struct ts_field {}_fields[] = {{\n", part.name);
    for (const Buffer& buffer : program.buffers) {
        const InputRanges ranges =
            buffer.holdsInputs ? part.inputs->arrays[buffer.number].inputRanges : InputRanges();
        for (std::size_t number = 0; number < buffer.fields.size(); ++number) {
            const Buffer::Field& field = buffer.fields[number];
            const InputRange range = ranges.empty() ? InputRange() : ranges[number % ranges.size()];
            text += fmt::format(
                "    {{\"{}\", {}, {}, {}, {}, {}, {}, {}, {:d}, {:d}, {:d}, {}, {}, {{{}}}, "
                "{{{}}}}},\n",
                identifierFor(buffer.name), buffer.number, number, buffer.fields.size(),
                static_cast<int>(field.type), buffer.offsetBytes + field.firstByte, range.low,
                range.high, buffer.holdsInputs, buffer.isSetUp, buffer.isResult,
                buffer.sampledDimension.value_or(-1), buffer.extents.size(),
                fmt::join(buffer.extents, ", "), fmt::join(field.strideBytes, ", "));
        }
    }
    return text + fmt::format("    {{0}}}};\nstatic const struct ts_program {0}_program = "
                              "{{{0}_run, {1}, {0}_fields, {2}}};\n\n",
                              part.name, program.memoryBytes,
                              program.launches ? "&ts_gpu_seconds" : "NULL");
}

class WholeProgram {
public:
    WholeProgram(const Nest& original, const Nest& scheduled, const Style& style,
                 const RunOptions& options)
        : m_original(original), m_scheduled(scheduled), m_style(style), m_options(options)
    {
    }

    Result<std::string> text()
    {
        return add("ts_kernel", "The scheduled program.", kernelCode(m_scheduled, m_style),
                   m_original)
            .and_then([this] { return addReference(); })
            .and_then([this] { return addSetup(); })
            .map([this] { return joinedParts(); });
    }

private:
    Result<void> add(const char* name, const char* heading, Result<Program> program,
                     const Nest& inputs)
    {
        if (!program)
            return failureOf(program);
        m_parts.push_back({name, heading, std::move(*program), &inputs});
        return {};
    }

    Result<void> addReference()
    {
        constexpr const char* kHeading = "The program that it is compared with.";
        if (hasLaunch(m_original.body) && !isCompared(m_original, m_scheduled, m_options))
            return {};
        if (hasLaunch(m_original.body))
            return add("ts_reference", kHeading, programCode(m_original, m_style, "ts_reference"),
                       m_original);
        const Check check = checkFor(m_original, m_style, kMostReferenceStatements);
        m_sampling = check.sampling;
        m_parts.push_back({"ts_reference", kHeading, check.reference, &m_original});
        if (check.bounds)
            m_parts.push_back({"ts_bounds",
                               "The same, which also bounds each element's rounding error.",
                               *check.bounds, &m_original});
        return {};
    }

    Result<void> addSetup()
    {
        return neededSetupOf(m_original).and_then([this](const Nest* nest) -> Result<void> {
            if (!nest)
                return {};
            return add("ts_setup", "The code that gives the arrays their first values.",
                       programCode(hasLaunch(nest->body) ? *nest : withoutMarks(*nest), m_style,
                                   "ts_setup"),
                       *nest);
        });
    }

    [[nodiscard]] std::string addressOf(const std::string& name) const
    {
        return std::ranges::count(m_parts, name, &ProgramPart::name) > 0 ? "&" + name + "_program"
                                                                         : "NULL";
    }

    /// What runtime/harness.c needs to know.
    [[nodiscard]] std::string settings() const
    {
        std::size_t rank = 1;
        bool hasHalves = false;
        for (const ProgramPart& part : m_parts) {
            for (const Buffer& buffer : part.program.buffers) {
                rank = std::max(rank, buffer.extents.size());
                hasHalves |=
                    std::ranges::count(buffer.fields, ScalarType::F16, &Buffer::Field::type) > 0;
            }
        }
        const Work work = timedWork(m_original);
        const Inputs& inputs = m_options.inputs;
        return fmt::format(
            "enum {{ TS_RANK = {}, TS_HAS_SCHEDULE = {:d}, TS_IS_FORCED = {:d} }};\n"
            "enum {{ TS_RANDOM, TS_SORTED, TS_RAMP }};\n"
            "static const int ts_inputs = {};\n"
            "static const unsigned long ts_seed = {}UL;\n"
            "static const long ts_sample_stride = {}, ts_sample_last = {};\n"
            "static const double ts_bound_factor = {}, ts_widest_tolerance = {}, ts_operations = "
            "{};\n\n{}\n\n",
            rank, isCompared(m_original, m_scheduled, m_options), hasForcedPart(m_scheduled),
            std::array{"TS_RANDOM", "TS_SORTED", "TS_RAMP"}.at(static_cast<int>(inputs.kind)),
            inputs.seed, m_sampling.stride, m_sampling.last, kBoundFactor, kWidestTolerance,
            work.isKnown ? work.operations : 0,
            hasHalves ? "typedef half ts_half;" : "typedef short ts_half; // Unused.");
    }

    [[nodiscard]] std::string joinedParts() const
    {
        std::string code;
        std::string tables;
        for (const ProgramPart& part : m_parts) {
            code += "// " + part.heading + "\n\n" + part.program.source;
            tables += tableOf(part);
        }
        code += settings();
        const std::string command =
            m_style.dialect == Dialect::C
                ? "cc " + compilerFlags(m_options.letsCompilerTry) + " program.c -lm"
                : "nvcc -O3 -arch=native program.cu";
        return fmt::format(
            "// Written by Tilescope. It checks and times itself, and exits 0 if it is right.\n"
            "//   {} && ./a.out\n\n"
            "#include <math.h>\n#include <stdbool.h>\n#include <stdio.h>\n#include <stdlib.h>\n"
            "#include <string.h>\n#include <time.h>\n\n"
            "{}{}{}\n{}int main(void)\n{{\n"
            "    return ts_check_and_time(&ts_kernel_program, {}, {}, {});\n}}\n",
            command, helpersFor(code, m_style), code, resources().at("runtime/harness.c"), tables,
            addressOf("ts_reference"), addressOf("ts_bounds"), addressOf("ts_setup"));
    }

    const Nest& m_original;
    const Nest& m_scheduled;
    Style m_style;
    const RunOptions& m_options;
    std::vector<ProgramPart> m_parts;
    Sampling m_sampling;
};

} // namespace

Result<std::string> wholeProgram(const Nest& original, const Nest& scheduled, Dialect dialect,
                                 const RunOptions& options, int vectorBytes)
{
    return WholeProgram(original, scheduled, {dialect, vectorBytes, true}, options).text();
}

} // namespace tilescope::inline codegen
