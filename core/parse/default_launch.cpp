#include "core/parse/default_launch.h"

#include "core/analysis/loop_context.h"
#include "core/analysis/sites.h"
#include "core/base/text.h"
#include "core/ir/addresses.h"
#include "core/ir/rewriting.h"
#include "core/parse/name_uses.h"

#include <algorithm>
#include <fmt/format.h>
#include <fmt/ranges.h>

namespace tilescope::inline parse {
namespace {

using Sizes = std::array<std::int64_t, 3>;
using Axes = std::array<bool, 3>;

constexpr std::int64_t kMostThreads = 1024;
constexpr std::int64_t kVectorLength = 256;
constexpr std::int64_t kMatrixSide = 32;
constexpr std::int64_t kBlocksOfStridedGrid = 2;
/// More than any GPU has, so that a trial shows how much dynamic shared memory a kernel uses.
constexpr std::int64_t kProbedSharedBytes = 3 << 22;

Axes axesUsed(const ExpandedTokens& tokens, std::string_view name)
{
    Axes used{};
    for (std::size_t at = 0; at + 2 < tokens.tokens.size(); ++at)
        for (std::size_t axis = 0; axis < used.size(); ++axis)
            used[axis] = used[axis] || (tokens.tokens[at].is(name) &&
                                        tokens.tokens[at + 2].is(std::string(1, "xyz"[axis])));
    return used;
}

/// Calls `visit` on each site, with the loops and conditions around it.
void forEachSite(const Nest& nest, const std::function<void(const Site&, LoopContext&)>& visit)
{
    const SiteTable sites(nest);
    for (const Site& site : sites.all()) {
        LoopContext context;
        for (int loop = 0; loop < nest.loopCount; ++loop)
            context.addVariable();
        for (const Loop* loop : site.loops)
            context.enterLoop(*loop);
        for (const Guard& guard : site.guards)
            context.enterTest(*guard.condition, guard.holds);
        visit(site, context);
    }
}

/// How the accesses of one dimension of a shared array spread.
struct SharedUse {
    std::int64_t extent = 0;
    std::int64_t highest = 0;
    std::int64_t highestWritten = 0;
    bool isAffine = true;
};

std::map<std::pair<ArrayId, std::size_t>, SharedUse> sharedUsesOf(const Nest& nest)
{
    std::map<std::pair<ArrayId, std::size_t>, SharedUse> uses;
    forEachSite(nest, [&](const Site& site, LoopContext& context) {
        // Ranges say little under a test such as `t % 4 == 0`.
        const bool isSparse = std::ranges::any_of(site.guards, [](const Guard& guard) {
            return anyPart(*guard.condition,
                           [](const Expr& part) { return !part.index.isLinear(); });
        });
        for (const SiteAccess& access : site.accesses) {
            const Array& array = nest.arrays[access.reference->array];
            for (std::size_t at = 0; array.space == Space::Shared && at < array.extents.size();
                 ++at) {
                const Expr& subscript = access.reference->operands[at];
                SharedUse& use =
                    uses.try_emplace({access.reference->array, at}, SharedUse{array.extents[at]})
                        .first->second;
                use.isAffine = use.isAffine && subscript.kind == Expr::Kind::Index;
                const std::int64_t high = access.isConditional() || (isSparse && !access.isWrite)
                                              ? 0
                                              : context.rangeHere(subscript.index).high;
                use.highest = std::max(use.highest, high);
                use.highestWritten = std::max(use.highestWritten, access.isWrite ? high : 0);
            }
        }
    });
    return uses;
}

bool isDynamicProbe(const Array& array)
{
    return array.space == Space::Shared &&
           AddressMap(Nest{{array}}, 1).placementOf(0).sizeBytes > kProbedSharedBytes / 2;
}

/// How badly the block suits the shared arrays: the subscripts that leave them count most, and then
/// the elements that no thread writes.
std::pair<int, std::int64_t> misfitOf(const Nest& nest)
{
    std::pair<int, std::int64_t> misfit;
    for (const auto& [key, use] : sharedUsesOf(nest)) {
        misfit.first += use.highest >= use.extent ? 1 : 0;
        const std::int64_t last =
            isDynamicProbe(nest.arrays[key.first]) ? use.highest : use.extent - 1;
        misfit.second += std::max<std::int64_t>(0, last - use.highestWritten);
    }
    return misfit;
}

/// The dynamic shared memory that the accesses need. Where data picks the element, a byte's range.
std::int64_t dynamicBytesOf(const Nest& nest)
{
    constexpr std::int64_t kElementsForData = 256;
    for (const auto& [key, use] : sharedUsesOf(nest))
        if (key.second == 0 && isDynamicProbe(nest.arrays[key.first]))
            return kProbedSharedBytes / use.extent *
                   std::max(use.highest + 1, use.isAffine ? 1 : kElementsForData);
    return 0;
}

/// The blocks along an axis that the guards of a grid of two blocks ask for, or else the sizes.
std::int64_t blocksAlong(int axis, const Nest& nest, std::int64_t size, std::int64_t threads,
                         bool isGridOfTiles)
{
    std::optional<LoopId> block;
    forEach<Loop>(nest.body, [&](const Loop& loop) {
        block = loop.binding == Binding{"block", axis} ? loop.id : block;
    });
    std::int64_t guarded = 0;
    std::int64_t stride = kIndexLimit;
    bool isStrided = false;
    forEachSite(nest, [&](const Site& site, LoopContext& context) {
        if (!block || site.statement == nullptr || site.statement->target.operands.empty() ||
            nest.arrays[site.statement->target.array].isLocal)
            return;
        Constraints facts;
        for (const Guard& guard : site.guards)
            addCondition(facts, *guard.condition, guard.holds);
        for (const Index& fact : facts)
            if (const std::int64_t step = -fact.coefficientOf(*block); step > 0)
                guarded = std::max(
                    guarded,
                    context.rangeHere(fact + Index::variable(*block) * step).high / step + 1);
        isStrided = isStrided || std::ranges::any_of(site.loops, [&](const Loop* loop) {
                        return loop->lower.uses(*block) && !loop->upper.uses(*block);
                    });
    });
    // A multiple of the size steps over rows, unless it is one tile's width or one block's threads.
    forEachExpr(nest.body, [&](const Expr& expr) {
        const std::int64_t step = std::abs(expr.index.coefficientOf(block.value_or(-1)));
        const bool stepsOverRows =
            step % size == 0 && (isGridOfTiles ? step > size : step != threads);
        if (step > 1)
            stride = std::min(stride, stepsOverRows ? step / size : step);
    });
    return guarded > 0 ? guarded
           : isStrided ? kBlocksOfStridedGrid
                       : ceilDiv(size, stride == kIndexLimit ? 1 : stride);
}

class LaunchWriter {
public:
    LaunchWriter(const ExpandedTokens& tokens, const syntax::Function& kernel,
                 const Parameters& given, const BuildProgram& build)
        : m_tokens(tokens),
          m_kernel(kernel),
          m_given(given),
          m_build(build),
          m_ofBlocks(axesUsed(tokens, "blockIdx")),
          m_ofThreads(axesUsed(tokens, "threadIdx"))
    {
        m_size = m_ofBlocks[1] || m_ofThreads[1] ? kMatrixSide : kVectorLength;
    }

