#pragma once

#include "kernels/runner/attempt.h"

#include <memory>
#include <span>

namespace tilescope {

/// The elements of one buffer, numbered row-major as declared, however they are laid out.
class Elements {
public:
    Elements(char* memory, const Buffer& buffer);

    [[nodiscard]] const Buffer& buffer() const { return m_buffer; }
    [[nodiscard]] std::span<char> bytes() const;
    /// Whether element `n` is the `n`th in memory, with no gaps.
    [[nodiscard]] bool isDense() const { return m_isDense; }

    [[nodiscard]] ScalarType typeAt(std::int64_t element) const;
    /// A long double holds every 64-bit integer.
    [[nodiscard]] long double valueAt(std::int64_t element) const;
    void setValue(std::int64_t element, std::int64_t value) const;

private:
    [[nodiscard]] const Buffer::Field& fieldOf(std::int64_t element) const;
    [[nodiscard]] char* addressOf(std::int64_t element) const;

    char* m_start;
    const Buffer& m_buffer;
    bool m_isDense;
};

/// The memory of one program, which must outlive it.
class Memory {
public:
    /// Holds the inputs.
    [[nodiscard]] static Attempt<Memory> filled(const Program& program, const Inputs& inputs);

    [[nodiscard]] const Program& program() const { return *m_program; }
    [[nodiscard]] char* data() const { return m_data.get(); }
    [[nodiscard]] Elements elementsOf(const Buffer& buffer) const { return {data(), buffer}; }
    /// The bytes of each buffer that the program writes.
    [[nodiscard]] std::vector<std::span<char>> writtenParts() const;

private:
    const Program* m_program = nullptr;
    std::shared_ptr<char> m_data;
};

/// A copy of what a program writes, to put back before each run.
class Snapshot {
public:
    explicit Snapshot(const Memory& memory);

    void restore() const;

private:
    std::vector<std::span<char>> m_parts;
    std::vector<std::string> m_copies;
};

} // namespace tilescope
