#include "kernels/runner/server/memory.h"

#include "core/base/os/this_process.h"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <random>

namespace tilescope::inline runner::inline server {
namespace {

/// Calls `visit` with a value of the C++ type that stands for `type`.
template <typename Visit>
auto withType(ScalarType type, const Visit& visit)
{
    switch (type) {
    case ScalarType::I8:
        return visit(std::int8_t{});
    case ScalarType::U8:
        return visit(std::uint8_t{});
    case ScalarType::I16:
        return visit(std::int16_t{});
    case ScalarType::U16:
        return visit(std::uint16_t{});
    case ScalarType::I32:
        return visit(std::int32_t{});
    case ScalarType::U32:
        return visit(std::uint32_t{});
    case ScalarType::I64:
        return visit(std::int64_t{});
    case ScalarType::U64:
        return visit(std::uint64_t{});
    case ScalarType::F16:
        return visit(_Float16{});
    case ScalarType::F32:
        return visit(float{});
    case ScalarType::Bool:
        return visit(bool{});
    case ScalarType::F64:
        break;
    }
    return visit(double{});
}

bool isDenseBuffer(const Buffer& buffer)
{
    const Buffer::Field& field = buffer.fields.front();
    std::int64_t stride = sizeBytes(field.type);
    for (std::size_t dimension = buffer.extents.size(); dimension-- > 0;) {
        if (field.strideBytes[dimension] != stride)
            return false;
        stride *= buffer.extents[dimension];
    }
    return buffer.fields.size() == 1 && stride == buffer.sizeBytes;
}

} // namespace

Elements::Elements(char* memory, const Buffer& buffer)
    : m_start(memory + buffer.offsetBytes), m_buffer(buffer), m_isDense(isDenseBuffer(buffer))
{
}

std::span<char> Elements::bytes() const
{
    return {m_start, static_cast<std::size_t>(m_buffer.sizeBytes)};
}

const Buffer::Field& Elements::fieldOf(std::int64_t element) const
{
    return m_buffer.fields[m_buffer.fields.size() == 1 ? 0 : element % m_buffer.fields.size()];
}

char* Elements::addressOf(std::int64_t element) const
{
    const Buffer::Field& field = fieldOf(element);
    if (m_isDense)
        return m_start + (field.strideBytes.empty() ? 0 : element * field.strideBytes.back());
    char* address = m_start + field.firstByte;
    for (std::size_t dimension = m_buffer.extents.size(); dimension-- > 0;) {
        address += element % m_buffer.extents[dimension] * field.strideBytes[dimension];
        element /= m_buffer.extents[dimension];
    }
    return address;
}

ScalarType Elements::typeAt(std::int64_t element) const
{
    return fieldOf(element).type;
}

long double Elements::valueAt(std::int64_t element) const
{
    return withType(typeAt(element), [&](auto value) {
        std::memcpy(&value, addressOf(element), sizeof value);
        return static_cast<long double>(value);
    });
}

bool Elements::hasSameLayoutAs(const Elements& other) const
{
    return m_buffer.fields == other.m_buffer.fields && m_buffer.extents == other.m_buffer.extents &&
           m_buffer.sizeBytes == other.m_buffer.sizeBytes;
}

bool Elements::hasSameBytesAs(const Elements& other) const
{
    return hasSameLayoutAs(other) && std::memcmp(m_start, other.m_start, bytes().size()) == 0;
}

template <typename Visit>
void Elements::forEachElement(const Visit& visit) const
{
    const std::int64_t count = m_buffer.elementCount();
    if (m_isDense) {
        withType(typeAt(0), [&]<typename Value>(Value) {
            auto* values = reinterpret_cast<Value*>(m_start);
            for (std::int64_t element = 0; element < count; ++element)
                visit(element, values[element]);
        });
        return;
    }
    for (std::int64_t element = 0; element < count; ++element)
        withType(typeAt(element), [&]<typename Value>(Value) {
            visit(element, *reinterpret_cast<Value*>(addressOf(element)));
        });
}

void Elements::fill(const ArrayInputs& own) const
{
    const Inputs& inputs = own.inputs;
    if (!m_isDense || !m_buffer.holdsInputs)
        std::ranges::fill(bytes(), 0);
    const std::int64_t count = m_buffer.elementCount();
    std::mt19937_64 random(inputs.seed + 1000 * m_buffer.number);
    std::uniform_real_distribution fraction(-m_buffer.fractionUnit, m_buffer.fractionUnit);
    if (m_buffer.holdsInputs && m_buffer.fractionUnit > 0)
        forEachElement([&]<typename Value>(std::int64_t, Value& value) {
            const double drawn = fraction(random);
            value = static_cast<Value>(std::is_integral_v<Value> ? std::round(drawn) : drawn);
        });
    else if (m_buffer.holdsInputs)
        forEachElement([&]<typename Value>(std::int64_t element, Value& value) {
            value = static_cast<Value>(
                initialValue(inputs, m_buffer.number, element, count, own.ranges));
        });
}

void Elements::copyFrom(const Elements& source) const
{
    if (hasSameLayoutAs(source)) {
        std::ranges::copy(source.bytes(), m_start);
        return;
    }
    std::ranges::fill(bytes(), 0);
    forEachElement([&]<typename Value>(std::int64_t element, Value& value) {
        value = static_cast<Value>(source.valueAt(element));
    });
}

double Elements::checksum() const
{
    double sum = 0;
    forEachElement([&](std::int64_t element, auto value) {
        sum += static_cast<double>(element + 1) * static_cast<double>(value);
    });
    return sum;
}

std::int64_t Elements::notFiniteCount() const
{
    std::int64_t count = 0;
    forEachElement([&](std::int64_t, auto value) {
        count += std::isfinite(static_cast<double>(value)) ? 0 : 1;
    });
    return count;
}

Attempt<Memory> Memory::filled(const Program& program, const InputSet& inputs, const Memory& setup,
                               const Memory* fresh)
{
    Memory memory;
    memory.m_program = &program;
    // In huge pages, addresses fall into the cache sets that the simulation predicts.
    memory.m_data = os::hugePages(program.memoryBytes);
    if (!memory.m_data)
        return faultOf(Fault::Kind::NoMemory);
    for (const Buffer& buffer : program.buffers) {
        const Elements elements = memory.elementsOf(buffer);
        const Buffer* same = fresh != nullptr ? fresh->program().find(buffer.number) : nullptr;
        const Buffer* prepared = buffer.isSetUp ? setup.program().find(buffer.number) : nullptr;
        if (same != nullptr && same->holdsInputs == buffer.holdsInputs &&
            same->isSetUp == buffer.isSetUp && elements.hasSameLayoutAs(fresh->elementsOf(*same)))
            elements.copyFrom(fresh->elementsOf(*same));
        else if (prepared != nullptr)
            elements.copyFrom(setup.elementsOf(*prepared));
        else
            elements.fill(inputs.contains(buffer.number) ? inputs.at(buffer.number)
                                                         : ArrayInputs());
    }
    return memory;
}

std::vector<std::span<char>> Memory::writtenParts() const
{
    std::vector<std::span<char>> parts;
    for (const Buffer& buffer : m_program->buffers)
        if (buffer.isWritten)
            parts.push_back(elementsOf(buffer).bytes());
    return parts;
}

Snapshot::Snapshot(const Memory& memory) : m_parts(memory.writtenParts())
{
    for (const std::span<char> part : m_parts)
        m_copies.emplace_back(part.begin(), part.end());
}

void Snapshot::restore() const
{
    for (std::size_t part = 0; part < m_parts.size(); ++part)
        std::ranges::copy(m_copies[part], m_parts[part].begin());
}

} // namespace tilescope::inline runner::inline server