    ParsedProgram write()
    {
        const Sizes block = bestBlock();
        Sizes grid{1, 1, 1};
        const ParsedProgram probe = build({2, 2, 2}, block);
        const auto firstSize = m_firstSize ? valueOf(probe.parameters, *m_firstSize) : std::nullopt;
        for (int axis = 0; axis < 3; ++axis)
            if (m_ofBlocks[axis])
                grid[axis] = blocksAlong(axis, probe.nest,
                                         std::max<std::int64_t>(1, firstSize.value_or(m_size)),
                                         block[axis], m_ofBlocks[1]);
        const std::int64_t bytes = dynamicBytesOf(probe.nest);
        ParsedProgram program = build(grid, block, bytes);
        Sizes threads = block;
        for (int axis = 0; axis < 3; ++axis)
            threads[axis] = valueOf(program.parameters, blockName(axis)).value_or(block[axis]);
        program.notes.insert(
            program.notes.begin(),
            {Diagnostic::Kind::Note, m_kernel.span,
             msg("Nothing launches %1, so it is launched as %2.", code(m_kernel.name),
                 code(fmt::format("<<<dim3({}), dim3({}){}>>>", fmt::join(grid, ", "),
                                  fmt::join(threads, ", "),
                                  bytes > 0 ? fmt::format(", {}", bytes) : ""))),
             msg("This is a guess, and its arrays grow to fit the accesses. To check the kernel "
                 "for your own sizes, declare its arrays after it, and launch it there.")});
        return program;
    }

private:
    static std::string blockName(int axis) { return fmt::format("THREADS_{}", "XYZ"[axis]); }

