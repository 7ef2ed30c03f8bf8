#include "core/model/model_input.h"

#include <algorithm>

namespace tilescope::inline model {
namespace {

/// Compares nests member by member, apart from spans. Each `membersOf` binds all members of its
/// type, so it stops compiling when the type gains one.
struct NestComparison {
    static auto membersOf(const Nest& nest)
    {
        const auto& [arrays, body, stages, hasFixedBarriers, isForced, loops, references] = nest;
        return std::tie(loops, references, body, arrays, stages, hasFixedBarriers, isForced);
    }
    static auto membersOf(const Array& array)
    {
        const auto& [name, type, extents, fields, space, order, padding, base, path,
                     threadDimensions, isLocal, isResult, copyOf, ranges, span] = array;
        return std::tie(name, type, extents, fields, space, order, padding, base, path,
                        threadDimensions, isLocal, isResult, copyOf, ranges);
    }
    static auto membersOf(const Loop& loop)
    {
        const auto& [id, name, lower, upper, step, body, mode, binding, unroll, isForced,
                     countsTiles, isTensor, stages, span] = loop;
        return std::tie(id, name, lower, upper, step, mode, binding, unroll, isForced, countsTiles,
                        isTensor, stages, body);
    }
    static auto membersOf(const Statement& statement)
    {
        const auto& [name, role, target, op, value, chained, isAtomic, ahead, originNames, origin,
                     madeBy, span] = statement;
        return std::tie(name, role, target, op, value, chained, isAtomic, ahead, originNames,
                        origin, madeBy);
    }
    static auto membersOf(const Expr& expr)
    {
        const auto& [kind, type, op, operands, index, integer, real, function, array, reference,
                     isInBounds, isImplicit, span] = expr;
        return std::tie(kind, type, op, operands, index, integer, real, function, array, reference,
                        isInBounds, isImplicit);
    }
    static auto membersOf(const If& branch)
    {
        const auto& [condition, then, otherwise, span] = branch;
        return std::tie(condition, then, otherwise);
    }
    static auto membersOf(const Field& field) { return std::tie(field.name, field.type); }
    static auto membersOf(const StageMark& mark) { return std::tie(mark.array, mark.level); }
    static auto membersOf(const Declare& local) { return std::tie(local.array); }
    static auto membersOf(const Barrier&) { return std::tie(); }

    template <typename Part>
    static bool same(const Part& a, const Part& b)
    {
        if constexpr (std::equality_comparable<Part>) {
            return a == b;
        } else {
            const auto ours = membersOf(a);
            const auto theirs = membersOf(b);
            return [&]<std::size_t... At>(std::index_sequence<At...>) {
                return (same(std::get<At>(ours), std::get<At>(theirs)) && ...);
            }(std::make_index_sequence<std::tuple_size_v<decltype(ours)>>());
        }
    }
    template <typename Part>
    static bool same(const std::vector<Part>& a, const std::vector<Part>& b)
    {
        return std::ranges::equal(a, b, [](const Part& x, const Part& y) { return same(x, y); });
    }
    static bool same(const Node& a, const Node& b)
    {
        const auto isInB = [&]<typename Kind>(const Kind& part) {
            return b.as<Kind>() != nullptr && same(part, *b.as<Kind>());
        };
        return std::visit(isInB, a.content);
    }
};

} // namespace

bool NestKey::operator==(const NestKey& other) const
{
    return nest == other.nest || NestComparison::same(*nest, *other.nest);
}

} // namespace tilescope::inline model
