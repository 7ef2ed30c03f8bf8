#include "core/model/accelerator/dimensions.h"

#include <algorithm>
#include <numeric>

namespace tilescope::inline model::inline accelerator {
namespace {

using Strides = std::span<const std::pair<int, std::int64_t>>;

int termCount(const LinearForm& form)
{
    return static_cast<int>(std::ranges::count_if(form.coefficients, std::identity()));
}

/// The greatest value of the form's terms while the loops count from 0 to `length - 1`.
std::int64_t greatestOver(Strides strides, std::int64_t length, const LinearForm& form)
{
    if (strides.empty())
        return 0;
    const auto [loop, stride] = strides.front();
    const std::int64_t last = (length - 1) / stride;
    const std::int64_t rest = length - last * stride;
    const auto with = [&](std::int64_t value, std::int64_t inside) {
        return saturatedSum(saturatedProduct(form.coefficients[strides.front().first], value),
                            greatestOver(strides.subspan(1), inside, form));
    };
    return last > 0 && rest < stride ? std::max(with(last, rest), with(last - 1, stride))
                                     : with(last, rest);
}

/// Whether the limits keep these loops from counting past `length`.
bool staysWithin(Strides strides, std::int64_t length, const std::vector<LinearForm>& limits,
                 const std::vector<std::int64_t>& extents)
{
    std::int64_t greatest = 0;
    for (const auto& [loop, stride] : strides)
        greatest = saturatedSum(greatest, saturatedProduct(stride, extents[loop] - 1));
    return greatest < length ||
           std::ranges::any_of(
               limits,
               [&](const LinearForm& limit) {
                   return -limit.constant < length &&
                          std::ranges::all_of(
                              strides,
                              [&](auto digit) {
                                  return limit.coefficients[digit.first] >= digit.second;
                              });
               });
}

/// Each loop's trip count while the other loops are at 0. Fails with the depth of a loop that is
/// unbounded or never runs.
tl::expected<std::vector<std::int64_t>, int> extentsWithin(const std::vector<LinearForm>& limits,
                                                           int loopCount)
{
    std::vector<std::int64_t> extents(loopCount, kIndexLimit);
    for (int loop = 0; loop < loopCount; ++loop) {
        for (const LinearForm& limit : limits) {
            if (limit.coefficients[loop] > 0)
                extents[loop] = std::min(extents[loop],
                                         floorDiv(-limit.constant, limit.coefficients[loop]) + 1);
        }
        if (extents[loop] < 1 || extents[loop] == kIndexLimit)
            return tl::unexpected(loop);
    }
    return extents;
}

/// Removes single-iteration loops and common factors from a limit. Returns false if the extents
/// already imply the limit.
bool tighten(LinearForm& limit, const std::vector<std::int64_t>& extents)
{
    std::int64_t greatest = limit.constant;
    std::int64_t common = 0;
    for (std::size_t loop = 0; loop < extents.size(); ++loop) {
        std::int64_t& coefficient = limit.coefficients[loop];
        coefficient = extents[loop] == 1 ? 0 : coefficient;
        common = std::gcd(common, coefficient);
        if (coefficient > 0)
            greatest = saturatedSum(greatest, saturatedProduct(coefficient, extents[loop] - 1));
    }
    if (common > 1) {
        for (std::int64_t& coefficient : limit.coefficients)
            coefficient /= common;
        limit.constant = ceilDiv(limit.constant, common);
    }
    return greatest > 0;
}

/// Whether the dimension's points are those that the limits and the extents allow its loops.
bool isExact(const LoopDimension& dimension, const std::vector<LinearForm>& limits,
             const std::vector<std::int64_t>& extents)
{
    const Strides strides = dimension.strides;
    std::int64_t span = dimension.size;
    for (std::size_t at = 0; at < strides.size(); ++at) {
        if (ceilDiv(span, strides[at].second) != extents[strides[at].first] ||
            !staysWithin(strides.subspan(at), span, limits, extents))
            return false;
        span = strides[at].second;
    }
    return span == 1;
}

} // namespace

tl::expected<std::vector<LoopDimension>, int> dimensionsWithin(std::vector<LinearForm> limits,
                                                               int loopCount)
{
    const auto extents = extentsWithin(limits, loopCount);
    if (!extents)
        return tl::unexpected(extents.error());
    std::vector<LinearForm> cutting;
    for (LinearForm& limit : limits) {
        if (tighten(limit, *extents))
            cutting.push_back(std::move(limit));
    }
    // A dimension's size comes from the tightest limit among those that use all its loops.
    std::ranges::stable_sort(cutting, std::greater(), [](const LinearForm& limit) {
        return std::pair(termCount(limit), limit.constant);
    });
    std::vector<LoopDimension> dimensions;
    std::vector<bool> isPlaced(loopCount);
    for (const LinearForm& limit : cutting) {
        LoopDimension dimension{.size = 1 - limit.constant};
        for (int loop = 0; loop < loopCount; ++loop) {
            if (limit.coefficients[loop] < 0)
                return tl::unexpected(loop);
            if (limit.coefficients[loop] > 0)
                dimension.strides.emplace_back(loop, limit.coefficients[loop]);
        }
        if (dimension.strides.empty())
            return tl::unexpected(0);
        const int blamed = dimension.strides.back().first;
        std::ranges::stable_sort(dimension.strides, std::greater(),
                                 &std::pair<int, std::int64_t>::second);
        if (std::ranges::none_of(dimension.strides,
                                 [&](auto digit) { return isPlaced[digit.first]; })) {
            if (!isExact(dimension, cutting, *extents))
                return tl::unexpected(blamed);
            for (const auto& [loop, stride] : dimension.strides)
                isPlaced[loop] = true;
            dimensions.push_back(dimension);
        }
    }
    for (int loop = 0; loop < loopCount; ++loop) {
        if (!isPlaced[loop])
            dimensions.push_back({(*extents)[loop], {{loop, 1}}});
    }
    for (const LinearForm& limit : cutting) {
        std::int64_t greatest = limit.constant;
        for (const LoopDimension& dimension : dimensions)
            greatest =
                saturatedSum(greatest, greatestOver(dimension.strides, dimension.size, limit));
        if (greatest > 0)
            return tl::unexpected(static_cast<int>(std::ranges::max_element(limit.coefficients) -
                                                   limit.coefficients.begin()));
    }
    return dimensions;
}

std::optional<std::int64_t> coefficientOf(const LoopDimension& dimension, const LinearForm& form)
{
    if (dimension.size == 1)
        return 0;
    const std::int64_t unit = form.coefficients[dimension.strides.back().first];
    const bool agrees = std::ranges::all_of(dimension.strides, [&](auto digit) {
        return form.coefficients[digit.first] == saturatedProduct(unit, digit.second);
    });
    return agrees ? std::optional(unit) : std::nullopt;
}

void joinTiles(std::vector<LoopDimension>& dimensions, const std::vector<LinearForm>& subscripts)
{
    const auto countsTilesOf = [&](const LoopDimension& outer, const LoopDimension& inner) {
        return &outer != &inner && outer.size > 1 && inner.size > 1 &&
               std::ranges::all_of(subscripts, [&](const LinearForm& form) {
                   const auto unit = coefficientOf(inner, form);
                   return unit && coefficientOf(outer, form) == saturatedProduct(*unit, inner.size);
               });
    };
    for (auto outer = dimensions.begin(); outer != dimensions.end();) {
        const auto inner = std::ranges::find_if(
            dimensions, [&](const LoopDimension& each) { return countsTilesOf(*outer, each); });
        if (inner == dimensions.end()) {
            ++outer;
            continue;
        }
        for (auto& [loop, stride] : outer->strides)
            stride = saturatedProduct(stride, inner->size);
        inner->strides.insert(inner->strides.begin(), outer->strides.begin(), outer->strides.end());
        inner->size = saturatedProduct(inner->size, outer->size);
        dimensions.erase(outer);
        outer = dimensions.begin();
    }
}

} // namespace tilescope::inline model::inline accelerator