    /// The candidates, from the usual to the unusual.
    [[nodiscard]] std::vector<Sizes> blocks() const
    {
        if (m_ofThreads[2])
            return {{8, 4, 4}, {8, 8, 8}, {4, 4, 4}};
        if (m_ofThreads[1])
            return {{16, 16, 1}, {32, 32, 1}, {8, 8, 1}, {32, 8, 1}, {4, 4, 1}, {2, 2, 1}};
        return {{64, 1, 1},   {256, 1, 1}, {128, 1, 1}, {512, 1, 1},
                {1024, 1, 1}, {32, 1, 1},  {16, 1, 1},  {8, 1, 1}};
    }

    /// The blocks that the kernel's own sizes suggest: the shapes of its shared arrays, and the
    /// square that `threadIdx.x / side` and `threadIdx.x % side` lay out.
    [[nodiscard]] std::vector<Sizes> ownBlocks(const Nest& nest) const
    {
        std::vector<Sizes> own;
        for (const Array& array : nest.arrays)
            if (array.space == Space::Shared && !array.isScalar() &&
                array.elementCount() <= kMostThreads)
                own.push_back(m_ofThreads[1] ? Sizes{array.extents.back(), array.extents.front(), 1}
                                             : Sizes{array.elementCount(), 1, 1});
        if (std::ranges::count(nest.arrays, Space::Shared, &Array::space) == 0 && m_ofBlocks[1] &&
            !m_ofThreads[1])
            forEachExpr(nest.body, [&](const Expr& expr) {
                for (const Index::Term& term : expr.index.terms())
                    if (term.kind == Index::Term::Kind::FloorDiv && own.empty() &&
                        term.divisor <= kMatrixSide)
                        own.push_back({term.divisor * term.divisor, 1, 1});
            });
        std::erase_if(own, [](const Sizes& block) { return block[0] * block[1] > kMostThreads; });
        return m_ofThreads[2] ? std::vector<Sizes>() : own;
    }

    Sizes bestBlock()
    {
        std::vector<Sizes> candidates = blocks();
        std::optional<std::pair<std::pair<int, std::int64_t>, Sizes>> best;
        bool hasOwn = false;
        for (std::size_t at = 0; at < candidates.size() && !valueOf(m_given, blockName(0)); ++at) {
            Nest nest;
            try {
                nest = build({1, 1, 1}, candidates[at]).nest;
            } catch (const ParseError&) {
                continue;
            }
            // The kernel's own come first.
            if (const std::vector<Sizes> own = ownBlocks(nest);
                !std::exchange(hasOwn, true) && !own.empty()) {
                candidates.insert(candidates.begin() + static_cast<std::ptrdiff_t>(at) + 1,
                                  candidates[at]);
                candidates.insert(candidates.begin() + static_cast<std::ptrdiff_t>(at) + 1,
                                  own.begin(), own.end());
                continue;
            }
            if (const auto misfit = misfitOf(nest); !best || misfit < best->first)
                best = {misfit, candidates[at]};
            if (best->first == std::pair<int, std::int64_t>())
                break;
        }
        return best ? best->second : candidates.front();
    }

