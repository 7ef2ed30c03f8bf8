#pragma once

#include "kernels/runner/server/attempt.h"

#include <memory>
#include <span>

namespace tilescope::inline runner::inline server {

/// The elements of one buffer, numbered row-major as declared, however they are laid out.
class Elements {
public:
    Elements(char* memory, const Buffer& buffer);

    [[nodiscard]] const Buffer& buffer() const { return m_buffer; }
    [[nodiscard]] std::span<char> bytes() const;
    /// Whether the other buffer stores the same elements at the same byte offsets.
    [[nodiscard]] bool hasSameLayoutAs(const Elements& other) const;
    [[nodiscard]] bool hasSameBytesAs(const Elements& other) const;

    [[nodiscard]] ScalarType typeAt(std::int64_t element) const;
    /// A long double holds every 64-bit integer.
    [[nodiscard]] long double valueAt(std::int64_t element) const;

    void fill(const ArrayInputs& own) const;
    /// Takes each element's value from a buffer with as many, of any type and layout.
    void copyFrom(const Elements& source) const;
    /// The sum of `(n + 1) * element n`.
    [[nodiscard]] double checksum() const;
    [[nodiscard]] std::int64_t notFiniteCount() const;

private:
    /// Calls `visit(n, element)`, with each element as its own type.
    template <typename Visit>
    void forEachElement(const Visit& visit) const;
    [[nodiscard]] const Buffer::Field& fieldOf(std::int64_t element) const;
    [[nodiscard]] char* addressOf(std::int64_t element) const;

    char* m_start;
    const Buffer& m_buffer;
    bool m_isDense; ///< Element `n` is the `n`th in memory, with no gaps.
};

/// The memory of one program, which must outlive it.
class Memory {
public:
    /// A memory filled with the inputs. It copies what it can from `fresh`, which holds them too.
    /// `setup` is the memory of the set-up code, after its run.
    [[nodiscard]] static Attempt<Memory> filled(const Program& program, const InputSet& inputs,
                                                const Memory& setup, const Memory* fresh = nullptr);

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

} // namespace tilescope::inline runner::inline server
