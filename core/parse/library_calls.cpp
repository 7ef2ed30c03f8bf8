// The part of NestBuilder that evaluates the functions of C's library which handle memory, print or
// end the run.

#include "core/ir/rewriting.h"
#include "core/ir/value.h"
#include "core/parse/calls.h"
#include "core/parse/folding.h"
#include "core/parse/literals.h"
#include "core/parse/nest_builder.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace tilescope::inline parse {

std::int64_t NestBuilder::bytesIn(const Expression& size)
{
    const auto type = std::make_shared<const syntax::Type>(syntax::Type{.scalar = ScalarType::I64});
    return constant(
        {.kind = Expression::Kind::Cast, .type = type, .operands = {size}, .span = size.span});
}

Operand NestBuilder::allocation(const Expression& call, std::int64_t bytes, bool isZeroed)
{
    Operand pointer =
        m_variables.allocate(m_owner.empty() ? "memory" : m_owner, bytes, {}, call.span);
    m_variables[pointer.address.target()].isOnHost = !call.text.starts_with("cuda");
    const bool keepsInputs =
        !m_setup && m_uses.kernelMark != nullptr && !m_uses.kernelMark->operands.empty();
    m_variables[pointer.address.target()].startsAsZeros = isZeroed && !keepsInputs;
    return pointer;
}

/// `cudaMalloc(&p, bytes)` and the like, which set the pointer that their first argument points to.
void NestBuilder::allocateInto(const Expression& call, std::size_t sizeAt)
{
    requireArguments(call, sizeAt + 1, sizeAt + 2);
    Operand address = loaded(call.operands[0]);
    if (address.type.is(CType::Kind::Pointer))
        address.type = pointerTo(
            m_variables.elementTypeAt({.type = pointerTo({}), .address = address.address}));
    if (!address.type.is(CType::Kind::Pointer) || !address.type.inner->is(CType::Kind::Pointer))
        failAt(call.operands[0].span, msg("%1 needs the address of a pointer.", code(call.text)),
               msg("Write it as %1.", code(call.text + "(&A, n * sizeof(float))")));
    const Operand place = m_variables.pointedAt(std::move(address), call.span);
    const ScopedValue owner(m_owner, m_keepsOwner ? m_owner : ownerNameOf(place));
    assign(place, Operator::None, allocation(call, bytesIn(call.operands[sizeAt]), false));
}

/// The value of the type that has `byte` in each of its bytes.
Operand NestBuilder::filledWith(const CType& type, const Expr& byte, Span span)
{
    Operand value{.type = type, .span = span};
    if (type.is(CType::Kind::Struct))
        for (const StructType::Member& member : type.members->members)
            value.members.push_back(filledWith(member.type, byte, span));
    if (type.is(CType::Kind::Array) && !isZero(byte))
        value.members.assign(type.extent, filledWith(*type.inner, byte, span));
    if (!type.is(CType::Kind::Number))
        return value;
    if (isZero(byte) || sizeOf(type) == 1)
        return converted(Operand::of(byte), type);
    const auto known = integerIn(byte);
    const std::uint64_t bits = known ? (known->integer & 0xff) * 0x0101010101010101U : 0;
    const double real = type.scalar == ScalarType::F64
                            ? std::bit_cast<double>(bits)
                            : std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (!known || type.scalar == ScalarType::F16)
        failAt(span,
               msg("The byte that fills numbers of the type %1 must be a constant.",
                   code(typeText(type))),
               msg("Fill the array with a loop."));
    value.number = isFloating(type.scalar)
                       ? Expr{.kind = Expr::Kind::Real, .type = type.scalar, .real = real}
                       : integerLiteral(ir::converted({.integer = static_cast<std::int64_t>(bits)},
                                                      ScalarType::I64, type.scalar),
                                        type.scalar);
    return value;
}