    /// Declares what the parameter needs, and returns the argument.
    std::string argumentFor(const syntax::Declaration& parameter, std::string& text)
    {
        const syntax::Type& type = parameter.type;
        std::string name =
            parameter.name.empty() ? fmt::format("unused_{}", text.size()) : parameter.name;
        const std::string base = type.definition ? type.definition->name
                                 : type.base == syntax::Type::Base::Number
                                     ? std::string(typeName(type.scalar))
                                     : "float";
        if (!type.derivations.empty()) {
            text += fmt::format("{} {}[];", base, name);
        } else if (type.definition != nullptr) {
            std::vector<std::string> members;
            for (syntax::Declaration member : type.definition->members) {
                member.name = member.type.derivations.empty() ? name + "_" + member.name : name;
                members.push_back(argumentFor(member, text));
            }
            return "{" + joined(members, ", ") + "}";
        } else if (type.base != syntax::Type::Base::Number || isFloating(type.scalar)) {
            text += fmt::format("{} {};", base, name);
        } else {
            const bool isSmall = sizeBytes(type.scalar) == 1;
            text += fmt::format("const {} {} = {};", base, name, isSmall ? 1 : m_size);
            m_firstSize = m_firstSize || isSmall ? m_firstSize : name;
        }
        return name;
    }

    ParsedProgram build(const Sizes& grid, const Sizes& block,
                        std::int64_t sharedBytes = kProbedSharedBytes)
    {
        std::string text = "void ts_host(void) {";
        std::vector<std::string> arguments;
        for (const syntax::Declaration& parameter : m_kernel.templateParameters) {
            if (parameter.initialiser && !valueOf(m_given, parameter.name))
                break;
            arguments.push_back(parameter.declaresType ? "float" : parameter.name);
            text += parameter.declaresType
                        ? ""
                        : fmt::format("const int {} = {};", parameter.name, kDefaultTileSize);
        }
        const std::string name =
            m_kernel.name + (arguments.empty() ? "" : "<" + joined(arguments, ", ") + ">");
        arguments.clear();
        for (const syntax::Declaration& parameter : m_kernel.parameters)
            arguments.push_back(argumentFor(parameter, text));
        std::vector<std::string> threads;
        for (int axis = 0; axis < 3; ++axis) {
            threads.push_back(axis == 0 || m_ofThreads[axis] ? blockName(axis) : "1");
            text += threads.back() == "1"
                        ? ""
                        : fmt::format("const int {} = {};", blockName(axis), block[axis]);
        }
        text += fmt::format("{}<<<dim3({}), dim3({}), {}>>>({}); }}", name, fmt::join(grid, ", "),
                            joined(threads, ", "), sharedBytes, joined(arguments, ", "));
        ExpandedTokens launched = m_tokens;
        for (Token& token : tokenize(text)) {
            token.span = m_kernel.span;
            launched.tokens.push_back(std::move(token));
        }
        return m_build(launched);
    }

    const ExpandedTokens& m_tokens;
    const syntax::Function& m_kernel;
    const Parameters& m_given;
    const BuildProgram& m_build;
    Axes m_ofBlocks;
    Axes m_ofThreads;
    std::int64_t m_size = 0;
    std::optional<std::string> m_firstSize;
};

} // namespace

ParsedProgram withDefaultLaunch(const ExpandedTokens& tokens, const syntax::Function& kernel,
                                const Parameters& given, const BuildProgram& build)
{
    return LaunchWriter(tokens, kernel, given, build).write();
}

} // namespace tilescope::inline parse
