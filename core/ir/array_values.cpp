#include "core/ir/array_values.h"

#include "core/ir/interpreter.h"
#include "core/ir/setup.h"

#include <algorithm>
#include <cassert>
#include <utility>

namespace tilescope::inline ir {
namespace {

constexpr std::int64_t kMostBytes = std::int64_t{1} << 30;

} // namespace

ArrayValues::ArrayValues(const Nest& nest, const Inputs& inputs)
    : m_nest(&nest), m_inputs(inputs), m_isInput(inputArrays(nest)), m_arrays(nest.arrays.size())
{
    for (const Array& array : nest.arrays)
        m_counts.push_back(array.elementCount());
}

Result<void> ArrayValues::setUp(const Progress& progress)
{
    if (m_afterSetup || std::ranges::none_of(m_nest->arrays, &Array::isSetUp))
        return {};
    if (m_nest->setup.nest() == nullptr) {
        const Array& array = *std::ranges::find_if(m_nest->arrays, &Array::isSetUp);
        return badInput(array.span, msg("No code sets up %1.", code(array.name)),
                        msg("Remove the mark %1.", code("set_up")));
    }
    return valuesAfter(m_nest->setup, m_inputs, progress).map([this](const auto& values) {
        m_afterSetup = values;
    });
}

Diagnostic ArrayValues::whyNoCell(const Expr& reference)
{
    const Array& array = m_nest->arrays[reference.array];
    if (const Result<void> ready = array.isSetUp ? setUp() : Result<void>(); !ready)
        return ready.error();
    return badInput(reference.span,
                    msg("%1 is too large to follow value by value.", code(array.name)),
                    msg("Use smaller sizes."))
        .value();
}

ScalarType ArrayValues::typeOf(ArrayId array, std::int64_t element) const
{
    const Array& declared = m_nest->arrays[array];
    return declared.fields.empty() ? declared.type
                                   : declared.fields[element % std::ssize(declared.fields)].type;
}

Value ArrayValues::firstValue(ArrayId array, std::int64_t element) const
{
    if (m_nest->arrays[array].isSetUp) {
        assert(m_afterSetup);
        return converted(m_afterSetup->exactValueAt(array, element),
                         m_afterSetup->typeOf(array, element), typeOf(array, element));
    }
    const double value = m_isInput[array] ? initialValue(m_inputs, array, element, m_counts[array],
                                                         m_nest->arrays[array].inputRanges)
                                          : 0;
    return converted({.real = value}, ScalarType::F64, typeOf(array, element));
}

bool ArrayValues::addPage(ArrayId array, std::size_t page)
{
    if (m_nest->arrays[array].isSetUp && !setUp())
        return false;
    std::vector<Page>& pages = m_arrays[array];
    const auto first = static_cast<std::int64_t>(page) * kPageElements;
    const std::int64_t size = std::min(kPageElements, m_counts[array] - first);
    const std::size_t pageCount = std::max(pages.size(), page + 1);
    m_bytes +=
        static_cast<std::int64_t>(size * sizeof(Value) + (pageCount - pages.size()) * sizeof(Page));
    if (m_bytes > kMostBytes)
        return false;
    pages.resize(pageCount);
    pages[page].reserve(size);
    for (std::int64_t at = 0; at < size; ++at)
        pages[page].push_back(firstValue(array, first + at));
    return true;
}

Value ArrayValues::exactValueAt(ArrayId array, std::int64_t element) const
{
    const std::vector<Page>& pages = m_arrays[array];
    const auto page = static_cast<std::size_t>(element / kPageElements);
    const bool isTouched = page < pages.size() && !pages[page].empty();
    return isTouched ? pages[page][element % kPageElements] : firstValue(array, element);
}

double ArrayValues::valueAt(ArrayId array, std::int64_t element) const
{
    return asDouble(exactValueAt(array, element), typeOf(array, element));
}

void ArrayValues::reset(ArrayId array)
{
    for (Page& page : m_arrays[array]) {
        m_bytes -= static_cast<std::int64_t>(page.size() * sizeof(Value));
        page.clear();
    }
}

ArrayValues::Saved ArrayValues::take(ArrayId array)
{
    return std::exchange(m_arrays[array], {});
}

void ArrayValues::restore(ArrayId array, Saved saved)
{
    reset(array);
    m_bytes -= static_cast<std::int64_t>(m_arrays[array].size() * sizeof(Page));
    m_arrays[array] = std::move(saved);
}

} // namespace tilescope::inline ir
