#include "kernels/codegen/names.h"

#include "core/ir/control_flow.h"
#include "core/ir/math_functions.h"
#include "core/ir/printer.h"
#include "core/ir/walk.h"
#include "kernels/codegen/helpers.h"

#include <algorithm>
#include <cctype>
#include <set>

namespace tilescope::inline codegen {
namespace {

/// Reserved words, beyond those that the loop language itself reserves.
constexpr std::string_view kTakenWords =
    // C and C++.
    " alignas alignof and and_eq asm bitand bitor bool case catch char8_t char16_t char32_t class"
    " co_await co_return co_yield compl concept const_cast consteval constexpr constinit decltype"
    " default delete do dynamic_cast enum explicit export false friend mutable namespace new"
    " noexcept not not_eq nullptr operator or or_eq private protected public reinterpret_cast"
    " requires sizeof static_assert static_cast template this thread_local throw true try typeid"
    " typename typeof typeof_unqual union using virtual wchar_t xor xor_eq"
    // Macros with lower-case letters.
    " assert errno i386 linux unix stdin stdout stderr math_errhandling L_ctermid L_cuserid"
    " L_tmpnam P_tmpdir"
    // What generated code uses.
    " abs aligned_alloc atomicAdd atomicAnd atomicMax atomicMin atomicOr atomicXor blockDim"
    " blockIdx dim3 floordiv floormod free gridDim labs lane max min threadIdx warpSize ";

bool looksLikeMacro(const std::string& name)
{
    const auto isSmall = [](unsigned char letter) { return std::islower(letter) != 0; };
    if (name.starts_with("M_") && !isSmall(name[2]))
        return true;
    return name.size() > 2 && std::ranges::none_of(name, isSmall);
}

std::string safeName(const std::string& wanted)
{
    const std::string name = identifierFor(wanted);
    if (name.starts_with('_'))
        return "u" + name + "_";
    const bool isTaken = kTakenWords.find(" " + name + " ") != std::string_view::npos ||
                         mathFunctions().contains(name) || looksLikeMacro(name) ||
                         name.starts_with("ts_") || name.starts_with("cuda") || isVectorName(name);
    return isTaken ? name + "_" : name;
}

} // namespace

Nest withSafeNames(Nest nest)
{
    // The printer resolves clashes among arrays and loops, so only fields are made unique here.
    for (Array& array : nest.arrays) {
        array.name = safeName(array.name);
        std::set<std::string> taken;
        for (Field& field : array.fields)
            for (field.name = safeName(field.name); !taken.insert(field.name).second;)
                field.name += "_";
    }
    forEach<Loop>(nest.body, [](Loop& loop) {
        // The counter of an open loop is ours, and must not hide the scalar that it is named after.
        loop.name = loop.form == Loop::Form::Counted || isRecursive(loop)
                        ? safeName(loop.name)
                        : "ts_trip" + std::to_string(loop.id);
        // A loop on the host must not hide the kernels that it launches.
        if (loop.name.substr(0, loop.name.find_last_not_of("0123456789") + 1) == "kernel")
            loop.name += "_";
    });
    return nest;
}

} // namespace tilescope::inline codegen
