#include "kernels/codegen/tensor_writer.h"

#include "core/base/text.h"

#include <fmt/format.h>

namespace tilescope::inline codegen {
namespace {

using enum WarpProduct::LoopRole;

/// The instruction's shape and types, and the kind of register that its sums need.
std::string instructionFor(const AddedProduct& product)
{
    if (product.statement->target.type == ScalarType::F32)
        return R"("m16n8k16.row.col.f32.f16.f16.f32", "+f")";
    const auto letter = [&](int factor) {
        return isUnsigned(product.factors[factor]->type) ? 'u' : 's';
    };
    return fmt::format(R"("m16n8k32.row.col.s32.{}8.{}8.s32", "+r")", letter(0), letter(1));
}

} // namespace

std::string TensorWriter::unrolledHeading(const Loop& loop, std::int64_t step)
{
    line("#pragma unroll");
    return heading({.id = loop.id, .upper = loop.upper, .step = step});
}

void TensorWriter::writeWarpProduct(const WarpProduct& warp)
{
    const Braces depth(
        *this, unrolledHeading(*warp.loops[K], WarpProduct::kDepthBytes / warp.factorBytes()));
    const std::array fragments{printer().unusedName("a_frag"), printer().unusedName("b_frag")};
    writeLoads(warp, 0, fragments[0]);
    writeLoads(warp, 1, fragments[1]);
    const Braces rows(*this, unrolledHeading(*warp.loops[M], 2));
    const Braces columns(*this, unrolledHeading(*warp.loops[N], 1));
    std::vector<std::string> sums(4);
    for (int sum = 0; sum < 4; ++sum)
        sums[sum] =
            printer().place(referenceAt(warp.product.statement->target, warp.variablesOfSum(sum)));
    line(fmt::format("TENSOR_CORE({0}, {3}[{1} / 2], {4}[{2} / 2] + {2} % 2 * 2,",
                     instructionFor(warp.product), printer().loopName(warp.loops[M]->id),
                     printer().loopName(warp.loops[N]->id), fragments[0], fragments[1]));
    line("    " + joined(sums, ", ") + ");");
}

/// The four registers hold four fragments of 8 rows (or columns) by 16 bytes of depth. The
/// instruction wants both fragments of rows at one depth together, and both depths of one fragment
/// of columns.
void TensorWriter::writeLoads(const WarpProduct& warp, int factor, const std::string& registers)
{
    const Loop& fragments = *warp.loops[factor == 0 ? M : N];
    line(fmt::format("unsigned {}[{}][4];", registers, fragments.upper.constant() / 2));
    const Braces braces(*this, unrolledHeading(fragments, 2));
    const std::string words =
        fmt::format("{}[{} / 2]", registers, printer().loopName(fragments.id));
    const int perWord = 4 / warp.factorBytes();
    const auto element = [&](const Index& number, const Index& offset, const Index& depth) {
        const Index side = factor == 0 ? floorMod(number, 2) : floorDiv(number, 2);
        const Index deeper = factor == 0 ? floorDiv(number, 2) : floorMod(number, 2);
        return printer().place(
            referenceAt(*warp.product.factors[factor],
                        warp.variablesAt(factor, Index::variable(fragments.id) + side, offset,
                                         warp.variable(K) + deeper * (4 * perWord) + depth)));
    };

    // Lane 4*g + t supplies the address of row `lane % 8` of fragment `lane / 8`.
    const Index fragment = floorDiv(warp.variable(G), 2);
    const Index row = floorMod(warp.variable(G), 2) * 4 + warp.variable(T);
    const WarpProduct::Fragments layout = warp.fragmentsOf(factor, nest(), addresses());
    if (layout == WarpProduct::Fragments::AlongDepth) {
        line(fmt::format(R"(LOAD_FRAGMENTS("", {}, {});)", words, element(fragment, row, 0)));
    } else if (layout == WarpProduct::Fragments::AlongSide) {
        line(fmt::format(R"(LOAD_FRAGMENTS(".trans", {}, {});)", words, element(fragment, 0, row)));
    } else {
        for (int number = 0; number < 4; ++number) {
            std::vector<std::string> parts(perWord);
            for (int part = 0; part < perWord; ++part)
                parts[part] = element(number, warp.variable(G), warp.variable(T) * perWord + part);
            line(fmt::format("{}[{}] = ts_word({});", words, number, joined(parts, ", ")));
        }
    }
}

} // namespace tilescope::inline codegen