/// `memcpy` or `memset`, as a loop over the elements. Returns the first argument.
Operand NestBuilder::copyOrFill(const Expression& call, bool fills)
{
    requireArguments(call, 3, call.text.starts_with("cuda") ? 5 : 3);
    const ScopedValue own(m_steps, {});
    const auto pointerAt = [&](std::size_t at) {
        Operand operand = evaluate(call.operands[at]);
        if (call.text.find("Symbol") != std::string::npos && operand.isPlace && !operand.type.inner)
            operand = m_variables.addressOf(std::move(operand));
        operand = m_variables.load(std::move(operand));
        if (!operand.type.is(CType::Kind::Pointer) || operand.address.isNull())
            failAt(operand.span, msg("This is not an array."),
                   msg("Only an array, or a pointer to data of a known type, can stand here."));
        return m_variables.saved(std::move(operand));
    };
    const Operand to = pointerAt(0);
    Operand from = fills ? Operand::of(numberIn(evaluate(call.operands[1]))) : pointerAt(1);
    CType element = m_variables.elementTypeAt(to);
    if (element.is(CType::Kind::Void))
        element = fills ? numberType(ScalarType::U8) : m_variables.elementTypeAt(from);
    if (call.text == "memmove" &&
        std::ranges::any_of(from.address.choices, [&](const Address::Choice& choice) {
            return std::ranges::count(to.address.choices, choice.target, &Address::Choice::target) >
                   0;
        }))
        failAt(call.span, msg("%1 within one array is not supported.", code("memmove")),
               msg("Copy with a loop that starts at the end which the elements move towards."));
    if (call.text.find("Symbol") != std::string::npos && call.operands.size() > 3 &&
        constant(call.operands[3]) != 0)
        failAt(call.operands[3].span, msg("This must be 0."), msg("Copy the whole array."));
    const ExprContext context = m_emitter.coordinateContext();
    const Expr bytes = numberIn(
        m_variables.saved(converted(coordinate(call.operands[2]), numberType(ScalarType::I64))));
    const Expr size{.type = ScalarType::I64, .index = sizeOf(element)};
    const Expr rest = operationExpr(Operator::Remainder, {bytes, size}, call.span, context);
    if (decided(rest) == true)
        failAt(
            call.operands[2].span,
            msg("This is not a whole number of elements of the type %1.", code(typeText(element))),
            msg("Give its size in bytes, as in %1.",
                code("n * sizeof(" + typeText(element) + ")")));
    if (!decided(rest))
        m_variables.branch(rest, call.span, [&](bool isLeftOver) {
            if (isLeftOver)
                addAbort(call.span);
        });
    const Operands arguments{
        m_variables.castPointer(to, pointerTo(element)),
        fills ? filledWith(element, from.number, from.span)
              : m_variables.castPointer(from, pointerTo(element)),
        Operand::of(operationExpr(Operator::Divide, {bytes, size}, call.span, context))};
    const Expression inner{
        .kind = Expression::Kind::Call, .text = fills ? "ts_fill" : "ts_copy", .span = call.span};
    std::ignore = inlineCall(instanceFor(inner, libraryFunctions(inner.text, call.span), arguments),
                             inner, arguments, true);
    return to;
}

void NestBuilder::addAssertion(const Expression& call)
{
    requireArguments(call, 1, 2);
    // `assert(n > 0 && "why")` tests only n.
    const Expression* tested = call.operands.data();
    if (tested->op == Operator::And && tested->operands[1].kind == Expression::Kind::String)
        tested = tested->operands.data();
    const Expr test = condition(*tested);
    const auto outcome = decided(test);
    const auto isLeft = [](const JumpTarget* each) { return !each->arrivals.empty(); };
    if (outcome == false &&
        (call.text != "assert" || (m_isCertain && std::ranges::none_of(m_targets, isLeft))))
        failAt(call.span, msg("This assertion fails."),
               m_kernel != nullptr
                   ? msg("Launch the kernel with the block and the sizes that it expects.")
                   : parameterHint({*tested}));
    const Inequalities claims = inequalitiesOf(test);
    const auto isImplied = [&](const Index& claim) {
        return m_emitter.loops().rangeHere(claim).low >= 0;
    };
    if (outcome == true ||
        (claims.areExact() && std::ranges::all_of(claims.atLeastZero, isImplied)))
        return;
    m_variables.branch(negation(test), call.span, [&](bool fails) {
        if (fails)
            addAbort(call.span);
    });
}

