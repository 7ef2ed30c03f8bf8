#pragma once

#include "core/ir/interpreter.h"
#include "core/machine/machine.h"
#include "core/parse/parser.h"
#include "core/schedule/dependence/bounds.h"
#include "tests/support/test.h"

namespace tilescope {

/// Element n is n % 7 + 1, so that results can be worked out by hand.
constexpr Inputs kRamp{.kind = Inputs::Kind::Ramp};

[[nodiscard]] inline Nest checkedNest(std::string_view program)
{
    return must(checkBounds(must(parseProgram(program)).nest));
}

/// What the array holds after a run on the ramp.
[[nodiscard]] inline std::vector<double> resultIn(const Nest& nest, std::string_view array)
{
    Interpreter interpreter(nest, {.inputs = kRamp});
    must(interpreter.runToEnd());
    return interpreter.valuesOf(nest.findArray(array).value());
}

/// One level, of `lines` lines of 16 bytes in sets of two.
[[nodiscard]] inline Cpu tinyCpu(std::int64_t lines = 4)
{
    Cpu cpu;
    cpu.cores = 1;
    cpu.levels = {{.name = "L1", .sizeBytes = 16 * lines, .lineBytes = 16, .ways = 2}};
    return cpu;
}

} // namespace tilescope
