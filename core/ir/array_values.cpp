#include "core/ir/array_values.h"

#include "core/ir/interpreter.h"

#include <algorithm>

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

ScalarType ArrayValues::typeOf(ArrayId array, std::int64_t element) const
{
    const Array& declared = m_nest->arrays[array];
    return declared.fields.empty() ? declared.type
                                   : declared.fields[element % std::ssize(declared.fields)].type;
}

Value ArrayValues::firstValue(ArrayId array, std::int64_t element) const
{
    const double value = m_isInput[array] ? initialValue(m_inputs, array, element, m_counts[array],
                                                         m_nest->arrays[array].inputRanges)
                                          : 0;
    return converted({.real = value}, ScalarType::F64, typeOf(array, element));
}

bool ArrayValues::addPage(ArrayId array, std::size_t page)
{
    std::vector<Page>& pages = m_arrays[array];
    const auto first = static_cast<std::int64_t>(page) * kPageElements;
    const std::int64_t size = std::min(kPageElements, m_counts[array] - first);
    const std::size_t pageCount = std::max(pages.size(), page + 1);
    m_bytes +=
        static_cast<std::int64_t>(size * sizeof(Value) + (pageCount - pages.size()) * sizeof(Page));
    if (m_bytes > kMostBytes)
        return false;
    pages.resize(pageCount);
    for (std::int64_t at = 0; at < size; ++at)
        pages[page].push_back(firstValue(array, first + at));
    return true;
}

double ArrayValues::valueAt(ArrayId array, std::int64_t element) const
{
    const std::vector<Page>& pages = m_arrays[array];
    const auto page = static_cast<std::size_t>(element / kPageElements);
    const bool isTouched = page < pages.size() && !pages[page].empty();
    return asDouble(isTouched ? pages[page][element % kPageElements] : firstValue(array, element),
                    typeOf(array, element));
}

void ArrayValues::reset(ArrayId array)
{
    for (Page& page : m_arrays[array]) {
        m_bytes -= static_cast<std::int64_t>(page.size() * sizeof(Value));
        page.clear();
    }
}

} // namespace tilescope::inline ir