void NestBuilder::addExit(const Expression& call)
{
    const bool succeeds =
        call.operands.size() == 1 && decided(numberIn(evaluate(call.operands[0]))) == false;
    if (!succeeds || m_kernel != nullptr) {
        addAbort(call.span);
        return;
    }
    if (std::ranges::any_of(m_calls, &Instance::recursion))
        failAt(call.span, msg("%1 cannot end a function that calls itself.", code("exit(0)")),
               msg("Set a flag, and return from each call."));
    jumpTo(*m_targets.front(), call.span);
}

void NestBuilder::addPrefetch(const Expression& call)
{
    requireArguments(call, 1, 3);
    const Expression& written = call.operands[0];
    Operand place =
        evaluate(written.kind == Expression::Kind::Address ? written.operands[0] : written);
    if (!place.type.is(CType::Kind::Number) || !place.isPlace) {
        place = m_variables.load(std::move(place));
        if (place.type.is(CType::Kind::Pointer))
            place = m_variables.castPointer(place, pointerTo(m_variables.elementTypeAt(place)));
        place = m_variables.pointedAt(std::move(place), written.span);
    }
    while (place.type.is(CType::Kind::Struct))
        place = m_variables.member(place, place.type.members->members.front().name, written.span);
    m_variables.forEachChoice(place.address, call.span, [&](const Address& one) {
        place.address = one;
        m_emitter.add(
            Statement{.role = Statement::Role::Prefetch, .target = m_variables.reference(place)});
    });
}

std::optional<Operand> NestBuilder::standardCall(const Expression& call)
{
    const std::string name(withoutStd(call.text));
    const auto sizeAt = [&](std::size_t at, std::size_t count) {
        requireArguments(call, count, count);
        return bytesIn(call.operands[at]);
    };
    if (name == "malloc" || name == "_mm_malloc")
        return allocation(call, sizeAt(0, name == "malloc" ? 1 : 2), false);
    if (name == "aligned_alloc")
        return allocation(call, sizeAt(1, 2), false);
    if (name == "calloc")
        return allocation(call, saturatedProduct(sizeAt(0, 2), sizeAt(1, 2)), true);
    if (name == "memset" || name == "memcpy" || name == "memmove")
        return copyOrFill(call, name == "memset");
    if (name == "nan" || name == "nanf")
        return Operand::of({.kind = Expr::Kind::Real,
                            .type = name == "nan" ? ScalarType::F64 : ScalarType::F32,
                            .real = NAN});
    const bool seedsFromClock =
        name == "srand" && call.operands.size() == 1 &&
        anyPart(call.operands[0], [](const Expression& part) {
            return part.kind == Expression::Kind::Call && part.text == "time";
        });
    if (seedsFromClock) {
        m_emitter.note(
            call.span,
            msg("This seed from the clock is left out, so that every run draws the same numbers."));
    } else if (name == "posix_memalign") {
        allocateInto(call, 2);
    } else if (name == "assert" || name == "static_assert" || name == "_Static_assert") {
        addAssertion(call);
    } else if (name == "exit" || name == "abort" || name == "__trap") {
        addExit(call);
    } else if (name == "prefetch" || name == "__builtin_prefetch") {
        addPrefetch(call);
    } else if (name == "printf" || name == "fprintf" || name == "puts" || name == "putchar" ||
               name == "fflush") {
        m_emitter.note(call.span, msg("%1 is left out, since nothing is printed.", code(name)));
        for (const Expression& argument : call.operands)
            if (hasEffect(argument))
                discard(argument);
    } else if (name != "free" && name != "_mm_free") {
        return std::nullopt;
    }
    return Operand::of(indexExpr(0));
}

} // namespace tilescope::inline parse
