#pragma once

#include "core/ir/nest.h"
#include "core/parse/syntax.h"

namespace tilescope::inline parse {

struct StructType;

/// A type of C, with its names looked up and its extents worked out.
struct CType {
    enum class Kind { Void, Number, Pointer, Array, Struct };
    /// Stands for an extent that the array's accesses will decide.
    static constexpr std::int64_t kUnknownExtent = 0;

    Kind kind = Kind::Void;
    ScalarType scalar = ScalarType::I32;
    std::int64_t extent = kUnknownExtent;
    bool extentVaries = false;          ///< Then `extent` is the largest that it gets.
    std::shared_ptr<const CType> inner; ///< An array's element, or what a pointer points to.
    StructType* members = nullptr;

    [[nodiscard]] bool is(Kind other) const { return kind == other; }
    [[nodiscard]] bool isInteger() const { return kind == Kind::Number && !isFloating(scalar); }
    /// The type without the arrays around it.
    [[nodiscard]] const CType& element() const
    {
        return is(Kind::Array) ? inner->element() : *this;
    }
    bool operator==(const CType& other) const;
};

struct StructType {
    struct Member {
        std::string name;
        CType type;
        std::int64_t alignmentBytes = 0;
        const syntax::Expression* initialiser = nullptr;
    };

    std::string name;
    std::vector<Member> members;
    std::int64_t alignmentBytes = 0; ///< As declared.
};

[[nodiscard]] CType numberType(ScalarType scalar);
[[nodiscard]] CType pointerTo(CType type);
[[nodiscard]] CType arrayOf(CType element, std::int64_t extent);

/// As gcc has them on 64-bit Linux. An array of unknown extent has the size 0.
[[nodiscard]] std::int64_t sizeOf(const CType& type);
[[nodiscard]] std::int64_t alignmentOf(const CType& type);
/// How many numbers and pointers it consists of.
[[nodiscard]] std::int64_t scalarsIn(const CType& type);
/// The extents of the arrays around `element()`, outermost first.
[[nodiscard]] std::vector<std::int64_t> extentsOf(const CType& type);
[[nodiscard]] bool holdsPointer(const CType& type);
/// Whether it is a struct whose only pointers point to its own type, as in a list or a tree.
[[nodiscard]] bool isLinkedNode(const CType& type);
/// The type of all its numbers, if they have one type and no padding lies between them.
[[nodiscard]] std::optional<ScalarType> uniformTypeOf(const CType& type);

/// A struct's numbers as the fields of an array. `pos.x` becomes `pos_x`, and `v[1]` becomes `v_1`.
[[nodiscard]] std::vector<Field> fieldsOf(const CType& type);

/// "float*", for messages and generated code.
[[nodiscard]] std::string typeText(const CType& type, const std::string& name = "");

} // namespace tilescope::inline parse
